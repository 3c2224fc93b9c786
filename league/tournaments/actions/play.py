"""Starting a fixture's games, and deciding one without play. Results are ordinary results."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.matches.actions.gate import Waive
from league.matches.actions.play import finish_match, places
from league.matches.actions.starting import start_match
from league.matches.queries.lobby import maps_in_turn, side_names
from league.models import Match
from league.models.picking import BenchRound
from league.models.tournaments import Appearance, Leg, Pairing, StandIn, Team
from league.tournaments.actions.rounds import advance, drop_pairings, store_pairings
from league.tournaments.engine.fixtures import Fixture
from league.tournaments.queries.stand_ins import cannot_be_filled, stand_ins_due
from league.tournaments.queries.state import State

CALLED_OFF = gettext_lazy("Too few are here for that match, so its players sit this round out.")


def load_open_fixture(pairing: Pairing) -> tuple[State, Fixture]:
    state = State(pairing.tournament_id)
    fixture = state.find_fixture(pairing.pk)
    if fixture.outcome:
        raise Refusal(_("This match is already decided."))
    return state, fixture


def store_stand_in(state: State, fixture: Fixture, leaving: int, reserve: int) -> None:
    holder = state.holder_of(fixture, leaving)
    StandIn.objects.filter(pairing=fixture.id, absent=holder).delete()
    if reserve != holder:
        StandIn.objects.create(pairing_id=fixture.id, absent_id=holder, reserve_id=reserve)


def fill_seats(state: State, fixture: Fixture) -> State:
    """Stores the stand-ins that the pages have been showing for the fixture."""
    due = stand_ins_due(state).get(fixture.id, {})
    for leaving, reserve in due.items():
        store_stand_in(state, fixture, leaving, reserve)
    return State(state.tournament.pk) if due else state


@action(guests=True)
def call_off_if_short(pairing: Pairing) -> bool:
    """Those who are left of a reshuffled match that cannot be filled sit the round out."""
    policy.check_guest(pairing.tournament.event_id)
    state, fixture = load_open_fixture(pairing)
    if not cannot_be_filled(state, fixture):
        return False
    drop_pairings(state, [fixture])
    if bye := next((each for each in state.last_round if each.is_bye), None):
        bench = state.teams[bye.teams[0]]
    else:
        bench = Team.objects.create(tournament=state.tournament)
        slot = state.last_round[-1].slot + 1
        store_pairings(state.tournament, [Fixture(fixture.round, slot, (bench.pk,))])
    bench.players.add(*set(state.seated(fixture)) - state.missing)
    advance(state.tournament.pk)
    return True


@action(guests=True)
def start_game(pairing: Pairing, actor: Actor, is_over: bool = False) -> Match:
    """If one is running, that is the answer. A match that starts out of turn takes a station."""
    policy.check_guest(pairing.tournament.event_id)
    state, fixture = load_open_fixture(pairing)
    tournament = state.tournament
    if running := state.running_game(fixture):
        return Match.objects.get(pk=running.match_id)
    if fixture in state.review.outdated:
        raise Refusal(_("An earlier result has changed. The organiser has to say who plays this."))
    if not is_over and sum(each.running for each in state.fixtures) >= state.plan.stations:
        raise Refusal(_("Every station is in use. Wait for a result, or add a station."))
    state = fill_seats(state, fixture)
    order, game = state.starting_order(fixture), tournament.game
    teams = [state.line_up(fixture, team) for team in order]
    if not is_over and (gone := state.field.left.intersection(chain(*teams))):
        names = {"player": state.players[min(gone)], "tournament": tournament}
        raise Refusal(_("%(player)s has left %(tournament)s.") % names)
    played_on = next(iter(maps_in_turn(game, tournament.event)), "")
    details: dict[str, Any] = {"sides": side_names(game, len(order)), "map": played_on}
    # The rules had their say when the teams were formed.
    waive = Waive.EVERYTHING if is_over else Waive.RULES
    match = start_match(tournament.event, game, teams, actor, waive, keep_roles=True, **details)
    # Waiting for a scheduled match is not a turn on the picker's bench.
    BenchRound.objects.filter(match=match).delete()
    Leg.objects.filter(match=match).delete()
    leg = Leg.objects.create(match=match, pairing_id=pairing.pk)
    Appearance.objects.bulk_create(
        Appearance(leg=leg, team_id=team, player_id=player)
        for team, players in zip(order, teams, strict=True)
        for player in players
    )
    advance(tournament.pk)
    return match


@action(guests=True)
def report_game(pairing: Pairing, number: int, ranks: Mapping[int, int], actor: Actor) -> None:
    """The result of the series' game with that number, by team, whether it was started or not."""
    policy.check_guest(pairing.tournament.event_id)
    state = State(pairing.tournament_id)
    state = fill_seats(state, state.find_fixture(pairing.pk))
    policy.check_own(state.tournament.event_id, state.seated(state.find_fixture(pairing.pk)))
    if number > len(state.games[pairing.pk]):
        start_game(pairing, actor, is_over=True)
        state = State(pairing.tournament_id)
    if not 1 <= number <= len(state.games[pairing.pk]):
        raise Refusal(_("This match has changed since you opened it. Look at it again first."))
    game, last = state.games[pairing.pk][number - 1], max(ranks.values(), default=0) + 1
    given = {side: ranks.get(team, last) for team, side in game.sides.items()}
    by_side = [given.get(side, last) for side in range(len(game.match.teams))]
    finish_match(game.match_id, places(by_side), actor)


@action()
def give_walkover(pairing: Pairing, conceding: int) -> None:
    """The match goes on without that team, if two are left."""
    state, fixture = load_open_fixture(pairing)
    if conceding not in fixture.teams:
        raise Refusal(_("That team is not in this match."), "conceding")
    if fixture.running:
        raise Refusal(_("A game of this match is running. Finish or abandon it first."))
    walkovers = sorted({*state.pairings[pairing.pk].walkovers, conceding})
    Pairing.objects.filter(pk=pairing.pk).update(walkovers=walkovers)
    advance(state.tournament.pk)


@action()
def take_back_walkover(pairing: Pairing) -> None:
    state = State(pairing.tournament_id)
    teams = state.find_fixture(pairing.pk).teams
    gone = [team for team in teams if team in state.field.withdrawn]
    if gone and len(teams) - len(gone) < 2:
        raise Refusal(
            _("%(team)s withdrew. Bring the team back first.") % {"team": state.team_name(gone[0])}
        )
    Pairing.objects.filter(pk=pairing.pk).update(walkovers=[])
    advance(pairing.tournament_id)


@action()
def set_withdrawn(team: Team, withdrawn: bool) -> None:
    """Its results so far stand, and the rest are walkovers. Coming back opens those again."""
    state = State(team.tournament_id)
    if team.pk not in state.field.seeds or not state.tournament.started_at:
        raise Refusal(_("There are no fixed teams to withdraw now: let the players leave instead."))
    if withdrawn and any(each.running and team.pk in each.teams for each in state.fixtures):
        raise Refusal(
            _("%(team)s is in a running game. Finish or abandon it first.") % {"team": team}
        )
    Team.objects.filter(pk=team.pk).update(withdrawn=withdrawn)
    for pairing in state.pairings.values():
        if not withdrawn and team.pk in pairing.withdrawals:
            pairing.withdrawals.remove(team.pk)
            pairing.save(update_fields=["withdrawals"])
    advance(team.tournament_id)
