"""The calls of all players, which a whole room reads at once after each write."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import chain

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.calls.queries.call import Answer, Call
from league.calls.queries.gatherings import FIXTURE, all_gatherings
from league.core.caches import share
from league.core.places import url_at
from league.core.viewer import Request, Viewer
from league.models import Match, Player
from league.models.calls import Summons
from league.models.discipline import Miss
from league.models.drafts import Draft, DraftSeat
from league.models.queues import QueueEntry, QueueInvite
from league.queues.queries import Queue
from league.teams.queries.drafts import load_draft

SUMMONS_SHOWN = timedelta(minutes=10)
MISS_SHOWN = timedelta(hours=12)

Calls = Iterator[tuple[Player, Call]]


def own_calls(request: Request) -> list[Call]:
    viewer, now = request.viewer, timezone.now()
    if viewer.player is None:
        return []
    return [
        call
        for call in share(request, calls_by_player).get(viewer.player.pk, ())
        if hears_of(viewer, call.event_id) and not (call.ends_at and call.ends_at <= now)
    ]


def hears_of(viewer: Viewer, event_id: int | None) -> bool:
    """A guest can pick any name, which therefore counts at their own event alone."""
    return viewer.is_member or (viewer.event is not None and viewer.event.pk == event_id)


def stamp_of(calls: list[Call]) -> str:
    """Changes when the banner does."""
    said = [(call.key, call.headline, call.detail, call.ends_at) for call in calls]
    return f"{zlib.crc32(repr(said).encode()):x}"


def calls_by_player() -> dict[int, list[Call]]:
    found = defaultdict(list)
    for player, call in chain(to_gatherings(), to_queues(), to_drafts(), about_misses()):
        found[player.pk].append(call)
    return dict(found)


def to_gatherings() -> Calls:
    gatherings = all_gatherings()
    recent = Summons.objects.filter(
        key__in=[each.key for each in gatherings], at__gt=timezone.now() - SUMMONS_SHOWN
    )
    latest = {(each.key, each.player_id): each for each in recent.select_related("caller")}
    with_calls = {key for key, _player in latest}
    for gathering in gatherings:
        for player, call in gathering.calls.items():
            summons = latest.get((gathering.key, player.pk))
            if player in gathering.ready:
                note = _("A call has gone out.") if gathering.key in with_calls else ""
                yield player, replace(call, detail=f"{call.detail} {note}")
            elif summons and not summons.answered_at:
                yield player, called_again(call, summons, gathering.kind)
            else:
                yield player, call


def called_again(call: Call, summons: Summons, kind: str) -> Call:
    return replace(
        call,
        key=f"{call.key}-summons-{summons.pk}",
        headline=_("%(player)s is calling you") % {"player": summons.caller}
        if summons.caller
        else _("The others are calling you"),
        detail=f"{call.headline} · {call.detail}" if kind == FIXTURE else call.detail,
        answers=call.answers or (Answer(gettext_lazy("On my way"), reverse("call-answer")),),
        shown_until=summons.at + SUMMONS_SHOWN,
    )


def to_queues() -> Calls:
    invites = QueueInvite.objects.filter(answer_by__gt=timezone.now())
    for invite in invites.select_related("friend", "entry__player", "entry__game"):
        queue = Queue(invite.entry.game, invite.entry.size)
        answers = (
            Answer(gettext_lazy("Accept"), reverse("invite-accept", args=[invite.pk])),
            Answer(gettext_lazy("Decline"), reverse("invite-decline", args=[invite.pk]), False),
        )
        call = Call(
            f"invite-{invite.pk}-{invite.answer_by.timestamp():.0f}",
            _("%(player)s invites you") % {"player": invite.entry.player},
            _("You would queue for %(game)s together.") % {"game": queue.name},
            answers=answers,
            answer_by=invite.answer_by,
        )
        yield invite.friend, call


def to_drafts() -> Calls:
    drafts = Draft.objects.filter(live=True, event__closed_at=None).select_related("game", "event")
    for live in filter(None, map(load_draft, drafts)):
        draft, captains = live.draft, live.board.captains
        call = Call(
            f"draft-{draft.pk}",
            _("You are in a draft"),
            _("%(first)s and %(second)s pick the teams for %(game)s.")
            % {"first": captains[0], "second": captains[1], "game": draft.game},
            draft.event_id,
            url_at(draft.event, "draft"),
            gettext_lazy("To the draft"),
        )
        if live.captain:
            turns = {live.captain: _("It is your turn to pick")}
        elif live.banner:
            turns = {live.banner: _("It is your turn to ban a map")}
        else:
            turns = dict.fromkeys(captains, _("The teams are picked. Start the match"))
        for player in live.board.players:
            if player in turns:
                key = f"{call.key}-{draft.version}"
                yield player, replace(call, key=key, headline=turns[player])
            elif player not in captains or not draft.version:  # a captain knows by then
                yield player, call


def about_misses() -> Calls:
    """Until they queue or play again."""
    player, at = OuterRef("player"), OuterRef("at")
    misses = Miss.objects.filter(
        ~Exists(QueueEntry.objects.filter(player=player, joined_at__gt=at)),
        ~Exists(DraftSeat.objects.filter(player=player, draft__begun_at__gt=at)),
        ~Exists(Match.objects.filter(played_at__gt=at, seats__player=player)),
        kind=Miss.Kind.READY_CHECK,
        at__gt=timezone.now() - MISS_SHOWN,
    )
    latest = {miss.player: miss for miss in misses.select_related("player", "game").reverse()}
    for who, miss in latest.items():
        call = Call(
            f"miss-{miss.pk}",
            _("You missed a ready check"),
            _("You have left the queue for %(game)s.") % {"game": miss.game},
            url=reverse("play"),
            link=gettext_lazy("To the queues"),
            wait_until=miss.wait_until,
            shown_until=miss.at + MISS_SHOWN,
            rings=False,
        )
        yield who, call
