"""Trophies follow the results, and pages only read them."""

import io
from dataclasses import replace
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.games.actions import add_game, change_game
from league.matches.actions.corrections import apply_edits, move, plan_edits, void
from league.models import Event, Match, Pulse, Season, Seat
from league.party.actions.events import close_event, reopen_event
from league.players.actions.merging import merge_players
from league.players.actions.unmerging import undo_merge
from league.roster.actions import rename_player
from league.tournaments.actions.play import give_walkover, take_back_walkover
from league.trophies.queries import counting, records
from ratings.models import Prizegiving, Trophy
from ratings.replay import catch_up
from tests.factories import TESTER, at, party, play, player, work
from tests.history.test_pages import html, words
from tests.tournaments import cups


@pytest.fixture
def game(db):
    return add_game("Arena", rating_system="elo", placement_matches=1)


def hold(game, name="Winter LAN", wins=3):
    event = party(game, ["Fox", "Moth"], name)
    for _ in range(wins):
        play(game, "Fox", "Moth", event=event)
    close_event(event)
    work("trophies")
    return event


@pytest.fixture
def past(game):
    return hold(game)


def holders(kind="event", **only):
    catch_up()
    work("trophies")
    return list(Trophy.objects.filter(kind=kind, **only).values_list("player__name", flat=True))


def edit(matches, change):
    apply_edits(plan_edits(matches, change), TESTER, "changed")


def turn_round(match):
    return replace(match, ranks=match.ranks[::-1])


def test_a_winners_page_says_so_and_the_hall_shows_once_it_has_someone(client, game):
    event = party(game, ["Fox", "Moth"])
    for _ in range(3):
        play(game, "Fox", "Moth", event=event)
    assert holders() == []
    assert "hall-of-fame" not in html(client, "/players/") + html(client, "/events/")
    close_event(event)
    assert holders() == holders("streak") == ["Fox"]
    assert "Winner of Winter LAN" in words(client, "/players/fox/")
    assert "Winner of" not in words(client, "/players/moth/")
    assert "hall-of-fame" in html(client, "/players/")
    assert "Winter LAN First place Fox 1 award Longest streak Fox" in words(
        client, "/hall-of-fame/"
    )
    assert "No trophies here" in words(client, "/hall-of-fame/?player=moth")


def test_the_api_lists_them(client, past):
    [row] = client.get("/api/v1/trophies/?player=fox&event=winter-lan&kind=event").json()["results"]
    assert row.pop("won_at")
    assert row == {
        **{"player": "Fox", "kind": "event", "place": 1},
        **{"event": "winter-lan", "tournament": None, "game": None},
    }
    assert client.get("/api/v1/trophies/?kind=spoon").status_code == 400


@pytest.mark.parametrize(
    ("change", "winners"),
    [(turn_round, ["Moth"]), (void, []), (lambda match: move(match, event=None), [])],
)
def test_a_correction_moves_them(past, change, winners):
    edit(Match.objects.all(), change)
    assert holders() == winners


def test_a_correction_before_the_event_moves_them(game):
    for _ in range(6):
        play(game, "Moth", "Fox")
    hold(game, wins=5)
    assert holders("upset") == ["Fox"]
    edit(Match.objects.filter(event=None), turn_round)
    assert holders("upset") == []


def test_a_star_given_later_moves_them(past):
    Seat.objects.filter(player__name="Moth").update(best=True)
    assert holders("best-player") == ["Moth"]


def test_reopening_takes_them_back_at_once(past):
    reopen_event(past)
    assert not Trophy.objects.exists()
    assert holders() == []
    close_event(past)
    assert holders() == ["Fox"]


def test_they_follow_a_merge_its_undoing_and_a_restore(past):
    write_backup(backup := io.BytesIO())
    merge = merge_players(player("Fox"), player("Reynard"))
    assert holders() == ["Reynard"]
    undo_merge(merge)
    assert holders() == ["Fox"]
    edit(Match.objects.all(), turn_round)
    assert holders() == ["Moth"]
    restore_league(io.BytesIO(backup.getvalue()))
    assert holders() == ["Fox"]


