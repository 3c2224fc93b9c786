import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.caches import share
from league.dashboard.views.layout import PANEL, paginate, split_match
from league.games.actions import add_game, change_game
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.starting import start_match
from league.matches.queries.cards import match_cards
from league.party.actions.events import close_event, open_event, reopen_event, set_attendance
from league.roster.actions import find_or_add_players
from league.teams.actions.drafts import begin_draft
from league.teams.engine.draft import Order
from league.teams.queries.playing_next import playing_next
from league.tournaments.engine.plan import Format
from ratings.engine.divisions import shown
from ratings.models import RatingSnapshot
from tests.factories import TESTER, at, ids, join, play
from tests.tournaments import cups

PAGE, TV = "/events/winter-lan/", "/events/winter-lan/tv/"


def text(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return response.text


def test_a_new_event_says_what_to_do(event, client):
    assert "No results yet" in text(client, PAGE)
    assert "Waiting for the first match" in text(client, TV)


def test_the_filters_choose_a_day_and_a_game(game, event, client):
    darts = add_game("Darts")
    play(game, "Saturn", "Moth", event=event, played_at=at(0))
    play(game, "Sunny", "Moth", event=event, played_at=at(24 * 60))
    play(darts, "Bull", "Moth", event=event, played_at=at(24 * 60))

    def listed(query):
        page = text(client, PAGE + query)
        return [
            name for name in ("Saturn", "Sunny", "Bull") if name in page.split('id="so-far"')[1]
        ]

    assert listed("") == ["Saturn", "Sunny", "Bull"]
    assert listed("?day=2025-03-02") == ["Sunny", "Bull"]
    assert listed("?game=arena") == ["Saturn", "Sunny"]
    assert listed("?day=2025-03-02&game=darts") == ["Bull"]
    assert "There are no results" in text(client, f"{PAGE}?day=2025-03-01&game=darts")
    assert "?day=2025-03-01&amp;game=darts#so-far" in text(client, f"{PAGE}?game=darts")


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("day=soon", 400, "Day"),
        ("day=9999-12-31", 400, "Day"),
        ("day=0001-01-01", 400, "Day"),
        ("game=%00", 400, "Game"),
        ("game=chess", 404, ""),
    ],
)
def test_a_bad_filter_is_refused(event, client, query, status, cause):
    response = client.get(f"{PAGE}?{query}")

    assert response.status_code == status
    assert cause in response.text


def test_only_guests_and_organisers_get_the_join_code(game, event, client, guest, organiser):
    stranger = join(open_event("Another", game), "Moth")

    for viewer, sees in [(guest, True), (client, False), (organiser, True), (stranger, False)]:
        screen = text(viewer, TV)
        assert (event.code in screen, "QR code" in screen) == (sees, sees)
        assert ("Check people in" in text(viewer, PAGE)) == sees
    close_event(event)
    assert event.code not in text(organiser, TV)


def test_a_closed_event_is_a_recap_until_it_is_reopened(game, event, client):
    for _ in range(5):
        play(game, "Fox Moth", "Pike Wren", event=event)
    close_event(event)

    for url in (PAGE, TV):
        page = text(client, url)
        assert all(award in page for award in ("Winners", "Best duo", "How close the games were"))
        assert "Biggest upset" not in page
    reopen_event(event)
    assert "Best duo" not in text(client, PAGE)


@pytest.mark.slow
@pytest.mark.parametrize("closed", [False, True])
def test_a_hidden_rating_shows_nowhere(game, event, client, closed):
    for _ in range(12):
        play(game, "Fox Moth", "Pike Wren", event=event)
    if closed:
        close_event(event)
    ratings = {str(shown(each.rating_after)) for each in RatingSnapshot.objects.all()}

    def leaks(url):
        page = text(client, url)
        words = set(re.findall(r"\w+", re.sub(r"<[^>]*>", " ", page)))
        changes = re.findall(r'class="delta \w+">[+−]\d+<', page)
        return bool(words & ratings or changes or "<figure" in page)

    assert [leaks(PAGE), leaks(TV)] == [True, True]
    change_game(game, hide_ratings=True)
    assert [leaks(PAGE), leaks(TV)] == [False, False]


def test_names_stay_text(game, event, client):
    for _ in range(5):
        play(game, ["<b>Fox</b>", "Moth"], ["Pike"], event=event)
    pages = [text(client, PAGE), text(client, TV)]
    close_event(event)

    for page in [*pages, text(client, PAGE), text(client, TV)]:
        assert "&lt;b&gt;Fox" in page
        assert "<b>Fox" not in page


