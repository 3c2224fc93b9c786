"""The matches of a whole file, with what a person needs to check them."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import starmap

from league.core.names import name_key
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.attempt import Attempt
from league.files.parsing.layout import Layout
from league.files.parsing.matchlog import record_from_line
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Problems, Question, name_the_roles
from league.files.parsing.results import ABSENT
from league.files.parsing.roles import LINEUPS, STATED, VERDICTS, Kind
from league.files.parsing.search import Search
from league.files.parsing.search.invariants import find_upsets
from league.files.parsing.sheet import Sheet
from league.files.parsing.stat_columns import fault_in_stat, heads_a_stat
from league.files.parsing.timeline import Timeline

ANSWERS_OFFERED, MOST_EXAMPLES = 4, 12
# Short of all, since a row gets forgotten; far above what return matches give by chance.
MIRRORED_SHARE = 0.9


def read_log(sheet: Sheet, options: ReadOptions) -> Reading:
    reading, problems = Reading(sheet.format, options), Problems(sheet.problems)
    for number, line in sheet.log:
        with problems.in_row(number):
            reading.add(number, record_from_line(line, options.zone))
    reading.leave_out(problems, len(reading.records))
    return reading


def read_sheet(search: Search) -> Reading:
    layout, sheet, text = search.layout, search.sheet, search.layout.text
    _check_complete(layout)
    written = {row.number: (text([row], Kind.DATE), text([row], Kind.TIME)) for row in sheet.rows}
    timeline = Timeline(written, layout.options)
    attempt = Attempt(layout, timeline=timeline)
    reading = Reading(sheet.format or layout.shape.label, layout.options)
    reading.games_won_by_low_score = set(sheet.low_score_games)
    reading.left_out = [p for p in sheet.problems if p.is_understood and sheet.skips_understood]
    problems = list({*attempt.problems, *sheet.problems}.difference(reading.left_out))
    unread = sum(not problem.is_understood for problem in problems)
    if attempt.records and unread <= len(attempt.records):
        for question in search.find_questions(attempt):
            raise question
    answers = [*attempt.answers][:ANSWERS_OFFERED] + ([] if sheet.format else [name_the_roles()])
    reading.leave_out(problems, len(attempt.records), *answers)
    mirrors = _find_mirrors(attempt)
    reading.rows = [row for row in attempt.records if row not in mirrors]
    reading.records = [attempt.records[row] for row in reading.rows]
    notice = _("Left out, as they have no players and no result: %(rows)s.")
    in_matches = {row.number for rows in layout.matches for row in rows}
    reading.note_rows(notice, sorted(written.keys() - in_matches))
    notice = _("Left out, as they repeat a match from the opponent's side: %(rows)s.")
    reading.note_rows(notice, sorted(mirrors))
    notice = _("The winner has the worse score, and still counts as the winner: %(rows)s.")
    reading.note_rows(notice, [row for row, upset in find_upsets(attempt).items() if upset])
    timeline.add_notices(reading)
    if not sheet.format:
        reading.examples = _find_examples(attempt, reading.rows)
        reading.notices += _point_out_guesses(layout)
    return reading


def _check_complete(layout: Layout) -> None:
    no_players = _(
        "It is not clear which columns hold the players. A file needs winners and losers, two "
        "sides with a result, or a match number and a player on each row."
    )
    no_result = _(
        "No column says who won. Add a winner column or the scores, or head "
        'the sides "winners" and "losers".'
    )
    if not layout.is_complete:
        raise Question(no_result if layout.has_players else no_players, name_the_roles())


def _find_mirrors(attempt: Attempt) -> set[int]:
    """The second row of each match, if nearly all stand twice, once as either player saw it."""
    if not attempt.layout.headed(words.OPPONENT, *LINEUPS):
        return set()
    awaited, mirrors = Counter[Hashable](), set()
    for row, record in attempt.records.items():
        teams = (frozenset(map(name_key, team)) for team in record.teams)
        sides = tuple(zip(teams, record.ranks, record.scores or record.ranks, strict=True))
        if awaited[record.played_at, sides]:
            awaited[record.played_at, sides] -= 1
            mirrors.add(row)
        else:
            awaited[record.played_at, sides[::-1]] += 1
    return mirrors if 2 * len(mirrors) >= MIRRORED_SHARE * len(attempt.records) else set()


def _find_examples(attempt: Attempt, numbers: list[int]) -> dict[int, str]:
    """The first match with each notation. Cells that differ only in scores or names have one."""
    layout, examples, seen = attempt.layout, dict[int, str](), set[Hashable]()
    columns = layout.columns(*{*VERDICTS, Kind.DRAW, Kind.TIE_BREAK, Kind.DECIDER} - set(LINEUPS))
    seats = {seat for record in attempt.records.values() for team in record.seats for seat in team}
    names = {word for s in seats for word in words.split_words(f"{s.player} {s.played_as}")}

    @cache
    def find_notation(column: int, cell: str) -> Hashable:
        kind = layout.roles[column].kind
        if kind in (Kind.WINNER, Kind.LOSER, Kind.RESULT, Kind.OWN_RESULT):
            return kind, frozenset(words.split_words(cell)) - names
        return kind, re.sub(r"\d+", "0", cell)

    for number in numbers:
        rows = attempt.rows[number]
        cells = [(c, cell) for row in rows for c in columns if (cell := row.cell(c)) not in ABSENT]
        notations = set(starmap(find_notation, cells))
        if len(examples) < MOST_EXAMPLES and notations - seen:
            seen |= notations
            examples[number] = " | ".join(dict.fromkeys(cell for _column, cell in cells))
    return examples


def _point_out_guesses(layout: Layout) -> Iterator[str]:
    guesses = {
        Kind.WINNER: _(
            "The column %(heading)s is taken to name the winner. If it names the loser "
            "or means something else, change its role."
        )
    }
    if not layout.columns(*STATED) and not layout.options.low_score_wins:
        notice = _("The column %(heading)s is taken for a score, of which the highest wins.")
        guesses[Kind.SCORE] = notice
    for kind, notice in guesses.items():
        if layout.columns(kind) and not layout.headed(words.WON | words.RESULT | words.SCORE, kind):
            yield notice % {"heading": layout.name_column(layout.columns(kind)[0])}
    if not layout.columns(Kind.PLAYER):
        return
    stats = [c for c in layout.columns(Kind.IGNORE) if heads_a_stat(layout.sheet.headings[c])]
    for column in stats:
        if cause := fault_in_stat(layout.sheet, column):
            notice = _("The column %(heading)s is not used. %(cause)s")
            yield notice % {"heading": layout.name_column(column), "cause": cause}
