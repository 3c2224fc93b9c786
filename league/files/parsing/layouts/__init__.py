"""Rows to matches, once every column has its role."""

from collections.abc import Sequence

from league.core.records import LOST, WON, MatchRecord
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.layouts.checks import (
    check_brackets,
    check_match_numbers,
    check_reading,
    has_a_result_per_block,
)
from league.files.parsing.layouts.match_rows import MatchBlocks, MatchRows
from league.files.parsing.layouts.mirrors import drop_mirrors
from league.files.parsing.layouts.player_columns import PlayerColumns
from league.files.parsing.layouts.player_rows import PlayerRows
from league.files.parsing.layouts.unplayed import leave_out_unplayed
from league.files.parsing.layouts.warnings import add_warnings
from league.files.parsing.numbers import NumberStyle
from league.files.parsing.options import Check, FileShape, Reading, ReadOptions
from league.files.parsing.problems import Answer, NoMatch, Problem, Problems, Question, quote
from league.files.parsing.ranking import Finisher, join_team, mark_winners, rank_entrants
from league.files.parsing.results import (
    ABSENT,
    BLANKS,
    ERRORS,
    CellResult,
    find_margin,
    find_place,
    is_draw,
    read_flag,
)
from league.files.parsing.roles import MATCH_RESULTS, OWN, STATED_RESULTS, ColumnRole, Kind
from league.files.parsing.sheet import SAMPLE_ROWS, Sheet
from league.files.parsing.table import Row
from league.files.parsing.timeline import Timeline

Layout = MatchRows | PlayerRows | PlayerColumns
RESULTS = (*MATCH_RESULTS, Kind.CO_OP)
LAST_PLACE = 24  # of the largest races
RESULTS_IN_THEMSELVES = (Kind.FINISHER, Kind.ORDER, Kind.OWN_RESULT, Kind.OWN_PLACE, Kind.OWN_SCORE)


class UnclearColumns(Question):
    """The roles do not add up to a layout."""

    def __init__(self, message: object) -> None:
        super().__init__(message, Answer(_("Say what each column holds"), "column", "COLUMN=ROLE"))


def read_sheet(sheet: Sheet, roles: Sequence[ColumnRole], options: ReadOptions) -> Reading:
    cells = Cells(sheet, roles, options)
    layout = choose_layout(cells)
    _check_direction_of_scores(cells)
    telling = layout.player_columns + cells.columns_of_any_side(*RESULTS)
    played: list[Row] = []
    skipped: list[Row] = []
    for row in sheet.rows:
        (played if any(row.cell(c) not in BLANKS for c in telling) else skipped).append(row)
    written = {r.number: (cells.text(r, Kind.DATE), cells.text(r, Kind.TIME)) for r in sheet.rows}
    dates = Timeline(written, options)
    reading = Reading(sheet.format or layout.shape.label, options)
    reading.games_won_by_low_score = set(sheet.low_score_games)
    _check_formulas(played, telling + cells.columns(Kind.DATE))
    problems = Problems(_find_spilled_cells(cells))
    check_match_numbers(cells, layout.shape, played)
    matches = leave_out_unplayed(cells, layout.group(played), reading)
    check_brackets(cells, matches, reading)
    game = None
    for rows in matches:
        game = cells.first_text(rows, Kind.GAME) or game
        with problems.in_row(rows[0].number):
            reading.add(rows[0].number, _read_match(layout, rows, dates, game))
    reading.leave_out([*problems, *sheet.problems], len(reading.records))
    if not sheet.roles:
        check_reading(cells, layout.shape, reading)
    notice = _("Left out, as they have no players and no result: %(rows)s.")
    reading.note_rows(notice, [row.number for row in skipped])
    dates.add_notices(reading)
    add_warnings(cells, reading)
    is_own_view = any(cells.says(column, words.OPPONENT) for column in layout.player_columns)
    return drop_mirrors(reading) if is_own_view else reading


def choose_layout(cells: Cells) -> Layout:
    layout: Layout
    sides = {cells.roles[c].side for c in cells.columns_of_any_side(Kind.PLAYERS, Kind.FINISHER)}
    if cells.columns_of_any_side(*OWN):
        layout = PlayerColumns(cells)
    elif cells.columns(Kind.PLAYER) or (sides == {0} and _has_own_results(cells)):
        layout = PlayerRows(cells)
    elif len(sides - {0}) > 1 and _is_in_blocks(cells):
        layout = MatchBlocks(cells)
    elif len(sides - {0}) > 1 or sides == {0} or cells.columns(Kind.ORDER):
        layout = MatchRows(cells)
    else:
        raise UnclearColumns(
            _(
                "It is not clear which columns hold the players. A file needs "
                "winners and losers, two sides with a result, or a match number and "
                "a player on each row."
            )
        )
    if not cells.columns_of_any_side(*RESULTS, *RESULTS_IN_THEMSELVES):
        raise UnclearColumns(
            _(
                "No column says who won. Add a winner column or the scores, or head "
                'the sides "winners" and "losers".'
            )
        )
    return layout


def _is_in_blocks(cells: Cells) -> bool:
    if cells.options.shape:
        return cells.options.shape is FileShape.BLOCKS
    return bool(cells.columns(Kind.MATCH)) or has_a_result_per_block(cells)


def _check_formulas(rows: list[Row], columns: list[int]) -> None:
    message = _("A formula failed here, and left %(cell)s.")
    Problems(
        Problem(row.number, message % {"cell": quote(row.cell(column))})
        for row in rows
        for column in columns
        if row.cell(column) in ERRORS
    ).refuse_any()


