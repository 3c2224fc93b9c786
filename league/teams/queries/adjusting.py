"""Teams again for a match whose people have changed, as like the old ones as they can be."""

from dataclasses import dataclass, replace
from itertools import chain

from django.db.models import Exists, OuterRef

from league.core.refusal import Refusal
from league.matches.queries.cards import MatchCard, match_cards
from league.matches.queries.lobby import Lobby
from league.models import Attendance, Event, Match, Player
from league.models.events import PRESENT
from league.party.queries import players_free, round_of, running_matches
from league.teams.engine.reasons import Proposal
from league.teams.engine.rebalance import rebalance
from league.teams.engine.rules import Teams
from league.teams.queries.lineups import load_room


def adjust_teams(lobby: Lobby, teams: Teams[Player], waited: int) -> list[Proposal[Player]]:
    """`waited` is how many were left out when the teams were made.

    If every team could have had one of them, the size may have been a choice. It then stays in the
    first proposal, and a second seats more.
    """
    count, old_sizes = len(lobby.players), tuple(map(len, teams))
    if lobby.game.is_race:
        most = replace(lobby.options, at_once=1).team_count(lobby.game, count)
        staying = [team for team in teams if set(team) <= set(lobby.players)]
        return [
            rebalance(load_room(lobby.in_teams(seats)), (*staying, *[()] * seats)[:seats])
            for seats in dict.fromkeys([min(len(teams), max(count, 2)) if waited else most, most])
        ]
    lobby = lobby.in_teams(len(teams))
    room = load_room(lobby)
    usual = rebalance(room, teams, lobby.sizes)
    if lobby.sizes or waited < len(teams) or count - len(usual.bench) <= sum(old_sizes):
        return [usual]
    return [rebalance(room, teams, old_sizes), usual]


def players_for(event: Event, match: Match | None) -> list[Player]:
    """Those who are free, and those in a running match that is being adjusted."""
    if match and match.side_table:  # it takes in nobody from the room
        return list(Player.objects.filter(seats__match=match))
    players = players_free(event)
    if match and match.status == Match.Status.PLAYING:
        # To sit out one game, said during a match, means the next one.
        seated = Player.objects.filter(seats__match=match)
        players += seated.filter(attendance__event=event, attendance__status__in=PRESENT)
    return players


def teams_on(card: MatchCard) -> Teams[Player]:
    return tuple(tuple(seat.player for seat in side.seats) for side in card.sides)


def left_out_of(match: Match) -> list[int]:
    noted = None if match.side_table else round_of(match)
    return noted.benched if noted else []


def adjust_match(lobby: Lobby, card: MatchCard) -> list[Proposal[Player]]:
    waited = {player.pk for player in lobby.players}.intersection(left_out_of(card.match))
    return adjust_teams(lobby, teams_on(card), len(waited))


@dataclass(frozen=True)
class Comings:
    """Why a running match wants adjusting."""

    match_id: int
    arrived: list[Player]  # only those who would get a seat
    left: list[Player]


def find_comings(event: Event) -> list[Comings]:
    """For the room's own matches, which a tournament's and a side table's are not."""
    changed = Attendance.objects.filter(event=event, changed_at__gt=OuterRef("played_at"))
    running = running_matches(event).filter(Exists(changed), bench_round__isnull=False)
    cards = [card for card in match_cards(running) if not (card.game.co_op or card.table)]
    return [found for card in cards if (found := _comings_of(event, card)).arrived or found.left]


def _comings_of(event: Event, card: MatchCard) -> Comings:
    since = event.attendance.filter(changed_at__gt=card.match.played_at)
    marked = set(since.values_list("player", flat=True))
    seated, players = list(chain(*teams_on(card))), players_for(event, card.match)
    left = [player for player in seated if player.pk in marked and player not in players]
    new = marked.difference(left_out_of(card.match), card.player_ids)
    arrived = [player for player in players if player.pk in new]
    try:
        teams = adjust_match(Lobby(card.game, players, event), card)[0].teams if arrived else ()
    except Refusal:  # the page that adjusts says why
        teams = (tuple(arrived),)
    return Comings(card.match.pk, [player for player in arrived if player in chain(*teams)], left)
