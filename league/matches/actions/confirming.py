"""A member's result waits for an opponent to confirm or dispute it, or for time to pass."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import SITE, Actor, action
from league.core.refusal import Refusal
from league.matches.actions.corrections import apply_edits, confirm
from league.matches.actions.play import check_result_is
from league.matches.actions.writer import amend_match, current_document
from league.models import League, Match
from league.models.documents import load_documents
from league.models.matches import UNCONFIRMED


@action(guests=True)
def answer_result(
    match_id: int, agrees: bool, actor: Actor, seen: Sequence[int] | None = None
) -> None:
    """The same answer again changes nothing. An organiser can also confirm a disputed result."""
    match = current_document(match_id)
    policy.check_opponent(match_id, match)
    check_result_is(match, seen)
    status = Match.Status.FINISHED if agrees else Match.Status.DISPUTED
    if match.status == status:
        return
    if match.status not in UNCONFIRMED:
        raise Refusal(_("This result is not waiting to be confirmed."))
    if match.status == Match.Status.DISPUTED:
        policy.check_organiser()
    with policy.acting_as(None):
        amend_match(match_id, actor, "confirmed" if agrees else "disputed", status=status)


@policy.acting_as(None)
def confirm_overdue() -> None:
    """With confirming switched off, every waiting result is overdue."""
    since = timezone.now() - timedelta(hours=League.load().confirm_hours or 0)
    overdue = Match.objects.filter(status=Match.Status.WAITING).exclude(reported_at__gt=since)
    if overdue.exists():
        with action():
            confirmed = {pk: confirm(match) for pk, match in load_documents(overdue).items()}
            apply_edits(confirmed, SITE, "confirmed")
