from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from league.core import limits
from league.core.forms import RowsField, offer_only
from league.core.refusal import Refusal, check_at_most
from league.files.parsing.roster import Roster, read_roster
from league.models import Game, Player
from league.models.tournaments import format_choices
from league.party.queries import players_here
from league.tournaments.engine.formats import COMMON_OPTIONS, FORMATS
from league.tournaments.engine.plan import BRACKETS, LABELS, OPTIONS, Format, Option
from league.tournaments.engine.tables import CHOSEN_TIE_BREAKS, TIE_BREAKS
from league.tournaments.queries.board import TournamentBoard

SEEDINGS = {
    "rating": gettext_lazy("By rating"),
    "random": gettext_lazy("At random"),
    "hand": gettext_lazy("By hand"),
}
CHOICE_LABELS: dict[Any, str] = {**LABELS, 0: gettext_noop("The same")}


def whole_number(label: Any, least: int = 1, **more: Any) -> forms.IntegerField:
    """The plan has its own, tighter limits. This one keeps a number fit for the database."""
    most = limits.PLAYERS_PER_REQUEST
    return forms.IntegerField(label=label, min_value=least, max_value=most, **more)


def players_field(label: Any, **options: Any) -> RowsField:
    return RowsField(
        Player.objects.all(),
        to_field_name="slug",
        label=label,
        widget=forms.CheckboxSelectMultiple,
        **options,
    )


def player_field(label: Any) -> "forms.ModelChoiceField[Player]":
    return forms.ModelChoiceField(Player.objects.all(), to_field_name="slug", label=label)


class TeamSizeForm(forms.Form):
    team_size = whole_number(gettext_lazy("Team size"))


class TournamentForm(TeamSizeForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=limits.NAME_LENGTH)
    game = forms.ModelChoiceField(
        Game.objects.exclude(shape__in=[Game.Shape.CO_OP, Game.Shape.HIDDEN_ROLES]),
        to_field_name="slug",
        label=gettext_lazy("Game"),
        empty_label=None,
    )
    players = players_field(
        gettext_lazy("Who plays?"),
        required=False,
        help_text=gettext_lazy("Others can sign up on their own phones until it starts."),
    )
    ticked = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)
    own_teams = forms.BooleanField(label=gettext_lazy("Teams sign up as teams"), required=False)
    pasted = forms.CharField(
        label=gettext_lazy("Paste names"),
        required=False,
        widget=forms.Textarea({"rows": 5, "placeholder": "Fox, 1850\nMoth, 1200\nWren, 1475"}),
        help_text=gettext_lazy(
            "A name a line, with or without a skill. Any scale will do, if higher is "
            "better. Skills count only for those who have not played this game here."
        ),
    )
    file = forms.FileField(
        label=gettext_lazy("Or a file"), required=False, help_text="CSV, TSV, xlsx, ods"
    )


class TeamForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Team name"), required=False, max_length=limits.NAME_LENGTH
    )
    players = players_field(gettext_lazy("Players"))


def team_form(board: TournamentBoard, **values: Any) -> TeamForm:
    placed = {player for team in board.teams for player in team.players}
    free = [player for player in players_here(board.tournament.event) if player not in placed]
    return offer_only(TeamForm(**values), players=free)


def read_entries(values: dict[str, Any]) -> Roster | None:
    """None stands for the people who are checked in."""
    upload, pasted = values["file"], values["pasted"]
    if upload and pasted:
        raise Refusal(_("Paste a roster or upload one, not both."))
    if upload:
        check_at_most(upload.size, limits.UPLOAD_BYTES, _("A file can be at most %(limit)s bytes."))
        return read_roster(upload.read(), upload.name, skills_optional=True)
    if pasted:
        return read_roster(pasted.encode(), skills_optional=True)
    ticked = () if values["own_teams"] else tuple(player.name for player in values["players"])
    return Roster(ticked, None) if ticked else None


def option_fields(name: str, option: Option) -> Iterator[tuple[str, forms.Field]]:
    label = _(option.label)
    shared: dict[str, Any] = {
        "required": name in COMMON_OPTIONS,
        "help_text": option.hint and _(option.hint),
    }
    if isinstance(option.default, bool):
        yield f"no_{name}" if option.default else name, forms.BooleanField(label=label, **shared)
    elif name == "tie_breaks":
        choices = {"": _("As usual")} | {
            key: _(TIE_BREAKS[key].wording) for key in CHOSEN_TIE_BREAKS
        }
        for number, text in enumerate((label, _("Then"), _("Last")), start=1):
            yield f"tie_break_{number}", forms.ChoiceField(label=text, choices=choices, **shared)
    elif option.choices:
        kind: Any = type(option.default)
        field = forms.TypedChoiceField(
            label=label,
            choices={key: _(CHOICE_LABELS.get(key, str(key))) for key in option.choices},
            coerce=kind,
            empty_value=None,
            widget=forms.RadioSelect if kind is int else forms.Select,
            **shared,
        )
        yield name, field
    else:
        yield name, whole_number(label, option.least, **shared)


class PlanForm(forms.Form):
    format = forms.ChoiceField(label=gettext_lazy("Format"), choices=format_choices)
    seeding = forms.ChoiceField(
        label=gettext_lazy("Seeding"),
        choices=SEEDINGS,
        initial="rating",
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.option_of: dict[str, str] = {}
        for name, option in OPTIONS.items():
            for key, field in option_fields(name, option):
                self.fields[key], self.option_of[key] = field, name

    def clean(self) -> None:
        values = self.cleaned_data
        values |= {name: not values[f"no_{name}"] for name in OPTIONS if f"no_{name}" in values}
        values["tie_breaks"] = [name for n in "123" if (name := values.get(f"tie_break_{n}"))]

    def by_use(self) -> Iterator[tuple[forms.BoundField, str, bool]]:
        """The fields that only some formats use, with those formats and whether it is rare."""
        stages = {name: stage.options for name, stage in FORMATS.items()}
        # Groups can be followed by either bracket.
        stages[Format.ROUND_ROBIN] += tuple(option for each in BRACKETS for option in stages[each])
        for key, option in self.option_of.items():
            if formats := [name for name, options in stages.items() if option in options]:
                yield self[key], " ".join(formats), OPTIONS[option].is_rare


class AdjustForm(forms.Form):
    stations = whole_number(gettext_lazy("Stations"))
    rounds = whole_number(gettext_lazy("Rounds"), required=False)


class RoundForm(forms.Form):
    round = whole_number(gettext_lazy("Round"))


class TeamNameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"))


class EntrantForm(forms.Form):
    player = player_field(gettext_lazy("Player"))


class ArrangeForm(forms.Form):
    players = players_field(
        gettext_lazy("Players"), error_messages={"required": gettext_lazy("Tap two of them first.")}
    )
    do = forms.ChoiceField(choices=[(each, each) for each in ("swap", "together", "apart")])


class SubstituteForm(forms.Form):
    leaving = player_field(gettext_lazy("Who is out"))
    reserve = player_field(gettext_lazy("Reserve"))
    for_good = forms.BooleanField(required=False)
