"""Entering a match that has been played, which may be one that the site has already."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import Actor, action
from league.core.records import line_up
from league.core.refusal import Refusal
from league.matches.actions.confirming import answer_result
from league.matches.actions.disputing import Claim
from league.matches.actions.play import finish_match, is_same_result
from league.matches.actions.writer import current_document, match_with_key, record_match
from league.matches.queries.running import with_seat_holders
from league.models import Change, Game, Match
from league.models.documents import MatchDocument, load_documents
from league.models.matches import UNCONFIRMED
from league.models.running import Substitution

DUPLICATE_WITHIN = timedelta(minutes=10)
MATCHES_TO_COMPARE = 50  # more than a room plays at once
# An opponent's entry is their answer to a result of this age. Of an older one, a page asks.
ANSWER_WITHIN = timedelta(hours=3)


def find_duplicate(match: MatchDocument) -> Match | None:
    """The same teams, running or reported minutes ago: a rematch, or the same game twice?"""
    near = Match.objects.filter(game=match.game_id, event=match.event_id, assumed=False)
    near = near.exclude(status=Match.Status.ABANDONED)
    latest = near.filter(played_at__lte=match.played_at + DUPLICATE_WITHIN).order_by(
        "-played_at", "-id"
    )
    for match_id, other in load_documents(latest[:MATCHES_TO_COMPARE]).items():
        ended = other.reported_at if other.started else other.played_at
        # The copy may carry the time at which it began, at which it ended, or any in between.
        if line_up(other.teams) == line_up(match.teams) and (
            ended is None or match.played_at - ended < DUPLICATE_WITHIN
        ):
            return Match.objects.get(pk=match_id)
    return None


def check_not_being_played(entered: MatchDocument) -> None:
    """Whatever its sides, since comparing them would answer a guess at the secret roles."""
    game = Game.objects.get(pk=entered.game_id)
    if not game.hides_roles:
        return
    running = load_documents(game.matches.filter(status=Match.Status.PLAYING)).values()
    if any({*each.players} == {*entered.players} for each in running):
        raise Refusal(_("These players are in a running round. Give its result first."), "teams")


class PossibleDuplicate(Refusal):
    def __init__(self, match: Match) -> None:
        super().__init__(_("These teams have a match from minutes ago."))
        self.match = match


@action(guests=True)
def enter_match(entered: MatchDocument, actor: Actor, same_game: bool | None = None) -> Match:
    """A match that has been played. If it looks like a stored one, `same_game` has to say."""
    if keyed := match_with_key(entered.idempotency_key):
        return keyed
    check_not_being_played(entered)
    if same_game is False:
        return record_match(entered, actor)[0]
    as_typed, entered = entered, as_seated(entered)
    if answered := answer_by_entering(entered, actor, at_any_age=bool(same_game)):
        return answered
    unconfirmed = Match.objects.filter(pk__in=list(unconfirmed_like(entered))[:1])
    earlier = find_duplicate(entered) or unconfirmed.first() or settled_by_others(entered, actor)
    if earlier is None:
        return record_match(as_typed, actor)[0]
    if same_game is None:
        raise PossibleDuplicate(earlier)
    stored = current_document(earlier.pk)
    entered = in_order_of(stored, entered)
    if stored.ruled and stored.status == Match.Status.FINISHED and agree(stored, entered):
        return earlier
    return finish_match(
        earlier.pk,
        entered.ranks or (),
        actor,
        scores=entered.scores,
        margin=entered.margin,
        note=earlier.note or entered.note,
        map=earlier.map or entered.map,
        rated=earlier.rated and (entered.rated or earlier.status != Match.Status.PLAYING),
    )


def as_seated(entered: MatchDocument) -> MatchDocument:
    """Whoever saw a late substitute play names them, where the match has the one who left."""
    if entered.event_id:
        return entered
    late = Substitution.objects.filter(
        joined__in=entered.players, took_seat=False, at__gt=entered.played_at - ANSWER_WITHIN
    )
    matches = Match.objects.filter(pk__in=late.values("match"), game=entered.game_id)
    for match_id, match in load_documents(matches).items():
        if line_up((seated := with_seat_holders(entered, match_id)).teams) == line_up(match.teams):
            return seated
    return entered


def settled_by_others(entered: MatchDocument, actor: Actor) -> Match | None:
    """In a team, two can report and confirm a result before a third has heard of it."""
    if not policy.needs_confirming(entered):
        return None
    recent = Match.objects.filter(
        game=entered.game_id,
        event=None,
        status=Match.Status.FINISHED,
        played_at__range=(entered.played_at - ANSWER_WITHIN, entered.played_at),
        seats__player=entered.players[0],
    )
    for match_id, match in load_documents(recent.order_by("-played_at", "-id")[:1]).items():
        knows_of_it = Change.objects.filter(match_id=match_id, player=actor.player).exists()
        if line_up(match.teams) == line_up(entered.teams) and not knows_of_it:
            return recent.get(pk=match_id)
    return None


def in_order_of(stored: MatchDocument, entered: MatchDocument) -> MatchDocument:
    position = {frozenset(team): n for n, team in enumerate(entered.teams)}
    order = [position[frozenset(team)] for team in stored.teams]
    return replace(
        entered,
        teams=stored.teams,
        ranks=entered.ranks and [entered.ranks[n] for n in order],
        scores=entered.scores and [entered.scores[n] for n in order],
        sides=stored.sides,
    )


def unconfirmed_like(entered: MatchDocument) -> dict[int, MatchDocument]:
    """Those of the same teams, the latest first."""
    if entered.event_id:
        return {}
    matches = Match.objects.filter(
        game=entered.game_id, event=None, status__in=UNCONFIRMED, seats__player=entered.players[0]
    )
    latest = load_documents(matches.order_by("-played_at", "-id")[:MATCHES_TO_COMPARE])
    return {pk: m for pk, m in latest.items() if line_up(m.teams) == line_up(entered.teams)}


def answer_by_entering(
    entered: MatchDocument, actor: Actor, at_any_age: bool = False
) -> Match | None:
    """A step of an action. An opponent confirms with the same result, and disputes with another.

    Of several that wait, it answers one that it agrees with, if there is one.
    """
    if not (entered.status == Match.Status.FINISHED and policy.needs_confirming(entered)):
        return None
    running = Match.objects.filter(status=Match.Status.PLAYING, event=None, game=entered.game_id)
    running = running.filter(seats__player=entered.players[0])
    if line_up(entered.teams) in [line_up(m.teams) for m in load_documents(running).values()]:
        return None  # it is more likely the rematch, which they are playing
    asked = {
        pk: (match, in_order_of(match, entered))
        for pk, match in unconfirmed_like(entered).items()
        if at_any_age or abs(entered.played_at - ended_at(match)) < ANSWER_WITHIN
        if policy.allows(policy.check_opponent, pk, match)
        if match.status == Match.Status.WAITING
    }
    if not asked:
        return None
    match_id = max(asked, key=lambda pk: agree(*asked[pk]))
    match, theirs = asked[match_id]
    if agree(match, theirs):
        answer_result(match_id, True, actor)
    else:
        claim = Claim(theirs.ranks or (), theirs.scores, theirs.rated)
        answer_result(
            match_id, False, actor, reason=entered.note[: limits.REASON_LENGTH], claim=claim
        )
    if entered.idempotency_key:
        answer = Change.objects.filter(match_id=match_id, player=actor.player).values("pk")[:1]
        Change.objects.filter(pk__in=answer).update(idempotency_key=entered.idempotency_key)
    return Match.objects.filter(pk=match_id).first()


def ended_at(match: MatchDocument) -> datetime:
    return (match.started and match.reported_at) or match.played_at


def agree(stored: MatchDocument, entered: MatchDocument) -> bool:
    counts_alike = stored.started or stored.rated == entered.rated
    return counts_alike and is_same_result(stored, entered.ranks or (), entered.scores)
