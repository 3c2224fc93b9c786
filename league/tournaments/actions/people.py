"""Joining, leaving and standing in."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.matches.actions.gate import Waive
from league.matches.actions.writer import write_match
from league.models import Player
from league.models.tournaments import Appearance, Entrant, Pairing, StandIn, Team, Tournament
from league.party.actions.events import check_in_by_name
from league.tournaments.actions.play import fill_seats, load_open_fixture, store_stand_in
from league.tournaments.actions.rounds import advance, store_teams, tournament_changed
from league.tournaments.actions.setup import check_entry_count, rename_team
from league.tournaments.engine.fixtures import Fixture, teams_that_played
from league.tournaments.engine.formats import check_plan
from league.tournaments.engine.names import name_teams
from league.tournaments.queries.stand_ins import choose_stand_in, list_substitutes
from league.tournaments.queries.state import Played, State


@action(guests=True)
def join_tournament(tournament: Tournament, name: str) -> Player:
    """As a reserve, unless the tournament still has a place for one more player."""
    policy.check_guest(tournament.event_id)
    [player] = check_in_by_name(tournament.event, [name])
    policy.check_own(tournament.event_id, [player.pk])
    Entrant.objects.update_or_create(
        tournament=tournament, player=player, defaults={"has_left": False}
    )
    check_entry_count(tournament.entrants.count())
    state = State(tournament.pk)
    has_room = not state.tournament.started_at or state.takes_late_team
    if state.tournament.is_solo and has_room and player.pk in state.reserves:
        add_team(state, [player])
    tournament_changed.send(Tournament, tournament_id=tournament.pk)
    return player


@action(guests=True)
def enter_team(tournament: Tournament, name: str, names: Sequence[str]) -> None:
    """Players who sign up together, and stay together. The same team again changes nothing."""
    policy.check_guest(tournament.event_id)
    state = State(tournament.pk)
    if state.tournament.started_at and not state.takes_late_team:
        raise Refusal(_("%(tournament)s has already started.") % {"tournament": tournament})
    players, size = set(check_in_by_name(tournament.event, names)), state.tournament.team_size
    ids = {player.pk for player in players}
    policy.check_own(tournament.event_id, ids)
    if not (state.tournament.own_teams or state.tournament.started_at):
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
        Entrant.objects.update_or_create(
            tournament=tournament, player=player, defaults={"has_left": False}
        )
    check_entry_count(tournament.entrants.count())
    new = add_team(state, list(players))
    if name:
        rename_team(new, name)


def store_last_seed(state: State, players: Sequence[Player]) -> Team:
    used = [team.name for team in state.teams.values()]
    [team] = store_teams(state.tournament, [players], name_teams(len(used) + 1, used)[-1:])
    if state.tournament.started_at:
        Team.objects.filter(pk=team.pk).update(seed=len(state.teams) + 1)
    return team


def add_team(state: State, players: Sequence[Player]) -> Team:
    """One that is late meets whoever has the bye, or else plays in the next round that is drawn."""
    team = store_last_seed(state, players)
    if state.tournament.started_at:
        check_plan(state.plan, len(state.teams) + 1)
        if promised := open_stand_ins(state).filter(reserve__in=players).first():
            message = _("%(reserve)s is a stand-in in a match that is not over.")
            raise Refusal(message % {"reserve": promised.reserve}, "players")
        if bye := state.open_bye:
            Pairing.objects.filter(pk=bye.id).update(teams=[*bye.teams, team.pk])
        advance(state.tournament.pk)
    return team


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
            reserve = choose_stand_in(state, player.pk, state.reserves, [state.members[team]])
            replace_member(state.teams[team], player.pk, reserve)
        elif team:
            state.teams[team].delete()
    elif team and team in state.field.seeds:
        raise Refusal(
            _("%(player)s plays for %(team)s. Put a reserve in first.")
            % {"player": player, "team": state.team_name(team)}
        )
    else:
        entry.update(has_left=True)
        tournament_changed.send(Tournament, tournament_id=tournament.pk)


@action(guests=True)
def substitute(
    pairing: Pairing, leaving: Player, reserve: Player, actor: Actor, for_good: bool = False
) -> None:
    """A running game changes too, since only those who play are rated."""
    state, fixture = load_open_fixture(pairing)
    if leaving.pk not in state.seated(fixture):
        state = fill_seats(state, fixture)
    policy.check_own(state.tournament.event_id, state.seated(fixture))
    if for_good:
        policy.check_organiser()
    if leaving.pk not in state.seated(fixture):
        raise Refusal(
            _("%(leaving)s is not playing in this match.") % {"leaving": leaving}, "leaving"
        )
    holder = state.holder_of(fixture, leaving.pk)
    if reserve.pk not in list_substitutes(state, fixture):
        raise Refusal(
            _("%(reserve)s is not a free reserve of this tournament.") % {"reserve": reserve},
            "reserve",
        )
    if reserve.pk in state.stand_ins[fixture.id] and reserve.pk != holder:
        raise Refusal(
            _("%(reserve)s can only take their own seat back.") % {"reserve": reserve}, "reserve"
        )
    team = next((t for t in fixture.teams if holder in state.members[t]), None)
    if for_good and team in state.field.seeds and reserve.pk != holder:
        replace_for_good(state, fixture, state.teams[team], holder, reserve)
    elif team:  # or else an edit has put them in the running game
        store_stand_in(state, fixture, leaving.pk, reserve.pk)
    if for_good and not state.field.seeds:
        leave_tournament(state.tournament, leaving)
    if running := state.running_game(fixture):
        change_seat(running, leaving.pk, reserve.pk, actor)
    advance(state.tournament.pk)


def replace_for_good(
    state: State, fixture: Fixture, team: Team, leaving: int, reserve: Player
) -> None:
    open_stand_ins(state).filter(absent=leaving).delete()
    if state.tournament.is_solo:
        replace_competitor(state, fixture, team, reserve)
    else:
        replace_member(team, leaving, reserve.pk)


def open_stand_ins(state: State) -> QuerySet[StandIn]:
    return StandIn.objects.filter(pairing__in=[f.id for f in state.fixtures if not f.outcome])


def replace_competitor(state: State, fixture: Fixture, team: Team, reserve: Player) -> None:
    """A lone player's results are their own, so the reserve gets only the matches still to play."""
    own = [each for each in state.fixtures if team.pk in each.teams]
    is_earned = state.stages[fixture.stage].stage.places_are_earned
    has_played = team.pk in teams_that_played([*own, *state.set_aside])
    name = {"player": state.team_name(team.pk)}
    if any(each.running and each != fixture for each in own):
        raise Refusal(
            _("%(team)s is in a running game. Finish or abandon it first.") % {"team": team}
        )
    if has_played and is_earned:
        message = _(
            "%(player)s has earned this place, so nobody can take it over. Withdraw them instead."
        )
        raise Refusal(message % name, "leaving")
    if any(each.games and not each.outcome for each in own):
        message = _("%(player)s is part of the way through a match. Settle that one first.")
        raise Refusal(message % name, "leaving")
    first = next(each for each in own if not each.outcome)
    rest = [f for f in own if not f.outcome or (f.is_bye and f.order > first.order)]
    if is_earned or (rest == own and not has_played):
        replace_member(team, state.members[team.pk][0], reserve.pk)
        return
    heir = store_last_seed(state, [reserve]).pk
    for each in rest:
        if each.stage == fixture.stage:
            pairing = state.pairings[each.id]
            pairing.teams[pairing.teams.index(team.pk)] = heir
            pairing.walkovers = [other for other in pairing.walkovers if other != team.pk]
            pairing.save(update_fields=["teams", "walkovers"])
            Appearance.objects.filter(leg__pairing=pairing, team=team).update(team=heir)
    Team.objects.filter(pk=team.pk).update(withdrawn=True)


def change_seat(game: Played, leaving: int, arriving: int, actor: Actor) -> None:
    Appearance.objects.filter(leg__match=game.match_id, player=leaving).update(player=arriving)
    teams = [[arriving if p == leaving else p for p in team] for team in game.match.teams]
    write_match(replace(game.match, teams=teams), actor, "changed", game.match_id, Waive.RULES)


def replace_member(team: Team, leaving: int, arriving: int) -> None:
    team.players.remove(leaving)
    team.players.add(arriving)
