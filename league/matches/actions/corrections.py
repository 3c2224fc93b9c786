"""An organiser's corrections. Each is planned first, so that it can be previewed as it will be."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.core import limits
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.matches.actions.writer import MatchChange, check_changes, check_match, write_matches
from league.matches.queries.changes import Names
from league.matches.queries.previews import Edits
from league.models import Change, Event, ImportBatch, Match
from league.models.documents import MatchDocument, load_document, load_documents
from league.models.matches import UNCONFIRMED


def void(match: MatchDocument) -> MatchDocument:
    """It counts for nothing, and keeps its result so that it can be restored."""
    return replace(match, status=Match.Status.ABANDONED)


def restore(match: MatchDocument) -> MatchDocument:
    if match.status != Match.Status.ABANDONED:
        return match
    if match.ranks is None:
        raise Refusal(_("It was abandoned with no result. Open it and give one."))
    return replace(match, status=Match.Status.FINISHED)


def confirm(match: MatchDocument) -> MatchDocument:
    return replace(match, status=Match.Status.FINISHED) if match.status in UNCONFIRMED else match


def move(match: MatchDocument, **places: Any) -> MatchDocument:
    """To another `game`, or to another `event` or none."""
    return replace(match, **{f"{name}_id": place and place.pk for name, place in places.items()})


@contextmanager
def refusals_naming(match_id: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        values = {"number": match_id, "cause": refusal}
        raise Refusal(_("Match %(number)s: %(cause)s") % values) from None


def plan_edits(
    matches: QuerySet[Match], edit: Callable[[MatchDocument], MatchDocument | None]
) -> Edits:
    """Leaves out the matches that would stay as they are."""
    documents = load_documents(matches[: limits.PAGE_SIZE + 1])
    if len(documents) > limits.PAGE_SIZE:
        raise Refusal(
            _("Change at most %(limit)d matches at a time.") % {"limit": limits.PAGE_SIZE}
        )
    edits = {}
    for match_id, before in documents.items():
        with refusals_naming(match_id):
            if (after := edit(before)) != before:
                edits[match_id] = after
    known = Names.load([*documents.values(), *edits.values()])
    for match_id, after in edits.items():
        with refusals_naming(match_id):
            if after:
                check_match(after, documents[match_id], known)
    if not edits:
        raise Refusal(_("There is nothing to change: it is already so."))
    return edits


def plan_revert(change: Change) -> Edits:
    """The match as it was before that change, which takes back any later ones too."""
    now = load_document(change.match_id)
    old = MatchDocument.from_json(change.before) if change.before else None
    if old:
        # A match can come back without an event or an import that has gone since.
        if not Event.objects.filter(pk=old.event_id or 0).exists():
            old = replace(old, event_id=None)
        if not ImportBatch.objects.filter(pk=old.batch_id or 0).exists():
            old = replace(old, batch_id=None)
        check_changes([MatchChange(change.match_id, now, old)])
    if old == now:
        raise Refusal(_("The match is already as it was before this change."))
    return {change.match_id: old}


@action()
def apply_edits(edits: Edits, actor: Actor, verb: str) -> None:
    """All or none, each with its entry in the change log."""
    write_matches(edits.items(), actor, verb)
