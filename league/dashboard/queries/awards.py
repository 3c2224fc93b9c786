"""The recap's awards. One with too few games behind it is left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from league.dashboard.queries.highlights import SHORTEST_STREAK, Highlight, biggest_upset
from league.dashboard.queries.resume import played_matches
from league.dashboard.queries.summary import TIE_DECIMALS, EventStanding, Summary, rank
from league.dashboard.queries.tally import FEWEST_TO_CHART
from league.history.queries.records import ScoreLine, records_of
from league.models import Game, Player

GAMES_TO_WIN = 3
GAMES_AS_A_DUO = 3
GAMES_FOR_AN_AWARD = 5
MAX_SHARING = 6  # a whole team may share an award; more than that singles nobody out
PODIUM_PLACES = 3

T = TypeVar("T")


class Winners(NamedTuple):
    game: Game
    players: list[Player]
    above_forecast: float


class Feat(NamedTuple):
    players: list[Player]
    games: int


class Improvement(NamedTuple):
    player: Player
    game: Game
    points: int
    games: int


class Duo(NamedTuple):
    players: list[Player]
    games: int
    wins: int
    above_forecast: float


class Closeness(NamedTuple):
    forecast: int  # matches with a forecast
    close: int
    judged: int  # matches with a margin
    even: int

    @property
    def charts_margins(self) -> bool:
        return self.judged >= FEWEST_TO_CHART


@dataclass(frozen=True)
class Awards:
    podium: list[EventStanding]
    game_winners: list[Winners]  # empty with one game, where the podium says it all
    most_improved: list[Improvement]
    best_duo: Duo | None
    upset: Highlight | None
    longest_streak: Feat | None
    most_games: Feat | None
    closeness: Closeness | None
    top_scorers: list[tuple[Game, list[ScoreLine]]]
    best_players: Feat | None  # named the best player most often


def give_awards(summary: Summary) -> Awards:
    enough = summary.rated_matches >= GAMES_FOR_AN_AWARD
    played = played_matches(summary.event, summary.day)
    scores = {board.game: records_of(board.game, played).scores for board in summary.boards}
    stars = Counter(dict.fromkeys(summary.players.values(), 0))
    for lines in scores.values():
        stars.update({line.player: line.times_best for line in lines})
    return Awards(
        top_scorers=[(game, top) for game, lines in scores.items() if (top := top_scorers(lines))],
        best_players=greatest_feat(stars, 2),
        podium=podium(summary.overall, PODIUM_PLACES),
        game_winners=game_winners(summary) if len(summary.boards) > 1 else [],
        most_improved=most_improved(summary),
        best_duo=best_duo(summary),
        upset=biggest_upset(summary.boards, summary.players) if enough else None,
        longest_streak=greatest_feat(best_streaks(summary), SHORTEST_STREAK),
        most_games=most_games(summary),
        closeness=closeness(summary) if enough else None,
    )


def top_scorers(best_first: Sequence[ScoreLine]) -> list[ScoreLine]:
    regulars = [line for line in best_first if line.matches >= GAMES_TO_WIN]
    return [line for line in regulars if line.average == regulars[0].average][:MAX_SHARING]


def leaders(candidates: Iterable[T], merit: Callable[[T], float]) -> list[T]:
    """All who share the highest merit, unless they are too many."""
    listed = list(candidates)
    best = max(map(merit, listed), default=0)
    sharing = [each for each in listed if merit(each) == best]
    return sharing if len(sharing) <= MAX_SHARING else []


def contenders(standings: Sequence[EventStanding]) -> list[EventStanding]:
    """Those who have played enough for a place, ranked among themselves."""
    return rank(row for row in standings if row.games >= GAMES_TO_WIN)


def podium(standings: Sequence[EventStanding], places: int) -> list[EventStanding]:
    top = (row for row in contenders(standings) if row.place <= places)
    return [row for row in top if round(row.above_forecast, TIE_DECIMALS) > 0]


def game_winners(summary: Summary) -> list[Winners]:
    return [
        Winners(board.game, [row.player for row in rows], rows[0].above_forecast)
        for board in summary.boards
        if (rows := podium(board.standings, 1))
    ]


def most_improved(summary: Summary) -> list[Improvement]:
    """Placement matches are left out: they find a player's level rather than raise it."""
    gains = (
        Improvement(summary.players[player], board.game, record.placed_change, record.placed_games)
        for board in summary.boards
        if not board.game.hide_ratings
        for player, record in board.tally.records.items()
        if record.placed_games >= GAMES_FOR_AN_AWARD and record.placed_change > 0
    )
    return leaders(gains, lambda gain: gain.points / gain.game.system.scale)


def duo_totals(summary: Summary) -> dict[tuple[int, int], tuple[int, int, float]]:
    """By pair, over all games: their matches, wins and extra wins."""
    totals: dict[tuple[int, int], tuple[int, int, float]] = {}
    for board in summary.boards:
        for pair, (games, wins, above) in board.tally.duos.items():
            before = totals.get(pair, (0, 0, 0.0))
            totals[pair] = before[0] + games, before[1] + wins, before[2] + above
    return totals


def best_duo(summary: Summary) -> Duo | None:
    duos = (
        Duo([summary.players[player] for player in pair], games, wins, above)
        for pair, (games, wins, above) in sorted(duo_totals(summary).items())
        if games >= GAMES_AS_A_DUO and round(above, TIE_DECIMALS) > 0
    )
    return max(duos, key=lambda duo: duo.above_forecast, default=None)


def best_streaks(summary: Summary) -> dict[Player, int]:
    best = dict.fromkeys(summary.players.values(), 0)
    for board in summary.boards:
        for each, record in board.tally.records.items():
            player = summary.players[each]
            best[player] = max(best[player], record.best_streak)
    return best


def most_games(summary: Summary) -> Feat | None:
    return greatest_feat({row.player: row.games for row in summary.overall}, GAMES_FOR_AN_AWARD)


def greatest_feat(games: Mapping[Player, int], at_least: int) -> Feat | None:
    """One that everyone shares is none."""
    players = leaders((each for each in games if games[each] >= at_least), games.__getitem__)
    return Feat(players, games[players[0]]) if 0 < len(players) < len(games) else None


def closeness(summary: Summary) -> Closeness:
    close = sum(board.tally.close_matches for board in summary.boards)
    return Closeness(summary.rated_matches, close, summary.judged, summary.even)
