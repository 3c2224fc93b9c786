"""What a migration does to values that the kept formats do not happen to hold."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from league.models import ApiToken, Change, Game, League, Seat, Side
from league.models.picking import BenchRound
from league.models.rankings import Ranking, Verdict
from league.models.tournaments import Tournament
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.queries.state import State
from ratings.models import Progress
from tests.factories import at

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
SECOND = [("league", "0002_second_release"), ("ratings", "0002_second_release")]


def migrate(targets=None):
    executor = MigrationExecutor(connection)
    return executor.migrate(targets or executor.loader.graph.leaf_nodes()).apps


@pytest.fixture
def old():
    """Adds a row to a database of the second release."""
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    apps = migrate(SECOND)
    yield lambda model, **values: apps.get_model(model).objects.create(**values)
    migrate()


def test_a_plan_and_the_order_of_positions_are_kept(old):
    options = {
        **{"best_of": 3, "stations": 2, "groups": 4, "qualifiers": 2, "rounds": 5, "reset": False},
        **{"third_place": True, "finals": "double-elimination", "late_best_of": 5, "heat_size": 6},
        **{"late_rounds": 2, "win_points": 2, "draw_points": 0, "tie_breaks": ("wins", "games")},
    }
    game = old("league.Game", positions={"striker": 2, "keeper": 1})
    game.refresh_from_db()  # PostgreSQL has sorted them
    event = old("league.Event", attendance_day="2025-03-01")
    old("league.Tournament", event=event, game=game, team_size=3, format="swiss", **options)
    migrate()
    assert Tournament.objects.get().plan == Plan(Format.SWISS, **options)
    assert list(Game.objects.get().positions.items()) == list(game.positions.items())


def test_ids_of_merged_and_deleted_players_are_mended(old):
    game = old("league.Game")
    fox, moth = (old("league.Player", name=n, key=n, slug=n).pk for n in ("fox", "moth"))
    foxx, mothh, deleted = 101, 102, 103
    old("league.FormerSlug", player_id=fox, slug="foxx", former_id=foxx)
    old("league.FormerSlug", player_id=moth, slug="mothh", former_id=mothh)
    lists = {"order": [[mothh], [deleted, foxx], [moth]], "unknown": [deleted]}
    old("league.Ranking", game=game, player_id=fox, given_at=at(0), **lists)
    old("league.BenchRound", match=old("league.Match", game=game), benched=[foxx, deleted])
    old("ratings.Progress", game=game, stale=False)
    migrate()
    assert Ranking.objects.values_list("order", "unknown").get() == ([[fox], [moth]], [])
    assert BenchRound.objects.get().benched == [fox]
    assert Progress.objects.get().stale


def test_a_token_of_both_kinds_stays_the_bots(old):
    host = old("auth.User", username="host")
    old("league.ApiToken", organiser=host, digest="both", results_only=True, for_bot=True)
    old("league.ApiToken", organiser=host, digest="results", results_only=True)
    migrate()
    kinds = ApiToken.objects.order_by("digest").values_list("results_only", "for_bot")
    assert list(kinds) == [(False, True), (True, False)]


@pytest.mark.parametrize(("stored", "on_a_lan"), [(False, False), (True, True)])
def test_a_league_that_moves_to_a_public_server_is_private(old, settings, stored, on_a_lan):
    old("league.League", private=stored)
    migrate()
    assert League.load().is_private == on_a_lan
    settings.PUBLIC_URL = "https://league.example"
    assert League.load().is_private


def test_earlier_rankings_pass_the_gate(old):
    game = old("league.Game")
    best, worst, *friends = (old("league.Player", name=n, key=n, slug=n).pk for n in "abcdef")
    for minute, by in enumerate(friends):
        old("league.Ranking", game=game, player_id=by, given_at=at(minute), order=[[best], [worst]])
    migrate()
    stored = Verdict.objects.values_list("judges", "player", "better_than", "given_at")
    assert stored.get() == (friends[:3], best, [worst], at(2))


def test_only_a_games_own_positions_leave_the_heroes(old):
    games = [
        old("league.Game", name=name, key=name, slug=name, **settings)
        for name, settings in {
            "football": {"positions": {"Keeper": 1}},
            "arena": {},
            "wolves": {"positions": {"Keeper": 1}, "shape": "hidden-roles"},
        }.items()
    ]
    names = ("keeper", "Keeper of the Grove")
    players = [old("league.Player", name=n, key=n, slug=n).pk for n in "ab"]
    for game in games:
        match = old("league.Match", game=game)
        side = old("league.Side", match=match, position=0)
        seats = [{"player": pk, "played_as": name} for pk, name in zip(players, names, strict=True)]
        for order, (player, name) in enumerate(zip(players, names, strict=True)):
            old(
                "league.Seat",
                match=match,
                side=side,
                player_id=player,
                played_as=name,
                position=order,
            )
        old("league.Change", match_id=match.pk, before={"game_id": game.pk, "seats": [seats]})
    migrate()
    moved, kept = [("", "Keeper"), (names[1], "")], [(name, "") for name in names]
    stored = Seat.objects.order_by("match", "order").values_list("played_as", "position")
    logged = [
        seat for change in Change.objects.order_by("pk") for seat in change.before["seats"][0]
    ]
    assert list(stored) == [*moved, *kept, *kept]
    assert [(seat["played_as"], seat.get("position", "")) for seat in logged] == list(stored)


def test_home_and_away_become_sides_and_team_names_leave_the_matches(old):
    game = old("league.Game", side_names=["North", "South"])
    event = old("league.Event", attendance_day="2025-03-01")
    a, b, c, d = (old("league.Player", name=n, key=n, slug=n) for n in "abcd")

    def begin(format, players, **options):
        cup = old(
            "league.Tournament", event=event, game=game, team_size=1, format=format, **options
        )
        teams = [old("league.Team", tournament=cup, name=f"The {each.name}s") for each in players]
        for team, player in zip(teams, players, strict=True):
            team.players.add(player)
            old("league.Entrant", tournament=cup, player=player)
        return cup, [team.pk for team in teams]

    def pair(cup, round, home, away, **more):
        return old(
            "league.Pairing",
            tournament=cup,
            round=round,
            slot=0,
            home_id=home,
            away_id=away,
            **more,
        )

    def play(pairing, home, best_first, names):
        match = old("league.Match", game=game, started=True)
        for n, (player, name) in enumerate(zip(best_first, names, strict=True)):
            side = old("league.Side", match=match, position=n, rank=n + 1, name=name)
            old("league.Seat", match=match, side=side, player=player)
        old("league.Leg", pairing=pairing, match=match, home_player_ids=[home.pk])
        old("league.Change", match_id=match.pk, after={"game_id": game.pk, "sides": names})

    cup, (one, two) = begin("round-robin", [a, b])
    play(pair(cup, 1, one, two), a, [b, a], ["The bs", "Since renamed"])
    play(pair(cup, 2, one, two), c, [c, b], ["North", "South"])  # c stood in
    pair(cup, 3, one, two, home_concession="walkover")
    pair(cup, 4, one, two, away_concession="withdrawal")
    pair(cup, 5, two, None)
    race, racers = begin("heats", [a, b, d], heat_size=3, rounds=1)  # d has replaced c for good
    play(pair(race, 1, *racers[:2], others=racers[2:]), a, [c, a, b], ["", "", ""])
    old("ratings.Progress", game=game, fingerprint="current")
    migrate()

    state = State(cup.pk)
    assert [each.teams for each in state.fixtures] == [(one, two)] * 4 + [(two,)]
    assert [each.winner for each in state.fixtures] == [two, one, two, one, two]
    assert [each.withdrawals for each in state.pairings.values()] == [[], [], [], [two], []]
    assert state.fixtures[1].players == {one: [c.pk], two: [b.pk]}
    assert State(race.pk).fixtures[0].games[0].ranks == dict(zip(racers, (2, 3, 1), strict=True))
    assert set(Side.objects.values_list("name", flat=True)) == {"", "North", "South"}
    logged = Change.objects.order_by("pk").values_list("after", flat=True)
    assert [version["sides"] for version in logged[:2]] == [None, ["North", "South"]]
    assert Progress.objects.get().fingerprint == ""


def test_sides_that_are_only_called_like_teams_keep_their_names(old):
    game, event = old("league.Game"), old("league.Event", attendance_day="2025-03-01")
    _of_a_deleted_cup, at_the_event, elsewhere = matches = [
        old("league.Match", game=game, event=where, started=True) for where in (event, event, None)
    ]
    old("league.BenchRound", match=at_the_event)
    for match in matches:
        for position, name in enumerate(["Pirates", "Vikings"]):
            old("league.Side", match=match, position=position, name=name)
    migrate()
    named = set(Side.objects.exclude(name="").values_list("match", flat=True))
    assert named == {at_the_event.pk, elsewhere.pk}
