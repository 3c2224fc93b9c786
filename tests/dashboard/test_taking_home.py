"""Closing a party, its recap as a file, each player's part, and the TV's join block."""

import io
import re

import pytest
from PIL import Image

from league.dashboard.queries.recap import recap_of
from league.faces.actions import send_portrait
from league.games.actions import add_game
from league.matches.actions.starting import start_match
from league.models import Player
from league.party.actions.events import close_event
from league.party.actions.setup import repeat_event
from league.roster.actions import rename_player
from tests.factories import NAMES, TESTER, ids, join, party, play, player
from tests.tournaments import cups

PAGE = "/events/winter-lan/"


@pytest.fixture
def weekend(game, event):
    for _ in range(5):
        play(game, "Fox Moth", "Pike Wren", event=event)
    play(game, "Lynx", "Fox", event=event, rated=False)
    play(add_game("Raid", "co-op"), "Crow Fox", event=event, rated=False)
    return event


def test_the_host_closes_the_party_and_lands_on_its_recap(weekend, organiser, guest):
    assert "Close the event" in organiser.get(PAGE).text
    assert "Close the event" not in guest.get(PAGE).text

    for _tap in range(2):
        page = organiser.post(f"{PAGE}close/", follow=True)
        assert page.redirect_chain == [(PAGE, 302)]
        assert "Download the recap" in page.text


def test_closing_abandons_only_the_matches_that_the_host_was_shown(game, event, organiser):
    seen = start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    assert "1 match is still being played" in organiser.get(f"{PAGE}close/").text
    later = start_match(event, game, [ids("Pike"), ids("Wren")], TESTER)

    refused = organiser.post(f"{PAGE}close/", {"abandon": [seen.pk]})
    assert "has a running match" in refused.text
    assert {match.status for match in event.matches.all()} == {"playing"}
    organiser.post(f"{PAGE}close/", {"abandon": [seen.pk, later.pk]})
    event.refresh_from_db()
    assert not event.is_open
    assert {match.status for match in event.matches.all()} == {"abandoned"}


def test_an_unfinished_tournament_is_named_before_and_after_closing(event, organiser):
    cups.begin(event)

    assert "Cup is not finished" in organiser.get(f"{PAGE}close/").text
    recap = organiser.post(f"{PAGE}close/", follow=True).text
    assert "This tournament was not finished." in recap


def test_everyone_who_played_has_a_part(weekend):
    parts = recap_of(weekend, None).parts

    assert {slug: (part.wins, part.matches) for slug, part in parts.items()} == {
        "fox": (6, 7),
        "moth": (5, 5),
        "pike": (0, 5),
        "wren": (0, 5),
        "lynx": (1, 1),
        "crow": (1, 1),
    }
    assert [parts[slug].place for slug in ("fox", "pike", "lynx")] == [1, 3, None]
    assert {"First place", "Best duo"} <= {deed.title for deed in parts["fox"].deeds}


def test_the_recap_shows_each_viewer_their_own_part(weekend, guest, client):
    moth = join(weekend, "Moth")
    close_event(weekend)

    def parts(viewer, query=""):
        return re.findall(r'id="part-(\w+)"', viewer.get(PAGE + query).text)

    assert [parts(guest), parts(moth), parts(client)] == [["fox"], ["moth"], []]
    assert parts(client, "?player=wren") == ["wren"]


def test_the_file_needs_nothing_from_the_site(weekend, client, settings):
    settings.DEMO = True
    cups.play_out(cups.begin(weekend, players=4))
    picture = io.BytesIO()
    Image.new("RGB", (200, 200), "red").save(picture, "PNG")
    send_portrait(player("Fox"), picture.getvalue())
    rename_player(player("Moth"), "<script>Мотылёк")
    close_event(weekend)

    response = client.get(f"{PAGE}recap.html")

    page = response.text
    assert response["Content-Disposition"] == 'attachment; filename="winter-lan.html"'
    assert not re.search(r"<(script|link|form|button)\b|hx-get|@import", page)
    anchors = {f"#{name}" for name in re.findall(r' id="([^"]+)"', page)}
    assert set(re.findall(r'href="([^"]*)"', page)) <= anchors
    assert set(re.findall(r'(?:src="|url\()(.{5})', page)) == {"data:"}
    assert page.count("data:image/webp") == 1
    played = Player.objects.filter(seats__match__event=weekend)
    assert {f"#part-{each.slug}" for each in played} <= anchors
    assert all(text in page for text in ("&lt;script&gt;Мотылёк", "chart-plot", "is simulated"))


def test_the_tvs_join_block_shrinks_once_everyone_is_in(game, organiser):
    def is_small(event):
        page = organiser.get(f"/events/{event.slug}/tv/").text
        assert event.code in page
        return "for-latecomers" in page

    first = party(game, NAMES[:5])
    again = repeat_event(first, "Again")
    for event in (again, first):
        sizes = []
        for name in NAMES[:5]:
            join(event, name)
            sizes.append(is_small(event))
        assert sizes == [False] * 4 + [True]

    without_phones = party(game, name="Spring LAN")
    assert not is_small(without_phones)
    play(game, "Fox", "Moth", event=without_phones)
    assert is_small(without_phones)


def test_only_those_who_can_reach_the_podium_have_a_place(event):
    for teams in [("Pike", "Wren")] * 2 + [("Fox", "Moth")] * 2 + [("Moth", "Fox")]:
        play(event.game, *teams, event=event)
    places = {slug: part.place for slug, part in recap_of(event, None).parts.items() if part.place}
    assert set(places) == {"fox", "moth"}
    assert sorted(places.values()) == [1, 2]
