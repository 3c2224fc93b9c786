"""No name of twelve letters is cut on a narrow phone, on any page of the demo in any language."""

from itertools import product
from pathlib import Path

from django.conf import settings

from league.demo import build_demo
from league.models import Event, Player
from league.roster.actions import rename_player
from tests.crawling import crawl, route_of
from tests.factories import join

CUT_NAMES = Path(__file__).with_name("cut_names.js").read_text(encoding="utf-8")
WIDEST = "W" * 12
NOT_FOR_PHONES = ("tv", "tournament-print", "api-docs")


def test_no_name_of_twelve_letters_is_cut(
    transactional_db, monkeypatch, organiser, visitor_page, live_server
):
    monkeypatch.setattr("league.core.rate_limits.check_limit", lambda *_: None)
    build_demo()
    event = Event.objects.get(closed_at=None)
    playing = event.matches.filter(status="playing").first().seats.first().player
    wide = (f"GrimGhost{''.join(end)}" for end in product("MB", "aeou", "wmnd"))
    for each, name in zip(Player.objects.all(), wide, strict=False):
        rename_player(each, WIDEST if each.name == "Wren" else name)
    playing.refresh_from_db()
    names = {"names": [each.name for each in Player.objects.all()], "widest": [WIDEST]}

    faults, opened = {}, set()
    for client in (join(event, playing.name), organiser):
        found = crawl(client, set(), every_page=False)[0]
        urls = [url for url in found if route_of(url) not in (*NOT_FOR_PHONES, *opened)]
        urls = [url for url in urls if "GrimGhost" in client.get(url, follow=True).text]
        opened |= set(map(route_of, urls))
        page = visitor_page((360, 740))
        for language, _name in settings.LANGUAGES:
            cookies = {name: each.value for name, each in client.cookies.items()}
            page.context.add_cookies(
                [
                    {"name": name, "value": value, "url": live_server.url}
                    for name, value in (cookies | {"django_language": language}).items()
                ]
            )
            for url in urls:
                page.goto(url)
                for fault in page.evaluate(CUT_NAMES, names):
                    faults.setdefault((route_of(url), fault), f"{language} {url}: {fault}")
        page.close()
    assert not faults, "\n".join(faults.values())
    assert {"event", "game", "match", "player", "picker", "tournament"} <= opened
