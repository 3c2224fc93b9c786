"""How a player does with and against others, beside what was forecast."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from league.history.queries.career import played_snapshots
from league.models import Game, Player, Seat
from ratings.models import RatingSnapshot

RECENT_MATCHES = 200  # keeps the cost of a page the same however long the history is
MIN_MATCHES = 3  # together or against, before a pair is named
CLEAR_LEAD = 2  # in wins. A smaller lead is a close rivalry


@dataclass
class Record:
    """A draw is worth half a win, and so is what a forecast of 50% expects."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    forecast: float = 0

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def above_forecast(self) -> float:
        return self.wins + self.draws / 2 - self.forecast

    @property
    def lead(self) -> int:
        return self.wins - self.losses

    def count(self, lead: float, chance: float) -> None:
        self.wins += lead > 0
        self.draws += lead == 0
        self.losses += lead < 0
        self.forecast += chance


class Rivalry(NamedTuple):
    kind: str  # "nemesis", "favourite", "closest" or "partner"
    player: Player
    record: Record


@dataclass(frozen=True)
class Pairs:
    """By the other player's id."""

    together: defaultdict[int, Record]
    against: defaultdict[int, Record]
    recent_only: bool


LEADS = {"win": 1, "draw": 0, "loss": -1}


def pairs_of(player: Player, game: Game, other: Player | None = None) -> Pairs:
    """With `other`, over the matches that both played, which reach further back."""
    own = played_snapshots(player, game)
    if other:
        own = own.filter(Exists(Seat.objects.filter(match=OuterRef("match"), player=other)))
    matches = list(own.values_list("match", flat=True)[: RECENT_MATCHES + 1])
    seat = Seat.objects.filter(match=OuterRef("match"), player=OuterRef("player")).order_by()
    rows = RatingSnapshot.objects.filter(match__in=matches[:RECENT_MATCHES]).annotate(
        side=Subquery(seat.values("side"))
    )
    columns = "match_id", "player_id", "side", "outcome", "score", "win_chance"
    parts = rows.values_list(*columns, named=True)  # each is one player's in one match
    own_parts = {part.match_id: part for part in parts if part.player_id == player.pk}
    pairs = Pairs(defaultdict(Record), defaultdict(Record), len(matches) > RECENT_MATCHES)
    for theirs in parts:
        mine = own_parts.get(theirs.match_id)
        if mine is None or mine is theirs:
            continue
        if mine.side == theirs.side:
            pairs.together[theirs.player_id].count(LEADS[mine.outcome], mine.win_chance)
        else:
            # Among many sides, the chance to finish above this one (Luce's choice axiom).
            chance = mine.win_chance / (mine.win_chance + theirs.win_chance)
            pairs.against[theirs.player_id].count(mine.score - theirs.score, chance)
    return pairs


def rivalries_in(pairs: Pairs, players: dict[int, Player]) -> list[Rivalry]:
    """Each kind that someone deserves. Between equals it goes by name."""

    def clearness(record: Record) -> float:
        """So that 9–2 comes before both 3–0 and 30–22."""
        return abs(record.lead) / math.sqrt(record.matches)

    def pick(
        kind: str,
        records: dict[int, Record],
        fits: Callable[[Record], bool],
        merit: Callable[[Record], float] = clearness,
    ) -> list[Rivalry]:
        found = [
            Rivalry(kind, players[pk], record)
            for pk, record in records.items()
            if record.matches >= MIN_MATCHES and pk in players and fits(record)
        ]
        return sorted(found, key=lambda each: (-merit(each.record), each.player.key))[:1]

    return [
        *pick("nemesis", pairs.against, lambda record: record.lead <= -CLEAR_LEAD),
        *pick("favourite", pairs.against, lambda record: record.lead >= CLEAR_LEAD),
        *pick(
            "closest",
            pairs.against,
            lambda record: abs(record.lead) < CLEAR_LEAD and record.wins + record.losses > 0,
            lambda record: record.matches,
        ),
        *pick("partner", pairs.together, lambda record: record.lead >= CLEAR_LEAD),
    ]
