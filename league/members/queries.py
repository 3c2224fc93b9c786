from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.core import policy
from league.matches.queries.cards import MatchCard, match_cards
from league.models import Event, Game, Match, Player, Seat
from league.models.documents import load_documents
from league.models.drafts import Draft
from league.models.matches import UNCONFIRMED
from league.models.roles import Deal

SHOWN = 10


def own_matches(player: Player | None, *statuses: str) -> QuerySet[Match]:
    """Those that they play in or narrate outside events, the latest first."""
    matches = Match.objects.filter(event=None, status__in=statuses)
    seated = Exists(Seat.objects.filter(match=OuterRef("pk"), player=player or 0))
    narrated = Exists(Deal.objects.filter(match=OuterRef("pk"), narrator=player or 0))
    return matches.filter(seated | narrated).select_related("game").order_by("-played_at", "-id")


def results_to_show(player: Player | None) -> tuple[list[MatchCard], list[MatchCard]]:
    """Those that wait for this player's answer, and those that they can still change."""
    to_answer: list[MatchCard] = []
    own: list[MatchCard] = []
    waiting = load_documents(own_matches(player, Match.Status.WAITING))
    asked = policy.opponents_of_reporters(waiting)
    for card in match_cards(own_matches(player, *UNCONFIRMED)):
        is_asked = player and player.pk in asked.get(card.match.pk, ())
        (to_answer if is_asked else own).append(card)
    recent = own_matches(player, Match.Status.FINISHED).filter(
        reported_at__gte=timezone.now() - policy.RECENT
    )
    return to_answer, own[:SHOWN] + match_cards(recent[:1])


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