def test_hiding_the_ratings_hides_the_most_improved_at_once(client, game):
    hold(game, wins=6)
    assert "Most improved" in words(client, "/hall-of-fame/")
    change_game(game, hide_ratings=True)
    assert "Most improved" not in words(client, "/hall-of-fame/")
    assert "improved" not in client.get("/api/v1/trophies/").text


def test_a_tournament_gives_them_once_it_is_decided(client, event):
    cup = cups.begin(event, players=4)
    assert holders("tournament") == []
    [final] = cups.called(cup)
    home, away = ({each.name for each in cups.team_of(final, n).players.all()} for n in (0, 1))
    give_walkover(final, final.teams[0])
    assert set(holders("tournament", place=1)) == away
    merge_players(player(absent := min(away)), player("Reynard"))
    assert set(holders("tournament", place=1)) == away - {absent} | {"Reynard"}
    take_back_walkover(final)
    assert holders("tournament") == []
    cups.play_out(cup)
    assert set(holders("tournament", place=1)) == home
    assert "Winner of Cup" in words(client, player(min(home)).get_absolute_url())
    edit(Match.objects.all(), turn_round)
    assert set(holders("tournament", place=2)) == home


def test_a_title_follows_a_correction(client, game):
    Season.objects.create(name="One", first_day=date(2025, 3, 1), last_day=at(0).date())
    play(game, "Fox", "Moth", played_at=at(0))
    work("seasons")
    assert "Champion of One" in words(client, "/players/fox/")
    edit(Match.objects.all(), turn_round)
    catch_up()
    work("seasons")
    assert "Champion of One" in words(client, "/players/moth/")


def test_an_unrelated_write_costs_no_recount(past, game, monkeypatch):
    play(game, "Moth", "Fox", event=party(game, name="Next"))
    rename_player(player("Moth"), "Mothra")
    version = Pulse.read()
    monkeypatch.delattr(counting, "summarise")
    assert holders() == ["Fox"]
    assert Pulse.read() == version


def test_a_write_during_a_count_is_not_lost(past):
    give_awards = counting.give_awards

    def overtaken(summary):
        monkeypatch.undo()
        edit(Match.objects.all(), turn_round)
        catch_up()
        return give_awards(summary)

    past.save()
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(counting, "give_awards", overtaken)
        work("trophies")
    assert holders() == ["Moth"]


def test_pages_cost_the_same_after_many_events(client, game, past):
    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            for url in ("/players/fox/", "/hall-of-fame/", "/api/v1/trophies/"):
                html(client, url)
        return len(queries)

    few = count_queries()
    for number in range(6):
        hold(game, f"LAN {number}")
    assert count_queries() == few
    assert "14 trophies in all" in words(client, "/players/fox/")
    assert "Winter LAN" not in words(client, "/hall-of-fame/")
    assert "Winter LAN" in words(client, "/hall-of-fame/?page=2")


def test_personal_records_name_their_matches(client, game):
    results = "LLLLLLWWWDWWWWLWW"
    ranks = {"W": [1, 2], "D": [1, 1], "L": [2, 1]}
    matches = [play(game, "Fox", "Moth", ranks=ranks[each]).pk for each in results]
    voided = play(game, "Fox", "Moth", status="abandoned").pk
    for match, score in {matches[1]: 7, matches[2]: 3, voided: 99}.items():
        Seat.objects.filter(match=match, player__name="Fox").update(score=score)
    fox = player("Fox")
    assert records.longest_run(fox, game)[:2] == (4, matches[13])
    assert records.biggest_upset(fox, game).match_id == matches[6]
    assert records.best_score(fox, game)[:2] == (7, matches[1])
    assert "Best rating" in words(client, "/players/fox/")
    change_game(game, high_score_wins=False)
    assert records.best_score(fox, game)[:2] == (3, matches[2])


def test_what_everyone_did_is_no_award(game):
    hold(game, wins=5)
    assert (holders("streak"), holders(Trophy.Kind.MOST_MATCHES)) == (["Fox"], [])


def test_closing_an_event_again_keeps_its_date(game):
    Event.objects.filter(pk=(event := hold(game)).pk).update(opened_at=at(-60))
    reopen_event(event)
    close_event(Event.objects.get())
    holders()
    assert Prizegiving.objects.get().at == Match.objects.latest("played_at").played_at
