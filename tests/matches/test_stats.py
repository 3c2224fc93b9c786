"""A seat's named numbers, on every way in and out."""

import io
import json
import re

import pytest

from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.core import limits
from league.core.seats import SeatRecord
from league.games.actions import add_game, change_game
from league.history.queries.records import records_of
from league.matches.actions.corrections import apply_edits, plan_revert
from league.matches.actions.play import undo_result
from league.matches.actions.starting import start_match, start_rematch
from league.matches.actions.writer import amend_match
from league.matches.queries.changes import Names, versions_of
from league.models import Change, Match
from league.models.documents import load_document
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from tests.admin_forms import page_of, submit
from tests.factories import TESTER, ids, play, player

FOX = (("kills", 9.0), ("deaths", 3.0), ("damage", 0.5))


def fox_wins(game, stats=FOX, **details):
    return play(game, "Fox", "Moth", seats=[[SeatRecord(*ids("Fox"), stats=stats)]], **details)


def stats_in(match):
    return [seat.stats for team in load_document(match.pk).seats for seat in team]


def test_a_revert_and_a_backup_bring_them_back_in_order(game):
    match = fox_wins(game)
    amend_match(match.pk, TESTER, seats=())
    assert stats_in(match) == [(), ()]
    apply_edits(plan_revert(Change.objects.latest("pk")), TESTER, "reverted")
    write_backup(file := io.BytesIO())
    restore_league(io.BytesIO(file.getvalue()))
    assert stats_in(match) == [FOX, ()]


def post(api, game, stats):
    """`stats` is JSON text, which can hold what a dictionary cannot."""
    ids("Fox Moth")
    line = json.dumps({"game": game.slug, "teams": [["Fox"], ["Moth"]], "ranks": [1, 2]})
    body = f'{line[:-1]}, "stats": {stats}}}'
    return api.post("/api/v1/matches/", body, content_type="application/json")


def test_a_reply_has_the_order_given_and_the_games_spelling(api, game):
    post(api, game, '{" Time  alive ": [[1], [2]]}')
    reply = post(api, game, '{"z": [[null], [1]], "TIME ALIVE": [[2.5], [3]], "a": [[0], [null]]}')
    assert json.dumps(reply.data["stats"]) == (
        '{"z": [[null], [1]], "Time alive": [[2.5], [3]], "a": [[0], [null]]}'
    )


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("[[1], [2]]", "must give each name"),
        ('{"kills": [1, 2]}', "must give each name"),
        ('{"kills": [["1"], [true]]}', "must give each name"),
        ('{"kills": [[1, 2], [3]]}', 'Give "kills" one value for each player'),
        ('{"kills": [[NaN], [1]]}', "finite"),
        ('{"kills": [[1e999], [1]]}', "finite"),
        ('{"kills": [[-1e13], [1]]}', "at most 1,000,000,000,000"),
        ('{"kills": [[1], [2]], "Kills ": [[null], [null]]}', "twice"),
        ('{"kills": [[1], [2]], "kills": [[3], [4]]}', "twice"),
        ('{" ": [[1], [2]]}', "cannot be empty"),
        (json.dumps({str(n): [[1], [2]] for n in range(limits.STATS + 1)}), "at most 30"),
    ],
)
def test_bad_ones_are_refused_with_a_result_and_at_a_finish(api, game, stats, cause):
    match = start_match(None, game, [ids("Fox"), ids("Moth")], TESTER)
    body = f'{{"ranks": [1, 2], "stats": {stats}}}'
    finish = api.post(f"/api/v1/matches/{match.pk}/finish/", body, content_type="application/json")
    for reply in (finish, post(api, game, stats)):
        assert cause in reply.data["stats"][0]
    assert Match.objects.get().status == "playing"


def test_the_limit_is_on_all_of_a_games_matches(api, game):
    change_game(game, stat_names=[str(n) for n in range(limits.STATS)])
    assert post(api, game, '{"7": [[1], [2]]}').status_code == 201
    assert "at most 30" in post(api, game, '{"new": [[1], [2]]}').data["stats"][0]


