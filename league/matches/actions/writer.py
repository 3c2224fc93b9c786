"""Every change to a match is checked, stored and logged here."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Max
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import limits, policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.core.seats import rated_details
from league.matches.actions.gate import Waive, check_bans, check_starts
from league.matches.actions.names import learn_names
from league.matches.actions.sides import store_sides, update_sides
from league.matches.queries.changes import Names
from league.matches.queries.margins import with_fresh_margin
from league.matches.queries.running import running_seats, stand_in_ids
from league.models import Change, Game, Match
from league.models.documents import (
    COLUMNS,
    MATCHES_PER_QUERY,
    MatchDocument,
    load_document,
    load_documents,
)
from league.models.matches import REPORTED, UNCONFIRMED, UNDATED
from league.models.tracked import announce

# Sent inside the transaction with `changes`, a list of MatchChange, once all of them are stored.
matches_changed = Signal()

LAST_WORDS = ("confirmed", "conceded", "decided")  # verbs that close a match to its players
NEW = 0  # in place of the id of a match that has none yet
CLOCK_SLACK = timedelta(minutes=5)  # phones and the laptop never agree exactly


class MatchChange(NamedTuple):
    """A document is None while the match does not exist."""

    match_id: int
    before: MatchDocument | None
    after: MatchDocument | None


def time_now(game: Game) -> datetime:
    """Now, but never before the game's last match: the laptop's clock can jump back."""
    last = game.matches.order_by("-played_at").values_list("played_at", flat=True).first()
    return max(timezone.now(), last or UNDATED)


def report_time(event_id: int | None) -> datetime:
    """Now, but never before the event's last report, for the same reason."""
    last = Match.objects.filter(event=event_id).aggregate(at=Max("reported_at"))["at"]
    return max(timezone.now(), last or UNDATED)


def check_not_in_future(played_at: datetime) -> None:
    if played_at > timezone.now() + CLOCK_SLACK:
        raise Refusal(_("The time of the match is in the future."), "played_at")


def current_document(match_id: int) -> MatchDocument:
    document = load_document(match_id)
    if document is None:
        raise Refusal(_("Match %(number)s has been deleted.") % {"number": match_id})
    return document


def check_match(after: MatchDocument, before: MatchDocument | None, known: Names) -> None:
    """A game's rules can change, so an old match is held to them only in the parts that change."""
    if not known.players.keys() >= set(after.players):
        raise Refusal(_("One of the players no longer exists."), "teams")
    after.as_record({pk: known.players[pk].name for pk in after.players})
    if after.status in REPORTED and after.ranks is None:
        raise Refusal(_("A finished match needs a rank for each side."), "ranks")
    if after.event_id and after.event_id not in known.events:
        raise Refusal(_("The match's event no longer exists."), "event")
    game = known.games.get(after.game_id)
    if game is None:
        raise Refusal(_("The match's game no longer exists."), "game")

    is_secret = before and before.status == Match.Status.PLAYING and known.is_secret(before)
    if before and is_secret and before.game_id != after.game_id:
        raise Refusal(_("The roles in this match are secret. Finish or abandon it first."))
    if before is None or before.game_id != after.game_id or before.teams != after.teams:
        game.check_teams(after.teams)
    if after.ranks and (not before or (before.game_id, before.ranks) != (game.pk, after.ranks)):
        game.check_ranks(after.ranks)
    is_moved = before is None or before.played_at != after.played_at
    if is_moved and after.played_at > timezone.now() and after.played_at > time_now(game):
        check_not_in_future(after.played_at)
    if after.status == Match.Status.PLAYING and after.event_id:
        known.events[after.event_id].check_open()


def check_changes(changes: Sequence[MatchChange]) -> Names:
    known = Names.load(version for change in changes for version in change[1:])
    playing: list[int] = []
    for _id, before, after in changes:
        if after:
            check_match(after, before, known)
            playing += after.players if after.status == Match.Status.PLAYING else []
    if playing:
        others = running_seats().exclude(match__in=[change.match_id for change in changes])
        seats = Counter([*playing, *others.values_list("player", flat=True)])
        seats.update(stand_in_ids(others))
        if busy := sorted({known.players[pk].name for pk in playing if seats[pk] > 1}):
            message = ngettext(
                "%(players)s is in a running match. Finish or abandon it first.",
                "%(players)s are in a running match. Finish or abandon it first.",
                len(busy),
            )
            raise Refusal(message % {"players": ", ".join(busy)}, "teams")
    return known


