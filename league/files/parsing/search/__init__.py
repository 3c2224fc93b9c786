"""Finds the best reading of a sheet. A close second, or a column left over, is a question."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf

from league.core.translation import gettext as _
from league.core.wording import some_names
from league.files.parsing import words
from league.files.parsing.attempt import Attempt
from league.files.parsing.columns import Column, profile_columns, without_side_table
from league.files.parsing.layout import Layout
from league.files.parsing.options import Check, ReadOptions
from league.files.parsing.problems import Answer, Question, name_the_roles, quote, sum_up
from league.files.parsing.roles import IGNORED, OWN, PEOPLE, STATED, ColumnRole, Kind, offer_role
from league.files.parsing.search.candidates import Candidate, list_candidates
from league.files.parsing.search.costs import CLOSE, PERSONS, UNLIKELY, Roles, misfit
from league.files.parsing.search.invariants import find_doubts
from league.files.parsing.search.leftovers import Bearing, Leftover
from league.files.parsing.sentences import describe_result
from league.files.parsing.sheet import Sheet

MOST_TRIED, MOST_RIVALS = 60, 3
ROWS_TRIED, CELLS_TRIED, MATCHES_COMPARED = 150, 5_000, 500
ROLES_SHOWN = 2
EXTRAS = (Kind.PLACE, Kind.SCORE, Kind.SCORELINE, Kind.TIE_BREAK, Kind.DECIDER)
DECISIVE = (Kind.MATCH, Kind.TEAM, *PEOPLE, *STATED, *EXTRAS)


class Search:
    def __init__(self, sheet: Sheet, chosen: Roles, options: ReadOptions) -> None:
        self.sheet, self.chosen = sheet, dict(enumerate(sheet.roles)) | chosen
        self.options = replace(options, roles={str(c + 1): role for c, role in chosen.items()})
        self.columns = [] if sheet.roles else without_side_table(profile_columns(sheet))
        self.candidates = list_candidates(sheet, self.columns, self.chosen, options.shape)
        costs = self._read_samples()
        best, *others = sorted(costs, key=costs.__getitem__)
        self.close = [each for each in others if costs[each] < costs[best] + CLOSE]
        self.layout = self._lay_out(best, sheet)

    def _read_samples(self) -> dict[Candidate, float]:
        """The full costs of the candidates that could be the best, or close to it."""
        sample = replace(self.sheet, rows=self.sheet.sample)
        count = min(ROWS_TRIED, CELLS_TRIED // max(len(sample.headings), 1) + 10)
        first_rows = {row.number for row in self.sheet.rows[:count]}
        costs: dict[Candidate, float] = {}
        hopeless: list[set[tuple[int, ColumnRole]]] = []
        for candidate, cost in self.candidates.items():
            if cost > min(costs.values(), default=inf) + CLOSE or len(costs) == MOST_TRIED:
                break  # reading only adds to a cost, so none of the rest can come close
            used = {pair for pair in enumerate(candidate.roles) if pair[1].kind in DECISIVE}
            # Further scores do not mend a reading in which no cell makes sense.
            added = (used - each for each in hopeless if each < used)
            if any(all(role.kind in EXTRAS for _column, role in each) for each in added):
                continue
            attempt = Attempt(self._lay_out(candidate, sample), first_rows)
            costs[candidate] = self._cost(attempt)
            if not attempt.records and any(not p.is_understood for p in attempt.problems):
                hopeless.append(used)
        return costs

    def _lay_out(self, candidate: Candidate, sheet: Sheet) -> Layout:
        return Layout(sheet, candidate.roles, self.options, blocks=candidate.blocks)

    def _cost(self, attempt: Attempt) -> float:
        cost = self.candidates[Candidate(tuple(attempt.layout.roles), attempt.layout.blocks)]
        return cost + sum(each for each in find_doubts(attempt) if not isinstance(each, Question))

    def find_questions(self, best: Attempt) -> Iterator[Question]:
        """About the best reading, once it has read the whole sheet."""
        if not self.sheet.roles:
            yield from (each for each in find_doubts(best) if isinstance(each, Question))
        if Check.COLUMNS in self.options.trusted:
            return
        if rivals := _disagreeing(best, self._try(self.close, best)):
            yield _ask(_("This file can be read in more than one way."), best, rivals)
        for column in self.columns:
            is_left = self.layout.roles[column.index] == IGNORED and column.index not in self.chosen
            if is_left and (bearing := Leftover(column, best, self.columns).find_bearing()):
                yield from self._ask_about(column, bearing, best)

    def _ask_about(self, column: Column, bearing: Bearing, best: Attempt) -> Iterator[Question]:
        """The column is accounted for if a reading that uses it gives the same matches."""
        message = _(bearing.value) % {"heading": self.layout.name_column(column.index)}
        trials = self._try_using(column, bearing, best)
        if rivals := _disagreeing(best, trials):
            yield _ask(message, best, rivals)
        if bearing is Bearing.WHO_WON and self._can_leave(column, trials):
            return
        problems = trials[0].problems if trials and bearing is Bearing.WHO_WON else []
        offered, own = [], self.layout.columns(*OWN)
        if bearing is Bearing.WHEN and not column.is_numeric:
            offered.append(ColumnRole(Kind.DATE))
        if bearing is Bearing.WHO_PLAYED and own and not column.says(PERSONS):
            offered.append(self.layout.roles[own[0]])
        answers = [offer_role(role.label, column.index, role) for role in offered]
        answers.append(offer_role(_("Do not use this column"), column.index))
        example = _("It has cells such as %(cell)s. What does it hold?")
        example %= {"cell": quote(column.values[0])}
        yield Question(f"{message} {example}", *answers, name_the_roles(), details=sum_up(problems))

    def _try_using(self, column: Column, bearing: Bearing, best: Attempt) -> list[Attempt]:
        """The cheapest reading for each role that the column could have, the likeliest first."""
        if bearing not in (Bearing.WHO_PLAYED, Bearing.WHO_WON):
            return []
        frame = self.layout.columns(Kind.MATCH, Kind.TEAM, *PEOPLE)
        cheapest: dict[ColumnRole, Candidate] = {}
        for each in self.candidates:
            has_same_players = all(each.roles[c] == self.layout.roles[c] for c in frame)
            if has_same_players or bearing is Bearing.WHO_PLAYED:
                cheapest.setdefault(each.roles[column.index], each)
        cheapest.pop(IGNORED, None)
        trials = sorted(self._try(list(cheapest.values()), best), key=self._cost)
        return [each for each in trials if self._cost(each) < self._cost(trials[0]) + UNLIKELY]

    def _can_leave(self, column: Column, trials: list[Attempt]) -> bool:
        """If it agrees on who won; or if that is stated, and it is not plainly headed as such."""
        is_stated = bool(self.layout.columns(*STATED, Kind.ORDER, Kind.OWN_RESULT, Kind.OWN_PLACE))
        if not trials:
            return is_stated
        # Where no cell names a side, "Champion" is rather what was played.
        plain = words.SCORE | words.WON | words.LOST if trials[0].records else words.SCORE
        return not trials[0].problems or (is_stated and misfit(column, plain) > 0)

    def _try(self, candidates: list[Candidate], best: Attempt) -> list[Attempt]:
        """On the first matches, and on those that a tie-break could change."""
        wanted = {*islice(best.records, MATCHES_COMPARED), *islice(best.level, MATCHES_COMPARED)}
        layouts = (self._lay_out(each, self.sheet) for each in candidates[: 2 * MOST_RIVALS])
        return [Attempt(layout, wanted) for layout in layouts]


def _disagreeing(best: Attempt, trials: list[Attempt]) -> list[Attempt]:
    """Those that make other matches than the best reading does, and than one another."""
    found = [best]
    for trial in trials:
        if len(trial.records) > len(trial.problems) and all(map(trial.differences, found)):
            found.append(trial)
    return found[1 : MOST_RIVALS + 1]


def _ask(message: str, best: Attempt, rivals: list[Attempt]) -> Question:
    row = best.differences(rivals[0])[0]
    readings = [each for each in (best, *rivals) if row in each.records]
    roles = zip(*(each.layout.roles for each in readings), strict=True)
    disputed = [column for column, each in enumerate(roles) if len(set(each)) > 1]
    has_blocks = len({each.layout.blocks for each in readings}) > 1

    def answer(reading: Attempt) -> Answer:
        layout, label = reading.layout, describe_result(reading.records[row], str)
        flags = [("column", f"{c + 1}={layout.roles[c].code}") for c in disputed]
        if has_blocks:
            flags.append(("shape", str(layout.shape)))
        uses = [f"{layout.name_column(c)} = {layout.roles[c].label}" for c in disputed]
        label += f" ({some_names(uses[:ROLES_SHOWN], len(uses)) or layout.shape.label})"
        return Answer(label, *flags[0], more=tuple(flags[1:]))

    question = _("What happened in row %(row)s?") % {"row": row}
    return Question(f"{message} {question}", *map(answer, readings), name_the_roles())
