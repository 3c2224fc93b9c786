"""What people talk about: promotions, streaks and the biggest upset."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.dashboard.queries.summary import GameSummary
from league.dashboard.queries.tally import SeatResult
from league.models import Game, Player

SHORTEST_STREAK = 3


@dataclass(frozen=True)
class Highlight:
    """What one match was for these players. The line is the first one's."""

    players: list[Player]
    game: Game
    line: SeatResult


@dataclass(frozen=True)
class Streak:
    player: Player
    game: Game
    wins: int


@dataclass(frozen=True)
class Highlights:
    promotions: list[Highlight]  # the latest first
    streaks: list[Streak]  # still running, the longest first
    upset: Highlight | None

    def __bool__(self) -> bool:
        return bool(self.promotions or self.streaks or self.upset)


def find_highlights(boards: Sequence[GameSummary], players: dict[int, Player]) -> Highlights:
    promotions = [
        Highlight([players[player]], board.game, line)
        for board in boards
        for player, line in board.tally.promotions.items()
    ]
    streaks = [
        Streak(players[player], board.game, record.streak)
        for board in boards
        for player, record in board.tally.records.items()
        if record.streak >= SHORTEST_STREAK
    ]
    return Highlights(
        sorted(promotions, key=lambda each: (-each.line.match, each.players[0].key)),
        sorted(streaks, key=lambda streak: (-streak.wins, streak.player.key)),
        biggest_upset(boards, players),
    )


def biggest_upset(boards: Sequence[GameSummary], players: dict[int, Player]) -> Highlight | None:
    """By the forecast share of sides beaten, so that a large free-for-all is no upset by itself."""
    candidates = [board for board in boards if board.tally.upset]
    if not candidates:
        return None
    board = min(candidates, key=lambda board: board.tally.upset[0].expected)
    lines = board.tally.upset
    return Highlight([players[line.player] for line in lines], board.game, lines[0])
