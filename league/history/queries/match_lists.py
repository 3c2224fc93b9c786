"""Lists of finished matches, the latest first."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.matches.queries.cards import MatchCard, SideCard, match_cards
from league.models import Match, Player, Seat
from league.models.matches import REPORTED
from ratings.models import RatingSnapshot

NAMES_OF_A_SIDE = 6


class Half(NamedTuple):
    """One side of a row. With more than two sides, the second half has all the others."""

    players: list[Player]
    more: int  # who are left out
    outcome: str
    score: float | None
    places: list[int]  # with more than two sides: the place, or the first and the last


@dataclass(frozen=True)
class MatchRow:
    """A match as one player saw it, or else as its winners did."""

    card: MatchCard
    side: SideCard
    others: list[SideCard]  # in order of finish
    move: RatingSnapshot | None  # that player's
    player: Player | None

    @property
    def halves(self) -> list[Half]:
        return [self.half_of(sides) for sides in ([self.side], self.others) if sides]

    def half_of(self, sides: list[SideCard]) -> Half:
        players = [seat.player for side in sides for seat in side.seats]
        players.sort(key=lambda each: each != self.player)
        shown = players if len(players) <= NAMES_OF_A_SIDE else players[: NAMES_OF_A_SIDE - 1]
        more, first = len(players) - len(shown), sides[0]
        if len(self.others) <= 1:
            return Half(shown, more, first.outcome, first.score, [])
        places = sorted({first.place or 0, sides[-1].place or 0})
        if sides is self.others and self.side.place != 1:
            places = []  # those before and behind make no one span
        is_first = len(sides) == 1 and first.place == 1
        return Half(shown, more, first.outcome if is_first else "", None, places)


def finished_matches(*players: Player) -> QuerySet[Match]:
    """With all of these players in them. A result that is not confirmed yet is listed as such."""
    matches = Match.objects.filter(status__in=REPORTED)
    for player in players:
        # A join would read and sort all their seats. This stops at the end of the page.
        matches = matches.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), player=player)))
    return matches.select_related("game", "event").order_by("-played_at", "-id")


def match_rows(matches: list[Match], player: Player | None = None) -> list[MatchRow]:
    rows = []
    for card in match_cards(matches):
        sides = sorted(card.sides, key=lambda side: side.place or 0)
        if len(sides) < 2 - card.game.co_op:  # saved by hand, and not complete yet
            continue
        seats = ((side, seat) for side in sides for seat in side.seats)
        own = ((side, seat.snapshot) for side, seat in seats if seat.player == player)
        side, move = next(own, (sides[0], None))
        others = [other for other in sides if other is not side]
        rows.append(MatchRow(card, side, others, move, player))
    return rows


def neighbours(match: Match) -> tuple[Match | None, Match | None]:
    """The game's finished matches just before and just after this one."""
    matches = Match.objects.filter(game=match.game_id, status=Match.Status.FINISHED)
    time = match.played_at
    before = matches.filter(Q(played_at__lt=time) | Q(pk__lt=match.pk), played_at__lte=time)
    after = matches.filter(Q(played_at__gt=time) | Q(pk__gt=match.pk), played_at__gte=time)
    return before.last(), after.first()
