"""The picker keeps its choices in the address and its splits in hidden fields, as player ids.

A team is written `3.8.12`, and a split `3.8.12-4.5`.
"""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.refusal import Refusal, check_at_most
from league.core.wording import number_text
from league.models import Event, Game, Player
from league.models.picking import TeamRule
from league.teams.engine.draft import Order
from league.teams.engine.picker import Lean
from league.teams.engine.rules import Teams
from league.teams.engine.tiers import SwapChoice

ID = r"[0-9]{1,9}"
TEAM = rf"{ID}(?:\.{ID})*"
MAX_NUMBER = 2**31 - 1


def write_team(players: Iterable[Player]) -> str:
    return ".".join(str(player.pk) for player in players)


def write_split(teams: Teams[Player]) -> str:
    return "-".join(map(write_team, teams))


def read_split(event: Event | None, text: str) -> Teams[Player]:
    """At an event, only people who have been there. A group may be empty."""
    groups = [group.split(".") if group else [] for group in text.split("-")]
    ids = [pk for group in groups for pk in group]
    message = _("Teams are made of %(limit)s people at most.")
    check_at_most(max(len(ids), len(groups)), limits.PLAYERS_PER_REQUEST, message)
    numbers = [pk for pk in ids if re.fullmatch(ID, pk)]
    found = Player.objects.filter(pk__in=numbers, **({"attendance__event": event} if event else {}))
    known = {str(player.pk): player for player in found}
    if not known.keys() >= set(ids):
        raise Refusal(_("One of these players is not at this event. Make teams again."))
    return tuple(tuple(known[pk] for pk in group) for group in groups)


def read_matches(event: Event | None, game: Game, *texts: str) -> list[Teams[Player]]:
    groups = iter(read_split(event, "-".join(texts)))
    matches = [tuple(next(groups) for _team in text.split("-")) for text in texts]
    if any(len(teams) < 2 - game.co_op or not all(teams) for teams in matches):
        raise Refusal(_("A match needs two or more teams, each with a player."), "teams")
    return matches


def whole_number(label: Any, least: int = 0, most: int = MAX_NUMBER, **more: Any) -> Any:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **more)


class PickerForm(forms.Form):
    lean = whole_number(
        gettext_lazy("From the most even teams to the most varied"),
        Lean.FAIREST,
        Lean.FRESHEST,
        required=False,
        widget=forms.NumberInput({"type": "range"}),
        help_text=gettext_lazy(
            "To the right you get new team-mates more often, and games are a little less even."
        ),
    )
    teams = whole_number(gettext_lazy("Number of teams"), 2, limits.SIDES_PER_MATCH, required=False)
    # Not "matches": a field of that name hides a method of its form from htmx.
    at_once = whole_number(
        gettext_lazy("Matches at once"), 1, limits.PLAYERS_PER_REQUEST, required=False
    )
    sizes = forms.CharField(
        label=gettext_lazy("Team sizes"),
        required=False,
        max_length=4 * limits.SIDES_PER_MATCH,
        widget=forms.TextInput({"placeholder": "7v4", "autocomplete": "off"}),
    )
    show = whole_number(gettext_lazy("Suggestions"), 1, limits.PROPOSALS, required=False)

    def clean_sizes(self) -> tuple[int, ...]:
        text = self.cleaned_data["sizes"]
        if text and not re.fullmatch(r"[0-9]{1,3}(?:[^0-9]+[0-9]{1,3})+", text):
            raise forms.ValidationError(_("Write them as 7v4 or 4v4v3."))
        return tuple(map(int, re.findall("[0-9]+", text)))


