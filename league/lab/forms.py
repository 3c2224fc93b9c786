"""The lab's settings, which live in its URL. What a URL leaves out comes from the preset."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext_noop
from league.core.wording import number_text
from league.files.parsing.writing import plain_number
from league.lab.engine import experiments
from league.lab.engine.setup import Setup
from league.queues.engine.simulation import QueueScenario
from ratings.engine.divisions import DEFAULT_FLOORS
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS
from ratings.engine.settings import Setting, describe
from ratings.engine.simulation import Scenario

USE_THE_COMMAND = gettext_noop("For more, use the command `evenside simulate`.")
# Each choice as a share of a newcomer's uncertainty.
DOUBTS = {"new": 1.0, "some": 0.6, "regular": 0.3}

SYSTEM = Setting(
    "system",
    str,
    DEFAULT_SYSTEM,
    gettext_noop("Rating system"),
    "",
    {name: system.title for name, system in SYSTEMS.items()},
)
EXPERIENCE = Setting(
    "experience",
    str,
    "regular",
    gettext_noop("The players are"),
    gettext_noop(
        "Newcomers move faster under MMR. Under Adaptive they do too, but the extra points of"
        " their first ten matches are left out here."
    ),
    {
        "new": gettext_noop("Newcomers"),
        "some": gettext_noop("A few games in"),
        "regular": gettext_noop("Regulars"),
    },
)
# A setting of the kind `list` is typed as numbers with commas or spaces between them.
SIDE_A = Setting(
    "a",
    list,
    "1260",
    gettext_noop("Side A"),
    gettext_noop("A rating for each player, such as 1260, 900."),
)
SIDE_B = Setting("b", list, "900", gettext_noop("Side B"), "")
FLOORS = Setting(
    "limits",
    list,
    ", ".join(map(str, DEFAULT_FLOORS)),
    gettext_noop("Division limits"),
    gettext_noop(
        "Where each division but the lowest starts, on the scale with 1000 in the middle."
    ),
)
SHARES = Setting(
    "shares",
    list,
    "10, 25, 30, 25, 10",
    gettext_noop("Wanted shares"),
    gettext_noop("In percent, lowest first."),
)

# What would change nothing: the lab gives no starting levels, and one view sets the step itself.
UNUSED = {"level_points"}
FIXED = {"step": {"step", "passes"}}


class SettingField(NamedTuple):
    setting: Setting
    text: str

    @property
    def choices(self) -> Mapping[str, str]:
        return (
            {"yes": _("Yes"), "no": _("No")} if self.setting.kind is bool else self.setting.choices
        )

    @property
    def is_number(self) -> bool:
        return self.setting.kind in (int, float)


class SystemFields(NamedTuple):
    name: str
    title: str
    fields: Sequence[SettingField]


def write(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(plain_number(value) if isinstance(value, float) else value)


def parse_numbers(text: str, label: str, fewest: int, most: int) -> list[float]:
    label = _(label)
    if re.search(r"(?<![\d.])\d,\d{3}\b", text):
        raise Refusal(
            _("%(label)s: write 1260, not 1,260. A comma separates two numbers.") % {"label": label}
        )
    words = re.findall(r"[^\s,;%]+", text)
    if not fewest <= len(words) <= most:
        raise Refusal(
            _("%(label)s: give %(fewest)s to %(most)s numbers, with commas between them.")
            % {"label": label, "fewest": fewest, "most": most}
        )
    each = Setting("", float, 0, label, "", low=-limits.LAB_NUMBER, high=limits.LAB_NUMBER)
    return [each.parse(word) for word in words]


def parse_floors(text: str) -> list[int]:
    floors = [round(each) for each in parse_numbers(text, FLOORS.label, 1, limits.DIVISIONS - 1)]
    if any(lower >= upper for lower, upper in pairwise(floors)):
        raise Refusal(
            _("%(label)s: each must be above the one before.") % {"label": _(FLOORS.label)}
        )
    return floors


class LabForm:
    def __init__(
        self, experiment: experiments.Experiment, query: Mapping[str, Any], games: Mapping[str, str]
    ) -> None:
        """`games` has the names, by slug, of those whose history may be drawn."""
        self.experiment, self.query = experiment, query
        rates = experiment is not experiments.QUEUE
        self.simulates = rates and experiment not in (experiments.MATCH, experiments.HISTORY)
        self.game = Setting("game", str, next(iter(games), ""), _("Game"), "", games)
        own = {
            experiments.DIVISIONS.name: [FLOORS, SHARES],
            experiments.MATCH.name: [SIDE_A, SIDE_B, EXPERIENCE],
            experiments.HISTORY.name: [self.game],
            experiments.QUEUE.name: describe(QueueScenario),
        }.get(experiment.name, [])
        self.fields = [
            self.field(setting)
            for setting in (
                *own,
                *(describe(Scenario) if self.simulates else ()),
                *([SYSTEM] if rates and not experiment.systems else ()),
            )
        ]
        left_out = UNUSED | FIXED.get(experiment.name, set())
        self.systems = [
            SystemFields(
                name,
                _(SYSTEMS[name].title),
                [
                    self.field(replace(setting, name=f"{name}-{setting.name}"))
                    for setting in describe(SYSTEMS[name].Settings)
                    if setting.name not in left_out
                ],
            )
            for name in experiment.systems or SYSTEMS
            if rates
        ]

    def preset(self, setting: Setting) -> str:
        return write(self.experiment.preset.get(setting.name, setting.default))

    def field(self, setting: Setting) -> SettingField:
        return SettingField(
            setting, self.query.get(setting.name, "").strip() or self.preset(setting)
        )

    def read(self, setting: Setting) -> Any:
        return setting.parse(self.field(setting).text)

    def systems_in_use(self) -> list[SystemFields]:
        if self.experiment.systems:
            return self.systems
        return [system for system in self.systems if system.name == self.read(SYSTEM)]

    def query_string(self) -> str:
        """Of a system's many settings, only those that differ from the preset."""
        changed = [
            field
            for system in self.systems_in_use()
            for field in system.fields
            if field.text != self.preset(field.setting)
        ]
        pairs = [(field.setting.name, field.text) for field in self.fields + changed]
        return urlencode([("view", self.experiment.name), *pairs])

    def setup(self) -> Setup:
        settings = {
            name: {each.name.removeprefix(f"{name}-"): each.parse(text) for each, text in fields}
            for name, _title, fields in self.systems_in_use()
        }
        setup = Setup(system=next(iter(settings)), settings=settings)
        if not self.simulates:
            return setup
        values = {setting.name: self.read(setting) for setting in describe(Scenario)}
        passes = max(chosen.get("passes", 1) for chosen in settings.values())
        check_size(values["players"], values["games"], passes, self.experiment.phases)
        return replace(setup, scenario=Scenario(**values))

    def queue(self) -> QueueScenario:
        return QueueScenario(**{each.name: self.read(each) for each in describe(QueueScenario)})

    def divisions(self) -> tuple[list[int], list[float]]:
        shares = parse_numbers(self.field(SHARES).text, SHARES.label, 2, limits.DIVISIONS)
        if min(shares) <= 0:
            raise Refusal(_("%(label)s: each must be above 0.") % {"label": _(SHARES.label)})
        return parse_floors(self.field(FLOORS).text), shares

    def match(self) -> tuple[list[list[float]], float]:
        sides = [
            parse_numbers(self.field(side).text, side.label, 1, limits.LAB_RATINGS_PER_SIDE)
            for side in (SIDE_A, SIDE_B)
        ]
        return sides, DOUBTS[self.read(EXPERIENCE)]


def check_size(players: int, games: int, passes: int, phases: int) -> None:
    for what, size, most in (
        (_("Players"), players, limits.LAB_PLAYERS),
        (_("Players times games"), players * games, limits.LAB_SEATS // phases),
        (
            _("Players times games times passes"),
            players * games * passes,
            limits.LAB_PASSED_SEATS // phases,
        ),
    ):
        if size > most:
            raise Refusal(
                _("%(what)s can be at most %(most)s in this view. %(advice)s")
                % {"what": what, "most": number_text(most, ","), "advice": _(USE_THE_COMMAND)}
            )
