"""A `player,skill` table, or a plain list of names, as people save or paste it."""

import re
from dataclasses import dataclass

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _
from league.core.wording import number_text
from league.files.parsing import words
from league.files.parsing.numbers import NumberStyle, is_number
from league.files.parsing.problems import BadRows, Problem, Problems, Question
from league.files.parsing.sheet import ROWS_ABOVE_HEADER
from league.files.parsing.table import Row, read_tables

NAME_THEN_NUMBER = re.compile(r"(.*?[^\s:=])(?:\s+[-–—]\s+|[\s:=]+)(\S+)")
MISTYPED_NUMBER = re.compile(r"[-+~]?\d")
NAME_HEADINGS = words.PLAYER | words.PLAYERS


@dataclass(frozen=True)
class Roster:
    names: tuple[str, ...]
    skills: tuple[float, ...] | None  # None only for a plain list, where one was allowed


def read_roster(
    data: bytes, filename: str = "", *, skills_optional: bool = False, encoding: str | None = None
) -> Roster:
    """Refuses with every row whose name or skill is missing, unreadable or repeated."""
    try:
        tables = read_tables(data, filename, encoding)
    except Question as question:  # a page that takes a roster has no way to answer
        message = _("The file could spell %(spellings)s. Save it as CSV (UTF-8) or xlsx.")
        spellings = " / ".join(answer.label for answer in question.answers)
        raise Refusal(message % {"spellings": spellings}) from None
    table = next((each for each in tables if any(map(_has_numbers, each.rows))), tables[0])
    most = limits.ROSTER_ROWS
    read = table.rows[: most + ROWS_ABOVE_HEADER + 1]
    header, rows = _split_header(_split_typed_lines(read, skills_optional))
    if len(rows) > most or len(read) < len(table.rows):
        raise Refusal(
            _("A roster can have at most %(limit)s players.") % {"limit": number_text(most, ",")}
        )
    if not rows:
        raise Refusal(_("The roster has a header but no players."))
    name_column = _find_names(header, rows)
    skill_column = _find_skills(header, rows, name_column, skills_optional)
    if skill_column is None and len(rows) == 1:  # "Fox, Moth, Wren"
        rows, name_column = [Row(rows[0].number, (name,)) for name in rows[0].filled], 0
    style = NumberStyle.of((row.cell(skill_column or 0) for row in rows), table.delimiter)
    names, skills, problems = [], [], Problems()
    first_rows: dict[str, int] = {}
    for row in rows:
        with problems.in_row(row.number):
            names.append(name := clean_name(row.cell(name_column)))
            if (first := first_rows.setdefault(name_key(name), row.number)) != row.number:
                message = _("%(name)s is repeated: the name is also in row %(row)s.")
                raise Refusal(message % {"name": name, "row": first})
            if skill_column is not None:
                skills.append(_read_skill(row.cell(skill_column), name, style))
    problems.refuse_any()
    return Roster(tuple(names), tuple(skills) or None)


def _read_skill(cell: str, name: str, style: NumberStyle) -> float:
    if not cell:
        raise Refusal(_("The skill of %(name)s is missing.") % {"name": name})
    skill, most = style.read(cell, "skill"), int(limits.SCORE_SIZE)
    check_at_most(abs(skill), most, _("A skill can be at most %(limit)s in size."))
    return skill


def _has_numbers(row: Row) -> bool:
    return len(row.filled) > 1 and any(map(is_number, row.filled))


