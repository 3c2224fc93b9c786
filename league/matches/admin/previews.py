"""A correction is shown first, and stored only when the organiser confirms what was shown."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.actions import action
from league.core.admin.base import actor_of
from league.matches.actions.corrections import apply_edits
from league.matches.queries.changes import Names
from league.matches.queries.previews import Edits, preview_edits
from league.models import Match
from league.models.accounts import digest
from league.models.documents import MatchDocument, load_documents

EDITS_SHOWN = 10


def stored_versions(match_ids: Collection[int]) -> dict[int, MatchDocument]:
    return load_documents(Match.objects.filter(pk__in=list(match_ids)))


def describe_edits(edits: Edits, stored: dict[int, MatchDocument]) -> list[dict[str, Any]]:
    names = Names.load([*stored.values(), *edits.values()])
    return [
        {
            "match_id": match_id,
            "result": names.result(stored[match_id]) if match_id in stored else "",
            "differences": names.differences(stored.get(match_id), after),
        }
        for match_id, after in islice(edits.items(), EDITS_SHOWN)
    ]


def preview_or_apply(request: HttpRequest, edits: Edits, verb: str) -> dict[str, Any] | None:
    """None once it is stored. Until then, what `admin/parts/preview.html` shows.

    The confirming button carries a digest of the matches before and after. If the form or a match
    has changed since, the digest no longer fits, and the organiser gets a new preview. The edits
    are planned before the lock is taken, since the writer checks each again.
    """
    stored = stored_versions(edits)
    planned = digest(repr((stored, edits)))
    if confirmed := request.POST.get("confirmed"):
        with action():
            if confirmed == planned and stored == stored_versions(edits):
                apply_edits(edits, actor_of(request), verb)
                message = ngettext(
                    "%(count)d match has been changed. The change log can revert this.",
                    "%(count)d matches have been changed. The change log can revert this.",
                    len(edits),
                )
                messages.success(request, message % {"count": len(edits)})
                return None
        messages.warning(request, _("Not saved yet: something changed after the last preview."))
    return {
        "edits": describe_edits(edits, stored),
        "count": len(edits),
        "more": max(len(edits) - EDITS_SHOWN, 0),
        "digest": planned,
        "previews": preview_edits(edits),
    }
