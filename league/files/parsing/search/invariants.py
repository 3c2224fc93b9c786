"""What holds in any real league. A reading that breaks one costs more, or is a question."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean

from league.core.translation import gettext as _
from league.core.wording import list_names
from league.files.parsing import words
from league.files.parsing.attempt import Attempt
from league.files.parsing.headings import is_marker
from league.files.parsing.layout import Layout
from league.files.parsing.options import Check, FileShape
from league.files.parsing.problems import Answer, Question, list_rows, name_the_roles, quote
from league.files.parsing.results import ABSENT, DID_NOT_FINISH, find_place
from league.files.parsing.roles import LINEUPS, OWN, RESULTS, STATED, Kind, offer_role
from league.files.parsing.scorelines import is_scoreline, read_scoreline
from league.files.parsing.search.costs import GUESS, MISSED, PERSONS, UNLIKELY, UNREADABLE

Doubts = Iterator[float | Question]
# A winner has the worse score now and then, as with kills in Dota. This often, something is amiss.
UPSET_SHARE, FEWEST_UPSETS = 1 / 3, 3
# Among fewer, people may fail to repeat, to meet or to win by chance.
FEWEST_MATCHES, FEWEST_ROWS, FEWEST_PAIRS = 10, 6, 3
# With this many rows agreeing on who won, chance is no explanation: it is below one in a hundred.
AGREEING_ROWS = 7
LAST_PLACE = 24  # of the largest races
OPPOSED = words.OPPONENT | words.SIDE | words.WINNER | words.LOSER


def find_doubts(attempt: Attempt) -> Doubts:
    if not attempt.layout.is_complete:
        yield GUESS  # with the cost of what it lacks, as much as failing in every row
        return
    failed = sum(0.5 if problem.is_understood else 1 for problem in attempt.problems)
    share = failed / (len(attempt.problems) + len(attempt.records)) if attempt.records else 1
    yield share + UNREADABLE * share**2
    for check, invariant in INVARIANTS:
        if attempt.records and check not in attempt.layout.options.trusted:
            yield from invariant(attempt, attempt.layout)


def _one_side_wins(attempt: Attempt, layout: Layout) -> Doubts:
    """Players who keep sharing first place, or whose winner is always 1 or 2, are two teams."""
    records = attempt.records.values()
    yield UNLIKELY * fmean(len(r.ranks) > 2 and r.is_level for r in records)
    labels = set(layout.values(Kind.WINNER)) - {""}
    are_names = any(name in labels for record in records for name in record.players)
    if max(role.side for role in layout.roles) > 3 and len(labels) == 2 and not are_names:
        yield MISSED


def _seats_are_not_names(attempt: Attempt, layout: Layout) -> Doubts:
    """If the winner is named by a heading that is not known, that may be the player."""
    seats = [words.split_words(layout.sheet.headings[c]) for c in layout.columns(Kind.PLAYERS)]
    winners = set(map(words.split_words, layout.values(Kind.WINNER)))
    is_known = layout.headed(PERSONS, Kind.PLAYERS) or any(is_marker(w) for s in seats for w in s)
    if not is_known and not winners.isdisjoint(filter(None, seats)):
        yield GUESS


def _the_sheet_is_one_table(attempt: Attempt, layout: Layout) -> Doubts:
    sheet, seats = layout.sheet, layout.columns(*LINEUPS)
    for left, right in combinations(seats, 2):
        is_alike = layout.roles[left] == layout.roles[right]
        is_twice = is_alike and sheet.headings[left] == sheet.headings[right]
        if is_twice and any(list(cells) == [""] for cells in sheet.distinct[left:right]):
            message = _(
                "The heading %(heading)s is there twice. If the sheet has two tables, "
                "put one below the other."
            )
            one = Answer(_("It is one table"), "trust", Check.PLAYERS)
            yield Question(message % {"heading": layout.name_column(left)}, one, name_the_roles())


def _a_block_has_one_result(attempt: Attempt, layout: Layout) -> Doubts:
    """Any rows can be added up into a block. They are one if its result is written for them all."""
    if not layout.blocks or layout.options.shape:
        return
    stated = [c for c in layout.columns(*STATED) if c not in layout.columns(Kind.FINISHER)]
    columns, blocks = stated or layout.columns(*RESULTS), attempt.rows.values()
    given = [[cells for r in rows if any(cells := tuple(map(r.cell, columns)))] for rows in blocks]
    repeats = sum(len(each) - 1 for each in given)
    varies = len({record.ranks for record in attempt.records.values()}) > 1
    has_one_each = len(given) > 1 and all(g and (stated or len(set(g)) == 1) for g in given)
    could_be_chance = repeats > 0 and (repeats < AGREEING_ROWS or not varies)
    if could_be_chance or not has_one_each:
        is_unwanted = Check.ROWS in layout.options.trusted or not layout.columns(Kind.MATCH)
        yield UNREADABLE if is_unwanted else MISSED
    yield UNREADABLE * fmean(len(rows) == 1 for rows in blocks) ** 2


def _read_places(attempt: Attempt, columns: list[int]) -> Iterator[list[int]]:
    """For each match, with 0 for a cell that is no place."""
    for rows in attempt.rows.values():
        cells = [cell for row in rows for c in columns if (cell := row.cell(c)) not in ABSENT]
        yield [len(cells) if c.casefold() in DID_NOT_FINISH else find_place(c) or 0 for c in cells]


def _places_run_from_first_to_last(attempt: Attempt, layout: Layout) -> Doubts:
    """That tells places from scores, where no heading does."""
    are_places = bool(layout.columns(Kind.PLACE, Kind.OWN_PLACE))
    kinds = (Kind.PLACE, Kind.OWN_PLACE) if are_places else (Kind.SCORE, Kind.OWN_SCORE)
    if not layout.headed(words.PLACE if are_places else words.SCORE, *kinds):
        fewest = 3 if layout.shape is FileShape.MATCHES else 2  # sets are won 2 to 1
        numbers = _read_places(attempt, layout.columns(*kinds))
        share = fmean(len(n) >= fewest and min(n) == 1 and max(n) <= len(n) for n in numbers)
        yield 2 * UNLIKELY * (1 - share) if are_places else MISSED * share**4


def find_upsets(attempt: Attempt) -> dict[int, bool]:
    """By row, where sides have unequal scores of their own: whether no winner has the best."""
    upsets = {}
    for row, record in attempt.records.items():
        scores, ranks = record.scores or (), record.ranks
        if len(set(scores)) > 1 and all(s.score is None for team in record.seats for s in team):
            best = min(scores) if attempt.layout.low_score_wins(record.game) else max(scores)
            upsets[row] = (min(ranks), best) not in zip(ranks, scores, strict=True)
    return upsets


def _winners_have_the_better_score(attempt: Attempt, layout: Layout) -> Doubts:
    stated, upsets = layout.columns(*STATED, Kind.OWN_RESULT), find_upsets(attempt)
    rows = [n for n in upsets if any(row.cell(c) for row in attempt.rows[n] for c in stated)]
    against = [row for row in rows if upsets[row]]
    yield GUESS * len(against) / max(len(rows), 1)
    if len(against) >= FEWEST_UPSETS and len(against) > UPSET_SHARE * len(rows):
        answers = [Answer(_("The winners are right"), "trust", Check.WINNERS)]
        if not layout.options.low_score_wins:
            answers.append(Answer(_("The low score wins"), "low-score-wins"))
        if len(stated) == 1:
            answers.append(offer_role(_("The scores decide"), stated[0]))
        message = _("The winner has the worse score in %(rows)s. Which is right?")
        yield Question(message % {"rows": list_rows(against)}, *answers)


def _more_is_better(attempt: Attempt, layout: Layout) -> Doubts:
    high = Answer(_("The high score wins"), "trust", Check.WINNERS)
    is_settled = layout.options.low_score_wins or layout.columns(*STATED)
    if is_settled or layout.headed(words.SCORE, Kind.SCORE, Kind.OWN_SCORE):
        return
    for column in layout.headed(words.FEWER_IS_BETTER, Kind.SCORE):
        message = _("Does the low score win under %(heading)s?")
        low = Answer(_("The low score wins"), "low-score-wins")
        yield Question(message % {"heading": layout.name_column(column)}, low, high)
    # Small numbers that seldom tie, as in races that the computer's drivers take part in.
    numbers = _read_places(attempt, layout.columns(Kind.OWN_SCORE))
    rows = [[number for number in each if number] for each in numbers]
    fit = fmean(len(set(r)) == len(r) > 1 and max(r) <= LAST_PLACE for r in rows)
    could_be_places = fit > 0.7 and fmean(1 in r for r in rows) > 1 / 8
    if could_be_places and Check.PLACES not in layout.options.trusted:
        message = _("Are the numbers in the players' columns places or scores?")
        yield Question(message, Answer(_("They are places"), "trust", Check.PLACES), high)


def _the_first_side_comes_first(attempt: Attempt, layout: Layout) -> Doubts:
    """Beside `Away, Home`, some write the score in that order and some the home side's first."""
    seats = layout.columns(Kind.PLAYERS)
    is_settled = layout.columns(*STATED) or Check.REVERSED in layout.options.trusted
    if layout.columns(Kind.SCORELINE) and len(seats) == 2 and not is_settled:
        left, right = (layout.sheet.headings[column] for column in seats)
        if words.says(left, words.SECOND_SIDE) and not words.says(right, words.SECOND_SIDE):
            as_read = Answer(quote(left), "trust", Check.WINNERS)
            turned = Answer(quote(right), "trust", Check.REVERSED)
            yield Question(
                _("In a score such as 10-7, whose is the first number?"), as_read, turned
            )


