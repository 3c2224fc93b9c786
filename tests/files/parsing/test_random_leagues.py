"""A league, however it is written down, comes back right or gets a question."""

from functools import cache
from random import Random

import pytest

from league.core.refusal import Refusal
from league.files.parsing.problems import Question
from tests.files.parsing.commands import follow_answers
from tests.files.parsing.drafts import Draft
from tests.files.parsing.shapes import PLAIN_SHAPES, SHAPES, row_per_match, row_with_a_catch
from tests.match_files import read_matches

SEEDS = 20  # for each shape; try thousands after a change to the reader
MANY_NOTATIONS = (row_per_match, row_with_a_catch)
ROUNDS = 4
PLAIN_SHARE_ASKED = 0.05


@cache
def trials(write, is_plain):
    """For each seed a name, the file, and the reading or refusal that it gets with no options."""
    found = []
    for seed in range(SEEDS * (4 if write in MANY_NOTATIONS else 1)):
        name = f"{write.__name__} {seed}" + " plain" * is_plain
        sample = write(Draft(Random(name), is_plain))
        try:
            found.append((name, sample, read_matches(sample.text.encode())))
        except Refusal as refusal:
            found.append((name, sample, refusal))
    return found


def all_trials(write):
    return trials(write, False) + (trials(write, True) if write in PLAIN_SHAPES else [])


def outcome(match):
    places = sorted(set(match.ranks))
    sides = zip(match.ranks, match.teams, strict=True)
    return sorted((places.index(rank) + 1, sorted(team)) for rank, team in sides)


def difference(reading, sample):
    """The first, or nothing."""
    for record, match, start in zip(reading.records, sample.matches, sample.starts, strict=False):
        if outcome(record) != outcome(match):
            return f"match {match.number} is {outcome(match)}, not {outcome(record)}"
        read = f"{record.played_at:%Y-%m-%d %H:%M}" if record.played_at else ""
        if not read.startswith(start) or (read and not start):
            return f"match {match.number} is at {start!r}, not {read!r}"
    if len(reading.records) != len(sample.matches):
        return f"there are {len(sample.matches)} matches, not {len(reading.records)}"
    return ""


def report(faults):
    """A line for each, and then the shortest file."""
    lines = [f"{name}: {fault}".splitlines()[0] for name, _, fault in faults]
    name, sample, fault = min(faults, key=lambda found: len(found[1].text))
    return "\n".join([f"{len(faults)} files", *lines[:20], "", f"{name}: {fault}", sample.text])


@pytest.mark.parametrize("write", SHAPES)
def test_a_random_league_comes_back_right_or_gets_a_question(write):
    faults = []
    for name, sample, got in all_trials(write):
        fault = f"refused: {got}" if isinstance(got, Refusal) else difference(got, sample)
        if fault and not isinstance(got, Question):
            faults.append((name, sample, fault))
    assert not len(faults), report(faults)


@pytest.mark.parametrize("write", SHAPES)
def test_the_printed_answers_lead_to_the_right_league(write, tmp_path):
    path, faults = tmp_path / "matches", []
    for name, sample, got in all_trials(write):
        if sample.has_answer and isinstance(got, Question):
            path.write_bytes(sample.text.encode())
            if all(difference(reading, sample) for reading in follow_answers(path, ROUNDS)):
                faults.append((name, sample, got))
    assert not len(faults), report(faults)


def test_plain_files_are_seldom_asked_about():
    plain = [trial for write in PLAIN_SHAPES for trial in trials(write, True)]
    asked = [trial for trial in plain if isinstance(trial[2], Question)]
    share = len(asked) / len(plain)
    assert share <= PLAIN_SHARE_ASKED, report(asked)
