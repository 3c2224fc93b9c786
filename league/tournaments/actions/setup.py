"""From a roster to teams, and from teams to the first round."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import action
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal, check_at_most
from league.files.parsing.roster import Roster
from league.games.actions import guess_levels, set_levels
from league.models import Event, Game, Player, Seat
from league.models.tournaments import Entrant, Team, Tournament
from league.party.actions.events import check_in_by_name
from league.party.queries import players_here
from league.teams.actions.picking import save_rule
from league.tournaments.actions.rounds import advance, draw_next_round, drop_pairings, store_teams
from league.tournaments.engine.estimates import convert_to_levels
from league.tournaments.engine.formats import FORMATS, check_plan, trim_plan
from league.tournaments.engine.line_ups import draw_starters, even_teams
from league.tournaments.engine.plan import Plan
from league.tournaments.queries.preview import check_plan_for
from league.tournaments.queries.state import State, estimate_skills, sum_strengths


@action()
def create_tournament(
    event: Event,
    game: Game,
    name: str,
    team_size: int,
    roster: Roster | None = None,
    seed: int | None = None,
    *,
    sign_up: bool = False,
    own_teams: bool = False,
) -> Tournament:
    """For the people of the roster, who are checked in, or else for those who are here.

    With `sign_up` or `own_teams` it can begin with too few, or none, and others enter themselves.
    """
    policy.open_event(event.pk)
    name = clean_name(name)
    if any(name_key(other.name) == name_key(name) for other in event.tournaments.all()):
        raise Refusal(
            _("%(event)s already has a tournament called %(name)s.")
            % {"event": event, "name": name},
            "name",
        )
    game.check_sides_are_open()
    game.check_teams([range(team_size)] * 2)
    sign_up, own_teams = sign_up or own_teams, own_teams and team_size > 1
    players = [] if sign_up else list(players_here(event))
    players = enter_roster(event, game, roster) if roster else players
    guess_levels(game, players)
    check_entry_count(len(players))
    tournament = Tournament.objects.create(
        event=event, game=game, name=name, team_size=team_size, own_teams=own_teams
    )
    Entrant.objects.bulk_create(Entrant(tournament=tournament, player=each) for each in players)
    if team_size == 1 and sign_up:
        store_teams(tournament, [[player] for player in players])
    elif not (own_teams or (sign_up and len(players) < 2 * team_size)):
        form_teams(tournament, team_size, seed)
    tournament.refresh_from_db()
    return tournament


def check_entry_count(count: int) -> None:
    message = _("A tournament can have at most %(limit)s players.")
    check_at_most(count, limits.PLAYERS_PER_REQUEST, message)


def enter_roster(event: Event, game: Game, roster: Roster) -> list[Player]:
    check_entry_count(len(roster.names))
    players = check_in_by_name(event, roster.names)
    first_names: dict[Player, str] = {}
    for player, name in zip(players, roster.names, strict=True):
        if player in first_names:
            raise Refusal(
                _("%(first)s and %(second)s are the same player.")
                % {"first": first_names[player], "second": name},
                "players",
            )
        first_names[player] = name
    if roster.skills:
        seats = Seat.objects.filter(match__game=game, match__status="finished", match__rated=True)
        known = set(seats.filter(player__in=players).values_list("player", flat=True))
        levels = zip(players, convert_to_levels(roster.skills), strict=True)
        set_levels(game, {player: level for player, level in levels if player.pk not in known})
    return players


def load_unstarted(tournament: Tournament) -> State:
    state = State(tournament.pk)
    if state.tournament.started_at:
        raise Refusal(_("%(tournament)s has already started.") % {"tournament": tournament})
    return state


@action()
def form_teams(tournament: Tournament, team_size: int, seed: int | None = None) -> None:
    """Balances anew, under the event's rules and the game's positions. Teams keep their names."""
    state = load_unstarted(tournament)
    seed = secrets.randbits(32) if seed is None else seed
    conditions = team_size, state.rules, state.lobby.positions, seed
    playing = draw_starters(state.named(state.present), *conditions)
    state.tournament.game.check_teams([range(team_size)] * 2)
    skills = estimate_skills(state.tournament.game, playing, team_size)
    names = [team.name for team in state.teams.values() if team.name]
    tournament.teams.all().delete()
    store_teams(tournament, even_teams(skills, *conditions), names)
    Tournament.objects.filter(pk=tournament.pk).update(team_size=team_size)


@action()
def add_rule(tournament: Tournament, kind: str, players: Sequence[Player]) -> None:
    """Saved for the whole event, as in the picker. A rule that cannot hold is not saved."""
    save_rule(tournament.event, kind, players)
    form_teams(tournament, load_unstarted(tournament).tournament.team_size)


@action()
def swap_players(tournament: Tournament, players: Sequence[Player]) -> None:
    """Two players trade places, between teams or with the reserves."""
    state = load_unstarted(tournament)
    if len(players) != 2 or any(player.pk not in state.present for player in players):
        raise Refusal(_("Choose exactly two of the tournament's players to swap."), "players")
    team_of = {player: team for team, members in state.members.items() for player in members}
    one, other = players
    if team_of.get(one.pk) == team_of.get(other.pk):
        raise Refusal(
            _("%(one)s and %(other)s are already side by side.") % {"one": one, "other": other},
            "players",
        )
    for leaving, arriving in ((one, other), (other, one)):
        if leaving.pk in team_of:
            state.teams[team_of[leaving.pk]].players.remove(leaving)
            state.teams[team_of[leaving.pk]].players.add(arriving)


@action(guests=True)
def rename_team(team: Team, name: str) -> None:
    policy.check_own(team.tournament.event_id, [player.pk for player in team.players.all()])
    state = State(team.tournament_id)
    name = clean_name(name)
    if team.pk not in state.field.seeds:
        raise Refusal(_("The teams of a reshuffle last one round, and keep their names."), "name")
    if any(name_key(state.team_name(t)) == name_key(name) for t in state.teams if t != team.pk):
        raise Refusal(_("Another team is already called %(name)s.") % {"name": name}, "name")
    Team.objects.filter(pk=team.pk).update(name=name)


@action()
def start_tournament(
    tournament: Tournament,
    plan: Plan,
    seed: int | None = None,
    seeding: str = "rating",
    order: Sequence[int] = (),
) -> None:
    """`seeding` is "rating" or "random". The teams in `order` come before the others."""
    state = load_unstarted(tournament)
    plan = trim_plan(plan)
    check_plan_for(plan, state)
    Tournament.objects.filter(pk=tournament.pk).update(
        started_at=timezone.now(), format=plan.format, options=plan.options
    )
    if not FORMATS[plan.format].has_lasting_teams:
        tournament.teams.all().delete()
        draw_next_round(tournament, 1, seed)
    else:
        seed_teams(state, seeding, order, secrets.randbits(32) if seed is None else seed)
        advance(tournament.pk)
    tournament.refresh_from_db()


def seed_teams(state: State, seeding: str, order: Sequence[int], lot: int) -> None:
    if not state.teams.keys() >= set(order) or len(set(order)) < len(order):
        raise Refusal(_("Name each of the tournament's teams at most once."), "seeds")
    strength = sum_strengths(state)
    others = sorted(
        (team for team in strength if team not in order), key=lambda team: -strength[team]
    )
    if seeding == "random":
        random.Random(lot).shuffle(others)
    for seed, team in enumerate([*order, *others], start=1):
        state.teams[team].seed = seed
    Team.objects.bulk_update(state.teams.values(), ["seed"])


@action()
def adjust_plan(tournament: Tournament, stations: int | None, rounds: int | None = None) -> None:
    """What can change during play: the stations, and the rounds of a Swiss or a reshuffle."""
    state = State(tournament.pk)
    if not state.tournament.started_at:
        raise Refusal(_("%(tournament)s has not started yet.") % {"tournament": tournament})
    plan = state.plan
    if stations is not None:
        plan = replace(plan, stations=stations)
    if rounds is not None and plan.rounds:
        plan = replace(plan, rounds=rounds)
        if (
            any(each.stage and each.begun for each in state.fixtures)
            and rounds != state.plan.rounds
        ):
            raise Refusal(_("The final has already begun."), "rounds")
        begun = max((each.round for each in state.fixtures if each.begun), default=0)
        if rounds < begun:
            raise Refusal(_("Round %(begun)s has already begun.") % {"begun": begun}, "rounds")
        drop_pairings(state, [each for each in state.fixtures if each.round > rounds])
    check_plan(plan, max(2, len(state.field.seeds)))
    Tournament.objects.filter(pk=tournament.pk).update(options=plan.options)
    advance(tournament.pk)


@action()
def delete_tournament(tournament: Tournament) -> None:
    """Its matches stay in the event's history and in the ratings."""
    Tournament.objects.filter(pk=tournament.pk).delete()
