"""Who is in a running match, and which matches are no secret."""

from itertools import chain

from django.db.models import QuerySet

from league.models import Game, Match, Seat
from league.models.documents import MatchDocument
from league.models.drafts import DraftSeat
from league.models.matches import REPORTED
from league.models.running import Substitution


def running_seats() -> QuerySet[Seat]:
    """At any event. In two queries, since a join would go through each player's whole history."""
    running = Match.objects.filter(status=Match.Status.PLAYING).order_by()
    return Seat.objects.filter(match__in=list(running.values_list("pk", flat=True)))


def busy_player_ids() -> set[int]:
    """Narrators and substitutes too."""
    seats = running_seats()
    listed = seats.values_list("player", "match__deal__narrator")
    return set(filter(None, chain(*listed))) | stand_in_ids(seats)


def stand_in_ids(seats: QuerySet[Seat]) -> set[int]:
    """The substitutes in these seats' matches who came too late to take one."""
    late = Substitution.objects.filter(match__in=seats.values("match"), took_seat=False)
    rows = list(late.values_list("match", "joined", "left"))
    gone = {(match, left) for match, _joined, left in rows}
    return {joined for match, joined, _left in rows if (match, joined) not in gone}


def with_seat_holders(played: MatchDocument, match_id: int) -> MatchDocument:
    """As that match is stored: with those who keep their seats, in place of late substitutes."""
    late = Substitution.objects.filter(match=match_id, took_seat=False).order_by("-id")
    for joined, left in late.values_list("joined", "left"):
        played = played.with_player_replaced(joined, left)
    return played


def drafting_player_ids() -> set[int]:
    seats = DraftSeat.objects.filter(draft__live=True, draft__event__closed_at=None)
    return set(seats.values_list("player", flat=True))


def matches_with_open_sides(game: Game) -> QuerySet[Match]:
    """What is said of the others, such as that a line-up is not new, would tell of secret roles."""
    return game.matches.filter(status__in=REPORTED) if game.hides_roles else game.matches.all()