def _check_direction_of_scores(cells: Cells) -> None:
    settled = cells.options.low_score_wins or Check.WINNERS in cells.options.trusted
    if settled or cells.columns_of_any_side(*STATED_RESULTS):
        return
    if Check.PLACES not in cells.options.trusted and _could_be_places(cells):
        raise Question(
            _("Are the numbers in the players' columns places or scores?"),
            Answer(_("They are places"), "trust", Check.PLACES),
            Answer(_("The high score wins"), "trust", Check.WINNERS),
        )
    for column in cells.columns_of_any_side(Kind.SCORE):
        if cells.says(column, words.FEWER_IS_BETTER) and not cells.says(column, words.SCORE):
            raise Question(
                _("Does the low score win under %(heading)s?")
                % {"heading": quote(cells.sheet.headings[column])},
                Answer(_("The low score wins"), "low-score-wins"),
                Answer(_("The high score wins"), "trust", Check.WINNERS),
            )


def _could_be_places(cells: Cells) -> bool:
    """Small numbers that seldom tie, as in races that the computer's drivers take part in."""
    columns = cells.columns(Kind.OWN_SCORE)
    if not columns or any(cells.says(column, words.SCORE) for column in columns):
        return False
    rows = [
        [find_place(cell) or 0 for c in columns if (cell := row.cell(c)) not in ABSENT | {"0"}]
        for row in cells.sheet.rows[:SAMPLE_ROWS]
    ]
    rows = [row for row in rows if row]
    fitting = [r for r in rows if len(set(r)) == len(r) and 0 < min(r) <= max(r) <= LAST_PLACE]
    return len(fitting) > 0.7 * len(rows) and sum(1 in row for row in rows) > len(rows) / 8


def _has_own_results(cells: Cells) -> bool:
    return any(cells.columns(kind) for kind in (Kind.MATCH, Kind.SCORE, Kind.RESULT, Kind.PLACE))


def _find_spilled_cells(cells: Cells) -> list[Problem]:
    """An unquoted `Fox, Moth` pushes the rest of its row to the right, past the last heading."""
    sheet = cells.sheet
    width = max((index + 1 for index, heading in enumerate(sheet.headings) if heading), default=0)
    if sheet.delimiter not in (",", ";") or width in (0, len(sheet.headings)):
        return []
    if cells.roles[width].kind is not Kind.IGNORE or str(width + 1) in cells.options.roles:
        return []
    cause = _("It has more cells than the header. Put a list of names in quotation marks.")
    return [Problem(row.number, cause) for row in sheet.rows if len(row.cell(width).split()) == 1]


def _read_match(layout: Layout, rows: list[Row], dates: Timeline, game: str | None) -> MatchRecord:
    cells, first = layout.cells, rows[0]
    played_at = dates.read(next((row for row in rows if cells.text(row, Kind.DATE)), first).number)
    entrants, low_score_wins = layout.read_entrants(rows), cells.options.low_score_wins_in(game)
    low_score_wins |= game in cells.sheet.low_score_games
    if co_op := cells.first_text(rows, Kind.CO_OP):
        entrants = [join_team(entrants, add_scores=True)] if len(entrants) > 1 else entrants
        ranks = list(WON if cells.outcomes.read(co_op) is CellResult.WON else LOST)
    elif len(entrants) < 2:
        raise NoMatch(_("This match has only one side. Check its players, and its number or date."))
    else:
        _apply_verdict(cells, rows, entrants)
        ranks = rank_entrants(entrants, low_score_wins=low_score_wins)
    scores = [entrant.score for entrant in entrants if entrant.score is not None]
    if cells.scores_follow_result and len(ranks) == 2 and ranks[0] != ranks[1]:
        scores.sort(reverse=(ranks[0] < ranks[1]) != low_score_wins)
    names = tuple(entrant.name for entrant in entrants)
    notes = (row.cell(column) for row in rows for column in cells.columns(Kind.NOTE))
    margin = cells.text(first, Kind.MARGIN)
    return MatchRecord(
        teams=tuple(tuple(entrant.players) for entrant in entrants),
        ranks=tuple(ranks),
        scores=tuple(map(float, scores)) if len(scores) == len(entrants) else None,
        margin=find_margin(margin) or margin or None,
        played_at=played_at,
        sides=names if any(names) else None,
        event=next(
            (first.cell(c) for c in cells.columns(Kind.EVENT) if first.cell(c).strip("-")), None
        ),
        note="; ".join(dict.fromkeys(filter(None, notes))),
        rated=read_flag(cells.text(first, Kind.RATED) or "yes", "rated"),
        assumed=read_flag(cells.text(first, Kind.ASSUMED) or "no", "assumed"),
        win_probability=_read_probability(cells.text(first, Kind.WIN_PROBABILITY)),
        seats=[entrant.seats for entrant in entrants],
        map=" ".join(cells.first_text(rows, Kind.MAP).split()),
        game=game,
        co_op=bool(co_op),
    )


def _apply_verdict(cells: Cells, rows: list[Row], entrants: list[Finisher]) -> None:
    draw = cells.first_text(rows, Kind.DRAW)
    if draw and (is_draw(draw) or read_flag(draw, "draw")):
        for entrant in entrants:
            entrant.outcome = CellResult.DREW
    elif winner := cells.first_text(rows, Kind.WINNER):
        mark_winners(
            entrants, "draw" if winner == "0" and cells.zero_is_a_draw else winner, cells.lineups
        )
    elif loser := cells.first_text(rows, Kind.LOSER):
        mark_winners(entrants, loser, cells.lineups)
        for entrant in entrants:
            entrant.outcome = entrant.outcome and entrant.outcome.opposite


def _read_probability(cell: str) -> float | None:
    if not cell:
        return None
    number = NumberStyle().read(cell.removesuffix("%").strip(), "win probability")
    return number / 100 if cell.endswith("%") else number
