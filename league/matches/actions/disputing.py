"""An opponent objects to a waiting result, which then counts for nothing until it is settled."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from league.core import policy
from league.core.actions import Actor
from league.core.names import clean_reason
from league.matches.actions.writer import amend_match, check_match
from league.matches.queries.changes import Names
from league.matches.queries.reports import claimed
from league.models import Change, Match
from league.models.documents import MatchDocument
from league.models.running import Dispute


class Claim(NamedTuple):
    """What they say that the result was."""

    ranks: Sequence[int]
    scores: Sequence[float] | None = None
    rated: bool | None = None  # None leaves it as it was reported


NO_RESULT = Claim(ranks=())


def store_dispute(
    match_id: int, match: MatchDocument, actor: Actor, reason: str, claim: Claim | None
) -> Match:
    """A step of an action, which has decided that they may. It adds to their earlier one."""
    said: dict[str, object] = {"player": actor.player}
    if reason := clean_reason(reason):
        said["reason"] = reason
    if claim == NO_RESULT:
        said |= {"ranks": None, "scores": None}
    elif claim:
        # Whether a match that was started here is a friendly was known before it.
        rated = match.rated if claim.rated is None or match.started else claim.rated
        theirs = replace(match, ranks=claim.ranks, scores=claim.scores, rated=rated)
        check_match(theirs, match, Names.load([match]))
        said |= {"ranks": theirs.ranks, "scores": theirs.scores, "rated": theirs.rated}
    earlier = claimed(match, Dispute.objects.filter(match=match_id).first())
    dispute, is_new = Dispute.objects.update_or_create(match_id=match_id, defaults=said)
    if not is_new and claimed(match, dispute) != earlier:
        # The match stays as it is, but needs a new version: nobody concedes to an unseen result.
        Change.objects.create(
            match_id=match_id,
            verb="disputed",
            actor=actor.name,
            player=actor.player,
            before=match.as_json(),
            after=match.as_json(),
        )
    with policy.acting_as(None):
        return amend_match(match_id, actor, "disputed", status=Match.Status.DISPUTED)
