"""A game's standings, all-time or for some time. A hidden rating never leaves this module."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from django.db.models import Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from league.models import Game, League, Match, Player, Season
from league.models.matches import PLAYED, UNDATED
from league.models.seasons import Title
from ratings.engine.divisions import shown
from ratings.models import Rating, RatingSnapshot

# Counted back from the game's latest match, so that a league's own break sets nobody apart.
LONG_ABSENCE = timedelta(days=180)
FORM_LENGTH = 5
PLAYER_COLUMNS = "id", "name", "key", "slug", "retired", "portrait_digest"


@dataclass(slots=True)
class GameStanding:
    """One player in one game. The numbers are as shown, and None where the game hides them."""

    game: Game
    player: Player
    division: int | None
    wins: int
    draws: int
    losses: int
    last_played_at: datetime | None = None
    qualifying_matches: int = 0  # those that count toward a division
    rating: int | None = None
    uncertainty: int | None = None
    peak: int | None = None
    change: int | None = None  # over the season, week or month
    form: Sequence[str] = ()  # the latest outcomes, oldest first, once `add_form` has run
    rank: int | None = None
    title: Title | None = None  # only in a final table

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def win_share(self) -> float:
        return self.wins / self.matches


@dataclass(frozen=True)
class Standings:
    ranked: list[GameStanding]
    provisional: list[GameStanding] = field(default_factory=list)
    absent: list[GameStanding] = field(default_factory=list)
    # They have a division, and fewer matches than a season asks for.
    too_few: list[GameStanding] = field(default_factory=list)

    @property
    def lines(self) -> list[GameStanding]:
        return [*self.ranked, *self.too_few, *self.provisional, *self.absent]

    def line_of(self, player: Player) -> GameStanding | None:
        return next((line for line in self.lines if line.player.pk == player.pk), None)

    def sorted_by(self, key: Callable[[GameStanding], Any], reverse: bool) -> "Standings":
        return Standings(*(sorted(part, key=key, reverse=reverse) for part in vars(self).values()))

    def only(self, players: Container[int]) -> "Standings":
        """They keep their ranks."""
        parts = vars(self).values()
        return Standings(*([line for line in part if line.player.pk in players] for part in parts))


def with_players(rows: QuerySet[Any], *columns: str) -> Iterator[tuple[Player, Any]]:
    """As named tuples, since a model for each of thousands of rows costs several times as much."""
    of_player = (f"player__{name}" for name in PLAYER_COLUMNS)
    for row in rows.values_list(*of_player, *columns, named=True):
        yield Player.from_db(rows.db, PLAYER_COLUMNS, row[: len(PLAYER_COLUMNS)]), row


def lines_from(ratings: QuerySet[Rating], games: Mapping[int, Game]) -> Iterator[GameStanding]:
    record = "division", "wins", "draws", "losses", "last_played_at"
    played = ratings.filter(matches__gt=0, game__in=games)
    columns = "game", "rating", "uncertainty", "peak", "earlier_matches"
    for player, row in with_players(played, *columns, *record):
        line = GameStanding(games[row.game], player, *row[-len(record) :])
        line.qualifying_matches = line.matches - row.earlier_matches
        if line.game.shows_rating(line.division):
            line.rating, line.uncertainty = shown(row.rating), shown(row.uncertainty)
            line.peak = None if row.peak is None else shown(row.peak)
        yield line


def lines_of(players: Iterable[Player]) -> dict[int, list[GameStanding]]:
    """Each player's games, the one that they played most first. With no rank."""
    lines = list(lines_from(Rating.objects.filter(player__in=players), Game.objects.in_bulk()))
    lines.sort(key=lambda line: (line.matches, line.last_played_at or UNDATED), reverse=True)
    by_player = defaultdict(list)
    for line in lines:
        by_player[line.player.pk].append(line)
    return by_player


def own_snapshots(game: Game) -> QuerySet[RatingSnapshot]:
    """For a subquery: those of the outer rating's player."""
    return RatingSnapshot.objects.filter(game=game, player=OuterRef("player"))


def add_form(game: Game, lines: Iterable[GameStanding | None]) -> None:
    """Only for the lines that are shown, since each takes a look into its player's history."""
    by_player = {line.player.pk: line for line in lines if line}
    outcomes = own_snapshots(game).exclude(outcome="").order_by("-step").values("outcome")
    slots = [Subquery(outcomes[back : back + 1]) for back in reversed(range(FORM_LENGTH))]
    for player, *form in game.ratings.filter(player__in=by_player).values_list("player", *slots):
        by_player[player].form = list(filter(None, form))


def all_time_table(game: Game) -> Standings:
    lines = list(lines_from(Rating.objects.all(), {game.pk: game}))
    start = dated_matches().filter(game=game).values_list("played_at", flat=True).first()
    return arrange(lines, long_absent(lines, start))


