from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.core import limits, policy
from league.hosts.queries import hosting_of
from league.matches.queries.cards import MatchCard, match_cards
from league.matches.queries.votes import votes_in
from league.models import Event, Game, Match, Player, Seat
from league.models.accounts import PersonalLink
from league.models.documents import load_document
from league.models.drafts import Draft
from league.models.queues import QueueEntry, QueueInvite
from league.models.roles import Deal
from league.models.running import Hosting, Substitution
from league.queues.queries import Queue, queues_of


def own_matches(player: Player | None, *statuses: str) -> QuerySet[Match]:
    """Those that they play in or narrate outside events, the latest first."""
    matches = Match.objects.filter(event=None, status__in=statuses)
    seated = Exists(Seat.objects.filter(match=OuterRef("pk"), player=player or 0))
    narrated = Exists(Deal.objects.filter(match=OuterRef("pk"), narrator=player or 0))
    return matches.filter(seated | narrated).select_related("game").order_by("-played_at", "-id")


def last_result(player: Player | None) -> QuerySet[Match]:
    """A match that was cancelled too, so that none vanishes without a word."""
    ended = own_matches(player, Match.Status.FINISHED, Match.Status.ABANDONED)
    return ended.filter(reported_at__gte=timezone.now() - policy.RECENT)[:1]


class Absence(NamedTuple):
    """One player of a running match, as someone whom the others might want replaced."""

    player: Player
    voters: list[Player]
    lacking: int
    is_open: bool


class Running(NamedTuple):
    card: MatchCard
    hosting: Hosting | None
    has_seat: bool  # or narrates. A late substitute has none, and so cannot report
    has_vote: bool
    substitutions: list[Substitution]
    cancel_voters: list[Player]
    lacking_to_cancel: int
    absences: list[Absence]

    @property
    def takes_vote(self) -> bool:
        return self.card.match.rated


def own_running_matches(player: Player | None) -> list[Running]:
    standing_in = Substitution.objects.filter(joined=player or 0, took_seat=False).values("match")
    late = Match.objects.filter(pk__in=standing_in, event=None, status=Match.Status.PLAYING)
    own = list(own_matches(player, Match.Status.PLAYING))
    return [
        running_match(card, player, card.match in own)
        for card in match_cards([*own, *late.select_related("game")])
    ]


def running_match(card: MatchCard, me: Player | None, has_seat: bool) -> Running:
    match = load_document(card.match.pk)
    if match is None:
        raise LookupError(card.match.pk)  # just deleted, so the page is read again
    votes = votes_in(card.match.pk, match)
    players = Player.objects.in_bulk(votes.players) | {v.voter_id: v.voter for v in votes.cast}
    absences = [
        Absence(
            players[pk],
            [players[voter] for voter in votes.voters(pk)],
            votes.lacking(pk),
            pk in votes.open_seats,
        )
        for pk in votes.players
        if votes.can_be_replaced(pk)
    ]
    return Running(
        card,
        hosting_of(card.match.pk),
        has_seat,
        me is not None and me.pk in votes.players,
        votes.substitutions,
        [players[voter] for voter in votes.voters()],
        votes.lacking(),
        absences,
    )


class QueueCard(NamedTuple):
    """A queue as one player sees it."""

    queue: Queue
    group: list[QueueEntry]
    asked: list[QueueInvite]  # by their group
    invites: list[QueueInvite]  # to them

    @property
    def friends_asked(self) -> list[Player]:
        return [invite.friend for invite in self.asked]

    @property
    def has_room(self) -> bool:
        is_called = any(entry.answer_by for entry in self.group)
        return not is_called and (len(self.group) or 1) + len(self.asked) < self.queue.largest_group


def queue_cards(games: Sequence[Game], me: Player | None) -> list[QueueCard]:
    """One that is waiting for this player's answer comes first."""
    cards = [
        QueueCard(
            queue,
            queue.group_of(me),
            queue.invites_of(queue.group_of(me)),
            [invite for invite in queue.invites if invite.friend == me],
        )
        for queue in queues_of(games)
    ]
    return sorted(cards, key=lambda card: me not in card.queue.unready)


def possible_friends(me: Player | None) -> QuerySet[Player]:
    """Members, who alone can answer an invitation."""
    has_link = Exists(PersonalLink.objects.filter(player=OuterRef("pk"), event=None))
    members = Player.objects.filter(has_link | Q(discord_id__isnull=False), retired=False)
    return members.exclude(pk=me.pk if me else 0)[: limits.PAGE_SIZE]


class Access(NamedTuple):
    """What revoking a player would end."""

    links: int
    queues: list[Game]
    drafts: list[Draft]
    events: list[Event]  # the open ones whose join code they are likely to have seen


def access_of(player: Player) -> Access:
    is_there = (
        Q(pk__in=player.attendance.values("event"))
        | Q(pk__in=player.personal_links.values("event"))
        | Q(pk__in=player.seats.values("match__event"))
    )
    return Access(
        player.personal_links.count(),
        list(Game.objects.filter(queue__player=player)),
        list(Draft.objects.filter(live=True, seats__player=player).select_related("game")),
        list(Event.objects.filter(is_there, closed_at=None)),
    )
