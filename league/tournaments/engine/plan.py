"""What an organiser chooses for a tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple

from league.core.translation import gettext as _
from league.core.translation import gettext_noop

SERIES_LENGTHS = (1, 3, 5)
MAX_SUGGESTED_GROUP = 6  # five rounds
MAX_TEAMS = 128
MAX_ROUNDS = 20
MAX_STATIONS = 64
MAX_MATCHES = 1_000  # a round robin of 45 teams, which is weeks of play


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    DOUBLE_ELIMINATION = "double-elimination"
    RESHUFFLE = "reshuffle"
    HEATS = "heats"

    @property
    def label(self) -> str:
        return _(LABELS[self])


LABELS = {
    Format.ROUND_ROBIN: gettext_noop("Round robin"),
    Format.SWISS: gettext_noop("Swiss"),
    Format.KNOCKOUT: gettext_noop("Knockout"),
    Format.DOUBLE_ELIMINATION: gettext_noop("Double elimination"),
    Format.RESHUFFLE: gettext_noop("Reshuffle"),
    Format.HEATS: gettext_noop("Heats"),
}
BRACKETS = (Format.KNOCKOUT, Format.DOUBLE_ELIMINATION)


class Option(NamedTuple):
    """How the form and the API ask for a field of `Plan`. Its default gives its type."""

    default: Any
    label: str  # of a checkbox, what ticking it means: the opposite of the default
    hint: str = ""
    api_help: str = ""
    least: int = 1
    choices: Sequence[Any] = ()
    is_rare: bool = False  # the form folds it away


def option(default: Any, label: str, hint: str = "", **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(default, label, hint, **more)})


@dataclass(frozen=True, slots=True)
class Plan:
    """The form, the API and storage follow from this. Each format names the options it uses."""

    format: Format
    best_of: int = option(1, gettext_noop("Best of"), choices=SERIES_LENGTHS)
    stations: int = option(
        1, gettext_noop("Stations"), gettext_noop("How many matches can be played at once.")
    )
    groups: int = option(1, gettext_noop("Groups"), gettext_noop("1 for all against all."))
    qualifiers: int = option(
        0,
        gettext_noop("Going on from each group"),
        gettext_noop("0 for no bracket after the groups."),
        api_help="From each group, to a knockout.",
        least=0,
    )
    rounds: int = option(
        0,
        gettext_noop("Rounds"),
        gettext_noop("You can add more later."),
        api_help="Of a Swiss, a reshuffle or heats.",
        least=0,
    )
    finals: str = option(
        Format.KNOCKOUT.value,
        gettext_noop("After the groups"),
        api_help="What follows the groups.",
        choices=[each.value for each in BRACKETS],
    )
    third_place: bool = option(False, gettext_noop("A knockout has a match for third place"))
    reset: bool = option(
        True,
        gettext_noop("The grand final is one match, whoever wins it"),
        api_help="Of a grand final.",
    )
    late_best_of: int = option(
        0,
        gettext_noop("In the last rounds, best of"),
        api_help="In a bracket's last `late_rounds`.",
        least=0,
        choices=(0, *SERIES_LENGTHS),
        is_rare=True,
    )
    late_rounds: int = option(1, gettext_noop("How many last rounds"), is_rare=True)
    win_points: int = option(3, gettext_noop("Points for a win"), is_rare=True)
    draw_points: int = option(1, gettext_noop("Points for a draw"), least=0, is_rare=True)
    # Empty for the format's usual order.
    tie_breaks: Sequence[str] = option((), gettext_noop("On equal points, first"), is_rare=True)
    heat_size: int = option(
        4, gettext_noop("Starters in a heat"), api_help="By default, the game's seats."
    )

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Plan":
        """From a row, a form or a request, which may hold more, and None for what is not given."""
        given = {
            name: values[name] for name in cls.__dataclass_fields__ if values.get(name) is not None
        }
        given.update(format=Format(given["format"]), tie_breaks=tuple(given.get("tie_breaks", ())))
        return cls(**given)

    @property
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Plan) if each.metadata
}


class Size(NamedTuple):
    rounds: int
    matches: int
    turns: int  # matches one after another on the busiest station, if all take equally long


def suggest_rounds(team_count: int) -> int:
    """Enough Swiss rounds to leave at most one team unbeaten."""
    return max(1, (team_count - 1).bit_length())


def suggest_plan(team_count: int) -> Plan:
    """A first suggestion that fits an evening, with everyone playing at once."""
    format = Format.ROUND_ROBIN if team_count <= MAX_SUGGESTED_GROUP else Format.SWISS
    return Plan(format, stations=max(1, team_count // 2), rounds=suggest_rounds(team_count))
