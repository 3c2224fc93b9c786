"""The demo's tournaments: one that is over, and one part of the way through its groups."""

from datetime import datetime, timedelta

from league.core.actions import Actor
from league.demo.results import SimulatedGame
from league.matches.actions.play import finish_match
from league.matches.actions.writer import amend_match
from league.models import Event
from league.models.tournaments import Tournament
from league.tournaments.actions.play import start_game
from league.tournaments.actions.setup import create_tournament, start_tournament
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.queries.state import State
from ratings.engine.simulation import perform, rank

NAME = "Doubles Cup"
PLAN = Plan(Format.ROUND_ROBIN, stations=2, groups=2, qualifiers=2, third_place=True)
MATCHES_PLAYED = 9
PAST_NAME, PAST_PLAN = "Midnight Cup", Plan(Format.KNOCKOUT, third_place=True)
MATCH_LASTS = timedelta(minutes=1)


def hold_tournament(event: Event, table: SimulatedGame, actor: Actor, until: datetime) -> set[int]:
    """For everyone here. Returns those who are called to a station, and so not free."""
    tournament = create_tournament(event, table.game, NAME, 2, seed=table.rng.getrandbits(32))
    start_tournament(tournament, PLAN)
    state = play_fixtures(tournament, table, actor, until, MATCHES_PLAYED)
    return {player for id in state.stations for player in state.seated(state.find_fixture(id))}


def hold_past_tournament(event: Event, table: SimulatedGame, actor: Actor, until: datetime) -> None:
    tournament = create_tournament(event, table.game, PAST_NAME, 2, seed=table.rng.getrandbits(32))
    start_tournament(tournament, PAST_PLAN, seed=table.rng.getrandbits(32))
    # All teams but one go out, and one more match is for the third place.
    play_fixtures(tournament, table, actor, until, tournament.teams.count())


def play_fixtures(
    tournament: Tournament, table: SimulatedGame, actor: Actor, until: datetime, count: int
) -> State:
    state = State(tournament.pk)
    for left in range(count, 0, -1):
        fixture = state.find_fixture(min(state.stations))
        match = start_game(state.pairings[fixture.id], actor)
        teams = [state.line_up(fixture, team) for team in fixture.teams]
        ranks = rank(perform(teams, table.skills, table.plan.noise, table.rng))
        finish_match(match.pk, ranks, actor)
        # Not reported just now, or the event's page would open with nine fresh results.
        amend_match(match.pk, actor, played_at=until - left * MATCH_LASTS, reported_at=None)
        state = State(tournament.pk)
    return state
