"""The captains' draft: who leads, whose turn it is, and the fairest way to go on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations
from random import Random
from typing import Generic

from league.teams.engine.picker import Lean, search
from league.teams.engine.room import Room
from league.teams.engine.rules import P, Rules, Teams, form_blocks, place

CANDIDATES = 8  # among whom two captains are sought that the rules allow


class Order(StrEnum):
    SNAKE = "1-2-2"
    ALTERNATE = "alternate"


class CaptainChoice(StrEnum):
    BEST = "best"
    NEWEST = "newest"  # the least experienced
    RANDOM = "random"


def list_turns(player_count: int, order: Order) -> list[int]:
    """Which captain, 0 or 1, makes each pick. The count includes the captains."""
    picks = player_count - 2
    if order is Order.ALTERNATE:
        return [pick % 2 for pick in range(picks)]
    turns = [(pick + 1) // 2 % 2 for pick in range(max(0, picks - 2))]
    # The last two players go one to each captain, starting with the one who did not just pick.
    following = 1 - turns[-1] if turns else 0
    return [*turns, following, 1 - following][:picks]


def suggest_captains(
    strengths: Mapping[P, float],
    matches_played: Mapping[P, int],
    times_captain: Mapping[P, int],
    choice: CaptainChoice,
    seed: int = 0,
    rules: Rules[P] | None = None,
) -> tuple[P, P]:
    """Two of those who have been captain least, and whom the rules allow to be opponents.

    The weaker is first, and gets the first pick.
    """
    players = list(strengths)
    Random(seed).shuffle(players)
    if choice is CaptainChoice.BEST:
        players.sort(key=lambda player: -strengths[player])
    elif choice is CaptainChoice.NEWEST:
        players.sort(key=lambda player: matches_played.get(player, 0))
    players.sort(key=lambda player: times_captain.get(player, 0))
    pairs = [
        sorted(pair, key=strengths.__getitem__) for pair in combinations(players[:CANDIDATES], 2)
    ]
    orders = (order for a, b in pairs for order in ((a, b), (b, a)))
    allowed = (order for order in orders if _can_lead(order, players, rules or Rules()))
    return next(allowed, (pairs[0][0], pairs[0][1]))


def _can_lead(captains: tuple[P, P], players: Sequence[P], rules: Rules[P]) -> bool:
    pins = Rules(pinned=tuple((captain, team) for team, captain in enumerate(captains)))
    return place(form_blocks(players, rules + pins), [len(players)] * 2, Random(0)) is not None


@dataclass(frozen=True)
class DraftBoard(Generic[P]):
    """A draft as it stands."""

    players: Sequence[P]  # the captains too
    captains: tuple[P, P]
    order: Order
    picks: Sequence[P] = ()
    chosen_sizes: Sequence[int] = ()  # such as 7v4. Once a team is full, the other gets the rest

    @property
    def turns(self) -> list[int]:
        turns: list[int] = []
        for turn in list_turns(len(self.players), self.order):
            is_full = self.chosen_sizes and 1 + turns.count(turn) >= self.chosen_sizes[turn]
            turns.append(1 - turn if is_full else turn)
        return turns

    @property
    def turn(self) -> int | None:
        """The captain who picks next, or None when everyone is picked."""
        return self.turns[len(self.picks)] if self.pool else None

    @property
    def pool(self) -> list[P]:
        return [p for p in self.players if p not in self.captains and p not in self.picks]

    @property
    def sizes(self) -> tuple[int, int]:
        """Of the finished teams."""
        return 1 + self.turns.count(0), 1 + self.turns.count(1)

    @property
    def teams(self) -> Teams[P]:
        made = list(zip(self.picks, self.turns, strict=False))
        return tuple(
            (captain, *(player for player, turn in made if turn == index))
            for index, captain in enumerate(self.captains)
        )


def finish_fairly(room: Room[P], board: DraftBoard[P], lean: Lean = Lean.BALANCED) -> list[P]:
    """The remaining picks, in order, that give the picker's teams. The first one is the hint.

    The room's rules are kept for as long as the captains' own picks allow it.
    """
    pins = tuple((player, index) for index, team in enumerate(board.teams) for player in team)
    for rules in room.rules + Rules(pinned=pins), Rules(pinned=pins):
        options = search(replace(room, rules=rules), board.players, [board.sizes], lean, Random(0))
        if options:
            break
    waiting = [[p for p in _strongest_first(room, board) if p in team] for team in options[0].teams]
    return [waiting[turn].pop(0) for turn in board.turns[len(board.picks) :]]


def project(room: Room[P], board: DraftBoard[P]) -> Sequence[float]:
    """The win chances if each captain takes the strongest player left from here on."""
    picks = [*board.picks, *_strongest_first(room, board)]
    return room.shown_chances(replace(board, picks=picks).teams, {})


def _strongest_first(room: Room[P], board: DraftBoard[P]) -> list[P]:
    strength = room.strengths(board.players, len(board.players) / 2)
    return sorted(board.pool, key=lambda player: -strength[player])