def test_a_draft_shows_on_both_screens(game, event, client):
    begin_draft(event, game, find_or_add_players(["Fox", "Moth"]), Order.SNAKE)

    assert "Fox picks" in text(client, PAGE)
    assert "Fox picks" in text(client, TV)


def test_each_phone_gets_its_own_tournament_call(event, client):
    tournament = cups.begin(event)
    called = cups.board_of(tournament).at_stations
    phones = [join(event, card.players[0].name) for card in called]

    assert "You play next, at station 1" in text(phones[0], PAGE)
    assert "You play next, at station 2" in text(phones[1], PAGE)
    assert "You play next" not in text(client, PAGE)
    assert "Playing next · Cup" in text(client, TV)


def test_page_and_tv_name_who_plays_next_unless_a_tournament_has_called_them(event, client):
    def named(url):
        return re.findall(r'Playing next</h2>\s*<p class="who">(.*?)<', text(client, url))

    change_game(event.game, seats=8)
    start_match(event, event.game, [ids("Seal"), ids("Wasp")], TESTER)
    assert named(PAGE) == named(TV) == [", ".join(map(str, playing_next(event)))]
    cups.begin(event)
    change_game(event.game, seats=12)  # more than have waited, so those who were called are due
    assert playing_next(event)
    assert named(PAGE) == named(TV) == []


def test_the_tvs_tournament_table_shows_byes(event, client):
    cups.play_game(cups.called(cups.begin(event, Format.SWISS, players=10, rounds=2))[0])
    assert "+1 bye<" in text(client, TV)


def count_queries(client, url):
    with CaptureQueriesContext(connection) as queries:
        text(client, url)
    return len(queries)


@pytest.mark.slow
@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("url", [PAGE, TV])
def test_queries_do_not_grow_with_players_or_matches(game, event, guest, url, closed):
    counts = []
    for size in (3, 12):
        reopen_event(event)
        names = [f"Player {size}-{number}" for number in range(4 * size)]
        set_attendance(event, find_or_add_players(names), "here")
        for first in range(2 * size):
            play(game, names[first : first + size], names[-size:], event=event)
        if closed:
            close_event(event)
        else:
            running = start_match(
                event, game, [ids(names[:size]), ids(names[size : 2 * size])], TESTER
            )
            text(guest, url)  # loads the forecasts, which are kept
            set_attendance(event, [], "here")
        counts.append(count_queries(guest, url))
        if not closed:
            abandon_match(running.pk, TESTER)

    assert counts[0] == counts[1]


@pytest.mark.slow
@pytest.mark.parametrize("url", [PAGE, TV])
def test_queries_do_not_grow_with_running_matches(game, event, guest, url):
    counts = []
    for number in range(4):
        start_match(event, game, [ids(f"Home{number}"), ids(f"Away{number}")], TESTER)
        counts.append(count_queries(guest, url))

    assert counts[1] == counts[3]  # the first also loads the forecasts, which are kept


def test_a_second_phone_reuses_the_first_ones_work(game, event, guest):
    other = join(event, "Moth")
    play(game, "Fox", "Moth", event=event)
    text(guest, PAGE)

    with CaptureQueriesContext(connection) as queries:
        assert "Fox won" in text(other, PAGE)

    assert not [each for each in queries if re.search("snapshot|league_seat", each["sql"])]


def test_a_room_that_asks_at_once_is_answered_by_one_render():
    calls, together = [], threading.Barrier(8)

    def make():
        calls.append(1)
        time.sleep(0.05)
        return len(calls)

    def ask(pulse):
        together.wait()
        return share(SimpleNamespace(pulse=pulse), make)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, ["one"] * 8)) == [1] * 8
        assert list(pool.map(ask, ["two"] * 8)) == [2] * 8


@pytest.mark.parametrize(("rows", "sizes"), [(0, []), (10, [10]), (11, [6, 5]), (23, [8, 8, 7])])
def test_slides_share_rows_evenly(rows, sizes):
    assert [len(page) for page in paginate(range(rows), 10)] == sizes


@pytest.mark.slow
@pytest.mark.parametrize("sizes", [[1, 1], [5, 6], [30, 29], [1] * 60, [4] * 15, [20, 1, 12]])
def test_the_parts_of_a_match_show_everyone_once(game, sizes):
    teams = [[f"P{team}-{seat}" for seat in range(size)] for team, size in enumerate(sizes)]

    parts = split_match(match_cards([play(game, *teams)])[0], PANEL)

    names = [seat.player.name for part in parts for side in part.sides for seat in side.seats]
    assert sorted(names) == sorted(name for team in teams for name in team)
    assert all(part.height <= PANEL.height for part in parts)
