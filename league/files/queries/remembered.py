"""What was chosen to read a file holds for the next file with the same header."""

import hashlib
import json
from dataclasses import replace
from typing import Any

from league.files.parsing.options import Check, FileShape, Reading, ReadOptions
from league.files.parsing.problems import key_of
from league.files.parsing.reading import MatchFile, open_match_file
from league.files.parsing.roles import parse_role
from league.files.queries.undo import live_batches


def header_of(file: MatchFile) -> str:
    if not file.sheet or not any(file.sheet.headings):
        return ""
    return hashlib.sha256(json.dumps(file.sheet.headings).encode()).hexdigest()


def choices_made(file: MatchFile, reading: Reading) -> dict[str, Any]:
    """Not the year, nor the order of day and month: the next file's own dates may show them."""
    options = file.options
    # Only the causes that were seen, so that a new one is asked about.
    unusable = options.unusable.union(key_of(problem.cause) for problem in reading.left_out)
    choices = {
        "played": sorted(options.played),
        "unusable": sorted(unusable),
        "roles": {str(index + 1): role.code for index, role in file.chosen.items()},
        "shape": options.shape,
        "name_separator": options.name_separator,
        "trusted": sorted(options.trusted),
    }
    return {name: value for name, value in choices.items() if value not in (None, {}, [])}


def open_as_last_time(data: bytes, name: str, options: ReadOptions) -> MatchFile:
    """What is chosen now is added to the remembered choices, and goes before them."""
    file = open_match_file(data, name, options)
    last = live_batches().exclude(header="").filter(header=header_of(file)).first()
    if not last or not last.choices:
        return file
    choices = last.choices
    roles = {column: parse_role(code) for column, code in choices.get("roles", {}).items()}
    separator = options.name_separator
    remembered = replace(
        options,
        roles={**roles, **options.roles},
        shape=options.shape or (FileShape(choices["shape"]) if "shape" in choices else None),
        name_separator=choices.get("name_separator") if separator is None else separator,
        played=options.played.union(choices.get("played", ())),
        unusable=frozenset(choices.get("unusable", ())),
        trusted=options.trusted.union(map(Check, choices.get("trusted", ()))),
    )
    return open_match_file(data, name, remembered)
