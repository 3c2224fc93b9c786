import csv
import io
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from league.core.names import clean_name, name_key
from league.core.records import MatchRecord
from league.core.seats import SeatRecord
from league.files.parsing.exporting import write_match_csv, write_match_log
from league.files.parsing.writing import guard, unguard, write_csv
from tests.match_files import read_matches

AWKWARD = [
    "=1+1",
    "'=x",
    "-",
    "n/a",
    "007",
    "Fox, Red",
    'a"b',
    "Total",
    "draw",
    "# 1",
    "@a;b",
    "---",
]
text = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=8)
names = (st.sampled_from(AWKWARD) | text).filter(name_key).map(clean_name)
times = st.datetimes(datetime(1990, 1, 1), datetime(2025, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001


@st.composite
def records(draw):
    players = draw(st.lists(names, min_size=2, max_size=6, unique_by=name_key))
    count = draw(st.integers(2, len(players)))

    def for_each_side(values):
        return st.tuples(*[values] * count)

    stats = st.lists(st.tuples(names, st.floats(-1e6, 1e6)), max_size=1).map(tuple)
    return MatchRecord(
        seats=[[SeatRecord(players[0], stats=draw(stats))]],
        teams=tuple(tuple(players[side::count]) for side in range(count)),
        ranks=draw(for_each_side(st.integers(0, 4))),
        scores=draw(st.none() | for_each_side(st.floats(-1e6, 1e6) | st.just(1.125))),
        margin=draw(st.sampled_from([None, "even", "clear", "one-sided"])),
        played_at=draw(st.none() | times),
        sides=draw(st.none() | for_each_side(names)),
        event=draw(st.sampled_from([None, "spring-lan", "2025", "nan"])),
        note=draw(
            st.sampled_from(
                [*AWKWARD, "", "two\nlines", "a;=1\n-b", "\x1b[2J\x9b_x001B_", "a\u2028b"]
            )
        ),
        rated=draw(st.booleans()),
        assumed=draw(st.booleans()),
        win_probability=draw(st.none() | st.floats(0, 1)),
    )


@pytest.mark.slow
@pytest.mark.parametrize("write", [write_match_log, write_match_csv])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(matches=st.lists(records(), min_size=1, max_size=4))
def test_an_export_reads_back_unchanged(write, matches):
    matches.sort(key=lambda match: match.played_at is not None)
    exported = write(matches, ZoneInfo("Europe/Berlin"))
    assert read_matches(exported.encode()).records == matches


def test_a_formula_stays_text_and_a_negative_score_stays_a_number():
    match = MatchRecord((("=1+1",), ("@Fox",)), (1, 2), scores=(-3.0, -4.5), note="+cmd")
    rows = list(csv.DictReader(write_match_csv([match], UTC).splitlines()))
    assert [(row["player"], row["score"], row["note"]) for row in rows] == [
        ("'=1+1", "-3", "'+cmd"),
        ("'@Fox", "-4.5", "'+cmd"),
    ]


tricky = st.lists(
    st.sampled_from([*"a;,=+-@'\" \t\n_\x1b\x7f\x9b", "_x001B_", "_x001B", "x005F_"]), max_size=8
).map("".join)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(tricky)
@example("a;=1+1")
@example('a;"=1+1')
@example("a\n=1+1")
@example("_x001B\x1b")
def test_no_way_to_split_gives_a_formula_and_the_text_comes_back(text):
    written = write_csv([[1, text, text], [text, 1]])
    assert written.replace("\n", "").replace("\t", "").isprintable()
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(written), delimiter=delimiter)
        assert not any(cell.lstrip(" ").startswith(tuple("=+-@")) for row in rows for cell in row)
    assert unguard(guard(text)) == text