def _brackets_are_understood(attempt: Attempt, layout: Layout) -> Doubts:
    """Only where the scores decide: a stated winner stands, whatever the brackets hold."""
    if not layout.columns(Kind.SCORELINE):
        return
    stated = layout.columns(*STATED, Kind.TIE_BREAK, Kind.DECIDER)
    unclear = {
        number: line
        for number, rows in attempt.rows.items()
        if all(row.cell(column) in ABSENT for row in rows for column in stated)
        and is_scoreline(line := layout.scoreline(rows))
        and read_scoreline(line, tie_breaks=Check.TIE_BREAKS in layout.options.trusted).is_unclear
    }
    answers = [Answer(_("The score before the brackets stands"), "trust", Check.BRACKETS)]
    if not all(read_scoreline(line, tie_breaks=True).is_unclear for line in unclear.values()):
        answers.insert(0, Answer(_("The score in brackets decides"), "trust", Check.TIE_BREAKS))
    if unclear:
        message = _("Do the brackets change who won in %(rows)s, as in %(cell)s?")
        advice = _("If no answer fits, name the winners of those rows in a column of the file.")
        message %= {"rows": list_rows(list(unclear)), "cell": quote(unclear[min(unclear)])}
        yield Question(message, *answers, details=[advice])


def _people_meet_again(attempt: Attempt, layout: Layout) -> Doubts:
    records, seats = attempt.records.values(), layout.columns(Kind.PLAYERS)
    answers = Answer(_("They are the players"), "trust", Check.PLAYERS), name_the_roles()
    # `Team` against `Player` is rather a row for each player.
    has_one_team = len(layout.headed(words.TEAM, Kind.PLAYERS)) == 1
    is_lone = has_one_team and len(seats) > 1 and not layout.headed(OPPOSED, Kind.PLAYERS)
    if len(records) < FEWEST_MATCHES and not is_lone:
        return
    names = [name for record in records for name in record.players]
    first = {name for record in records for name in record.teams[0]}
    others = {name for record in records for team in record.teams[1:] for name in team}
    if len(set(names)) == len(names):
        message = _("Nobody plays twice. Are %(names)s players?")
        yield Question(message % {"names": list_names(map(quote, names[:3]))}, *answers)
    if len(seats) > 1 and others and first.isdisjoint(others):
        yield MISSED
        message = _(
            "The names in one column never meet each other. Are both %(first)s and "
            "%(second)s players?"
        ) % {"first": quote(min(first)), "second": quote(min(others))}
        if is_lone or layout.headed(PERSONS, Kind.PLAYERS) != seats:
            yield Question(message, *answers)