@action(guests=True)
def write_match(
    after: MatchDocument,
    actor: Actor,
    verb: str,
    match_id: int = NEW,
    waive: Waive = Waive.NOTHING,
    names_margin: bool = False,
) -> Match:
    """With `names_margin` it was given along with these scores, so it cannot be an old one."""
    if not names_margin:
        after = with_fresh_margin(after, load_document(match_id) if match_id else None)
    return write_matches([(match_id, after)], actor, verb, waive)[0]


def write_matches(
    edits: Collection[tuple[int, MatchDocument | None]],
    actor: Actor,
    verb: str,
    waive: Waive = Waive.NOTHING,
) -> list[Match]:
    """Makes each match, be it NEW or deleted, equal its document. None deletes it.

    Every way to start, finish or correct a match ends here, inside an action, and `matches_changed`
    does what follows from it. Gives the matches that have a document, in order.
    """
    stored = load_documents(Match.objects.filter(pk__in=[pk for pk, _ in edits if pk]))
    now = cache(report_time)
    changes = [permitted(pk, stored.get(pk), after, verb, now) for pk, after in edits]
    known = check_changes(changes)
    kept = [(pk, before, after) for pk, before, after in changes if after]
    policy.check_new_matches([(pk, after) for pk, _, after in kept])
    for _id, before, after in kept:
        if before is None or before.played_at != after.played_at:
            policy.check_match_date(after, known.events.get(after.event_id or 0))
    running = [(was, after) for _, was, after in kept if after.status == Match.Status.PLAYING]
    check_starts(running, known, waive)
    check_bans([(was, after) for _, was, after in kept])
    spelled = learn_names([after for *_, after in kept])
    rows = [
        (Match(pk=pk or None, **after.columns()), before, after)
        for (pk, before, _), after in zip(kept, spelled, strict=True)
    ]
    deleted = [change for change in changes if change.before and not change.after]
    if deleted:
        Match.objects.filter(pk__in=[change.match_id for change in deleted]).delete()
    log_changes([*deleted, *store([row for row in rows if row[1] != row[2]])], actor, verb)
    return [match for match, *_ in rows]


def store(rows: Sequence[tuple[Match, MatchDocument | None, MatchDocument]]) -> list[MatchChange]:
    matches = [match for match, *_ in rows]
    # The usual manager would take an upsert to touch every match, and outdate all ratings.
    announce(Match, [match.pk for match in matches if match.pk])
    Match._base_manager.bulk_create(
        matches, update_conflicts=True, unique_fields=["id"], update_fields=COLUMNS
    )
    announce(Match, [match.pk for match in matches])
    store_sides({match.pk: after for match, before, after in rows if before is None})
    for match, before, after in rows:
        if before and sides_of(before) != sides_of(after):
            update_sides(match.pk, after)
    return [MatchChange(match.pk, before, after) for match, before, after in rows]


def permitted(
    match_id: int,
    before: MatchDocument | None,
    after: MatchDocument | None,
    verb: str,
    now: Callable[[int | None], datetime],
) -> MatchChange:
    """The change as it is stored for whoever is acting, if they may touch that match."""
    if before:
        policy.check_match_change(match_id, before)
        is_waiting = before.status == Match.Status.WAITING and policy.needs_confirming(before)
        if not (after and after.only_adds_to(before)) or (is_waiting and bears_on(before, after)):
            policy.check_result_change(match_id, before, after)
    elif match_id and after:
        policy.check_organiser()
    after = after and with_report(before, after, now)
    if after and match_id and not policy.limited_viewer():
        after = after if verb == "reverted" else settled_by_correcting(before, after)
        after = replace(after, ruled=verb in LAST_WORDS or is_ruling(before, after))
    return MatchChange(match_id, before, after)


def bears_on(before: MatchDocument, after: MatchDocument) -> bool:
    """On ratings. An opponent who could add such a detail would confirm their own result."""
    was, now = ((m.margin, m.scores, rated_details(m.seats, 1)) for m in (before, after))
    return was != now


