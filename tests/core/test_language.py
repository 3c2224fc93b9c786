"""Every kind of page, in a made-up language that puts each translated message in brackets."""

import re
from html import unescape

import pytest
from django.db import connection
from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation

from league.charts import Axis
from league.core.numbers import write_number
from league.core.wording import number_text
from league.demo import build_demo
from league.demo.cast import STRANGERS
from league.games.presets import list_presets
from league.models import Event, Game, Match, Player, Season, Seat
from league.models.discipline import Ban
from league.models.players import InGameName
from league.models.running import Dispute
from league.models.servers import GameServer
from league.models.tournaments import Team, Tournament
from tests.crawling import crawl
from tests.factories import join, member

NOT_SHOWN = re.compile(r"<(script|style|code|textarea)\b.*?</\1>", re.DOTALL)
SPOKEN = re.compile(r'\b(?:aria-label|title|placeholder|alt|hx-confirm)="([^"]*)"')
TRANSLATED = re.compile("⟦[^⟦⟧]*⟧")
SAME_IN_EVERY_LANGUAGE = (
    "Evenside API CSV TSV xlsx ods JSON Lines UTF UTC English Deutsch Polski http testserver"
)


@pytest.fixture
def brackets(monkeypatch):
    def translate(self, message):
        parts = (
            message.split() if message.startswith("Jan Feb") else [message.rpartition(chr(4))[2]]
        )
        return " ".join(f"⟦{part}⟧" for part in parts)

    monkeypatch.setattr(DjangoTranslation, "gettext", translate)
    monkeypatch.setattr(DjangoTranslation, "ngettext", lambda self, one, many, count: f"⟦{many}⟧")
    monkeypatch.setattr("league.core.rate_limits.check_limit", lambda *_: None)


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text))


def words_that_users_gave():
    tables = [
        model.objects.values_list() for model in (Player, Game, Event, Season, Tournament, Team)
    ]
    tables += [
        Match.objects.values_list("note"),
        Seat.objects.values_list("played_as", "position").distinct(),
    ]
    return words_in(f"{list(map(list, tables))} Simulated League host Host")


def without_names_from_games(html):
    """Whole names and reasons only: a word of them, such as "Blue", needs translating elsewhere."""
    for name in [
        *STRANGERS,
        *map(str, InGameName.objects.all()),
        *map(str, GameServer.objects.all()),
        *(each.reason for model in (Ban, Dispute) for each in model.objects.all()),
    ]:
        html = html.replace(name, " ")
    if "data-presets" in html:
        for preset in list_presets():
            game = Game(**preset.settings)
            html = html.replace(f"hidden>{preset.name}</button>", "hidden></button>")
            for names in (game.side_names, game.maps, [game.score_label, *game.stat_names]):
                html = html.replace(f"<dd>{', '.join(filter(None, names))}</dd>", "")
    return html


def unmarked_words(html):
    html = NOT_SHOWN.sub("", html)
    html = re.sub(r'<select name="time_zone".*?</select>', "", html, flags=re.DOTALL)
    text = unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *SPOKEN.findall(html)]))
    text = re.sub(r"\w+…", " ", text)  # a long name that has been cut short
    while TRANSLATED.search(text):
        text = TRANSLATED.sub(" ", text)
    return words_in(text) - words_in(SAME_IN_EVERY_LANGUAGE)


@pytest.mark.slow
def test_no_page_has_text_that_is_not_marked_for_translation(brackets, organiser):
    build_demo()
    if connection.vendor == "postgresql":
        # It cannot see this transaction's rows, and its plans for empty tables take minutes.
        connection.cursor().execute("ANALYZE")
    given, unmarked = words_that_users_gave(), {}
    for client in (join(Event.objects.get(closed_at=None), "Fox"), member("Bison"), organiser):
        for url in crawl(client, set(), every_page=False)[0]:
            # The lab's figures come from a process of their own, which the next test covers.
            if not url.startswith(("/api/", "/lab/")):
                html = without_names_from_games(client.get(url, follow=True).text)
                for word in unmarked_words(html) - given:
                    unmarked.setdefault(word, url)
    assert not unmarked, " ".join(f"{word} in {url}," for word, url in unmarked.items())


@pytest.mark.slow
@pytest.mark.parametrize("view", ["skill", "match"])
def test_the_lab_answers_in_the_pages_language(client, db, view):
    page = client.get(
        f"/lab/?view={view}&players=10&games=3", headers={"Accept-Language": "de"}
    ).text
    assert not unmarked_words(page) & {"the", "and", "with", "wins", "rating"}


@pytest.mark.parametrize("language", ["en-gb", "de", "pl"])
def test_each_language_is_offered_in_its_own_name(client, db, language):
    page = client.get("/players/", headers={"Accept-Language": language}).text
    names = {"en-gb": "English", "de": "Deutsch", "pl": "Polski"}
    del names[language]
    assert dict(re.findall(r'name="language" value="([^"]*)"[^>]*>([^<]*)', page)) == names


@pytest.mark.slow
def test_a_german_page_has_no_english_decimal_or_default_name(organiser, monkeypatch):
    monkeypatch.setattr("league.core.rate_limits.check_limit", lambda *_: None)
    build_demo()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    organiser.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    # A point before three digits stands between thousands, unless a zero comes first.
    decimal = r"(?<![\w.:/])(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))(?![\w.])"
    english = re.compile(rf"{decimal}|\b(?:Silver|Diamond|Master|Village|Werewolves|Deaths)\b")
    found = {}
    for url in crawl(organiser, set(), every_page=False)[0]:
        if not url.startswith("/api/"):
            html = NOT_SHOWN.sub("", organiser.get(url, follow=True).text)
            text = " ".join([re.sub(r"<[^>]*>", " ", html), *SPOKEN.findall(html)])
            found |= dict.fromkeys(english.findall(text), url)
    assert not found


@pytest.mark.parametrize(
    ("language", "written"), [("en-gb", "−1,234.5"), ("de", "−1.234,5"), ("pl", "−1\u00a0234,5")]
)
def test_numbers_have_the_marks_of_the_language(language, written):
    with translation.override(language):
        assert number_text(-1234.5, ",") == written
        assert Axis("").read(0.25) == write_number(0.25)


@pytest.mark.parametrize("language", ["de", "pl"])
def test_no_two_links_of_the_menu_begin_alike(db, language):
    page = member("Fox").get("/play/", headers={"Accept-Language": language}).text
    labels = re.findall(r">([^<]+)</a>", re.search(r"<nav.*?</nav>", page, re.DOTALL)[0])
    assert len({label[:2] for label in labels}) == len(labels) > 3
