"""A file in the making: its league, its writer's habits, and what all shapes have in common."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tests.files.parsing import leagues
from tests.files.parsing.leagues import CANCELLED, DUELS, NAMES, UNPLAYED, Match
from tests.files.parsing.vocabulary import INVENTED, LANGUAGES, OTHER_OUTCOMES, WORDS


class Sample(NamedTuple):
    text: str
    matches: list[Match]
    starts: list[str]  # as much of "2025-03-14 20:15" as the file says
    has_answer: bool = True  # whether the options can say how to read it


class Line(NamedTuple):
    """What one row is about."""

    match: Match
    side: int = 0
    seat: int = 0


@dataclass
class Column:
    heading: str
    cell: Callable[[Line], object]
    is_result: bool = False


def about_match(heading, cell, is_result=False):
    """The same in all of a match's rows, also where `cell` is random."""
    once = cache(cell)
    return Column(heading, lambda line: once(line.match), is_result)


class Draft:
    """A plain one has nothing that could make a careful person hesitate."""

    def __init__(self, random, is_plain):
        self.random, self.is_plain, self.has_answer = random, is_plain, True
        self.language = random.choice(LANGUAGES)
        self.invented = random.sample(INVENTED, len(INVENTED))
        self.dash = random.choice(["-", "-", ":", " - ", "–"])
        self.joint = random.choice([" & ", "/"] if self.oddly(0.15) else [" + ", ", ", "; "])
        self.outcomes = random.choice(OTHER_OUTCOMES) if self.oddly(0.2) else self.pick("outcomes")
        self.in_one_cell = random.random() < 0.5
        self.is_dated = random.random() < 0.85
        self.is_timed = self.is_dated and random.random() < 0.3

    def oddly(self, chance):
        return not self.is_plain and self.random.random() < chance

    def word(self, key):
        return WORDS[key][self.language]

    def pick(self, key):
        return self.random.choice(self.word(key))

    def any_word(self, key):
        """A heading for cells that show what they are."""
        return self.invented.pop() if self.oddly(0.1) else self.word(key)

    def pair(self, numbers):
        return self.dash.join(map(str, numbers))

    def play(self, kinds, *, ties=None, faults=()):
        random = self.random
        self.kind = random.choice(kinds)
        self.matches = leagues.random_matches(
            random,
            self.kind,
            random.randint(8 if self.is_plain else 3, 25),
            has_ties=random.random() < 0.5 if ties is None else ties,
            is_late=self.is_timed and self.oddly(0.3),
        )
        self.players = sorted({name for match in self.matches for name in match.players})
        self.sides = self.pick("opponents" if self.kind == DUELS else "sides")
        self.entries = list(self.matches)
        if faults and self.oddly(0.25):
            for match in random.sample(self.matches, 1 + len(self.matches) // 12):
                faulty = leagues.with_fault(match, random.choice(faults))
                self.entries.insert(self.entries.index(match) + 1, faulty)
        for number, match in enumerate(self.entries, start=1):
            match.number = number

    def bystander(self, match):
        """One of the league's players if any sat this match out."""
        free = [name for name in self.players if name not in match.players]
        return self.random.choice(free or [name for name in NAMES if name not in match.players])

    def time_columns(self):
        if not self.is_dated:
            return []
        forms = ["%Y-%m-%d", "%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"]
        is_unclear = self.is_plain and all(match.night.day <= 12 for match in self.matches)
        form, heading = forms[0] if is_unclear else self.random.choice(forms), self.any_word("date")
        if self.is_timed and self.random.random() < 0.5:
            return [about_match(heading, lambda match: f"{match.start:{form} %H:%M}")]
        day = about_match(heading, lambda match: f"{match.night:{form}}")
        clock = about_match(self.word("time"), lambda match: f"{match.start:%H:%M}")
        return [day, clock] if self.is_timed else [day]

    def status_columns(self):
        if all(match.fault != CANCELLED for match in self.entries):
            return []
        heading, usual = self.random.choice(
            [("status", self.word("played")), ("status", ""), ("notes", "")]
        )
        marks = {CANCELLED: self.word("cancelled"), UNPLAYED: ""}
        return [about_match(self.word(heading), lambda match: marks.get(match.fault, usual))]

    def table(self, groups, lines):
        """The groups of columns come in any order, and the columns within one stay together."""
        groups = self.random.sample(groups, len(groups))
        columns = [column for group in groups for column in group]
        rows = [
            ["" if c.is_result and line.match.fault == UNPLAYED else c.cell(line) for c in columns]
            for line in lines
        ]
        return [[column.heading for column in columns], *rows]

    def as_text(self, table):
        output, delimiter = io.StringIO(), self.random.choice(",,;\t|")
        ending = self.random.choice(["\n", "\r\n"])
        csv.writer(output, delimiter=delimiter, lineterminator=ending).writerows(table)
        return self.sample(output.getvalue())

    def as_json(self, value):
        return self.sample(json.dumps(value, ensure_ascii=self.random.random() < 0.5))

    def start(self, match):
        if self.is_timed:
            return f"{match.start:%Y-%m-%d %H:%M}"
        return str(match.night) if self.is_dated else ""

    def sample(self, text):
        return Sample(text, self.matches, list(map(self.start, self.matches)), self.has_answer)
