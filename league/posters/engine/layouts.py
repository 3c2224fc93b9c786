"""Where things go on each kind of poster. Every word comes in translated."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from league.posters.engine.shapes import (
    ACCENT,
    BACKGROUND,
    LINE,
    MEDALS,
    MUTED,
    SURFACE,
    TEXT,
    WHITE,
    WIDTH,
    Drawing,
    Face,
    faded,
)

MARGIN, GAP, PADDING = 56, 24, 28
INNER = WIDTH - 2 * MARGIN
TOP = 230  # under the heading
FOOT = 130
ROW, TALL_ROW = 80, 108


class Frame(NamedTuple):
    title: str
    subtitle: str
    colour: str
    emblem: str  # a path, if there is one
    league: str
    warning: str = ""


class Row(NamedTuple):
    """A face, or else a path on a tile, with words beside it and a figure at the end."""

    title: str
    detail: str = ""
    face: Face | None = None
    path: str = ""
    colour: str = ACCENT
    tile: str = ""
    figure: str = ""
    figure_colour: str = TEXT
    badge: str = ""  # a path after the words
    place: int | None = None


class Team(NamedTuple):
    name: str
    colour: str
    score: str
    verdict: str
    rows: Sequence[Row]
    has_won: bool
    is_one_player: bool = False


class Step(NamedTuple):
    place: int
    faces: Sequence[Face]
    names: Sequence[str]
    details: Sequence[str]


def begin(frame: Frame) -> Drawing:
    drawing = Drawing(height=TOP)
    drawing.box(0, 0, WIDTH, 620, faded(frame.colour, 0.75), faded(frame.colour, 0), radius=0)
    x = MARGIN
    if frame.emblem:
        drawing.box(x, 56, 120, 120, frame.colour, radius=28)
        drawing.path(frame.emblem, x + 20, 116, 80, WHITE)
        x += 120 + PADDING
    drawing.text(frame.title, x, 92, WIDTH - MARGIN - x, 60, WHITE, weight=800)
    drawing.text(frame.subtitle, x, 154, WIDTH - MARGIN - x, 32, weight=500)
    return drawing


def end(drawing: Drawing, frame: Frame) -> Drawing:
    if frame.warning:
        drawing.text(frame.warning, MARGIN, drawing.height + 44, INNER, 30, ACCENT, "center")
        drawing.height += 60
    height = drawing.height = ceil(drawing.height + FOOT)
    drawing.box(MARGIN, height - 100, INNER, 2, LINE, radius=0)
    drawing.text(frame.league, MARGIN, height - 52, INNER - 220, 30, MUTED)
    drawing.text("Evenside", WIDTH - MARGIN - 200, height - 52, 200, 26, MUTED, "right", 500)
    drawing.box(0, 0, WIDTH, height, BACKGROUND, radius=0)
    drawing.shapes.insert(0, drawing.shapes.pop())
    return drawing


def height_of(rows: Sequence[Row]) -> int:
    """Of each of them."""
    return TALL_ROW if any(row.detail for row in rows) else ROW


def draw_row(drawing: Drawing, row: Row, x: float, middle: float, width: float) -> None:
    right, size = x + width, 36 if width > WIDTH / 2 else 32
    if row.place:
        colour = MEDALS[row.place - 1] if row.place <= len(MEDALS) else MUTED
        drawing.text(str(row.place), x, middle, 56, 44, colour, "center", 800)
        x += 72
    if row.face:
        drawing.face(row.face, x, middle, 60)
    elif row.tile:
        drawing.box(x, middle - 30, 60, 60, row.tile, radius=14)
        drawing.path(row.path, x + 9, middle, 42, WHITE)
    elif row.path:
        drawing.path(row.path, x + 4, middle, 52, row.colour)
    x += 76 if row.face or row.path else 0
    if row.figure:
        room = min(size * 0.66 * len(row.figure), width / 4)
        drawing.text(row.figure, right - room, middle, room, size, row.figure_colour, "right")
        right -= room + 10
    if row.badge:
        drawing.path(row.badge, right - 34, middle, 34, MEDALS[0])
        right -= 42
    drawing.text(row.title, x, middle - (19 if row.detail else 0), right - x, size)
    drawing.text(row.detail, x, middle + 23, right - x, size - 8, MUTED, weight=500)


def draw_list(drawing: Drawing, rows: Sequence[Row], columns: int = 1) -> None:
    if not rows:
        return
    top, step = drawing.height, height_of(rows)
    height = step * ceil(len(rows) / columns) + GAP
    width = INNER / columns
    drawing.box(MARGIN, top, INNER, height, SURFACE)
    for index, row in enumerate(rows):
        line, column = divmod(index, columns)
        x, middle = MARGIN + PADDING + column * width, top + GAP / 2 + (line + 0.5) * step
        draw_row(drawing, row, x, middle, width - 2 * PADDING)
    drawing.height += height + GAP


def draw_headline(drawing: Drawing, headline: str, remark: str) -> None:
    drawing.text(headline, MARGIN, drawing.height + 56, INNER, 92, WHITE, "center", 800)
    drawing.text(remark, MARGIN, drawing.height + 140, INNER, 34, ACCENT, "center")
    drawing.height += 200 if remark else 150


def outcome_height(team: Team) -> int:
    return 200 if team.score else 150 if team.verdict else 50


def draw_team(drawing: Drawing, team: Team, x: float, height: float, step: int) -> None:
    top, width = drawing.height, (INNER - GAP) / 2
    left, room = x + PADDING, width - 2 * PADDING
    drawing.box(x, top, width, height, team.colour if team.has_won else LINE)
    tint = faded(team.colour, 0.3 if team.has_won else 0.1)
    for colours in ((SURFACE,), (tint, faded(team.colour, 0))):
        drawing.box(x + 4, top + 4, width - 8, height - 8, *colours, radius=20)
    y = top + 64
    if team.is_one_player and (face := team.rows[0].face):
        drawing.face(face, x + width / 2 - 110, y + 96, 220, team.colour if team.has_won else "")
        y += 270
    drawing.text(team.name, left, y, room, 48, team.colour, "center", 800)
    ink = WHITE if team.has_won else MUTED
    drawing.text(team.score, left, y + 112, room, 140, ink, "center", 800)
    drawing.text("" if team.score else team.verdict, left, y + 84, room, 72, ink, "center", 800)
    y += outcome_height(team)
    if team.is_one_player:
        row = team.rows[0]
        drawing.text(row.figure, left, y + 20, room, 40, row.figure_colour, "center")
        drawing.text(row.detail, left, y + 68, room, 28, MUTED, "center", 500)
        return
    for index, row in enumerate(team.rows):
        draw_row(drawing, row, left, y + (index + 0.5) * step, room)


def two_sides(frame: Frame, headline: str, remark: str, teams: Sequence[Team]) -> Drawing:
    drawing = begin(frame)
    draw_headline(drawing, headline, remark)
    step = height_of([row for team in teams for row in team.rows])
    height = max(
        88 + outcome_height(team) + step * len(team.rows) + (270 if team.is_one_player else 0)
        for team in teams
    )
    for index, team in enumerate(teams):
        draw_team(drawing, team, MARGIN + index * (INNER + GAP) / 2, height, step)
    drawing.height += height + GAP
    return end(drawing, frame)


def finishing_order(frame: Frame, headline: str, remark: str, rows: Sequence[Row]) -> Drawing:
    drawing = begin(frame)
    draw_headline(drawing, headline, remark)
    draw_list(drawing, rows)
    return end(drawing, frame)


def face_grid(step: Step) -> tuple[int, int]:
    """How many faces stand side by side, and their size."""
    count = len(step.faces)
    if count == 1:
        return 1, 210 if step.place == 1 else 160
    return (2, 120) if count in (2, 4) else (3, 84)


def step_height(step: Step) -> int:
    return 250 - 60 * (step.place - 1)


def standing_height(step: Step) -> float:
    across, size = face_grid(step)
    faces = ceil(len(step.faces) / across) * (size + 16)
    return faces + 20 + 54 * len(step.names) + 38 * len(step.details) + 16


def draw_step(drawing: Drawing, step: Step, x: float, floor: float, width: float) -> None:
    medal, top = MEDALS[step.place - 1], floor - step_height(step)
    drawing.box(x, top, width, floor - top, faded(medal, 0.45), faded(medal, 0.04), radius=0)
    drawing.box(x, top, width, 8, medal, radius=0)
    drawing.text(str(step.place), x, top + 72, width, 96, medal, "center", 800)
    y = top - standing_height(step)
    across, size = face_grid(step)
    for start in range(0, len(step.faces), across):
        line = step.faces[start : start + across]
        left = x + (width - len(line) * (size + 16) + 16) / 2
        for index, face in enumerate(line):
            drawing.face(face, left + index * (size + 16), y + size / 2, size, medal)
        y += size + 16
    y += 20
    for name in step.names:
        drawing.text(
            name, x, y + 24, width, 44 if len(step.names) == 1 else 38, WHITE, "center", 800
        )
        y += 54
    for detail in step.details:
        drawing.text(detail, x, y + 18, width, 28, MUTED, "center", 500)
        y += 38


def podium(frame: Frame, steps: Sequence[Step], honours: Sequence[Row]) -> Drawing:
    """`steps` are by place, and one that a tie has left empty is missing."""
    drawing = begin(frame)
    floor = TOP + 30 + max(step_height(step) + standing_height(step) for step in steps)
    width = (INNER - 2 * GAP) / 3
    left = (WIDTH - len(steps) * (width + GAP) + GAP) / 2
    for index, step in enumerate([*steps[1:2], *steps[:1], *steps[2:]]):
        draw_step(drawing, step, left + index * (width + GAP), floor, width)
    drawing.height = floor + GAP
    draw_list(drawing, honours, columns=2)
    return end(drawing, frame)


def portrait(
    frame: Frame,
    face: Face,
    name: str,
    figures: Sequence[tuple[str, str]],
    *lists: Sequence[Row],
) -> Drawing:
    """`figures` are numbers with their labels."""
    drawing = begin(frame)
    drawing.face(face, WIDTH / 2 - 120, TOP + 130, 240, WHITE)
    drawing.text(name, MARGIN, TOP + 330, INNER, 92, WHITE, "center", 800)
    top, width = TOP + 410, (INNER + GAP) / len(figures) - GAP
    for index, (number, label) in enumerate(figures):
        x = MARGIN + index * (width + GAP)
        drawing.box(x, top, width, 180, SURFACE)
        drawing.text(number, x + 16, top + 70, width - 32, 80, ACCENT, "center", 800)
        drawing.text(label, x + 16, top + 140, width - 32, 30, MUTED, "center", 500)
    drawing.height = top + 180 + GAP
    for rows in lists:
        draw_list(drawing, rows, columns=2 if len(rows) > 3 else 1)
    return end(drawing, frame)
