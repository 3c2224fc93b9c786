"""Ending a running match with no result. Between members, a ranked one takes a vote."""

from typing import Any

from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.discipline.actions import count_miss
from league.matches.actions.play import Disagreement, match_to_change
from league.matches.actions.writer import amend_match, current_document
from league.matches.queries.votes import Votes, votes_in
from league.models import Match
from league.models.discipline import Miss
from league.models.matches import REPORTED
from league.models.running import MatchVote


@action(guests=True)
def abandon_match(match_id: int, actor: Actor) -> None:
    """For a player of a ranked match outside events, it is their vote to cancel it."""
    match = current_document(match_id)
    decides = policy.allows(policy.check_referee, match_id, match)
    takes_vote = match.is_ranked_between_members and not decides
    if takes_vote:
        policy.check_own(None, [*match.players, *votes_in(match_id, match).players])
    elif not decides:
        match_to_change(match_id)
    if match.status in REPORTED:
        raise Disagreement(_("Someone has already reported a result for this match."))
    if match.status != Match.Status.PLAYING:
        return
    if takes_vote:
        cancel_if_agreed(match_id, cast_vote(match_id, None, True), actor)
    else:
        with policy.acting_as(None if decides else policy.current_viewer.get()):
            amend_match(match_id, actor, "abandoned", status=Match.Status.ABANDONED)


@action(guests=True)
def keep_match(match_id: int) -> None:
    """Takes back their vote to cancel it."""
    cast_vote(match_id, None, False)


def cast_vote(match_id: int, replace: int | None, is_for: bool) -> Votes:
    """A step of an action, for whoever is acting, who must be playing in that match."""
    match, viewer = current_document(match_id), policy.current_viewer.get()
    players = votes_in(match_id, match).players
    policy.check_own(None, players)
    if not (viewer and viewer.player and viewer.player.pk in players and match.event_id is None):
        raise Refusal(_("Only the players of a match outside events have a vote in it."))
    if match.status != Match.Status.PLAYING:
        raise Refusal(_("This match has ended."))
    vote: dict[str, Any] = {"match_id": match_id, "voter": viewer.player, "replace_id": replace}
    if is_for:
        MatchVote.objects.get_or_create(**vote)
    else:
        MatchVote.objects.filter(**vote).delete()
    return votes_in(match_id, match)


def cancel_if_agreed(match_id: int, votes: Votes, actor: Actor) -> None:
    if votes.voters() and not votes.lacking():
        for player in votes.players:
            if player in votes.voters(player):
                count_miss(player, votes.match.game_id, Miss.Kind.LEFT, match_id)
        with policy.acting_as(None):
            amend_match(match_id, actor, "cancelled", status=Match.Status.ABANDONED)
