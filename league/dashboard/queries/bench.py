from collections.abc import Iterable

from league.models import Event, Player
from league.teams.queries.playing_next import playing_next
from league.tournaments.queries.board import TournamentBoard


def waiting_on_bench(event: Event, boards: Iterable[TournamentBoard]) -> list[Player]:
    """Next off the bench, without those whom a tournament has called to a station."""
    called = {player for board in boards for card in board.at_stations for player in card.players}
    return [player for player in playing_next(event) if player not in called]