def all_time_tables(limit: int | None = None) -> dict[Game, Standings]:
    """Of every game, or of that many. The one played last comes first."""
    starts = dated_matches().filter(game=OuterRef("pk")).values("played_at")[:1]
    own = Rating.objects.filter(game=OuterRef("pk")).values("game")
    latest = Coalesce(Subquery(own.annotate(at=Max("last_played_at")).values("at")), UNDATED)
    ordered = Game.objects.annotate(start=Subquery(starts)).order_by(latest.desc(), "key")
    games = {game.pk: game for game in ordered[:limit]}
    lines = defaultdict(list)
    for line in lines_from(Rating.objects.all(), games):
        lines[line.game.pk].append(line)
    return {
        game: arrange(lines[pk], long_absent(lines[pk], game.start)) for pk, game in games.items()
    }


def lines_within(game: Game, start: datetime, end: datetime) -> list[GameStanding]:
    """Of everyone who played in that time. A fresh start within it is nobody's gain or loss."""
    zone = League.load().zone
    starts = (season.span(zone)[0] for season in Season.objects.order_by("first_day"))
    lines: dict[int, GameStanding] = {}
    for stretch in pairwise([start, *(at for at in starts if start < at < end), end]):
        for line in lines_of_stretch(game, *stretch):
            if earlier := lines.get(line.player.pk):
                line.wins += earlier.wins
                line.draws += earlier.draws
                line.losses += earlier.losses
                if earlier.change is not None:
                    line.change = earlier.change + (line.change or 0)
            lines[line.player.pk] = line
    return [line for line in lines.values() if line.matches > 0]


def lines_of_stretch(game: Game, start: datetime, end: datetime) -> Iterator[GameStanding]:
    """Snapshots carry the record so far, so each player's first and last one are enough."""
    within = own_snapshots(game).filter(played_at__gte=start, played_at__lt=end).values("pk")

    def one_each(ordered: QuerySet[Any]) -> QuerySet[RatingSnapshot]:
        return RatingSnapshot.objects.filter(pk__in=game.ratings.values_list(Subquery(ordered[:1])))

    forwards, record = within.order_by("played_at", "step"), ("wins", "draws", "losses")
    rows = one_each(forwards).values_list("player", "outcome", "rating_before", *record, named=True)
    firsts = {row.player: row for row in rows}
    if game.shows_rating(None):
        first_shown = {player: row.rating_before for player, row in firsts.items()}
    else:  # a gain from a hidden rating would give that away
        placed = one_each(forwards.exclude(division_before=None))
        first_shown = dict(placed.values_list("player", "rating_before"))
    after = "played_at", "division_after", "rating_after", "uncertainty_after", "earlier_matches"
    for player, last in with_players(one_each(forwards.reverse()), *after, *record):
        if player.pk in firsts:  # a replay may have come between the queries
            line = line_between(game, player, firsts[player.pk], last)
            if line.rating is not None:
                line.change = line.rating - shown(first_shown.get(player.pk, line.rating))
            yield line


def line_between(game: Game, player: Player, first: Any, last: Any) -> GameStanding:
    line = GameStanding(
        game,
        player,
        last.division_after,
        wins=last.wins - first.wins + (first.outcome == "win"),
        draws=last.draws - first.draws + (first.outcome == "draw"),
        losses=last.losses - first.losses + (first.outcome == "loss"),
        last_played_at=last.played_at,
        qualifying_matches=last.wins + last.draws + last.losses - last.earlier_matches,
    )
    if game.shows_rating(last.division_after):
        line.rating, line.uncertainty = shown(last.rating_after), shown(last.uncertainty_after)
    return line


def dated_matches() -> QuerySet[Match]:
    return Match.objects.filter(PLAYED, played_at__gt=UNDATED)


def long_absent(lines: Sequence[GameStanding], start: datetime | None) -> set[Player]:
    """Undated matches came before the first dated one, which was at `start`."""
    absent = {line.player for line in lines if line.player.retired}
    if start and (times := [line.last_played_at for line in lines if line.last_played_at]):
        since = max(times) - LONG_ABSENCE
        absent |= {line.player for line in lines if (line.last_played_at or start) < since}
    return absent


def standing_order(line: GameStanding) -> tuple[int, int, int, int, str]:
    """Hidden ratings do not decide the order either: without ranks, a division goes by name."""
    if line.division is None:
        return 1, 0, -line.qualifying_matches, -(line.rating or 0), line.player.key
    return 0, line.rank or 0, -line.division, -(line.rating or 0), line.player.key


def arrange(lines: Iterable[GameStanding], absent: set[Player]) -> Standings:
    table = Standings([])
    ranks: dict[int, int] = {}  # equal ratings share one
    for line in sorted(lines, key=standing_order):
        if line.player in absent:
            table.absent.append(line)
        elif line.division is None:
            table.provisional.append(line)
        else:
            table.ranked.append(line)
            if line.rating is not None:
                line.rank = ranks.setdefault(line.rating, len(table.ranked))
    return table
