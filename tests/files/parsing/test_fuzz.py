"""Whatever the damage and the options, a file is read or refused: there is never a traceback."""

import csv
import io
import re
import zipfile
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from league.core.refusal import Refusal
from league.files.parsing.options import Check, FileShape
from league.files.parsing.roles import list_roles
from league.files.parsing.roster import read_roster
from tests.files.parsing.commands import follow_answers, read_with
from tests.files.parsing.drafts import Draft
from tests.files.parsing.shapes import SHAPES, row_per_match, row_per_player
from tests.files.parsing.test_bad_files import make_ods, make_zip, ods_row
from tests.files.parsing.test_layouts import FILES
from tests.files.parsing.workbooks import write_xlsx

SEEDS = 12  # for each shape; try thousands after a change to the reader
PIECES = [
    *("", "-", "0", "-1", "1e999", "nan", "²", "½", "٣", "9" * 5000, "1.200", "=1+1", "#N/A"),
    *("draw", "Fox", "Guest", "Winner:", "cancelled", "W", "1-1", "1/0-0", "7-6 (", "2-2 (1-1)"),
    *("31/02/2025", "0001-01-01T00:00+23:59", "9999-12-31", "24:61", "20-Oct"),
    *('"', "\n", ",", ";", ",,\n", ", ,", "\u200b", "\0", "[", "['']", "[]", "{}", "null", "true"),
]
FLAGS = [
    *("--skip-unusable", "--low-score-wins", "--day-first", "--year=2024", "--year=0"),
    *("--name-separator=", "--name-separator=/", "--played=cancelled", "--encoding=cp1250"),
    *(f"--trust={check}" for check in Check),
    *(f"--shape={shape}" for shape in FileShape),
]


def overwrite(random, text):
    start = random.randrange(len(text) + 1)
    return text[:start] + random.choice(PIECES) + text[start + random.choice([0, 1, 3, 10, 60]) :]


def replace_a_cell(random, text):
    """In JSON this leaves the syntax whole more often than not."""
    parts = re.split(r'([,;|\t\n\[\]{}"]|: )', text)
    parts[random.randrange(0, len(parts), 2)] = random.choice(PIECES)
    return "".join(parts)


def move_lines(random, text):
    lines = text.splitlines(keepends=True)
    start, end = random.randint(0, len(lines)), random.randint(0, len(lines))
    return "".join(lines[:start] + lines[end:])


def damage(random, text):
    for _ in range(random.randint(0, 4)):
        text = random.choice([overwrite, replace_a_cell, replace_a_cell, move_lines])(random, text)
    return text


def random_flags(random):
    roles = random.sample(list_roles(3), random.choice([0, 1, 2, 5]))
    columns = [f"--column={random.randint(1, 5)}={role.code}" for role in roles]
    return columns + random.sample(FLAGS, random.randint(0, 3))


@pytest.fixture
def check(tmp_path):
    def reads_or_refuses(random, data):
        """The file stays behind after a failure."""
        path = tmp_path / "damaged"
        path.write_bytes(data)
        with suppress(Refusal):
            assert read_roster(data, skills_optional=random.random() < 0.5).names
        assert all(reading.records for reading in islice(follow_answers(path, rounds=1), 2))
        for _ in range(2):
            with suppress(Refusal):
                assert read_with(path, random_flags(random)).records

    return reads_or_refuses


@pytest.mark.parametrize("write", SHAPES)
def test_a_damaged_league_is_read_or_refused(write, check):
    for seed in range(SEEDS):
        random = Random(f"{write.__name__} {seed}")
        check(random, damage(random, write(Draft(random, is_plain=False)).text).encode())


@pytest.mark.slow
def test_a_damaged_example_is_read_or_refused(check):
    for seed in range(SEEDS // 4):
        random = Random(seed)
        for _, text in FILES.values():
            check(random, damage(random, text).encode())


def as_xlsx(rows):
    cells = [[int(cell) if cell.isdecimal() else cell for cell in row] for row in rows]
    return write_xlsx({"Results": cells})


def as_ods(rows):
    return make_ods(*(ods_row(*row) for row in rows))


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
def test_a_damaged_workbook_is_read_or_refused(save, check):
    for seed in range(SEEDS):
        random = Random(seed)
        text = random.choice([row_per_match, row_per_player])(Draft(random, is_plain=True)).text
        lines = text.splitlines()[:9]
        data = save(csv.reader(lines, delimiter=max(",;\t|", key=lines[0].count)))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        name = random.choice([name for name in parts if re.search("sheet|content|Strings", name)])
        check(random, make_zip(parts | {name: overwrite(random, parts[name])}))
        spot = random.randrange(len(data))
        check(random, data[:spot] + random.randbytes(2) + data[spot + 2 :])
