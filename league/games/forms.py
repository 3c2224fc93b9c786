"""A game's form. The rating systems' fields are generated from their own descriptions."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.admin.fields import LinesField
from league.core.name_lists import LIST_MARKER, SEPARATORS
from league.core.names import name_key
from league.core.picture_columns import (
    IGNORED,
    PLAYED_AS,
    SCORE,
    STAT,
    ColumnUse,
    uses_as_json,
    uses_from_json,
)
from league.core.rating_errors import refusing_bad_input
from league.core.refusal import Refusal
from league.core.wording import list_names, number_text
from league.games.preset_field import preset_field
from league.models import Game
from league.models.game_settings import HANDICAP_SIZES, USUAL_HANDICAP
from ratings.engine.divisions import Divisions, standard_floors
from ratings.engine.protocol import RatingSystem
from ratings.engine.registry import SYSTEMS
from ratings.engine.settings import Setting, describe, parse_settings

RATING = re.compile(r"-?\d{1,6}")


def setting_field(setting: Setting) -> forms.Field:
    """Takes anything: the engine parses it."""
    label, help_text = gettext_lazy(setting.label), gettext_lazy(setting.help)
    common: dict[str, Any] = {"label": label, "required": False, "help_text": help_text}
    if setting.kind is bool:
        return forms.BooleanField(**common)
    if setting.kind is str:
        choices = [(value, gettext_lazy(text)) for value, text in setting.choices.items()]
        return forms.CharField(widget=forms.Select(choices=choices), **common)
    write = lazy(number_text, str)
    bounds = format_lazy(
        gettext_lazy("From {low} to {high}, and usually {usual}."),
        low=write(setting.low),
        high=write(setting.high),
        usual=write(setting.default),
    )
    common["help_text"] = format_lazy("{} {}", help_text, bounds)
    return forms.CharField(widget=forms.NumberInput({"step": "any"}), **common)


def system_fields(name: str) -> dict[str, forms.Field]:
    """Each system has its own box of divisions, since limits are typed on its scale."""
    system = SYSTEMS[name]
    fields = {f"{name}_{each.name}": setting_field(each) for each in describe(system.Settings)}
    fields[f"{name}_divisions"] = LinesField(
        rows=6,
        label=gettext_lazy("Divisions"),
        help_text=format_lazy(
            gettext_lazy(
                "One a line, lowest first. All but the lowest give the rating they start at, "
                "as in “Gold: 851”. In this system an average player has {centre:g}."
            ),
            centre=system.centre,
        ),
    )
    return fields


def division_lines(game: Game, system: type[RatingSystem]) -> list[str]:
    lowest, *others = game.division_names
    floors = Divisions.for_system(system, game.division_names, game.division_floors).floors
    return [lowest, *(f"{name}: {floor}" for name, floor in zip(others, floors, strict=True))]


class PairsField(LinesField):
    """A dictionary, as a line of "name: value" for each entry. `read` also gets a missing value."""

    def __init__(
        self, read: Callable[[str], object], show: Callable[[Any], object] = str, **options: Any
    ) -> None:
        super().__init__(**options)
        self.read, self.show = read, show

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return "\n".join(f"{name}: {self.show(each)}" for name, each in value.items())

    def clean(self, value: Any) -> Any:
        pairs = (
            line.rsplit(":", 1) if ":" in line else (line, "") for line in super().clean(value)
        )
        return {name.strip(): self.read(text.strip()) for name, text in pairs}


def read_count(text: str) -> int:
    count: int = forms.IntegerField(min_value=1).clean(text or "1")
    return count


def read_size(text: str) -> str:
    sizes = {
        name_key(str(word)): size
        for size, label in HANDICAP_SIZES.items()
        for word in (size, label)
    }
    if name_key(text or USUAL_HANDICAP) not in sizes:
        raise forms.ValidationError(_("A handicap is small, medium or large."))
    return sizes[name_key(text or USUAL_HANDICAP)]


class NewGameForm(forms.ModelForm):
    preset = preset_field("name")


class PictureColumnsField(LinesField):
    """A line of "heading = name" for each column, with a mark in place of some names."""

    MARKS = {IGNORED: "", SCORE: "[score]", PLAYED_AS: "[played_as]"}

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        uses = uses_from_json(value)
        return "\n".join(f"{use.heading} = {self.MARKS.get(use.kind, use.name)}" for use in uses)

    def clean(self, value: Any) -> Any:
        kinds, uses = {mark: kind for kind, mark in self.MARKS.items()}, []
        for line in super().clean(value):
            heading, sign, name = map(str.strip, line.rpartition("="))
            if not sign or len(heading) > limits.NAME_LENGTH:
                message = _("Write “%(line)s” as a heading, “=” and what the column counts as.")
                raise forms.ValidationError(message % {"line": line})
            kind = kinds.get(name, STAT)
            uses.append(ColumnUse(heading, kind, name if kind == STAT else ""))
        return uses_as_json(uses)


class CountsField(forms.CharField):
    """Whole numbers, with commas or spaces between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[int]:
        return [read_count(text) for text in re.findall(r"[^\s,;]+", super().clean(value))]


class PastedNamesField(LinesField):
    """Commas part the names only where all are on one line, since a deck's name can have one."""

    def clean(self, value: Any) -> list[str]:
        lines = [LIST_MARKER.sub("", line) for line in super().clean(value)]
        names = SEPARATORS.split(lines[0]) if len(lines) == 1 else lines
        return [name for each in names if (name := each.strip(",; "))]


