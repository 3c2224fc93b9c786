"""Joining, leaving and standing in."""

from collections.abc import Sequence
from itertools import chain

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.matches.actions.writer import amend_match
from league.models import Player
from league.models.tournaments import Appearance, Entrant, Pairing, StandIn, Team, Tournament
from league.party.actions.events import check_in_by_name
from league.tournaments.actions.play import load_open_fixture
from league.tournaments.actions.rounds import store_teams
from league.tournaments.actions.setup import check_entry_count, load_unstarted, rename_team
from league.tournaments.engine.fixtures import Fixture
from league.tournaments.engine.names import name_teams
from league.tournaments.queries.state import Played, State


@action(guests=True)
def join_tournament(tournament: Tournament, name: str) -> Player:
    """As a reserve or, in a reshuffle, as a player from the next round on."""
    policy.check_guest(tournament.event_id)
    [player] = check_in_by_name(tournament.event, [name])
    policy.check_own(tournament.event_id, [player.pk])
    Entrant.objects.update_or_create(
        tournament=tournament, player=player, defaults={"has_left": False}
    )
    check_entry_count(tournament.entrants.count())
    state = State(tournament.pk)
    if state.tournament.is_solo and not state.tournament.started_at and player.pk in state.reserves:
        store_teams(tournament, [[player]])
    return player


@action(guests=True)
def enter_team(tournament: Tournament, name: str, names: Sequence[str]) -> None:
    """Players who sign up together, and stay together. The same team again changes nothing."""
    policy.check_guest(tournament.event_id)
    state = load_unstarted(tournament)
    players, size = set(check_in_by_name(tournament.event, names)), state.tournament.team_size
    ids = {player.pk for player in players}
    policy.check_own(tournament.event_id, ids)
    if not state.tournament.own_teams:
        raise Refusal(_("In this tournament the site makes the teams. Sign up alone."))
    if len(players) != size:
        raise Refusal(
            ngettext(
                "A team here has %(count)s player.", "A team here has %(count)s players.", size
            )
            % {"count": size},
            "players",
        )
    for team, members in state.members.items():
        if ids == set(members):
            return
        if taken := ids.intersection(members):
            raise Refusal(
                _("%(player)s already plays for %(team)s.")
                % {"player": state.players[min(taken)], "team": state.team_name(team)},
                "players",
            )
    for player in players:
        Entrant.objects.get_or_create(tournament=tournament, player=player)
    check_entry_count(tournament.entrants.count())
    used = [team.name for team in state.teams.values()]
    [new] = store_teams(tournament, [list(players)], name_teams(len(used) + 1, used)[-1:])
    if name:
        rename_team(new, name)


@action(guests=True)
def leave_tournament(tournament: Tournament, player: Player) -> None:
    """Before the start a reserve takes their seat or, with none, their team breaks up."""
    policy.check_own(tournament.event_id, [player.pk])
    state = State(tournament.pk)
    entry = tournament.entrants.filter(player=player)
    team = next((team for team, members in state.members.items() if player.pk in members), None)
    if not state.tournament.started_at:
        entry.delete()
        if team and state.reserves and not state.tournament.own_teams:
            replace_member(state.teams[team], player.pk, state.reserves[0])
        elif team:
            state.teams[team].delete()
    elif team and team in state.field.seeds:
        raise Refusal(
            _("%(player)s plays for %(team)s. Put a reserve in first.")
            % {"player": player, "team": state.team_name(team)}
        )
    else:
        entry.update(has_left=True)


def list_substitutes(state: State, fixture: Fixture) -> list[int]:
    """The reserves who are not needed elsewhere, and anyone who gave up a seat in this match."""
    if state.field.seeds:
        needed = [state.seated(f) for f in state.fixtures if not f.outcome]
    else:  # everyone has one match a round. A correction can open one of an earlier round again
        matches = [f for f in state.fixtures if not f.is_bye and f.round == fixture.round]
        needed = [[*state.seated(f), *chain(*f.players.values())] for f in matches]
    promised = set(chain(*needed))
    free = [player for player in state.reserves if player not in promised]
    return [*state.stand_ins[fixture.id], *free]


@action(guests=True)
def substitute(
    pairing: Pairing, leaving: Player, reserve: Player, actor: Actor, for_good: bool = False
) -> None:
    """A running game changes too, since only those who play are rated."""
    state, fixture = load_open_fixture(pairing)
    policy.check_own(state.tournament.event_id, state.seated(fixture))
    if for_good:
        policy.check_organiser()
    if leaving.pk not in state.seated(fixture):
        raise Refusal(
            _("%(leaving)s is not playing in this match.") % {"leaving": leaving}, "leaving"
        )
    stand_ins = state.stand_ins[fixture.id]
    holder = next((absent for absent, p in stand_ins.items() if p == leaving.pk), leaving.pk)
    if reserve.pk not in list_substitutes(state, fixture):
        raise Refusal(
            _("%(reserve)s is not a free reserve of this tournament.") % {"reserve": reserve},
            "reserve",
        )
    if reserve.pk in stand_ins and reserve.pk != holder:
        raise Refusal(
            _("%(reserve)s can only take their own seat back.") % {"reserve": reserve}, "reserve"
        )
    team = next(state.teams[team] for team in fixture.teams if holder in state.members[team])
    pairing.stand_ins.filter(absent=holder).delete()
    if for_good and team.pk in state.field.seeds:
        open_ids = [each.id for each in state.fixtures if not each.outcome]
        StandIn.objects.filter(pairing__in=open_ids, absent=holder).delete()
        replace_member(team, holder, reserve.pk)
    elif reserve.pk != holder:
        pairing.stand_ins.create(absent_id=holder, reserve=reserve)
    if for_good and team.pk not in state.field.seeds:
        leave_tournament(state.tournament, leaving)
    if running := state.running_game(fixture):
        change_seat(running, leaving.pk, reserve.pk, actor)


def change_seat(game: Played, leaving: int, arriving: int, actor: Actor) -> None:
    Appearance.objects.filter(leg__match=game.match_id, player=leaving).update(player=arriving)
    teams = [[arriving if p == leaving else p for p in team] for team in game.match.teams]
    amend_match(game.match_id, actor, teams=teams)


def replace_member(team: Team, leaving: int, arriving: int) -> None:
    team.players.remove(leaving)
    team.players.add(arriving)
