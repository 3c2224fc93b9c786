"""The one way from the seats of a match to its record, whatever the shape of the file."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from league.core.records import LOST, WON, MatchRecord
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.core.translation import gettext as _
from league.files.parsing.fingerprints import player_key
from league.files.parsing.grouping import gather
from league.files.parsing.layout import Layout
from league.files.parsing.numbers import NumberStyle
from league.files.parsing.options import Check, FileShape
from league.files.parsing.problems import BadCell, BadRows, NoMatch, Problem, quote
from league.files.parsing.ranking import Side, find_named, rank_sides
from league.files.parsing.results import CellResult, find_margin, is_draw, read_flag
from league.files.parsing.roles import STATED, Kind
from league.files.parsing.scorelines import read_scoreline
from league.files.parsing.seats import Seat, SeatTable
from league.files.parsing.table import Row

MATCHES_SAMPLED = 100


class Assembler:
    def __init__(self, layout: Layout) -> None:
        """What one match does not show is taken from the first ones."""
        self.layout, self.table = layout, SeatTable(layout)
        sample = []
        if layout.shape is not FileShape.MATCHES and not layout.sheet.format:
            for rows in layout.matches[:MATCHES_SAMPLED]:
                with suppress(Refusal):
                    sample.append(self.table.seats(rows))
        outcomes = [[seat.outcome for seat in seats] for seats in sample]
        self.marks_losses = any(CellResult.LOST in each for each in outcomes)
        # If most matches have one winner among three or more, the losers are no team.
        alone = sum(len(each) > 2 and each.count(CellResult.WON) == 1 for each in outcomes)
        self.is_free_for_all = alone > max(len(sample) / 2, 1) or bool(layout.columns(Kind.PLACE))
        # A side's score is repeated on each of its rows. Players' own ones differ, and add up.
        teams = (gather(each, (s.side or s.outcome or s.row for s in each)) for each in sample)
        self.adds_scores = layout.shape is FileShape.COLUMNS or any(map(_differ_in_score, teams))

    def assemble(self, rows: list[Row], played_at: datetime | None, game: str) -> MatchRecord:
        layout, seats, text = self.layout, self.table.seats(rows), partial(self.layout.text, rows)
        _check_nobody_twice(seats)
        co_op = set(map(layout.outcomes.read, layout.texts(rows, Kind.CO_OP)))
        teams = [seats] if co_op else self._form_teams(seats)
        add_scores = self.adds_scores or _differ_in_score(teams)
        sides = [Side(team, add_scores=add_scores) for team in teams]
        low_wins = layout.low_score_wins(game)
        if co_op in ({CellResult.WON}, {CellResult.LOST}):
            ranks: tuple[int, ...] = WON if CellResult.WON in co_op else LOST
        elif len(sides) < 2:
            message = _("This match has only one side. Check its players, and its number or date.")
            raise (BadCell if co_op else NoMatch)(message)
        else:
            self._give_scores(rows, sides)
            self._give_outcomes(rows, sides)
            ranks = tuple(rank_sides(sides, low_score_wins=low_wins))
        scores = [float(side.score) for side in sides if side.score is not None]
        if len(set(ranks)) == len(ranks) == 2 and layout.scores_follow_result:
            scores.sort(reverse=(ranks[0] < ranks[1]) != low_wins)
        if add_scores and layout.blocks and layout.columns(*STATED):
            scores = []  # the players' kills need not add up to the side's result
        records = [seat.record for seat in seats]
        if add_scores and (len(teams) < len(seats) or seats[0].side):
            records = list(map(_with_own_score, seats))
        has_side_names = any(seat.side_name for seat in seats)
        return MatchRecord(
            teams=tuple(tuple(seat.record.player for seat in team) for team in teams),
            ranks=ranks,
            scores=tuple(scores) if len(scores) == len(sides) else None,
            margin=find_margin(text(Kind.MARGIN)) or text(Kind.MARGIN) or None,
            played_at=played_at,
            sides=tuple(side.first.side_name for side in sides) if has_side_names else None,
            event=next(iter(layout.texts(rows, Kind.EVENT, {"", "-", "--"})), None),
            note="; ".join(dict.fromkeys(layout.texts(rows, Kind.NOTE, {""}))),
            rated=read_flag(text(Kind.RATED) or "yes", "rated"),
            assumed=read_flag(text(Kind.ASSUMED) or "no", "assumed"),
            win_probability=_read_probability(text(Kind.WIN_PROBABILITY)),
            seats=[records],
            map=" ".join(text(Kind.MAP).split()),
            game=game or None,
            co_op=bool(co_op),
        )

    def _form_teams(self, seats: list[Seat]) -> list[list[Seat]]:
        """With no teams given, the winners played the losers, unless it is a free-for-all."""
        if all(seat.side for seat in seats) or self.layout.sheet.format:
            return gather(seats, (seat.side or -index for index, seat in enumerate(seats)))
        if any(seat.side for seat in seats):
            lone = next(seat.record.player for seat in seats if not seat.side)
            raise BadCell(_("%(players)s has no team."), players=lone)
        outcomes = [seat.outcome for seat in seats]
        if len(seats) > 2 and any(outcomes) and None in outcomes and self.marks_losses:
            seat = seats[outcomes.index(None)]
            cause = _("%(names)s has no result.") % {"names": quote(seat.record.player)}
            raise BadRows([Problem(seat.row, cause)])
        if len(seats) == 2 or not any(outcomes) or self.is_free_for_all:
            return [[seat] for seat in seats]
        if set(outcomes) == {CellResult.DREW}:
            raise Refusal(_("In a draw the results do not show the teams. Add a team column."))
        return gather(seats, outcomes)

    def _give_scores(self, rows: list[Row], sides: list[Side]) -> None:
        """A score such as 10-7 is in the order of the columns, where the losers can come first."""
        line, decider = self.layout.scoreline(rows), self.layout.text(rows, Kind.TIE_BREAK)
        if (line or decider) and len(sides) > 2:
            raise Refusal(_("A score such as 10-7 needs exactly two sides."))
        first, *others = self.table.owners
        left, right = sides[1::-1] if others and first.players > others[0].players else sides[:2]
        if Check.REVERSED in self.layout.options.trusted:
            left, right = right, left
        if is_draw(line) or line in ("½", "="):
            left.outcome = right.outcome = CellResult.DREW
        elif line:
            read = read_scoreline(line, tie_breaks=Check.TIE_BREAKS in self.layout.options.trusted)
            left.score, right.score = read.scores
            left.tie_break, right.tie_break = read.tie_break or (0, 0)
        if decider and left.score == right.score:
            left.tie_break, right.tie_break = read_scoreline(decider).scores

    def _give_outcomes(self, rows: list[Row], sides: list[Side]) -> None:
        layout, draw = self.layout, self.layout.text(rows, Kind.DRAW)
        winners = layout.texts(rows, Kind.WINNER)
        cells = winners or layout.texts(rows, Kind.LOSER)
        all_won = layout.sheet.format and all(side.outcome is CellResult.WON for side in sides)
        if all_won or (draw and (is_draw(draw) or read_flag(draw, "draw"))):
            named: list[list[Side]] = [[]]
        else:
            zero = "0" if layout.zero_is_a_draw else ""
            named = [[] if c == zero else find_named(sides, c, layout.lineups) for c in cells]
        if any(named) and not all(named):
            raise Refusal(_("One side drew and another did not."))
        if any(named):
            outcome = CellResult.WON if winners else CellResult.LOST
            for side in sides:
                side.outcome = outcome if any(side in each for each in named) else outcome.opposite
        elif named:
            for side in sides:
                side.outcome = CellResult.DREW


def _with_own_score(seat: Seat) -> SeatRecord[str]:
    return seat.record._replace(score=seat.score) if seat.record.score is None else seat.record


def _differ_in_score(teams: list[list[Seat]]) -> bool:
    return any(len({seat.score for seat in team} - {None}) > 1 for team in teams)


def _check_nobody_twice(seats: list[Seat]) -> None:
    """Often several guests, who all go by one name."""
    known: dict[str, Seat] = {}
    for seat in seats:
        first = known.setdefault(player_key(seat.record.player), seat)
        if first.row != seat.row:
            message = _("%(name)s is in this match twice: also in row %(first)s.")
            cause = message % {"name": quote(seat.record.player), "first": first.row}
            raise BadRows([Problem(seat.row, cause, is_understood=True)])
        if first is not seat:
            twice, both = _("%(player)s is twice on one side."), _("%(player)s is on both sides.")
            cause = (twice if first.side == seat.side else both) % {"player": first.record.player}
            raise BadRows([Problem(seat.row, cause, is_understood=True)])


def _read_probability(cell: str) -> float | None:
    if not cell:
        return None
    number = NumberStyle().read(cell.removesuffix("%").strip(), "win probability")
    return number / 100 if cell.endswith("%") else number
