"""A column of players for each side, with a row or a block of rows for each match."""

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing.grouping import split_blocks
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.options import FileShape
from league.files.parsing.ranking import Finisher, join_team
from league.files.parsing.recognise.sides import find_own_words
from league.files.parsing.roles import MATCH_RESULTS, STATED_RESULTS, Kind
from league.files.parsing.table import Row


class MatchRows:
    shape = FileShape.MATCHES

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.seats: dict[int, list[int]] = {}
        for column in cells.columns_of_any_side(Kind.PLAYERS, Kind.FINISHER):
            self.seats.setdefault(cells.roles[column].side, []).append(column)
        self.seats = dict(sorted(self.seats.items()))
        self.player_columns = cells.columns_of_any_side(Kind.PLAYERS, Kind.FINISHER, Kind.ORDER)
        headings = [[cells.sheet.headings[c] for c in seats] for seats in self.seats.values()]
        self.labels = dict(zip(self.seats, find_own_words(headings), strict=True))

    def group(self, rows: list[Row]) -> list[list[Row]]:
        return [[row] for row in rows]

    def read_entrants(self, rows: list[Row]) -> list[Finisher]:
        [row] = rows
        if order := self.cells.columns(Kind.ORDER):
            players = self.cells.players(row, order)
            return [Finisher([name], place=place) for place, name in enumerate(players, start=1)]
        if list(self.seats) == [0]:
            players = self.cells.players(row, self.seats[0])
            if self.cells.text(row, Kind.CO_OP):
                return [self.cells.describe(players, row)]
            return [Finisher([name]) for name in players]
        sides = [self._read_side(row, side) for side in self.seats]
        entrants = [entrant for entrant in sides if entrant.players]
        for entrant, seats in zip(sides, self.seats.values(), strict=True):
            if not entrant.players and (len(entrants) < 2 or entrant.score):
                heading = self.cells.sheet.headings[seats[0]] or seats[0] + 1
                raise Refusal(_('There are no players under "%(heading)s".') % {"heading": heading})
        if scoreline := self.cells.scoreline(row):
            first_seats, second_seats, *_others = self.seats.values()
            left, right = entrants[:2] if first_seats < second_seats else entrants[1::-1]
            self.cells.give_scores(scoreline, left, right)
        return entrants

    def _read_side(self, row: Row, side: int) -> Finisher:
        entrant = self.cells.describe(self.cells.players(row, self.seats[side]), row, side)
        entrant.labels = self.labels[side]
        if entrant.place is None and self.cells.columns(Kind.FINISHER, side):
            entrant.place = side
        return entrant


class MatchBlocks(MatchRows):
    shape = FileShape.BLOCKS

    def group(self, rows: list[Row]) -> list[list[Row]]:
        keys = self.cells.columns(Kind.MATCH)
        return split_blocks(rows, keys, self.cells.columns_of_any_side(*MATCH_RESULTS))

    def read_entrants(self, rows: list[Row]) -> list[Finisher]:
        entrants = []
        for side in self.seats:
            members = [self._read_side(row, side) for row in rows]
            personal = len({member.score for member in members} - {None}) > 1
            if personal:
                members = [member for member in members if member.players]
            entrant = join_team(members, add_scores=personal) if members else Finisher([])
            if personal and self.cells.columns_of_any_side(*STATED_RESULTS):
                entrant.score = None  # the players' kills need not add up to the side's result
            entrants.append(entrant)
        scoreline = next(filter(None, map(self.cells.scoreline, rows)), "")
        if scoreline and len(entrants) > 1:
            self.cells.give_scores(scoreline, entrants[0], entrants[1])
        return [entrant for entrant in entrants if entrant.players]
