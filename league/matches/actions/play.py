"""The rest of the loop at an event: report a match, give the margin, undo."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.margins import margin_of_scores
from league.core.records import stamp_of
from league.core.refusal import Refusal
from league.matches.actions.disputing import Claim, store_dispute
from league.matches.actions.writer import (
    amend_match,
    current_document,
    delete_match,
)
from league.matches.queries.changes import Names
from league.models import Match
from league.models.documents import MatchDocument, load_document
from league.models.matches import REPORTED

# The id of a match, and the ranks and scores that someone gave for it.
Reported = tuple[int, Sequence[int], Sequence[float] | None]
UNDONE: dict[str, Any] = {
    "status": Match.Status.PLAYING,
    "ranks": None,
    "scores": None,
    "margin": "",
}


class Disagreement(Refusal):
    """Someone else has already reported another result."""

    def __init__(self, message: str, field: str = "", refused: Reported | None = None) -> None:
        super().__init__(message, field)
        self.refused = refused


def places(ranks: Sequence[float]) -> list[int]:
    """Equal for ranks that mean the same, such as (1, 2) and (0, 5)."""
    if len(ranks) == 1:  # a co-op team, whose rank says whether it won
        return [int(ranks[0])]
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def is_same_result(
    match: MatchDocument, ranks: Sequence[int], scores: Sequence[float] | None
) -> bool:
    """Scores that only one of the two gives are no difference."""
    scores_differ = scores and match.scores and tuple(scores) != match.scores
    return places(match.ranks or ()) == places(ranks) and not scores_differ


def match_to_change(match_id: int) -> MatchDocument:
    match = current_document(match_id)
    policy.check_match_change(match_id, match)
    return match


@action(guests=True)
def finish_match(
    match_id: int,
    ranks: Sequence[int],
    actor: Actor,
    *,
    scores: Sequence[float] | None = None,
    margin: str = "",
    correct: bool = False,
    stamp: str = "",
    **details: Any,
) -> Match:
    """The same result again only adds what was missing. Another one needs `correct`.

    From an opponent, a waiting result is confirmed by the same one and disputed by another.
    A correction replaces the scores, also with none.
    `stamp` is of the teams that the reporter saw.
    `details` are other fields of MatchDocument that come with the result, such as `seats`.
    """
    reported = match_id, ranks, scores
    match = match_to_change(match_id)
    check_teams_are(match, stamp)
    is_asked = match.status == Match.Status.WAITING and policy.allows(
        policy.check_opponent, match_id, match
    )
    if is_asked and policy.limited_viewer():
        if not is_same_result(match, ranks, scores):
            return store_dispute(match_id, match, actor, "", Claim(ranks, scores))
        correct, margin, scores = False, "", None  # what they confirm is what was reported
    if match.status in REPORTED and places(match.ranks or ()) == places(ranks):
        if not correct and not is_same_result(match, ranks, scores):
            message = _("Someone has already reported other scores for this match.")
            raise Disagreement(message, "scores", reported)
        is_from_scores = match.margin == margin_of_scores(match.ranks, match.scores, True)
        margin = (margin or match.margin) if correct or is_from_scores else (match.margin or margin)
        scores = scores if correct else (scores or match.scores)
        stored = amend_match(match_id, actor, scores=scores, margin=margin, **details)
        if is_asked:
            with policy.acting_as(None):  # reporting the same result is agreeing with it
                return amend_match(match_id, actor, "confirmed", status=Match.Status.FINISHED)
        return stored
    running = match.status == Match.Status.PLAYING
    if not running and not correct:
        message = _("Someone has already reported another result for this match.")
        raise Disagreement(message, "ranks", reported)
    return amend_match(
        match_id,
        actor,
        "finished" if running else "corrected",
        status=Match.Status.FINISHED,
        ranks=ranks,
        scores=scores,
        margin=margin,
        **details,
    )


class TeamsChanged(Refusal):
    """A page or a button shows the teams from before an adjustment."""


def check_teams_are(match: MatchDocument, stamp: str) -> None:
    """Secret teams are not compared, since the answer would tell whether a guess is right."""
    if stamp and not Names.load([match]).is_secret(match) and stamp != stamp_of(match.teams):
        raise TeamsChanged(
            _("The teams have changed since you saw them. Look at them again first.")
        )


def check_result_is(match: MatchDocument, seen: Sequence[int] | None) -> None:
    """A phone that is behind must not change a result that it never showed."""
    if seen and match.ranks and places(match.ranks) != places(seen):
        raise Disagreement(_("Someone has changed this result since. Look at it again first."))


@action(guests=True)
def set_margin(match_id: int, margin: str, actor: Actor, seen: Sequence[int] | None = None) -> None:
    match = match_to_change(match_id)
    if match.status not in REPORTED:
        raise Refusal(_("This match has no result yet: say who won first."), "margin")
    check_result_is(match, seen)
    amend_match(match_id, actor, margin=margin)


@action(guests=True)
def undo_result(match_id: int, actor: Actor, seen: Sequence[int] | None = None) -> None:
    """A match that was started here plays on. One that was entered afterwards is deleted."""
    match = load_document(match_id)
    if match is None:
        return
    check_result_is(match, seen)
    if match.started:
        amend_match(match_id, actor, "undone", **UNDONE)
    else:
        delete_match(match_id, actor)


def may_undo(match_id: int, match: MatchDocument) -> bool:
    after = replace(match, **UNDONE) if match.started else None
    return policy.allows(policy.check_correction, match_id, match, after)


@action(guests=True)
def describe_seats(
    match_id: int, actor: Actor, changes: Mapping[int, Mapping[str, Any]], **details: Any
) -> None:
    """`changes` has fields of SeatRecord by player id. Two phones can each fill in their part."""
    match = match_to_change(match_id)
    seats = [
        [seat._replace(**changes.get(seat.player, {})) for seat in team] for team in match.seats
    ]
    amend_match(match_id, actor, seats=seats, **details)