def _split_typed_lines(rows: list[Row], optional: bool) -> list[Row]:
    """Lines typed as `Fox 12`, `Fox: 12` or `Fox - 12`."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    found = [NAME_THEN_NUMBER.fullmatch(row.cells[0][: 2 * limits.NAME_LENGTH]) for row in rows]
    names = [name_key(parts[1]) for parts in found if parts and is_number(parts[2])]
    # In a plain list, "Player 1" and "Player 2" are whole names.
    if not names or (optional and len(set(names)) < max(2, len(rows))):
        return rows
    return [Row(r.number, p.groups()) if p else r for r, p in zip(rows, found, strict=True)]


def _is_known_header(row: Row) -> bool:
    if len(row.filled) == 1:
        return set(words.split_words(row.filled[0]) or [""]) <= NAME_HEADINGS
    headings = [cell for cell in row.filled if not cell[-1].isdigit()]  # "Player 2" is a name
    known = any(words.says(cell, NAME_HEADINGS | words.SKILL) for cell in headings)
    return known and not any(map(is_number, row.filled))


def _could_be_header(row: Row) -> bool:
    """Not `Fox,12a`, which is a player with a mistyped skill."""
    return len(row.filled) > 1 and not any(MISTYPED_NUMBER.match(cell) for cell in row.filled[1:])


def _split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """Titles and the header go; a first player whose skill is missing must stay, to be refused."""
    known = [index for index, row in enumerate(rows[:10]) if _is_known_header(row)]
    if known:
        index = max(known, key=lambda index: len(rows[index].filled))
    else:
        first = next((index for index, row in enumerate(rows) if _has_numbers(row)), 0)
        index = next((index for index in range(first) if _could_be_header(rows[index])), -1)
    header = rows[index] if index >= 0 else Row(0, ())
    body = [row for row in rows[index + 1 :] if row.cells != header.cells]
    if len(body) > 2 and set(words.split_words(body[-1].filled[0]) or [""]) <= words.TOTAL:
        body.pop()
    if header.cells:
        _check_width(header, body)
    return header, body


def _check_width(header: Row, rows: list[Row]) -> None:
    """`Fox,12,5` under two headings would otherwise be read as 12."""
    width = len(header.cells)
    cause = _("It has more cells than the header. Write a decimal with a point, as in 12.5.")
    if split := [r for r in rows if r.cell(width).isdigit() and is_number(r.cell(width - 1))]:
        raise BadRows(Problem(row.number, cause) for row in split)


def _share_of_numbers(rows: list[Row], column: int) -> float:
    return sum(is_number(row.cell(column)) for row in rows) / len(rows)


def _find_names(header: Row, rows: list[Row]) -> int:
    def promise(column: int) -> tuple[bool, bool, bool]:
        distinct = {row.cell(column) for row in rows} - {""}
        return (
            bool(distinct) and _share_of_numbers(rows, column) <= 0.5,
            words.says(header.cell(column), NAME_HEADINGS),
            len(distinct) > len(rows) / 2,
        )

    return max(range(max(len(row.cells) for row in rows)), key=promise)


def _find_skills(header: Row, rows: list[Row], name_column: int, optional: bool) -> int | None:
    others = [c for c in range(max(len(row.cells) for row in [header, *rows])) if c != name_column]
    if optional:
        others = [column for column in others if any(row.cell(column) for row in rows)]
    headed = [column for column in others if words.says(header.cell(column), words.SKILL)]
    numeric = [column for column in others if _share_of_numbers(rows, column) > 0]
    counting = [str(number) for number in range(1, len(rows) + 1)]
    measured = [
        column
        for column in numeric
        if [row.cell(column).rstrip(".") for row in rows] != counting
        and not words.says(header.cell(column), words.MATCH)
    ]
    named_skill = [column for column in headed if "skill" in words.split_words(header.cell(column))]
    after_names = [column for column in numeric if column > name_column]
    found = named_skill or [c for c in headed if c in numeric] or headed or measured or after_names
    if len(found) > 1:
        message = _(
            "Columns %(first)s and %(second)s could both hold the skills. Head "
            'the right one "skill".'
        )
        raise Refusal(message % {"first": found[0] + 1, "second": found[1] + 1})
    if not found and not optional:
        raise Refusal(_("No skills were found. Give each row a name and a number, as in Fox,12."))
    return found[0] if found else None
