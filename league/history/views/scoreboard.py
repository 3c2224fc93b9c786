"""A match's players with all their numbers, as a table."""

from typing import NamedTuple

from league.core.default_names import local_name
from league.core.stats import names_in
from league.matches.queries.cards import MatchCard, SeatCard, SideCard


class Cell(NamedTuple):
    number: float | None
    is_highest: bool


class Scoreboard(NamedTuple):
    headings: list[str]
    sides: list[tuple[SideCard, list[tuple[SeatCard, list[Cell]]]]]


def scoreboard_of(card: MatchCard) -> Scoreboard | None:
    """None with no stats, since the sides already show the scores. Secret sides have no seats."""
    seats = [seat for side in card.sides for seat in side.seats]
    names = names_in(seat.stats for seat in seats)
    if not names:
        return None
    columns = [(local_name(name), [dict(seat.stats).get(name) for seat in seats]) for name in names]
    if any(seat.score is not None for seat in seats):
        columns.insert(0, (card.game.score_heading, [seat.score for seat in seats]))
    rows = zip(*(cells_of(numbers) for _name, numbers in columns), strict=True)
    cells = {seat.player: list(row) for seat, row in zip(seats, rows, strict=True)}
    return Scoreboard(
        [name for name, _numbers in columns],
        [
            (side, [(seat, cells[seat.player]) for seat in side.seats])
            for side in card.sides_as_shown
        ],
    )


def cells_of(numbers: list[float | None]) -> list[Cell]:
    given = {number for number in numbers if number is not None}
    highest = max(given)
    return [Cell(number, number == highest and len(given) > 1) for number in numbers]
