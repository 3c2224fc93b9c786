"""An event so far, or one party day of it: totals and standings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from django.db.models import Count, Max, Q
from django.utils import timezone

from league.core.clock import party_day
from league.core.records import EVEN
from league.dashboard.queries.resume import played_matches, tally_game
from league.dashboard.queries.tally import EventRecord, EventTally, SeatResult
from league.matches.queries.cards import MatchCard, match_cards
from league.matches.queries.margins import count_told_margins
from league.models import Event, Game, Player
from league.models.matches import UNDATED

MATCHES_SEARCHED_FOR_DAYS = 500
TIE_DECIMALS = 6  # equal sums of chances can differ in their last bits


@dataclass(frozen=True)
class EventStanding:
    player: Player
    wins: int
    draws: int
    losses: int
    above_forecast: float
    place: int = 0
    # The rest is only in one game's standings. A number that the game hides is None.
    division: int | None = None
    rating: float | None = None
    change: int | None = None

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True)
class GameSummary:
    """One game's rated matches."""

    game: Game
    tally: EventTally
    latest: list[list[SeatResult]]
    standings: list[EventStanding]


@dataclass(frozen=True)
class Summary:
    event: Event
    day: date | None
    boards: list[GameSummary]  # the most played game first
    players: dict[int, Player]
    overall: list[EventStanding]
    matches: int  # friendlies too, as in the next two
    judged: int  # those with a margin
    even: int
    is_behind: bool  # the worker is counting a long event again

    @property
    def rated_matches(self) -> int:
        return sum(board.tally.matches for board in self.boards)

    def board_of(self, game: Game | None) -> GameSummary | None:
        return next((board for board in self.boards if board.game == game), None)


def summarise(event: Event, day: date | None = None) -> Summary:
    counts = (
        played_matches(event, day)
        .values("game")
        .annotate(
            matches=Count("id"),
            judged=Count("id", filter=~Q(margin="")),
            even=Count("id", filter=Q(margin=EVEN)),
        )
    )
    told = count_told_margins(played_matches(event, day))
    games = Game.objects.filter(pk__in=[count["game"] for count in counts])
    tallies = [(game, *tally_game(event, day, game)) for game in games]
    players = Player.objects.in_bulk({each for _, tally, *_ in tallies for each in tally.records})
    # A player who was merged away a moment ago stays in the totals until the replay is done.
    boards = [
        GameSummary(game, tally, latest, game_standings(game, tally, players))
        for game, tally, latest, _ in tallies
        if tally.matches and tally.records.keys() <= players.keys()
    ]
    boards.sort(key=lambda board: -board.tally.matches)
    return Summary(
        event,
        day,
        boards,
        players,
        overall_standings(boards),
        matches=sum(count["matches"] for count in counts),
        judged=sum(count["judged"] for count in counts) + told.total(),
        even=sum(count["even"] for count in counts) + told[EVEN],
        is_behind=any(is_behind for *_, is_behind in tallies),
    )


def game_standings(
    game: Game, tally: EventTally, players: dict[int, Player]
) -> list[EventStanding]:
    return rank(game_row(game, players[each], record) for each, record in tally.records.items())


def game_row(game: Game, player: Player, record: EventRecord) -> EventStanding:
    visible = game.shows_rating(record.division)
    # Where placement hides the number, its changes would give it away.
    change = record.change if game.shows_rating(None) else record.placed_change
    return EventStanding(
        player,
        record.wins,
        record.draws,
        record.losses,
        record.above_forecast,
        division=record.division,
        rating=record.rating if visible else None,
        change=change if visible else None,
    )


def overall_standings(boards: Sequence[GameSummary]) -> list[EventStanding]:
    rows_of = defaultdict(list)
    for board in boards:
        for row in board.standings:
            rows_of[row.player].append(row)
    return rank(
        EventStanding(
            player,
            sum(row.wins for row in rows),
            sum(row.draws for row in rows),
            sum(row.losses for row in rows),
            sum(row.above_forecast for row in rows),
        )
        for player, rows in rows_of.items()
    )


def rank(rows: Iterable[EventStanding]) -> list[EventStanding]:
    """By wins above forecast. Those who are level share a place."""

    def behind(row: EventStanding) -> float:
        return -round(row.above_forecast, TIE_DECIMALS)

    ordered = sorted(rows, key=lambda row: (behind(row), row.player.key))
    places: dict[float, int] = {}
    return [
        replace(row, place=places.setdefault(behind(row), place))
        for place, row in enumerate(ordered, 1)
    ]


def end_of(event: Event) -> datetime:
    """Of a closed one its last match, since it may have been closed long after."""
    if event.closed_at is None:
        return timezone.now()
    since = played_matches(event, None).filter(played_at__gte=event.opened_at)
    return since.aggregate(last=Max("played_at"))["last"] or event.opened_at


def recent_days(event: Event) -> list[date]:
    """The latest party days on which something was played, oldest first."""
    dated = played_matches(event, None).filter(played_at__gt=UNDATED).order_by("-played_at")
    times = dated.values_list("played_at", flat=True)[:MATCHES_SEARCHED_FOR_DAYS]
    zone = event.zone
    return sorted({party_day(time, zone) for time in times})


def recent_results(event: Event, day: date | None, game: Game | None, most: int) -> list[MatchCard]:
    matches = played_matches(event, day).select_related("game").order_by("-played_at", "-id")
    return match_cards((matches.filter(game=game) if game else matches)[:most])
