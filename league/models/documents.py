"""A whole match as one value: what actions write, the change log keeps and ratings read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from league.core.records import MatchRecord
from league.core.seats import SeatRecord, has_details, map_players, seat_teams
from league.core.stats import as_stats
from league.models.matches import UNDATED, Match, Seat, Side

MATCHES_PER_QUERY = 1_000
SEAT_DETAILS = SeatRecord._fields[1:]  # each is a column of `Seat`
AS_IN_A_RECORD = ("note", "rated", "assumed", "win_probability", "map")  # in `MatchRecord`, alike


@dataclass(frozen=True, slots=True)
class MatchDocument:
    """Teams hold player ids. The fields from `game_id` to `ruled` are the columns of `Match`.

    `seats` is always shaped like `teams`: a player for whom none is given gets an empty one. So
    `replace(match, teams=...)` keeps the score and the like of everyone who stays.
    """

    teams: Sequence[Sequence[int]]
    ranks: Sequence[int] | None  # None until there is a result
    scores: Sequence[float] | None
    sides: Sequence[str] | None
    game_id: int
    played_at: datetime
    event_id: int | None = None
    status: str = Match.Status.FINISHED
    reported_at: datetime | None = None
    started: bool = False
    side_table: bool = False
    rated: bool = True
    assumed: bool = False
    margin: str = ""
    win_probability: float | None = None
    note: str = ""
    idempotency_key: str | None = None
    batch_id: int | None = None
    fingerprint: str = ""
    map: str = ""
    ruled: bool = field(default=False, compare=False)
    seats: Sequence[Sequence[SeatRecord[int]]] = ()

    def __post_init__(self) -> None:
        # Lists and tuples alike become tuples, so that equal matches compare equal.
        object.__setattr__(self, "teams", tuple(map(tuple, self.teams)))
        for name in ("ranks", "scores", "sides"):
            values = getattr(self, name)
            object.__setattr__(self, name, None if values is None else tuple(values))
        object.__setattr__(self, "seats", seat_teams(self.teams, self.seats))
        if self.co_op:
            object.__setattr__(self, "rated", False)

    @property
    def co_op(self) -> bool:
        return len(self.teams) == 1

    @property
    def players(self) -> list[int]:
        return [player for team in self.teams for player in team]

    @property
    def is_ranked_between_members(self) -> bool:
        """With no room to watch, so that no one player may make it count for nothing."""
        return self.rated and self.event_id is None

    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}

    def only_adds_to(self, before: "MatchDocument") -> bool:
        """Whether it is the same result, with at most other details such as its margin."""
        return self == replace(
            before,
            margin=self.margin,
            scores=before.scores or self.scores,
            seats=self.seats,
            map=self.map,
            note=self.note,
        )

    def with_player_replaced(self, old: int, new: int) -> "MatchDocument":
        seats = map_players(self.seats, lambda player: new if player == old else player)
        teams = [dict.fromkeys(seat.player for seat in team) for team in seats]
        return replace(self, teams=list(map(tuple, teams)), seats=seats)

    def as_json(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.__dataclass_fields__}
        values |= {name: values[name] and values[name].isoformat() for name in TIMES}
        seats = [[seat._asdict() for seat in team] for team in self.seats]
        return values | {"seats": seats if has_details(self.seats) else []}

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "MatchDocument":
        """An entry of an earlier release lacks the newer fields, which take their defaults."""
        times = {name: values[name] and datetime.fromisoformat(values[name]) for name in TIMES}
        seats = [list(map(seat_from_json, team)) for team in values.get("seats", ())]
        return cls(**{**values, **times, "seats": seats})

    @classmethod
    def from_record(
        cls, record: MatchRecord, teams: Sequence[Sequence[int]], **columns: Any
    ) -> "MatchDocument":
        """`teams` has the ids of the record's names. `columns` must give `game_id`."""
        ids = dict(zip(chain(*record.teams), chain(*teams), strict=True))
        from_record: dict[str, Any] = {name: getattr(record, name) for name in AS_IN_A_RECORD} | {
            "seats": map_players(record.seats, ids.__getitem__),
            "played_at": record.played_at or UNDATED,
            "margin": record.margin or "",
        }
        return cls(teams, record.ranks, record.scores, record.sides, **from_record | columns)

    def as_record(self, names: Mapping[int, str], event: str | None = None) -> MatchRecord:
        """Raises a Refusal for an invalid match. Sides with no result yet are level."""
        return MatchRecord(
            teams=tuple(tuple(names[player] for player in team) for team in self.teams),
            ranks=(1,) * len(self.teams) if self.ranks is None else tuple(self.ranks),
            scores=None if self.scores is None else tuple(self.scores),
            margin=self.margin or None,
            played_at=None if self.played_at == UNDATED else self.played_at,
            sides=None if self.sides is None else tuple(self.sides),
            event=event,
            seats=map_players(self.seats, names.__getitem__),
            co_op=self.co_op,
            **{name: getattr(self, name) for name in AS_IN_A_RECORD},
        )


COLUMNS = tuple(MatchDocument.__dataclass_fields__)[4:-1]
TIMES = ("played_at", "reported_at")


def seat_from_json(values: Mapping[str, Any]) -> SeatRecord[int]:
    return SeatRecord(**values)._replace(stats=as_stats(values.get("stats", ())))


def load_documents(matches: QuerySet[Match]) -> dict[int, MatchDocument]:
    """By match id, in the queryset's order and in three queries. For up to a few thousand."""
    rows = {row.pop("id"): row for row in matches.values("id", *COLUMNS)}
    seats = defaultdict(list)
    for side, *seat in Seat.objects.filter(match__in=rows).values_list("side", *SeatRecord._fields):
        seats[side].append(SeatRecord(*seat))
    sides = defaultdict(list)
    side_rows = Side.objects.filter(match__in=rows)
    for match, side, *result in side_rows.values_list("match", "id", "rank", "score", "name"):
        sides[match].append((seats[side], *result))

    documents = {}
    for match, columns in rows.items():
        teams, ranks, scores, names = list(zip(*sides[match], strict=True)) or [()] * 4
        documents[match] = MatchDocument(
            teams=[[seat.player for seat in team] for team in teams],
            seats=teams,
            ranks=None if None in ranks else ranks,
            scores=None if None in scores else scores,
            sides=names if any(names) else None,
            **columns,
        )
    return documents


def load_document(match_id: int) -> MatchDocument | None:
    return load_documents(Match.objects.filter(pk=match_id)).get(match_id)


def stream_documents(
    matches: QuerySet[Match], after: tuple[datetime, int] | None = None
) -> Iterator[tuple[int, MatchDocument]]:
    """In order of play, a chunk at a time: one long read would keep SQLite's writers waiting."""
    while True:
        rest = matches.order_by("played_at", "id")
        if after:
            time, match_id = after
            rest = rest.filter(played_at__gte=time).exclude(played_at=time, id__lte=match_id)
        chunk = list(load_documents(rest[:MATCHES_PER_QUERY]).items())
        yield from chunk
        if len(chunk) < MATCHES_PER_QUERY:
            return
        after = chunk[-1][1].played_at, chunk[-1][0]
