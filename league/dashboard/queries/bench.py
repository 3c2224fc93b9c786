from collections.abc import Iterable

from league.models import Event, Player
from league.teams.queries.playing_next import playing_next
from league.tournaments.queries.board import TournamentBoard


def waiting_on_bench(event: Event, boards: Iterable[TournamentBoard]) -> list[Player]:
    """Nobody while a tournament has called one of them to a station, which will change the list."""
    called = {player for board in boards for card in board.at_stations for player in card.players}
    players = playing_next(event)
    return players if called.isdisjoint(players) else []