class GameFormBase(forms.ModelForm):
    other_queue_sizes = CountsField(
        required=False,
        label=gettext_lazy("Further queues"),
        help_text=gettext_lazy(
            "The players that fill each, such as “4, 8” for 2v2 and 4v4. All share the ratings."
        ),
    )
    side_names = LinesField(
        label=gettext_lazy("Names of the sides"),
        help_text=gettext_lazy(
            "One a line, for sides that differ, such as Attack and Defence. Usually empty."
        ),
    )
    maps = LinesField(
        label=gettext_lazy("Maps"),
        help_text=gettext_lazy("One a line. In a co-op game, its scenarios or difficulties."),
    )
    heroes = PastedNamesField(
        rows=6,
        label=gettext_lazy("Pool"),
        help_text=gettext_lazy(
            "Paste a list: one a line, or one line with commas. "
            "Left empty, it is filled with all that have been played so far."
        ),
    )
    stat_names = LinesField(
        label=gettext_lazy("Further numbers on the scoreboard"),
        help_text=gettext_lazy(
            "One a line, such as Deaths or Damage. Results from files and the API add their own."
        ),
    )
    picture_columns = PictureColumnsField(
        rows=5,
        label=gettext_lazy("Columns in a picture"),
        help_text=gettext_lazy(
            "The first picture of an end screen fills this in. Empty it, and the next one asks "
            "again. A line is “D = Deaths”, “K = [score]” for the main score, "
            "“Hero = [played_as]” for what players choose, or “Ping =” to leave a column out."
        ),
    )
    positions = PairsField(
        read_count,
        label=gettext_lazy("Positions"),
        help_text=gettext_lazy("What every team needs, one a line, as in “keeper: 1”."),
    )
    handicaps = PairsField(
        read_size,
        lambda size: HANDICAP_SIZES[size],
        label=gettext_lazy("Handicaps"),
        help_text=gettext_lazy(
            "One a line, with a first guess of small, medium or large, as in “pistols only: large”."
        ),
    )

    @refusing_bad_input()
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        game = self.instance
        if game.co_op and "maps" in self.fields:
            self.fields["maps"].label = _("Difficulties")
        for name, system in SYSTEMS.items():
            for key, value in vars(parse_settings(system.Settings, game.settings_of(name))).items():
                # As text, which is what comes back, so that an untouched box counts as unchanged.
                typed = value if isinstance(value, bool | str) else f"{value:.12g}"
                self.initial[f"{name}_{key}"] = typed
            self.initial[f"{name}_divisions"] = division_lines(game, system)

    def clean(self) -> None:
        """Only the chosen system's boxes show, but any may have been typed in before the choice."""
        super().clean()
        chosen, game = self.cleaned_data.get("rating_system"), self.instance
        if chosen is None or self.errors:
            return
        settings, divisions = {}, []
        for name, system in SYSTEMS.items():
            try:
                settings[name] = self.read_settings(name)
                if f"{name}_divisions" in self.changed_data:
                    divisions.append((_(system.title), self.read_divisions(name)))
            except Refusal as refusal:
                self.add_error(f"{name}_{refusal.field}", str(refusal))
                if name != chosen:
                    message = _("Choose the rating system “%(system)s” to see what is wrong there.")
                    self.add_error(None, message % {"system": _(system.title)})
        if any(typed != divisions[0][1] for _title, typed in divisions):
            message = _(
                "The divisions were changed under %(systems)s, but a game has one set. Keep one"
                " change, and put the rest back."
            )
            self.add_error(None, message % {"systems": list_names([each[0] for each in divisions])})
        if self.errors:
            self.cleaned_data.pop("rating_system")  # the stored settings go with the stored system
            return
        game.rating_settings = settings.pop(chosen)
        game.earlier_settings = {name: each for name, each in settings.items() if each}
        if divisions:
            game.division_names, game.division_floors = divisions[0][1]

    @refusing_bad_input()
    def read_settings(self, name: str) -> dict[str, Any]:
        """Only those that differ from the defaults. An empty box is the default."""
        game, settings_class = self.instance, SYSTEMS[name].Settings
        settings = {}
        for setting in describe(settings_class):
            typed = self.cleaned_data[f"{name}_{setting.name}"]
            if typed != "" and setting.parse(typed) != setting.default:
                settings[setting.name] = setting.parse(typed)
        if name == game.rating_system:
            stored = parse_settings(settings_class, game.rating_settings)
            if stored == settings_class(**settings):
                return game.rating_settings  # spelled as it was, which spares a replay
        return settings

    def read_divisions(self, name: str) -> tuple[list[str], list[float]]:
        game, system = self.instance, SYSTEMS[name]
        lines = self.cleaned_data[f"{name}_divisions"]
        if lines and re.search(r":\s*-?\d+$", lines[0]):
            raise Refusal(
                _("The first line is the lowest division, which has no limit."), "divisions"
            )
        names, floors = lines[:1], []
        for line in lines[1:]:
            division, _colon, typed = line.rpartition(":" if ":" in line else " ")
            if not RATING.fullmatch(typed.strip()):
                raise Refusal(
                    _("“%(line)s” needs a whole rating, as in “Gold: 851”.") % {"line": line},
                    "divisions",
                )
            names.append(division.strip(" ,="))
            floors.append(int(typed))
        return names, standard_floors(floors, system, game.division_floors)


GameForm = type(
    "GameForm",
    (GameFormBase,),
    {key: field for name in SYSTEMS for key, field in system_fields(name).items()},
)
