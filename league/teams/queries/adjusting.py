"""Teams again for a match whose people have changed, as like the old ones as they can be."""

from dataclasses import dataclass, replace

from league.core.refusal import Refusal
from league.matches.queries.cards import MatchCard
from league.matches.queries.lobby import Lobby
from league.models import Attendance, Event, Match, Player
from league.party.queries import players_free, players_here
from league.teams.engine.reasons import Proposal
from league.teams.engine.rebalance import rebalance
from league.teams.engine.rules import Teams
from league.teams.queries.lineups import load_room


def adjust_teams(lobby: Lobby, teams: Teams[Player], waited: int) -> Proposal[Player]:
    """`waited` is how many were left out when the teams were made.

    If every team could have had one of them, the size was a choice, and it stays.
    """
    count, old_sizes = len(lobby.players), tuple(map(len, teams))
    if lobby.game.is_race:
        most = replace(lobby.options, at_once=1).team_count(lobby.game, count)
        seats = min(len(teams), max(count, 2)) if waited else most
        staying = [team for team in teams if set(team) <= set(lobby.players)]
        teams = (*staying, *[()] * seats)[:seats]
        return rebalance(load_room(lobby.in_teams(seats)), teams)
    lobby = lobby.in_teams(len(teams))
    keeps_size = waited >= len(teams) and sum(old_sizes) <= count
    return rebalance(load_room(lobby), teams, lobby.sizes or (old_sizes if keeps_size else ()))


def can_adjust(card: MatchCard) -> bool:
    return not (card.game.co_op or card.game.hides_roles)


def players_for(event: Event, match: Match | None) -> list[Player]:
    """Those who are free, and those in a running match that is being adjusted."""
    players = players_free(event)
    if match and match.status == Match.Status.PLAYING:
        players += players_here(event).filter(seats__match=match)
    return players


def teams_on(card: MatchCard) -> Teams[Player]:
    return tuple(tuple(seat.player for seat in side.seats) for side in card.sides)


def adjust_match(lobby: Lobby, card: MatchCard) -> Proposal[Player]:
    early = Attendance.objects.filter(event=lobby.event, changed_at__lte=card.match.played_at)
    left_out = early.filter(player__in=lobby.players).exclude(player__in=card.player_ids)
    return adjust_teams(lobby, teams_on(card), left_out.count())


@dataclass(frozen=True)
class Comings:
    """What Adjust the teams would change in a running match."""

    joining: list[Player]
    gone: list[Player]


def find_comings(event: Event, card: MatchCard) -> Comings | None:
    """None while everyone in the match is here, and nobody has arrived who would get a seat."""
    since = event.attendance.filter(changed_at__gt=card.match.played_at)
    if not (can_adjust(card) and since.exists()):
        return None
    seated = [player for team in teams_on(card) for player in team]
    players = players_for(event, card.match)
    marked = set(since.values_list("player", flat=True))
    gone = [player for player in seated if player not in players and player.pk in marked]
    if not gone and not marked.intersection(p.pk for p in players if p not in seated):
        return None
    try:
        teams = adjust_match(Lobby(card.game, players, event), card).teams
    except Refusal:  # the page that adjusts says why
        teams = ()
    joining = [player for team in teams for player in team if player not in seated]
    return Comings(joining, gone) if joining or gone else None
