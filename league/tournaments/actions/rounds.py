"""Keeps the stored pairings in step with the results, and draws reshuffled rounds."""

import secrets
from collections.abc import Iterable, Sequence
from itertools import chain, groupby

from django.dispatch import Signal
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import action
from league.core.refusal import Refusal
from league.models import Event, Player
from league.models.tournaments import Pairing, Team, Tournament
from league.teams.engine.rules import Teams
from league.tournaments.engine.fixtures import Fixture, teams_in
from league.tournaments.engine.names import name_teams
from league.tournaments.engine.progress import Review, concessions_due, review_fixtures
from league.tournaments.engine.reshuffle import Shuffle, reshuffle, without_stand_ins
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import STORED_AS_IS, State, estimate_skills

# Sent with `tournament_id`, inside a write that may have changed its places.
tournament_changed = Signal()


def settle_tournaments() -> None:
    """Follows the matches that were changed without an action, as by a script."""
    running = Tournament.objects.filter(event__closed_at=None).exclude(started_at=None)
    for tournament_id in running.values_list("pk", flat=True):
        if is_behind(State(tournament_id)):
            advance(tournament_id)


def is_behind(state: State) -> bool:
    review = state.review
    return not review.disputed and bool(review.new or review.outdated or review.confirmed)


@action()
def advance(tournament_id: int) -> State:
    """Draws what the results call for, unless that would undo play, and fills the stations."""
    state = State(tournament_id)
    # One step can call for another: a round that is drawn again leaves out who has withdrawn.
    while (conceded := concede_for_withdrawn(state)) or is_behind(state):
        if not conceded:
            apply_review(state, state.review)
        state = State(tournament_id)
    for pairing in state.pairings.values():
        if pairing.station != state.stations.get(pairing.pk):
            pairing.station = state.stations.get(pairing.pk)
            pairing.save(update_fields=["station"])
    tournament_changed.send(Tournament, tournament_id=tournament_id)
    return state


@action()
def resolve_dispute(tournament: Tournament, replay: bool) -> None:
    """After a correction: play the later matches again with the right teams, or let them stand."""
    state = State(tournament.pk)
    if not state.review.disputed:
        raise Refusal(_("No later match is in doubt any more."))
    apply_review(state, review_fixtures(state.plan, state.field, state.fixtures, keep=not replay))
    advance(tournament.pk)


def concede_for_withdrawn(state: State) -> int:
    """Stored with each pairing, so that a match that was played keeps its result."""
    due = concessions_due(state.plan, state.field, state.fixtures)
    for fixture in due:
        gone = sorted(state.field.withdrawn.intersection(fixture.teams))
        Pairing.objects.filter(pk=fixture.id).update(withdrawals=gone)
    return len(due)


def apply_review(state: State, review: Review) -> None:
    drop_pairings(state, review.outdated)
    for fixture in review.confirmed:
        Pairing.objects.filter(pk=fixture.id).update(basis=fixture.basis)
    store_pairings(state.tournament, review.new)


def drop_pairings(state: State, fixtures: Sequence[Fixture]) -> None:
    """Those that were played are only set aside. Teams made for one match go with it."""
    Pairing.objects.filter(pk__in=[f.id for f in fixtures if f.begun]).update(set_aside=True)
    unplayed = [fixture for fixture in fixtures if not fixture.begun]
    Pairing.objects.filter(pk__in=[fixture.id for fixture in unplayed]).delete()
    Team.objects.filter(pk__in=teams_in(unplayed).difference(state.field.seeds)).delete()


def store_pairings(tournament: Tournament, fixtures: Sequence[Fixture]) -> None:
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            **{name: getattr(fixture, name) for name in STORED_AS_IS},
            best_of=fixture.best_of,
            teams=list(fixture.teams),
            withdrawals=sorted(fixture.conceded),
        )
        for fixture in fixtures
    )


def store_teams(
    tournament: Tournament, line_ups: Sequence[Sequence[Player]], names: Sequence[str] = ()
) -> list[Team]:
    """A team of one goes by its player's name."""
    teams = Team.objects.bulk_create(
        Team(tournament=tournament, name=name if len(players) > 1 else "")
        for name, players in zip(name_teams(len(line_ups), names), line_ups, strict=True)
    )
    membership = Team.players.through
    membership.objects.bulk_create(
        membership(team_id=team.pk, player_id=player.pk)
        for team, players in zip(teams, line_ups, strict=True)
        for player in players
    )
    return teams


@action(guests=True)
def draw_next_round(tournament: Tournament, round: int, seed: int | None = None) -> None:
    """Of a reshuffle. It takes the round's number, so that two taps draw one round."""
    policy.check_guest(tournament.event_id)
    state = State(tournament.pk)
    if not state.tournament.is_reshuffle:
        raise Refusal(_("Only a reshuffle has rounds to draw: the others follow by themselves."))
    if any(fixture.round == round for fixture in state.fixtures):
        return
    if round != state.next_shuffle:
        raise Refusal(_("Round %(round)s is not ready to be drawn.") % {"round": round}, "round")
    tournament = state.tournament
    players = state.named(state.available)
    shuffle = reshuffle(
        estimate_skills(tournament.game, players, tournament.team_size) if players else {},
        tournament.team_size,
        list_shuffles(state),
        state.rules.among(players),
        secrets.randbits(32) if seed is None else seed,
        state.lobby.positions,
    )
    teams = [team.pk for team in store_teams(tournament, shuffle.teams)]
    if shuffle.sitting_out:
        bench = Team.objects.create(tournament=tournament)
        bench.players.set(shuffle.sitting_out)
        teams.append(bench.pk)
    fixtures = [
        Fixture(round, first // 2, tuple(teams[first : first + 2]), best_of=state.plan.best_of)
        for first in range(0, len(teams), 2)
    ]
    store_pairings(tournament, fixtures)
    advance(tournament.pk)


@action()
def redraw_round(tournament: Tournament) -> None:
    """For someone who joined or left just after the draw."""
    state = State(tournament.pk)
    if not state.can_redraw:
        raise Refusal(_("Only a reshuffled round that has not begun can be drawn again."))
    fixtures = state.last_round
    drop_pairings(state, fixtures)
    draw_next_round(tournament, fixtures[0].round)


def list_shuffles(state: State) -> list[Shuffle[Player]]:
    def line_ups(fixtures: Iterable[Fixture]) -> Teams[Player]:
        return tuple(tuple(state.named(team)) for f in fixtures for team in f.players.values())

    by_round = groupby(without_stand_ins(state.fixtures), key=lambda each: each.round)
    return [
        Shuffle(
            line_ups(each for each in fixtures if not each.is_bye),
            tuple(chain(*line_ups(each for each in fixtures if each.is_bye))),
        )
        for fixtures in (list(own) for _round, own in by_round)
    ]


# An event that stays open all year collects tournaments, and its page shows only the latest.
SHOWN_TOURNAMENTS = 3


def event_boards(event: Event) -> list[TournamentBoard]:
    """Newest first."""
    latest = event.tournaments.values_list("pk", flat=True)[:SHOWN_TOURNAMENTS]
    return [TournamentBoard(State(tournament)) for tournament in latest]
