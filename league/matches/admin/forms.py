"""A match with its sides and seats, as forms that together give one document."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.admin.fields import LinesField, MomentField
from league.core.default_names import local_name
from league.core.forms import NumberField
from league.core.names import distinct_names
from league.core.refusal import Question, Refusal
from league.core.seats import SeatRecord, stat_names
from league.core.stats import Stats, as_stats
from league.matches.actions.writer import settled_by_correcting
from league.matches.queries.margins import with_fresh_margin
from league.matches.queries.scores import fitting_scores
from league.models import Game, Match, Player
from league.models.documents import MatchDocument
from league.models.matches import UNDATED
from league.models.players import players_named

COPIED = ("status", "margin", "rated", "assumed", "win_probability", "map")
STAT_BOXES = 1_500  # the rest of the largest match takes 3,400 of `limits.FORM_FIELDS`


class SideForm(forms.Form):
    players = LinesField(label=_("Players"))
    rank = forms.IntegerField(label=_("Place"), required=False, min_value=0)
    score = NumberField(label=_("Score"), required=False)
    name = forms.CharField(label=_("Side's name"), required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["players"].widget.attrs["rows"] = (
            max(len(self.initial.get("players", ())), 2) + 1
        )

    def add_prefix(self, field_name: str) -> str:
        """Such as `players_0`, for the first side."""
        return f"{field_name}_{str(self.prefix).removeprefix('sides-')}"

    def clean_players(self) -> list[int]:
        try:
            return [player.pk for player in players_named(self.cleaned_data["players"])]
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class SeatForm(forms.Form):
    player = forms.IntegerField(widget=forms.HiddenInput)
    score = NumberField(label=_("Score"), required=False)
    played_as = forms.CharField(label=_("Played as"), required=False)
    position = forms.CharField(label=_("Position"), required=False)
    handicap = forms.CharField(label=_("Handicap"), required=False)
    best = forms.BooleanField(label=_("Best player"), required=False)

    def __init__(self, *arguments: Any, names: Sequence[str], **options: Any) -> None:
        """With a box for each of these stats, named so that a stale page cannot mix them up."""
        super().__init__(*arguments, **options)
        self.boxes = {name: f"stat_{zlib.crc32(name.encode()):08x}" for name in names}
        stored = dict(self.initial.get("stats", ()))
        for name, box in self.boxes.items():
            self.fields[box] = NumberField(
                label=local_name(name), required=False, initial=stored.get(name)
            )
        self.order_fields(["player", "score", *self.boxes.values()])

    def record(self, stored: Stats) -> SeatRecord[int]:
        """A stat whose box was not on the page stays as it was."""
        values = self.cleaned_data
        typed = {
            name: values[box]
            for name, box in self.boxes.items()
            if self.add_prefix(box) in self.data
        }
        stats = as_stats((dict.fromkeys(self.boxes) | dict(stored) | typed).items())
        return SeatRecord(**{name: values[name] for name in self.base_fields}, stats=stats)


SideForms = forms.formset_factory(
    SideForm, extra=0, min_num=2, max_num=limits.SIDES_PER_MATCH, validate_max=True
)
SeatForms = forms.formset_factory(
    SeatForm, extra=0, max_num=limits.PLAYERS_PER_REQUEST, validate_max=True
)


class MatchForm(forms.Form):
    game = Match._meta.get_field("game").formfield(empty_label=None)
    event = Match._meta.get_field("event").formfield(empty_label=_("No event"))
    played_at = MomentField(
        label=_("Time"),
        required=False,
        help_text=_("In the league's time zone. Leave it empty if nobody knows."),
    )
    status = forms.ChoiceField(label=_("Status"), choices=Match.Status.choices)
    map = Match._meta.get_field("map").formfield()
    margin = Match._meta.get_field("margin").formfield(
        help_text=_("A score such as 13–9 answers this by itself.")
    )
    rated = Match._meta.get_field("rated").formfield()
    assumed = Match._meta.get_field("assumed").formfield()
    win_probability = NumberField(
        label=_("Winners' chance"),
        required=False,
        help_text=_("From 0 to 1. Only a rating system that is fitted to such chances uses it."),
    )
    note = forms.CharField(
        label=_("Note"), required=False, strip=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, data: QueryDict | None, match: MatchDocument | None) -> None:
        if data is not None and "add_side" in data:
            data = data.copy()
            shown = SideForms(data, prefix="sides").total_form_count()
            data["sides-TOTAL_FORMS"] = str(min(shown + 1, limits.SIDES_PER_MATCH))
        super().__init__(data, initial=initial_details(match))
        self.match = match
        if match and match.co_op:
            self.fields["map"].label = _("Difficulty")
        players = Player.objects.in_bulk(match.players if match else ())
        self.sides = SideForms(data, initial=initial_sides(match, players), prefix="sides")
        seats = [seat for team in (match.seats if match else ()) for seat in team]
        initial = [seat._asdict() | {"name": players[seat.player].name} for seat in seats]
        self.seats = SeatForms(
            data, initial=initial, prefix="seats", form_kwargs={"names": stats_to_show(match)}
        )

    def clean(self) -> None:
        if not (self.sides.is_valid() and self.seats.is_valid()):
            raise forms.ValidationError(_("Correct what is marked below."))

    def document(self) -> MatchDocument:
        """A side with no players is left out. What the form does not show stays as it was."""
        values = self.cleaned_data
        sides = [side.cleaned_data for side in self.sides if side.cleaned_data.get("players")]
        ranks = all_or_none(
            [side["rank"] for side in sides], _("Give a place for every side, or for none.")
        )
        scores = all_or_none(
            [side["score"] for side in sides], _("Give a score for every side, or for none.")
        )
        names = [" ".join(side["name"].split()) for side in sides]
        if values["status"] == Match.Status.PLAYING and ranks:
            message = _("A match with places is over. Choose Finished, or clear them.")
            raise Refusal(message, "status")
        stored = self.match and (self.match.game_id, self.match.ranks, self.match.scores)
        if ranks and scores and stored != (values["game"].pk, tuple(ranks), tuple(scores)):
            scores = self.ask_unless_fitting(ranks, scores)
        played_at = values["played_at"] or UNDATED
        if self.match and "played_at" not in self.changed_data:
            played_at = self.match.played_at  # to the microsecond, which keeps its place in order
        document = replace(
            self.match or MatchDocument((), None, None, None, 0, played_at),
            teams=[side["players"] for side in sides],
            seats=[self.seat_records()],
            ranks=ranks,
            scores=scores,
            sides=names if any(names) else None,
            game_id=values["game"].pk,
            event_id=values["event"] and values["event"].pk,
            played_at=played_at,
            note=values["note"].replace("\r\n", "\n"),
            **{name: values[name] for name in COPIED},
        )
        return settled_by_correcting(self.match, with_fresh_margin(document, self.match))

    def seat_records(self) -> list[SeatRecord[int]]:
        stored = {
            seat.player: seat.stats for seat in chain(*self.match.seats if self.match else ())
        }
        return [
            form.record(stored.get(form.cleaned_data["player"], ()))
            for form in self.seats
            if form.cleaned_data
        ]

    def ask_unless_fitting(
        self, ranks: Sequence[int], scores: Sequence[float]
    ) -> Sequence[float] | None:
        """The question becomes a field, so that its answer stays in sight through the preview."""
        fitting = partial(fitting_scores, self.cleaned_data["game"], ranks, scores)
        try:
            return fitting()
        except Question as question:
            self.fields[question.field] = forms.ChoiceField(
                label=str(question), choices=question.answers, widget=forms.RadioSelect
            )
            answer = self.data.get(question.field, "")
            if answer not in question.answers:
                raise Refusal(_("Choose one of these."), question.field) from None
            return fitting(answer)


def stats_to_show(match: MatchDocument | None) -> list[str]:
    """The match's own, then its game's others. None if the form would be too large to send."""
    if match is None:
        return []
    listed = Game.objects.get(pk=match.game_id).stat_names
    names = distinct_names([*stat_names(match.seats), *listed], "stats")
    return names if len(names) * len(match.players) <= STAT_BOXES else []


def all_or_none(values: list[Any], message: object) -> Sequence[Any] | None:
    if all(value is None for value in values):
        return None
    if None in values:
        raise Refusal(message)
    return values


def initial_details(match: MatchDocument | None) -> dict[str, Any]:
    if match is None:
        return {"played_at": timezone.now(), "status": Match.Status.FINISHED}
    return {name: getattr(match, name) for name in (*COPIED, "note")} | {
        "game": match.game_id,
        "event": match.event_id,
        "played_at": None if match.played_at == UNDATED else match.played_at,
    }


def initial_sides(match: MatchDocument | None, players: dict[int, Player]) -> list[dict[str, Any]]:
    if match is None:
        return [{"rank": 1}, {"rank": 2}]
    return [
        {
            "players": [players[player].name for player in team],
            "rank": match.ranks and match.ranks[side],
            "score": match.scores and match.scores[side],
            "name": match.sides and match.sides[side],
        }
        for side, team in enumerate(match.teams)
    ]