def test_they_stay_with_their_player_until_a_change_names_them(api, game):
    match = start_match(None, game, [ids("Fox"), ids("Moth")], TESTER)
    url, given = f"/api/v1/matches/{match.pk}/", {"deaths": [[3], [5]]}
    assert api.post(url + "finish/", {"ranks": [1, 2], "stats": given}).data["stats"] == given
    assert api.post(url + "finish/", {"ranks": [1, 2]}).data["stats"] == given
    assert api.patch(url, {"note": "gg"}).data["stats"] == given
    ids("Pike Wren")
    assert api.patch(url, {"teams": [["Pike"], ["Fox"]]}).data["stats"] == {"deaths": [[None], [3]]}
    merge_players(player("Fox"), player("Wren"))
    assert stats_in(match) == [(), (("deaths", 3),)]
    assert api.patch(url, {"stats": None}).data["stats"] is None


def test_a_rematch_starts_without_them(game):
    assert stats_in(start_rematch(fox_wins(game), TESTER)) == [(), ()]


def test_the_admin_keeps_corrects_and_logs_them(organiser, game):
    match = fox_wins(game)
    submit(organiser, submit(organiser, page_of(match), note="gg"), "confirmed")
    assert stats_in(match) == [FOX, ()]

    kills, deaths, damage = re.findall(
        r'name="seats-0-(stat_\w+)"', organiser.get(page_of(match)).text
    )
    typed = {f"seats-0-{kills}": "", f"seats-0-{damage}": None, f"seats-1-{deaths}": "4"}
    preview = submit(organiser, page_of(match), **typed)
    submit(organiser, preview, "confirmed", **typed)
    assert stats_in(match) == [FOX[1:], (("deaths", 4),)]
    versions = versions_of(Change.objects.latest("pk"))
    assert Names.load(versions).differences(*versions) == [
        ("Scoreboard: kills", "Fox: 9", ""),
        ("Scoreboard: deaths", "Fox: 3", "Fox: 3, Moth: 4"),
    ]


def test_the_scoreboard_shows_only_where_there_is_one(client, game):
    plain = play(game, "Fox", "Moth")
    for page in (plain, player("Fox")):
        assert "Scoreboard" not in client.get(page.get_absolute_url()).text
    match = fox_wins(game, (("<b>deaths", 4321.0),))
    for page in (match, player("Fox")):
        text = client.get(page.get_absolute_url()).text
        assert "&lt;b&gt;deaths" in text
        assert "4321" in text


def test_a_players_average_is_of_the_matches_that_have_the_number(game):
    most = fox_wins(game, (("deaths", 8.0),))
    fox_wins(game, (("Deaths", 0.0), ("assists", 2.0)))
    play(game, "Fox", "Moth")
    game.refresh_from_db()
    deaths, assists = records_of(game, Match.objects.all(), player("Fox")).stats
    assert deaths == ("deaths", 4, 8, most.pk)
    assert assists[:3] == ("assists", 2, 2)


def test_secret_roles_hide_them(client, db):
    game = add_game("Mafia", "hidden-roles")
    seats = [[SeatRecord(*ids("Fox"), stats=(("victims", 2.0),))]]
    match = play(game, "Moth Pike", "Fox", seats=seats, started=True)
    undo_result(match.pk, TESTER)
    for url in (match.get_absolute_url(), f"/api/v1/matches/{match.pk}/"):
        page = client.get(url)
        assert page.status_code == 200
        assert "victims" not in page.text
    document = load_document(match.pk)
    assert "victims" not in str(Names.load([document]).facts(document))


def test_anonymising_reaches_their_names(game):
    match = fox_wins(game, (("Kills on Moth", 2.0),))
    anonymise_player(player("Moth"))
    game.refresh_from_db()
    assert "Moth" not in game.stat_names[0]
    assert stats_in(match)[0] == ((game.stat_names[0], 2),)
    assert versions_of(Change.objects.get())[1].seats == load_document(match.pk).seats
