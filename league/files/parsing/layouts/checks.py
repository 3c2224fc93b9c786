"""Checks on a reading. Each asks a question when two things in the file disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence

from league.core.names import name_key
from league.core.records import MatchRecord
from league.core.translation import gettext as _
from league.core.wording import list_names
from league.files.parsing import words
from league.files.parsing.columns import Column, Content, profile_columns
from league.files.parsing.exporting import is_export
from league.files.parsing.grouping import find_blocks, split_blocks
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.options import Check, FileShape, Reading, ReadOptions
from league.files.parsing.problems import Answer, Question, list_rows, quote
from league.files.parsing.recognise.sides import ABOUT_PLAYERS
from league.files.parsing.results import BLANKS
from league.files.parsing.roles import IGNORED, MATCH_RESULTS, OWN, STATED_RESULTS, Kind
from league.files.parsing.scorelines import is_scoreline, read_scoreline
from league.files.parsing.sheet import SAMPLE_ROWS
from league.files.parsing.table import Row

# A winner has the worse score now and then, as with kills in Dota. This often, something is amiss.
UPSET_SHARE, FEWEST_UPSETS = 1 / 3, 3
# Among fewer matches, people may fail to repeat or to meet by chance.
FEWEST_MATCHES, FEWEST_ROWS = 10, 6
FEWEST_PAIRS = 3
# Rounds and tables are shared by separate matches.
MATCH_NUMBER = words.MATCH - {"round", "runde", "ronda", "manche", "table", "heat"}
OPPOSED = words.OPPONENT | words.SIDE | words.WINNER | words.LOSER
ONE_PERSON = frozenset({"winner", "loser", "white", "black", "opponent", "sieger", "verlierer"})


def has_a_result_per_block(cells: Cells) -> bool:
    """Most rows have players and no result, and every run of rows has one."""
    results = cells.columns_of_any_side(*MATCH_RESULTS)
    rows = cells.sheet.rows[:SAMPLE_ROWS]
    if not results or cells.columns_of_any_side(Kind.FINISHER):
        return False
    blocks = split_blocks(rows, [], results)
    decided = [sum(any(row.cell(c) for c in results) for row in block) for block in blocks]
    return len(blocks) > 1 and set(decided) == {1} and min(map(len, blocks)) > 1


def check_match_numbers(cells: Cells, shape: FileShape, rows: list[Row]) -> None:
    """Rows with one number and different players may be one match of larger teams."""
    if shape is not FileShape.MATCHES or cells.options.shape or Check.ROWS in cells.options.trusted:
        return
    seats = cells.columns_of_any_side(Kind.PLAYERS, Kind.FINISHER)
    for column in _left_out(cells):
        said = set(column.words)
        if said and said <= MATCH_NUMBER and column.content is not Content.DATES:
            blocks = find_blocks(rows[:SAMPLE_ROWS], column.index, seats)
            if blocks:
                numbers = list_rows([row.number for row in max(blocks, key=len)])
                raise Question(
                    _("Under %(heading)s, %(rows)s have the same number. Are they one match?")
                    % {"heading": quote(column.heading), "rows": numbers},
                    Answer(_("They are one match"), "column", f"{column.index + 1}=match"),
                    Answer(_("Each row is a match"), "trust", Check.ROWS),
                )


def check_brackets(cells: Cells, matches: list[list[Row]], reading: Reading) -> None:
    """Only where the scores decide: a stated winner stands, whatever the brackets hold."""
    tie_breaks = Check.TIE_BREAKS in cells.options.trusted
    stated = cells.columns_of_any_side(*STATED_RESULTS)
    unclear = {
        row.number: line
        for rows in (matches if cells.columns(Kind.SCORELINE) else ())
        if all(row.cell(column) in BLANKS for row in rows for column in stated)
        for row in rows
        if is_scoreline(line := cells.scoreline(row))
        and read_scoreline(line, tie_breaks=tie_breaks).is_unclear
    }
    if not unclear or Check.BRACKETS in cells.options.trusted:
        reading.note_rows(_("The brackets are passed over in %(rows)s."), list(unclear))
        return
    answers = [Answer(_("The score before the brackets stands"), "trust", Check.BRACKETS)]
    if not all(read_scoreline(line, tie_breaks=True).is_unclear for line in unclear.values()):
        answers.insert(0, Answer(_("The score in brackets decides"), "trust", Check.TIE_BREAKS))
    raise Question(
        _("Do the brackets change who won in %(rows)s, as in %(cell)s?")
        % {"rows": list_rows(list(unclear)), "cell": quote(next(iter(unclear.values())))},
        *answers,
        details=[_("If no answer fits, name the winners of those rows in a column of the file.")],
    )


def check_reading(cells: Cells, shape: FileShape, reading: Reading) -> None:
    _check_split_names(cells, reading.records)
    if Check.WINNERS not in cells.options.trusted and not is_export(cells.sheet.headings):
        _check_winners(cells, reading)
    is_telling = len(reading.records) >= FEWEST_MATCHES or _has_a_lone_team(cells)
    if Check.PLAYERS not in cells.options.trusted and is_telling:
        _check_players(cells, shape, reading.records)
    if Check.PLAYERS not in cells.options.trusted and shape is FileShape.COLUMNS:
        _check_player_columns(cells, reading.records)
    if Check.COLUMNS not in cells.options.trusted:
        _check_left_out(cells)


def find_upsets(reading: Reading, options: ReadOptions) -> dict[int, bool]:
    """By row, where sides have unequal scores of their own: whether no winner has the best."""
    upsets = {}
    for row, record in zip(reading.rows, reading.records, strict=True):
        scores, ranks = record.scores or (), record.ranks
        if len(set(scores)) > 1 and all(s.score is None for team in record.seats for s in team):
            best = min(scores) if options.low_score_wins_in(record.game) else max(scores)
            upsets[row] = (min(ranks), best) not in zip(ranks, scores, strict=True)
    return upsets


def _check_winners(cells: Cells, reading: Reading) -> None:
    stated = cells.columns_of_any_side(*STATED_RESULTS)
    rows = {row.number for row in cells.sheet.rows if any(map(row.cell, stated))}
    upsets = find_upsets(reading, cells.options)
    against = [row for row, upset in upsets.items() if upset]
    if len(against) < FEWEST_UPSETS or len(against) <= UPSET_SHARE * len(rows & upsets.keys()):
        return
    answers = [Answer(_("The winners are right"), "trust", Check.WINNERS)]
    if not cells.options.low_score_wins:
        answers.append(Answer(_("The low score wins"), "low-score-wins"))
    if len(stated) == 1:
        answers.append(Answer(_("The scores decide"), "column", f"{stated[0] + 1}=ignore"))
    raise Question(
        _("The winner has the worse score in %(rows)s. Which is right?")
        % {"rows": list_rows(against)},
        *answers,
    )


def _has_a_lone_team(cells: Cells) -> bool:
    """`Team` against `Player` or `Position` is rather a row per player whose names were missed."""
    seats = [
        column for column in cells.columns_of_any_side(Kind.PLAYERS) if cells.roles[column].side
    ]
    teams = [column for column in seats if cells.says(column, words.TEAM)]
    return len(teams) == 1 < len(seats) and not any(cells.says(c, OPPOSED) for c in seats)


def _check_players(cells: Cells, shape: FileShape, records: Sequence[MatchRecord]) -> None:
    answers = (
        Answer(_("They are the players"), "trust", Check.PLAYERS),
        Answer(_("Say what each column holds"), "column", "COLUMN=ROLE"),
    )
    names = [name for record in records for name in record.players]
    if len(set(names)) == len(names):
        raise Question(
            _("Nobody plays twice. Are %(names)s players?")
            % {"names": list_names(map(quote, names[:3]))},
            *answers,
        )
    seats = cells.columns_of_any_side(Kind.PLAYERS)
    plain = ABOUT_PLAYERS | words.SEAT | words.ONESELF
    is_plain = all(cells.says(column, plain) for column in seats) and not _has_a_lone_team(cells)
    if shape is FileShape.MATCHES and not is_plain:
        first = {name for record in records for name in record.teams[0]}
        others = {name for record in records for team in record.teams[1:] for name in team}
        if others and first.isdisjoint(others):
            raise Question(
                _(
                    "The names in one column never meet each other. Are both %(first)s and "
                    "%(second)s players?"
                )
                % {"first": quote(min(first)), "second": quote(min(others))},
                *answers,
            )


def _check_player_columns(cells: Cells, records: Sequence[MatchRecord]) -> None:
    """A column such as "Weather" is filled in every row, and it never wins or always does."""
    played = Counter(name for record in records for name in record.players)
    won = Counter(name for r in records for name in r.teams[r.ranks.index(min(r.ranks))])
    always = [name for name, count in played.items() if count == len(records)]
    if len(records) < FEWEST_ROWS or len(always) == len(played):
        return
    for column in cells.columns_of_any_side(*OWN):
        name = cells.sheet.headings[column]
        if name in always and won[name] in (0, len(records)):
            raise Question(
                _("Is %(heading)s a player?") % {"heading": quote(name)},
                Answer(_("They are the players"), "trust", Check.PLAYERS),
                Answer(_("Leave it out"), "column", f"{column + 1}=ignore"),
            )


def _check_split_names(cells: Cells, records: Sequence[MatchRecord]) -> None:
    """`Fox, Anna` is a team or, if the two never play apart, perhaps one name."""
    if "," not in cells.lineups.separators or cells.options.name_separator is not None:
        return
    teams = Counter(frozenset(team) for record in records for team in record.teams)
    appearances = Counter(name for team in teams for name in team)
    lineups = [team for team in teams if len(team) > 1]
    if not lineups or any(len(t) > 2 or any(appearances[n] > 1 for n in t) for t in lineups):
        return
    seats = cells.columns_of_any_side(Kind.PLAYERS, Kind.FINISHER)
    if len(lineups) == len(teams):
        unclear = len(lineups) >= FEWEST_PAIRS and all(cells.says(c, ONE_PERSON) for c in seats)
    else:
        unclear = 2 * len(lineups) < len(teams) and max(map(teams.__getitem__, lineups)) > 1
    written = (cell for cell in cells.every(Kind.PLAYERS, Kind.FINISHER) if "," in cell)
    if unclear and (example := next(written, "")):
        raise Question(
            _("Is %(cell)s one name, or two players?") % {"cell": quote(example)},
            Answer(_("It is one name"), "name-separator", ""),
            Answer(_("They are two players"), "name-separator", ","),
        )


def _check_left_out(cells: Cells) -> None:
    has_result = cells.columns_of_any_side(*STATED_RESULTS, Kind.ORDER, *OWN)
    for column in _left_out(cells):
        is_date = column.content is Content.DATES or (
            set(column.words) <= words.DATE - {"day", "tag", "dag", "jour", "spieltag"}
            and column.words
            and column.content is Content.TEXT
        )
        if is_date and not cells.columns(Kind.DATE):
            question = _("Does the column %(heading)s hold the dates?")
            label, role = _("It holds the dates"), Kind.DATE
        elif not has_result and column.says(words.WINNER) and column.content is Content.TEXT:
            question = _("Does the column %(heading)s name the winners?")
            label, role = _("It names the winners"), Kind.WINNER
        else:
            continue
        raise Question(
            question % {"heading": cells.name_column(column.index)},
            Answer(label, "column", f"{column.index + 1}={role.code}"),
            Answer(_("Leave it out"), "trust", Check.COLUMNS),
        )


def _left_out(cells: Cells) -> Iterator[Column]:
    """Those that a person has set aside are not asked about."""
    chosen = set(map(name_key, cells.options.roles))
    for column in profile_columns(cells.sheet):
        by_hand = not chosen.isdisjoint([name_key(column.heading), str(column.index + 1)])
        if cells.roles[column.index] == IGNORED and column.values and not by_hand:
            yield column
