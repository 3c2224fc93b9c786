"""An event as a whole, and each player's part in it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from django.template.defaultfilters import date as format_date
from django.utils.translation import gettext as _

from league.core.records import WON
from league.dashboard.queries.awards import (
    GAMES_AS_A_DUO,
    Awards,
    best_streaks,
    contenders,
    duo_totals,
    give_awards,
)
from league.dashboard.queries.highlights import SHORTEST_STREAK
from league.dashboard.queries.honours import (
    PLACES,
    Honour,
    list_honours,
    wins_in_a_row,
    won_together,
)
from league.dashboard.queries.resume import played_matches
from league.dashboard.queries.summary import Summary, end_of, summarise
from league.models import Event, Game, Player, Seat
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State

MAX_TOURNAMENTS = 20  # an event that stays open all year collects them


@dataclass
class GamePart:
    game: Game
    matches: int = 0
    wins: int = 0
    change: int | None = None  # of the rating, where it may be shown
    has_unrated: bool = False


class Deed(NamedTuple):
    symbol: str
    title: str
    detail: str
    is_prize: bool = True


@dataclass
class Part:
    """What an event was for one player. Friendlies and co-op count as matches and wins."""

    player: Player
    games: list[GamePart] = field(default_factory=list)  # the most played first
    place: int | None = None
    deeds: list[Deed] = field(default_factory=list)  # the prizes first

    @property
    def matches(self) -> int:
        return sum(each.matches for each in self.games)

    @property
    def wins(self) -> int:
        return sum(each.wins for each in self.games)

    @property
    def has_unrated(self) -> bool:
        return any(each.has_unrated for each in self.games)


@dataclass(frozen=True, eq=False)
class Recap:
    summary: Summary
    awards: Awards
    honours: list[Honour]
    tournaments: list[TournamentBoard]
    parts: dict[str, Part]  # by the player's slug, in the order of the names


def dates_of(event: Event) -> str:
    ends = event.opened_at, end_of(event)
    days = (format_date(moment.astimezone(event.zone), _("j M Y")) for moment in ends)
    dates = " – ".join(dict.fromkeys(days))
    return f"{dates} · {_('So far')}" if event.is_open else dates


def started_tournaments(event: Event) -> list[TournamentBoard]:
    """Newest first."""
    started = event.tournaments.exclude(started_at=None).values_list("pk", flat=True)
    return [TournamentBoard(State(each)) for each in started[:MAX_TOURNAMENTS]]


def recap_of(event: Event, day: date | None) -> Recap:
    summary = summarise(event, day)
    awards = give_awards(summary)
    honours = list_honours(awards)
    tournaments = [] if day else started_tournaments(event)
    parts = {player: Part(player, games) for player, games in games_by_player(summary).items()}
    for row in contenders(summary.overall):
        parts[row.player].place = row.place
    for player, deed in chain(
        prizes(event, awards, honours, tournaments), other_deeds(summary, awards)
    ):
        parts.setdefault(player, Part(player)).deeds.append(deed)
    by_name = sorted(parts.values(), key=lambda part: part.player.key)
    return Recap(summary, awards, honours, tournaments, {p.player.slug: p for p in by_name})


def games_by_player(summary: Summary) -> dict[Player, list[GamePart]]:
    found: dict[Player, dict[Game, GamePart]] = defaultdict(dict)
    for board in summary.boards:
        for row in board.standings:
            found[row.player][board.game] = GamePart(board.game, row.games, row.wins, row.change)
    for player, game, has_won in unrated_results(summary):
        part = found[player].setdefault(game, GamePart(game))
        part.has_unrated = True
        part.matches += 1
        part.wins += has_won
    return {
        player: sorted(games.values(), key=lambda each: -each.matches)
        for player, games in found.items()
    }


def unrated_results(summary: Summary) -> Iterator[tuple[Player, Game, bool]]:
    unrated = played_matches(summary.event, summary.day).filter(rated=False)
    seats = Seat.objects.filter(match__in=unrated)
    columns = "match", "side", "side__rank", "player", "match__game"
    rows: list[tuple[Any, ...]] = list(seats.values_list(*columns))
    players = Player.objects.in_bulk({row[3] for row in rows})
    games = Game.objects.in_bulk({row[4] for row in rows})
    ranks: dict[int, dict[int, int]] = defaultdict(dict)
    for match, side, rank, _player, _game in rows:
        ranks[match][side] = rank
    for match, side, rank, player, game in rows:
        others = [each for other, each in ranks[match].items() if other != side]
        yield players[player], games[game], rank < min(others) if others else rank == WON[0]


def prizes(
    event: Event, awards: Awards, honours: list[Honour], tournaments: list[TournamentBoard]
) -> Iterator[tuple[Player, Deed]]:
    def placed(place: int, where: str) -> Deed:
        return Deed("cup" if place == 1 else "medal", str(PLACES[place]), where)

    for row in awards.podium:
        yield row.player, placed(row.place, event.name)
    for board in tournaments:
        for place, winner in board.podium:
            yield from ((each, placed(place, board.tournament.name)) for each in winner.players)
    for honour in honours:
        deed = Deed(honour.symbol, honour.title, honour.detail)
        yield from ((each, deed) for each in honour.players)


def other_deeds(summary: Summary, awards: Awards) -> Iterator[tuple[Player, Deed]]:
    """So that those with no prize have something to tell too."""
    players = summary.players
    for board in summary.boards:
        title = _("Promoted in %(game)s") % {"game": board.game}
        for player, line in board.tally.promotions.items():
            division = board.game.local_division_name(line.division_after) or ""
            yield players[player], Deed("promoted", title, division, False)
    longest = awards.longest_streak.players if awards.longest_streak else []
    for holder, wins in best_streaks(summary).items():
        if wins >= SHORTEST_STREAK and holder not in longest:
            yield holder, Deed("streak", wins_in_a_row(wins), "", False)
    best_duo = set(awards.best_duo.players if awards.best_duo else ())
    for player, (mate, wins, games) in best_mates(summary).items():
        if {players[player], players[mate]} != best_duo:
            title = _("Best with %(player)s") % {"player": players[mate]}
            yield players[player], Deed("duo", title, won_together(wins, games), False)


def best_mates(summary: Summary) -> dict[int, tuple[int, int, int]]:
    """By player: the team-mate with whom they won most, their wins and their matches."""
    duos = [(wins, games, pair) for pair, (games, wins, _above) in duo_totals(summary).items()]
    best: dict[int, tuple[int, int, int]] = {}
    for wins, games, pair in sorted(duos, key=lambda duo: (-duo[0], *duo[1:])):
        if games >= GAMES_AS_A_DUO and wins:
            for player, mate in (pair, pair[::-1]):
                best.setdefault(player, (mate, wins, games))
    return best