class SplitForm(forms.Form):
    """What a split's own buttons send, beside its teams."""

    game = forms.ModelChoiceField(Game.objects.all(), label=gettext_lazy("Game"))
    key = forms.SlugField(label=gettext_lazy("Key"), required=False, max_length=40)
    replaces = whole_number(gettext_lazy("Match"), required=False)
    stamp = forms.SlugField(label=gettext_lazy("Teams"), required=False)
    winner = whole_number(gettext_lazy("Winner"), required=False)
    to = whole_number(gettext_lazy("Team"), required=False)
    card = whole_number(gettext_lazy("Suggestion"), required=False)
    map = forms.CharField(label=gettext_lazy("Map"), required=False, max_length=limits.NAME_LENGTH)
    offered_map = forms.CharField(label=gettext_lazy("Map"), required=False)
    break_rules = forms.BooleanField(required=False)
    handicap = forms.CharField(
        label=gettext_lazy("Handicap"), required=False, max_length=limits.NAME_LENGTH
    )
    handicapped = forms.RegexField(rf"\A{TEAM}\Z", label=gettext_lazy("Players"), required=False)


class RuleForm(forms.Form):
    kind = forms.ChoiceField(label=gettext_lazy("Rule"), choices=TeamRule.Kind)
    team = whole_number(gettext_lazy("Team"), 0, limits.SIDES_PER_MATCH - 1, required=False)


class DraftForm(forms.Form):
    first = forms.ModelChoiceField(Player.objects.all(), label=gettext_lazy("Picks first"))
    second = forms.ModelChoiceField(Player.objects.all(), label=gettext_lazy("Picks second"))
    order = forms.TypedChoiceField(
        label=gettext_lazy("Order of picks"),
        choices=[
            (Order.SNAKE, gettext_lazy("One, then two each")),
            (Order.ALTERNATE, gettext_lazy("One each")),
        ],
        coerce=Order,
        initial=Order.SNAKE,
        widget=forms.RadioSelect,
    )
    own_phones = forms.BooleanField(
        label=gettext_lazy("Captains pick only on their own phones"), required=False
    )


class DraftStepForm(forms.Form):
    version = whole_number(gettext_lazy("Version"))
    player = whole_number(gettext_lazy("Player"), required=False)


class BalancerForm(forms.Form):
    roster = forms.CharField(
        label=gettext_lazy("Players"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 9, "placeholder": "Fox, 1260\nMoth, 980\nWren, 1140\nPike, 1020"}
        ),
        help_text=gettext_lazy(
            "A name and a skill on each line, on any scale. Rows copied from a sheet work too."
        ),
    )
    file = forms.FileField(
        label=gettext_lazy("Or a file"), required=False, help_text="CSV, TSV, xlsx, ods"
    )
    number = whole_number(gettext_lazy("Number"), 1, limits.BALANCER_PLAYERS, initial=5)
    counts = forms.ChoiceField(
        label=gettext_lazy("What the number counts"),
        choices=[
            ("players", gettext_lazy("players per team")),
            ("teams", gettext_lazy("teams, everyone plays")),
        ],
    )
    together = forms.CharField(
        label=gettext_lazy("Keep together"),
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "Fox, Moth"}),
        help_text=gettext_lazy("A group on each line."),
    )
    apart = forms.CharField(
        label=gettext_lazy("Keep apart"),
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "Wren, Pike"}),
    )
    tiers = forms.ChoiceField(
        label=gettext_lazy("Method"),
        required=False,
        choices=[
            ("", gettext_lazy("Exact: the fairest teams")),
            (SwapChoice.RANDOM, gettext_lazy("Tiers, swaps between random teams")),
            (SwapChoice.EXTREMES, gettext_lazy("Tiers, swaps between strongest and weakest")),
        ],
    )
    seed = whole_number(
        gettext_lazy("Number of the draw"),
        required=False,
        initial=0,
        help_text=gettext_lazy("With another number, other people sit out."),
    )

    def clean_file(self) -> UploadedFile | None:
        file: UploadedFile | None = self.cleaned_data["file"]
        if file and (file.size or 0) > limits.BALANCER_FILE_BYTES:
            raise forms.ValidationError(
                _("It can have %(limit)s bytes at most.")
                % {"limit": number_text(limits.BALANCER_FILE_BYTES, ",")}
            )
        return file
