"""A member's result waits for an opponent, or for time to pass. A dispute waits to be settled."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import SITE, Actor, action
from league.core.refusal import NotAllowed, Refusal
from league.matches.actions.corrections import apply_edits, confirm, void
from league.matches.actions.disputing import Claim, store_dispute
from league.matches.actions.play import Disagreement, check_result_is, undo_result
from league.matches.actions.writer import amend_match, current_document, write_match
from league.matches.queries.reports import claimed, load_reports
from league.matches.queries.running import busy_player_ids
from league.models import League, Match
from league.models.documents import MatchDocument, load_documents
from league.models.matches import UNCONFIRMED
from league.models.queues import QueueEntry
from league.models.running import Dispute


def check_version_is(match_id: int, version: int | None) -> None:
    """A friendly, a margin or a score is part of what someone agrees to."""
    if version and version != load_reports([match_id])[match_id].version:
        raise Disagreement(_("Someone has changed this result since. Look at it again first."))


@action(guests=True)
def answer_result(
    match_id: int,
    agrees: bool,
    actor: Actor,
    seen: Sequence[int] | None = None,
    *,
    version: int | None = None,
    reason: str = "",
    claim: Claim | None = None,
) -> None:
    """The same answer again changes nothing. Whoever disputed it can add to that, or confirm."""
    match = current_document(match_id)
    decides = policy.allows(policy.check_referee, match_id, match)
    if not decides:
        policy.check_opponent(match_id, match)
    check_result_is(match, seen)
    if agrees and match.status == Match.Status.FINISHED:
        return
    if match.status not in UNCONFIRMED:
        raise Refusal(_("This result is not waiting to be confirmed."))
    if match.status == Match.Status.WAITING:
        check_version_is(match_id, version)
    elif not (actor.player and actor.player.disputes.filter(match=match_id).exists()):
        if not agrees:
            return
        if not decides:
            raise NotAllowed(policy.say_disputed())
    if agrees:
        with policy.acting_as(None):
            amend_match(match_id, actor, "confirmed", status=Match.Status.FINISHED)
    else:
        store_dispute(match_id, match, actor, reason, claim)


@action(guests=True)
def concede(match_id: int, actor: Actor, version: int | None = None) -> None:
    """The reporter's side gives way: to the other result, or if none is named by taking it back."""
    match = current_document(match_id)
    policy.check_reporters_side(match_id, match)
    if match.status != Match.Status.DISPUTED:
        raise Refusal(_("This result is not disputed."))
    check_version_is(match_id, version)
    theirs = claimed(match, Dispute.objects.filter(match=match_id).first())
    is_taken = QueueEntry.objects.filter(player__in=match.players).exists()
    if not theirs and match.started and (is_taken or busy_player_ids() & {*match.players}):
        raise Refusal(
            _(
                "This match cannot be played on, since its players have moved on. Whoever "
                "disputed it can name the right result, or a moderator decides."
            )
        )
    with policy.acting_as(None):
        if theirs:
            write_match(as_decided(match, theirs), actor, "conceded", match_id)
        else:
            undo_result(match_id, actor)


@action(guests=True)
def decide_match(match_id: int, claim: Claim, actor: Actor, version: int | None = None) -> None:
    """A moderator's word on a match in any state. It counts at once, and players cannot undo it."""
    match = match_to_decide(match_id, version)
    rated = match.rated if claim.rated is None else claim.rated
    decided = replace(match, ranks=claim.ranks, scores=claim.scores, rated=rated)
    with policy.acting_as(None):
        write_match(as_decided(match, decided), actor, "decided", match_id)


@action(guests=True)
def void_match(match_id: int, actor: Actor, version: int | None = None) -> None:
    match = match_to_decide(match_id, version)
    with policy.acting_as(None):
        apply_edits({match_id: void(match)}, actor, "voided" if match.ranks else "abandoned")


def match_to_decide(match_id: int, version: int | None) -> MatchDocument:
    match = current_document(match_id)
    policy.check_referee(match_id, match)
    check_version_is(match_id, version)
    return match


def as_decided(before: MatchDocument, after: MatchDocument) -> MatchDocument:
    """How one-sided it felt was said of the reported winner."""
    margin = before.margin if after.ranks == before.ranks else ""
    return replace(after, status=Match.Status.FINISHED, margin=margin)


@policy.acting_as(None)
def confirm_overdue() -> None:
    """With confirming switched off, every waiting result is overdue."""
    since = timezone.now() - timedelta(hours=League.load().confirm_hours or 0)
    overdue = Match.objects.filter(status=Match.Status.WAITING).exclude(reported_at__gt=since)
    if overdue.exists():
        with action():
            confirmed = {pk: confirm(match) for pk, match in load_documents(overdue).items()}
            apply_edits(confirmed, SITE, "confirmed")
