"""The command-line options of every command that reads a match file."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Any

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing.options import Check, FileShape, Reading, ReadOptions
from league.files.parsing.problems import Question, key_of
from league.files.parsing.reading import open_match_file
from league.files.parsing.roles import parse_role


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="CSV, TSV, xlsx, ods, JSON or JSON Lines")
    parser.add_argument("--encoding", help="such as cp1250, if accents come out wrong")
    order = parser.add_mutually_exclusive_group()
    order.add_argument(
        "--day-first", action="store_const", const=True, help="03/04/2025 is the 3rd of April"
    )
    order.add_argument(
        "--month-first",
        action="store_const",
        const=False,
        dest="day_first",
        help="03/04/2025 is the 4th of March",
    )
    parser.add_argument("--sheet", help="the sheet of a workbook that holds the matches")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="COLUMN=ROLE",
        help="what a column holds, by heading or number, such as Champs=winners or 4=score-1",
    )
    parser.add_argument(
        "--name-separator", help='what parts the names in a cell; "" if each cell is one name'
    )
    parser.add_argument("--low-score-wins", action="store_true", help="as in golf")
    parser.add_argument(
        "--shape",
        type=FileShape,
        choices=list(FileShape),
        help="a row per match, a block of rows per match, a row per player, or a column per player",
    )
    parser.add_argument("--year", type=int, help="of the first date that has no year")
    parser.add_argument(
        "--trust",
        type=Check,
        choices=list(Check),
        action="append",
        default=[],
        help="answers a question about the file with: it is right as it was read",
    )
    parser.add_argument(
        "--skip-unusable",
        action="store_true",
        help="leave out the rows listed as unusable",
    )
    parser.add_argument(
        "--played",
        action="append",
        default=[],
        metavar="TEXT",
        help="a cell, such as a player called Void, that does not call its match off",
    )
    parser.add_argument("--rosters", type=Path, metavar="FILE", help="the players of each team")
    parser.add_argument("--roster-sheet", metavar="SHEET", help="the same, within the workbook")


def read_bytes(path: Path | str) -> bytes:
    """Stops just past the size limit, which the readers then refuse."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Refusal(
            _("Cannot read %(path)s: %(cause)s.") % {"path": path, "cause": error.strerror}
        ) from None


def options_from_arguments(arguments: Mapping[str, Any], zone: tzinfo) -> ReadOptions:
    assignments = [text.rpartition("=") for text in arguments["column"]]
    return ReadOptions(
        zone=zone,
        encoding=arguments["encoding"],
        day_first=arguments["day_first"],
        sheet=arguments["sheet"],
        roles={column: parse_role(code) for column, _, code in assignments},
        name_separator=arguments["name_separator"],
        low_score_wins=arguments["low_score_wins"],
        shape=arguments["shape"],
        year=arguments["year"],
        trusted=frozenset(arguments["trust"]),
        skip_unusable=arguments["skip_unusable"],
        played=frozenset(map(key_of, arguments["played"])),
        rosters=read_bytes(arguments["rosters"]) if arguments["rosters"] else None,
        roster_sheet=arguments["roster_sheet"],
    )


def read_file_argument(arguments: Mapping[str, Any]) -> Reading:
    path, options = Path(arguments["file"]), options_from_arguments(arguments, UTC)
    with suggesting_options():
        return open_match_file(read_bytes(path), path.name, options).read()


@contextmanager
def suggesting_options() -> Iterator[None]:
    """Adds to a question about the file the option that answers it."""
    try:
        yield
    except Question as question:
        answers = (f"  {answer.label}: {answer.flag}" for answer in question.answers)
        raise Refusal("\n".join([str(question), *question.details, *answers])) from None
