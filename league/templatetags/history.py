"""Pieces of the game, player and match pages."""

from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from league.core.formatting import localize_number
from league.core.wording import some_names
from league.history.queries.pairs import Record
from league.history.queries.tables import GameStanding
from league.history.views import wording
from league.history.views.games import SortOrder
from league.matches.queries.cards import SideCard
from league.templatetags.scoreboard import emblem, number

register = template.Library()

NAMES_IN_A_ROW = 6


@register.filter
def tier(line: GameStanding) -> str:
    """The class that gives an element the colour of the player's division."""
    return f"tier-{emblem(line.game, line.division)['tier']}"


@register.filter
def grade(line: GameStanding) -> str:
    grade = None if line.rating is None else line.game.system.grade(line.rating)
    if grade is None:
        return ""
    text = _("Grade %(grade)s") % {"grade": floatformat(grade, 1)}
    return format_html('<span class="grade">{}</span>', text)


@register.filter
def against_forecast(record: Record) -> str:
    wins = round(record.above_forecast, 1)
    if not wins:
        return _("That is as many wins as expected.")
    number = localize_number(str(abs(wins)))
    return (
        _("That is %(number)s more wins than expected.") % {"number": number}
        if wins > 0
        else _("That is %(number)s fewer wins than expected.") % {"number": number}
    )


@register.simple_tag
def pip(outcome: str, score: float | None = None) -> str:
    letters = {
        "win": pgettext("one letter for a win", "W"),
        "draw": pgettext("one letter for a draw", "D"),
        "loss": pgettext("one letter for a loss", "L"),
    }
    html = '<b class="pip {}" role="img" aria-label="{}">{}</b>'
    word = wording.result_word(outcome)
    if score is None:
        return format_html(html, outcome, word, letters[outcome])
    return format_html(html, outcome, f"{word}, {number(score)}", number(score))


@register.filter
def division_name(line: GameStanding) -> str:
    return line.game.division_name(line.division) or _("No division yet")


@register.filter
def names(sides: SideCard | list[SideCard]) -> str:
    listed = sides if isinstance(sides, list) else [sides]
    players = [seat.player.name for side in listed for seat in side.seats]
    shown = players if len(players) <= NAMES_IN_A_ROW else players[: NAMES_IN_A_ROW - 1]
    return some_names(shown, len(players))


@register.inclusion_tag("history/parts/progress.html")
def progress(line: GameStanding) -> dict[str, Any]:
    """Toward a first division or the next one. A bar would give a hidden rating away."""
    game, divisions = line.game, line.game.divisions
    if line.division is None:
        played = line.qualifying_matches
        text = wording.matches_to_division(game, played)
        return {"share": played / max(game.placement_matches, played, 1), "text": text}
    if line.rating is None:
        return {"text": ""}
    missing = divisions.points_to_next(line.rating)
    if missing is None:
        return {"share": 1, "text": _("In the top division")}
    goal = divisions.names[divisions.at(line.rating) + 1]
    text = ngettext(
        "%(count)s point to %(division)s", "%(count)s points to %(division)s", missing
    ) % {"count": missing, "division": goal}
    return {"share": divisions.progress(line.rating), "text": text}


@register.inclusion_tag("history/parts/sort_heading.html", takes_context=True)
def sort_heading(context: Any, column: str, label: str, css: str = "num") -> dict[str, Any]:
    order: SortOrder = context["order"]
    current = order.column == column
    ascending = (column == "name") != order.turned
    return {
        "request": context["request"],
        "label": label,
        "css": css,
        "direction": current and ("ascending" if ascending else "descending"),
        "sort": f"-{column}" if current and not order.turned else column,
    }
