from datetime import tzinfo
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.records import EARLIEST_YEAR
from league.files.parsing.matchlog import LATEST_YEAR
from league.files.parsing.options import Check, FileShape, ReadOptions
from league.files.parsing.problems import key_of
from league.files.parsing.roles import ColumnRole, parse_role
from league.files.queries.imports import ImportChoices, with_games_rules
from league.models import Event

ENCODINGS = [
    ("", gettext_lazy("Automatic")),
    ("utf-8", "UTF-8"),
    ("cp1252", gettext_lazy("Western European")),
    ("cp1250", gettext_lazy("Central European")),
    ("cp1251", gettext_lazy("Cyrillic")),
    ("cp1253", gettext_lazy("Greek")),
    ("cp1254", gettext_lazy("Turkish")),
    ("cp1257", gettext_lazy("Baltic")),
    ("mac-roman", gettext_lazy("Old Mac")),
    ("gb18030", gettext_lazy("Chinese, simplified")),
    ("cp950", gettext_lazy("Chinese, traditional")),
    ("cp932", gettext_lazy("Japanese")),
    ("cp949", gettext_lazy("Korean")),
]
SEPARATORS = {
    "": (gettext_lazy("Automatic"), None),
    "none": (gettext_lazy("One name in each cell"), ""),
    "comma": (gettext_lazy("Parted by commas"), ","),
    "space": (gettext_lazy("Parted by spaces"), " "),
    "slash": (gettext_lazy("Parted by /"), "/"),
    "plus": (gettext_lazy("Parted by +"), "+"),
    "ampersand": (gettext_lazy("Parted by &"), "&"),
    "hyphen": (gettext_lazy("Parted by -"), "-"),
}
DATE_ORDERS = {"day": True, "month": False}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        required=False,
        allow_empty_file=True,
        help_text=gettext_lazy("CSV, TSV, xlsx, ods, JSON, JSON Lines, or an export of BG Stats."),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Or paste rows from a sheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "wrap": "off"}),
    )
    game = forms.CharField(
        label=gettext_lazy("Game"),
        max_length=limits.NAME_LENGTH,
        required=False,
        help_text=gettext_lazy(
            "One of the league's, or a new one. Leave it empty if the file names its games."
        ),
        widget=forms.TextInput({"list": "games", "autocomplete": "off"}),
    )
    rosters = forms.FileField(
        label=gettext_lazy("Players of each team"),
        required=False,
        help_text=gettext_lazy(
            "A second file, if the matches name teams and you want to rate their players."
        ),
    )