def _players_come_and_go(attempt: Attempt, layout: Layout) -> Doubts:
    """A column such as "Weather" is filled in every row, and it never wins or always does."""
    records, columns = attempt.records.values(), layout.columns(*OWN)
    if not columns:
        return
    played = Counter(name for record in records for name in record.players)
    won = Counter(name for r in records for name in r.teams[r.ranks.index(min(r.ranks))])
    some_sit_out = len(records) >= FEWEST_ROWS and min(played.values()) < len(records)
    # A total is as much as all the others together.
    scores = (record.scores or () for record in records)
    has_total = all(len(each) > 2 and 2 * max(each) == sum(each) for each in scores)
    if not (some_sit_out or has_total or layout.columns(Kind.OWN_PLAYED_AS)):
        return
    for column in sorted(columns, key=lambda column: -won[layout.sheet.headings[column]]):
        name = layout.sheet.headings[column]
        is_constant = played[name] == len(records) and won[name] in (0, len(records))
        if is_constant and not layout.is_chosen(column):
            keep = offer_role(_("Yes"), column, layout.roles[column])
            drop = offer_role(_("Do not use this column"), column)
            yield Question(_("Is %(heading)s a player?") % {"heading": quote(name)}, keep, drop)


def _partners_change(attempt: Attempt, layout: Layout) -> Doubts:
    """`Fox, Anna` is a team or, if the two never play apart, perhaps one name."""
    if "," not in layout.lineups.separators or layout.options.name_separator is not None:
        return
    teams = Counter(frozenset(team) for record in attempt.records.values() for team in record.teams)
    appearances = Counter(name for team in teams for name in team)
    pairs = [team for team in teams if len(team) > 1]
    if not pairs or any(len(t) > 2 or any(appearances[name] > 1 for name in t) for t in pairs):
        return
    are_single = layout.headed(words.ONE_PERSON, *LINEUPS) == layout.columns(*LINEUPS)
    are_few = 2 * len(pairs) < len(teams) and max(map(teams.__getitem__, pairs)) > 1
    if are_few or (are_single and len(pairs) == len(teams) >= FEWEST_PAIRS):
        one = Answer(_("It is one name"), "name-separator", "")
        two = Answer(_("They are two players"), "name-separator", ",")
        if cell := next((cell for cell in layout.values(*LINEUPS) if "," in cell), ""):
            message = _("Is %(cell)s one name, or two players?")
            yield Question(message % {"cell": quote(cell)}, one, two)


# Each with the answer that says that the reading is right all the same.
INVARIANTS = (
    (None, _one_side_wins),
    (None, _a_block_has_one_result),
    (None, _places_run_from_first_to_last),
    (None, _partners_change),
    (Check.PLAYERS, _seats_are_not_names),
    (Check.PLAYERS, _the_sheet_is_one_table),
    (Check.PLAYERS, _people_meet_again),
    (Check.PLAYERS, _players_come_and_go),
    (Check.WINNERS, _the_first_side_comes_first),
    (Check.WINNERS, _more_is_better),
    (Check.WINNERS, _winners_have_the_better_score),
    (Check.BRACKETS, _brackets_are_understood),
)