def settled_by_correcting(before: MatchDocument | None, after: MatchDocument) -> MatchDocument:
    """Whoever may overrule a result that waits or is disputed, and changes it, has decided it."""
    if before is None or not before.status == after.status in UNCONFIRMED:
        return after
    parts = attrgetter("teams", "ranks", "scores", "rated")
    return after if parts(before) == parts(after) else replace(after, status=Match.Status.FINISHED)


def with_report(
    before: MatchDocument | None, after: MatchDocument, now: Callable[[int | None], datetime]
) -> MatchDocument:
    """Notes when the result came in, and lets it wait if an opponent has to confirm it."""
    if after.status == Match.Status.PLAYING:
        return replace(after, reported_at=None, ruled=False)
    is_new = not (before and after.only_adds_to(before))
    if is_new and after.status == Match.Status.FINISHED and policy.needs_confirming(after):
        return replace(after, status=Match.Status.WAITING, reported_at=now(None))
    if before and before.status == Match.Status.PLAYING and not after.reported_at:
        return replace(after, reported_at=now(after.event_id))
    return after


def is_ruling(before: MatchDocument | None, after: MatchDocument) -> bool:
    """Whether an organiser overrules the room. Reporting a result or adding to it does not."""
    if after.status == Match.Status.PLAYING:
        return False
    if before is None or before.ruled or after.status == Match.Status.ABANDONED:
        return True
    return before.status != Match.Status.PLAYING and not after.only_adds_to(before)


def sides_of(match: MatchDocument) -> tuple[object, ...]:
    return match.seats, match.ranks, match.scores, match.sides


def log_changes(changes: Sequence[MatchChange], actor: Actor, verb: str) -> None:
    Change.objects.bulk_create(
        Change(
            match_id=match_id,
            verb=verb,
            actor=actor.name,
            player=actor.player,
            before=before and before.as_json(),
            after=after and after.as_json(),
            idempotency_key=(after and after.idempotency_key) or "",
        )
        for match_id, before, after in changes
    )
    matches_changed.send(Match, changes=changes)


def matches_with_keys(given: Sequence[str | None]) -> dict[str | None, Match]:
    """The matches that earlier requests with these idempotency keys stored."""
    keys = set(filter(None, given))
    if any(len(key) > limits.KEY_LENGTH or not key.isprintable() for key in keys):
        message = _("A key is at most %(limit)d printable characters.")
        raise Refusal(message % {"limit": limits.KEY_LENGTH}, "key")
    found = {each.idempotency_key: each for each in Match.objects.filter(idempotency_key__in=keys)}
    logged = Change.objects.filter(idempotency_key__in=keys.difference(found))
    # An entry that answered an opponent's result has its key in the change log alone.
    for key, match_id in logged.values_list("idempotency_key", "match_id"):
        if (match := Match.objects.filter(pk=match_id).first()) is None:
            raise Refusal(_("This match was stored before, and has been deleted since."), "key")
        found[key] = match
    return found


def match_with_key(key: str | None) -> Match | None:
    return matches_with_keys([key]).get(key)


@action(guests=True)
def record_match(
    document: MatchDocument, actor: Actor, waive: Waive = Waive.NOTHING
) -> tuple[Match, bool]:
    """The match and whether it is new: a repeated idempotency key stores nothing."""
    if stored := match_with_key(document.idempotency_key):
        return stored, False
    reported = replace(document, reported_at=report_time(document.event_id))
    return write_match(reported, actor, "recorded", waive=waive), True


@action(guests=True)
def amend_match(match_id: int, actor: Actor, verb: str = "changed", **changes: Any) -> Match:
    """`changes` are fields of MatchDocument."""
    return write_match(replace(current_document(match_id), **changes), actor, verb, match_id)


@action(guests=True)
def delete_match(match_id: int, actor: Actor) -> None:
    write_matches([(match_id, None)], actor, "deleted")


@action()
def store_checked_matches(documents: Sequence[MatchDocument]) -> None:
    """For many at once, with no entry each in the change log. The caller has checked them."""
    insert_matches(documents)


def insert_matches(documents: Sequence[MatchDocument]) -> None:
    documents = learn_names(documents)
    for start in range(0, len(documents), MATCHES_PER_QUERY):
        chunk = documents[start : start + MATCHES_PER_QUERY]
        matches = Match.objects.bulk_create(Match(**match.columns()) for match in chunk)
        store_sides({match.pk: document for match, document in zip(matches, chunk, strict=True)})