class PreviewForm(forms.Form):
    """Also carries `role-N` for each column, and `same-NAME` for each look-alike name."""

    game = UploadForm.base_fields["game"]
    shape = forms.ChoiceField(
        label=gettext_lazy("Layout"),
        choices=lambda: [
            ("", _("Automatic")),
            *((shape.value, shape.label) for shape in FileShape),
        ],
        required=False,
    )
    sheet = forms.CharField(required=False, strip=False)
    roster_sheet = forms.CharField(required=False, strip=False)
    rosters = forms.UUIDField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        label=gettext_lazy("Alphabet of the file"), choices=ENCODINGS, required=False
    )
    separator = forms.ChoiceField(
        label=gettext_lazy("Names within a cell"),
        choices=[(key, label) for key, (label, _) in SEPARATORS.items()],
        required=False,
    )
    date_order = forms.ChoiceField(
        label=gettext_lazy("Order of dates"),
        choices=[
            ("", gettext_lazy("Automatic")),
            ("day", gettext_lazy("The day comes first")),
            ("month", gettext_lazy("The month comes first")),
        ],
        required=False,
    )
    year = forms.IntegerField(
        label=gettext_lazy("Year of the first date"),
        min_value=EARLIEST_YEAR,
        max_value=LATEST_YEAR,
        required=False,
    )
    day = forms.DateField(
        label=gettext_lazy("Date of the undated matches"),
        help_text=gettext_lazy("With no date or event, they go before all the others."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    event = forms.ModelChoiceField(
        Event.objects.all(),
        label=gettext_lazy("Event"),
        required=False,
        empty_label=gettext_lazy("None"),
    )
    low_score_wins = forms.BooleanField(label=gettext_lazy("The low score wins"), required=False)
    all_new = forms.BooleanField(
        label=gettext_lazy("They only look like earlier matches: add them all"), required=False
    )
    add_likely_duplicates = forms.BooleanField(
        label=gettext_lazy("They are other matches: add them"), required=False
    )
    trust = forms.MultipleChoiceField(
        choices=[(check.value, check.value) for check in Check],
        required=False,
        widget=forms.MultipleHiddenInput,
    )
    changed_rows = forms.ChoiceField(
        label=gettext_lazy("Rows that have changed"),
        choices=[
            ("", gettext_lazy("Ask")),
            ("correct", gettext_lazy("Correct the earlier matches")),
            ("add", gettext_lazy("They are other matches: add them")),
        ],
        required=False,
    )
    undated_rows = forms.ChoiceField(
        label=gettext_lazy("Undated rows that look like earlier ones"),
        choices=[
            ("", gettext_lazy("Ask")),
            ("known", gettext_lazy("It is the same sheet")),
            ("new", gettext_lazy("It is another night")),
        ],
        required=False,
    )
    skip_unusable = forms.BooleanField(
        label=gettext_lazy("Leave out byes and cancelled matches"), required=False
    )
    played = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    # The sheet, encoding and layout that the roles and names on the page were read with.
    read_from = forms.CharField(required=False, strip=False)

    def __init__(self, data: QueryDict, **options: Any) -> None:
        """An `answer` to a question is a command-line option, and sets the control for it."""
        data = data.copy()
        option, _, value = data.get("answer", "").partition(" ")
        if option in ("trust", "played"):
            data.appendlist(option, value)
        elif option == "column":
            column, _, role = value.partition("=")
            data[f"role-{column}"] = role
        elif option == "name-separator":
            data["separator"] = "comma" if value else "none"
        elif option.endswith("-first"):
            data["date_order"] = option.removesuffix("-first")
        elif option in ("game", "changed-rows", "undated-rows"):
            data[option.replace("-", "_")] = value
        elif option in ("low-score-wins", "skip-unusable"):
            data[option.replace("-", "_")] = "on"
        super().__init__(data, **options)

    def source(self) -> str:
        return "/".join(self.cleaned_data[name] for name in ("encoding", "sheet", "shape"))

    def read_options(self, zone: tzinfo) -> ReadOptions:
        values = self.cleaned_data
        options = ReadOptions(
            zone=zone,
            encoding=values["encoding"] or None,
            day_first=DATE_ORDERS.get(values["date_order"]),
            sheet=values["sheet"] or None,
            name_separator=SEPARATORS[values["separator"]][1],
            low_score_wins=values["low_score_wins"],
            shape=FileShape(values["shape"]) if values["shape"] else None,
            year=values["year"],
            trusted=frozenset(map(Check, values["trust"])),
            skip_unusable=values["skip_unusable"],
            played=frozenset(map(key_of, values["played"] or ())),
            roster_sheet=values["roster_sheet"] or None,
        )
        return with_games_rules(options, values["game"])

    def reassign(self, roles: list[ColumnRole]) -> list[ColumnRole]:
        chosen = self._starting_with("role-")
        return [parse_role(chosen.get(str(n), role.code)) for n, role in enumerate(roles, start=1)]

    def import_choices(self, names_in_file: set[str]) -> ImportChoices:
        """A name drops out of the file when its column is given another role."""
        same = self._starting_with("same-")
        values = self.cleaned_data
        return ImportChoices(
            game_name=values["game"],
            day=values["day"],
            event=values["event"],
            same_people={name: same[name] for name in same if name in names_in_file},
            all_new=values["all_new"],
            add_likely_duplicates=values["add_likely_duplicates"],
            changed_rows=values["changed_rows"],
            undated_rows=values["undated_rows"],
        )

    def _starting_with(self, prefix: str) -> dict[str, str]:
        if self.cleaned_data["read_from"] != self.source():
            return {}
        return {
            key.removeprefix(prefix): value
            for key, value in self.data.items()
            if key.startswith(prefix) and value
        }
