"""What was chosen to read a file holds for the next file of its game with the same header."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Q

from league.files.parsing.options import Check, FileShape, ReadOptions
from league.files.parsing.problems import Problem, Question, key_of
from league.files.parsing.reading import MatchFile, open_match_file
from league.files.parsing.roles import parse_role
from league.files.queries.undo import live_batches
from league.models.games import find_game

CAUSES_KEPT = 1_000
OPPOSITES = ({Check.BRACKETS, Check.TIE_BREAKS}, {Check.WINNERS, Check.PLACES, Check.REVERSED})


def header_of(file: MatchFile) -> str:
    if not any(file.sheet.headings):
        return ""
    return hashlib.sha256(json.dumps(file.sheet.headings).encode()).hexdigest()


def choices_made(file: MatchFile) -> dict[str, Any]:
    """Not the year, nor the order of day and month: the next file's own dates may show them."""
    options = file.options
    choices = {
        "played": sorted(options.played),
        "unusable": sorted(options.unusable),
        "roles": {str(index + 1): role.code for index, role in file.chosen.items()},
        "shape": options.shape,
        "encoding": options.encoding,
        "name_separator": options.name_separator,
        "trusted": sorted(options.trusted),
    }
    return {name: value for name, value in choices.items() if value not in (None, {}, [])}


def with_causes(choices: Mapping[str, Any], left_out: list[Problem]) -> dict[str, Any]:
    """Only the causes that were seen, so that a new one is asked about."""
    keys = [*(key_of(problem.cause) for problem in left_out), *choices.get("unusable", ())]
    return {**choices, "unusable": list(dict.fromkeys(keys))[:CAUSES_KEPT]} if keys else {**choices}


def open_as_last_time(data: bytes, name: str, options: ReadOptions, game: str) -> MatchFile:
    """What is chosen now is added to the remembered choices, and goes before them."""
    file = _open_in_known_encoding(data, name, options, game)
    if not (choices := _last_choices(file, game)):
        return file
    roles = {column: parse_role(code) for column, code in choices.get("roles", {}).items()}
    separator = options.name_separator
    overruled = {check for pair in OPPOSITES if pair & options.trusted for check in pair}
    remembered = replace(
        file.options,
        roles={**roles, **options.roles},
        shape=options.shape or (FileShape(choices["shape"]) if "shape" in choices else None),
        name_separator=choices.get("name_separator") if separator is None else separator,
        played=options.played.union(choices.get("played", ())),
        unusable=frozenset(choices.get("unusable", ())),
        trusted=options.trusted | set(map(Check, choices.get("trusted", ()))) - overruled,
    )
    return open_match_file(data, name, remembered)


def _open_in_known_encoding(data: bytes, name: str, options: ReadOptions, game: str) -> MatchFile:
    """The last encoding only answers a question, since the next file may well be in UTF-8."""
    try:
        return open_match_file(data, name, options)
    except Question as question:
        for encoding in (each.value for each in question.answers if each.option == "encoding"):
            if live_batches().filter(choices__encoding=encoding).exists():
                file = open_match_file(data, name, replace(options, encoding=encoding))
                if _last_choices(file, game).get("encoding") == encoding:
                    return file
        raise


def _last_choices(file: MatchFile, game: str) -> dict[str, Any]:
    """The same players can head a sheet of places for one game, and of points for another."""
    batches = live_batches().exclude(header="").filter(header=header_of(file))
    if game:
        known = find_game(game)
        batches = batches.filter(Q(game=known) | Q(game=None)) if known else batches.none()
    last = batches.first()
    return dict(last.choices) if last else {}
