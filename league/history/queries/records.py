"""Records by map, side, hero, position and co-op group, and players' scores. Friendlies count."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from league.core.default_names import local_name
from league.core.names import name_key
from league.core.records import WON
from league.core.seats import SeatRecord
from league.models import Game, Match, Player, Seat, Side
from league.models.documents import MatchDocument, load_documents
from league.models.matches import PLAYED
from ratings.engine.state import WIN, outcome_of

RECENT_MATCHES = 500  # keeps the cost of a page the same however long the history is
ROWS = 12


@dataclass
class WinRecord:
    wins: int = 0
    matches: int = 0

    @property
    def share(self) -> int:
        return round(100 * self.wins / self.matches)


class ScoreLine(NamedTuple):
    player: Player
    matches: int  # with a score
    average: float | None
    record: float | None
    record_match: int | None
    times_best: int


class StatLine(NamedTuple):
    name: str
    average: float  # of the matches that have this number
    highest: float
    highest_match: int


@dataclass(frozen=True)
class RecordTable:
    kind: str  # "map", "side", "played_as", "position" or "group"
    rows: list[tuple[str, WinRecord]]  # the most played first


@dataclass(frozen=True)
class Records:
    game: Game
    tables: list[RecordTable]
    map_counts: list[tuple[str, int]]  # where no side is "ours", a map has no record
    scores: list[ScoreLine]  # the best average first
    stats: list[StatLine]  # only of one player
    window: int | None  # how many matches were looked at, if there are more

    def __bool__(self) -> bool:
        return bool(self.tables or self.map_counts or self.scores or self.stats)


def has_won(match: MatchDocument, side: int) -> bool:
    ranks = match.ranks or ()
    return ranks == WON if match.co_op else outcome_of(ranks[side], ranks) == WIN


def with_details(game: Game, ids: list[int]) -> dict[int, MatchDocument]:
    """Most games have none, and then this loads nothing."""
    matches = Match.objects.filter(pk__in=ids)
    if not game.co_op:
        seats = Seat.objects.filter(match=OuterRef("pk")).exclude(
            score=None, best=False, played_as="", position="", stats=()
        )
        sides = Side.objects.filter(match=OuterRef("pk")).exclude(name="")
        matches = matches.filter(Exists(seats) | Exists(sides) | ~Q(map=""))
    return {pk: match for pk, match in load_documents(matches).items() if match.ranks}


def records_of(game: Game, matches: QuerySet[Match], player: Player | None = None) -> Records:
    """Of the game's latest matches among these. With a player, only their own part counts."""
    latest = matches.filter(PLAYED, game=game).order_by("-played_at", "-id")
    ids = list(latest.values_list("pk", flat=True)[: RECENT_MATCHES + 1])
    documents = with_details(game, ids[:RECENT_MATCHES])
    players = Player.objects.in_bulk({pk for match in documents.values() for pk in match.players})
    counted: dict[str, dict[str, WinRecord]] = defaultdict(lambda: defaultdict(WinRecord))
    seats: dict[int, list[tuple[SeatRecord[int], int]]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for match_id, match in documents.items():
        for side, team in enumerate(match.seats):
            own = [seat for seat in team if player is None or seat.player == player.pk]
            for kind, name in labels(match, side, own, players, player is not None) if own else ():
                record = counted[kind][spellings.setdefault(name_key(name), name)]
                record.wins += has_won(match, side)
                record.matches += 1
            for seat in own:
                seats[seat.player].append((seat, match_id))
    maps = Counter(match.map for match in documents.values() if match.map and "map" not in counted)
    lines = (score_line(game, players[pk], own) for pk, own in seats.items())
    sign = -1 if game.high_score_wins else 1
    return Records(
        game,
        [
            RecordTable(
                kind,
                sorted(counted[kind].items(), key=lambda row: (-row[1].matches, row[0]))[:ROWS],
            )
            for kind in ("map", "side", "played_as", "position", "group")
            if kind in counted
        ],
        maps.most_common(ROWS),
        sorted(
            (line for line in lines if line.matches or line.times_best),
            key=lambda line: (line.average is None, sign * (line.average or 0), -line.times_best),
        ),
        stat_lines(game, seats[player.pk]) if player else [],
        RECENT_MATCHES if len(ids) > RECENT_MATCHES else None,
    )


def labels(
    match: MatchDocument,
    side: int,
    seats: Sequence[SeatRecord[int]],
    players: Mapping[int, Player],
    personal: bool,
) -> Iterator[tuple[str, str]]:
    """The rows of each table in which this side's result counts."""
    side_name = local_name(match.sides[side]) if match.sides else ""
    if match.map and (personal or match.co_op):
        yield "map", match.map
    if side_name:
        yield "side", side_name
        if match.map and not personal:
            yield "side", f"{side_name} · {match.map}"
    if match.co_op:
        yield "group", ", ".join(sorted((players[pk].name for pk in match.players), key=name_key))
    yield from (("played_as", seat.played_as) for seat in seats if seat.played_as)
    yield from (("position", seat.position) for seat in seats if seat.position)


def score_line(
    game: Game, player: Player, seats: Sequence[tuple[SeatRecord[int], int]]
) -> ScoreLine:
    scores = [(seat.score, match_id) for seat, match_id in seats if seat.score is not None]
    times_best = sum(seat.best for seat, _match in seats)
    if not scores:
        return ScoreLine(player, 0, None, None, None, times_best)
    record = (max if game.high_score_wins else min)(scores, key=itemgetter(0))
    return ScoreLine(
        player, len(scores), fmean(score for score, _match in scores), *record, times_best
    )


def stat_lines(game: Game, seats: Sequence[tuple[SeatRecord[int], int]]) -> list[StatLine]:
    """In the order and spelling of the game's list, which an organiser may have changed since."""
    names = {name_key(name): name for name in game.stat_names}
    numbers = defaultdict(list)
    for seat, match_id in seats:
        for name, number in seat.stats:
            numbers[names.setdefault(name_key(name), name)].append((number, match_id))
    return [
        StatLine(name, fmean(number for number, _match in own), *max(own, key=itemgetter(0)))
        for name in names.values()
        if (own := numbers[name])
    ]


def co_op_records(matches: QuerySet[Match], player: Player | None = None) -> list[Records]:
    games = Game.objects.filter(shape=Game.Shape.CO_OP)
    return [records for game in games if (records := records_of(game, matches, player))]
