"""Results as they are tapped or typed."""

from collections.abc import Sequence
from datetime import datetime

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.fields import MomentField
from league.core.forms import optional_name
from league.core.numbers import read_number
from league.core.records import LOST, WON, check_result
from league.core.refusal import Refusal
from league.matches.actions.disputing import Claim
from league.matches.actions.play import places
from league.matches.actions.writer import check_not_in_future
from league.matches.queries.scores import fitting_scores
from league.models import Game, Match
from league.models.documents import MatchDocument

DRAW = "draw"
CO_OP_RESULTS = {"won": WON, "lost": LOST}


def read_scores(typed: Sequence[str]) -> list[float] | None:
    if not any(text.strip() for text in typed):
        return None
    if not all(text.strip() for text in typed):
        raise Refusal(_("Give a score for every side, or for none."), "scores")
    try:
        return list(map(read_number, typed))
    except Refusal as refusal:
        raise Refusal(refusal, "scores") from None


def read_places(typed: Sequence[str]) -> list[int] | None:
    """Sides left without a place share the last one."""
    if not any(text.strip() for text in typed):
        return None
    try:
        given = [int(text) if text.strip() else None for text in typed]
    except ValueError:
        raise Refusal(_("A place must be a whole number."), "ranks") from None
    last = max(place for place in given if place is not None) + 1
    return places([last if place is None else place for place in given])


def read_result(data: QueryDict, game: Game, sides: int) -> tuple[list[int], list[float] | None]:
    """Ranks and scores. The scores decide only where no winner or place is given."""
    scores = read_scores(data.getlist("score"))
    winner = data.get("winner", "")
    ranks = read_places(data.getlist("place"))
    if game.co_op:
        if winner not in CO_OP_RESULTS and ranks not in ([*WON], [*LOST]):
            raise Refusal(_("Say whether the team won or lost."), "won")
        ranks = list(CO_OP_RESULTS.get(winner) or ranks or ())
    elif winner == DRAW:
        ranks = [1] * sides
    elif winner in map(str, range(sides)):
        ranks = [1 if str(side) == winner else 2 for side in range(sides)]
    elif ranks is None and scores:
        ranks = places([-score for score in scores] if game.high_score_wins else scores)
    if ranks is None:
        raise Refusal(_("Say who won, or give the scores."), "ranks")
    check_result(sides, ranks, scores)
    return ranks, scores


def read_checked_result(
    data: QueryDict, game: Game, sides: int
) -> tuple[Sequence[int], Sequence[float] | None]:
    """Where typed places and the scores disagree, the field `scores_are` has to say what holds."""
    ranks, scores = read_result(data, game, sides)
    if "winner" in data:
        return ranks, scores
    return ranks, fitting_scores(game, ranks, scores, data.get("scores_are", ""))


def read_correction(
    data: QueryDict, game: Game, match: MatchDocument
) -> tuple[Sequence[int], Sequence[float] | None]:
    """Emptied scores are removed. A form that has no scores leaves those that still fit."""
    if "score" not in data:
        ranks, _none = read_result(data, game, len(match.teams))
        if places(ranks) == places(match.ranks or ()):
            return ranks, match.scores
        answer = data.get("scores_are", "")
        return ranks, fitting_scores(game, ranks, match.scores, answer)
    typed = [*data.getlist("score"), *data.getlist("place"), *data.getlist("winner")]
    if match.ranks and match.scores and not "".join(typed).strip():
        return match.ranks, None
    return read_checked_result(data, game, len(match.teams))


def read_claim(data: QueryDict, game: Game, match: MatchDocument) -> Claim | None:
    """From `matches/claim.html`. None where it names no result."""
    typed = [*data.getlist("score"), *data.getlist("place"), *data.getlist("winner")]
    if not "".join(typed).strip():
        return None
    ranks, scores = read_result(data, game, len(match.teams))
    scores_that_fit = fitting_scores(game, ranks, scores, data.get("scores_are", ""))
    return Claim(ranks, scores_that_fit, "friendly" not in data)


class EntryForm(forms.Form):
    """All of a directly entered match but its sides, of which there can be any number."""

    game = forms.ModelChoiceField(
        Game.objects.all(), to_field_name="slug", widget=forms.HiddenInput
    )
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    margin = forms.ChoiceField(
        label=gettext_lazy("How did it go?"),
        choices=[("", gettext_lazy("Not sure")), *Match.MARGINS],
        required=False,
        widget=forms.RadioSelect,
        help_text=gettext_lazy("A score such as 13–9 answers this by itself."),
    )
    map = optional_name(gettext_lazy("Map"), widget=forms.TextInput({"list": "maps"}))
    played_at = MomentField(
        label=gettext_lazy("Time"),
        required=False,
        help_text=gettext_lazy("Leave it empty if it has just ended."),
    )
    note = forms.CharField(label=gettext_lazy("Note"), required=False)
    friendly = forms.BooleanField(
        label=gettext_lazy("A friendly: leave the ratings alone"), required=False
    )
    add_players = forms.BooleanField(
        label=gettext_lazy("Add names that the league does not know"), required=False
    )

    def clean_played_at(self) -> datetime | None:
        played_at: datetime | None = self.cleaned_data["played_at"]
        if played_at:
            check_not_in_future(played_at)
        return played_at
