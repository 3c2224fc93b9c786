"""One player's part in a match, and the match log's fields that describe it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.stats import Stats, as_stats, names_in
from league.core.translation import gettext as _

P = TypeVar("P")
Q = TypeVar("Q")

# The match log's lists that are shaped like `teams`, and what each holds of a seat.
SEAT_NAME_LISTS = {"played_as": "played_as", "handicaps": "handicap", "positions": "position"}
SEAT_LISTS = {"player_scores": "score", **SEAT_NAME_LISTS}
SEAT_FIELDS = (*SEAT_LISTS, "stats", "best_player")


class SeatRecord(NamedTuple, Generic[P]):
    """The player is a name in a `MatchRecord`, and an id in a `MatchDocument`."""

    player: P
    score: float | None = None
    best: bool = False
    played_as: str = ""
    handicap: str = ""
    position: str = ""  # such as keeper
    stats: Stats = ()


Seats = tuple[tuple[SeatRecord[P], ...], ...]


def seat_teams(teams: Sequence[Sequence[P]], seats: Sequence[Sequence[SeatRecord[P]]]) -> Seats[P]:
    """A seat for everyone in `teams`: the one that they have in `seats`, or an empty one."""
    known = {seat.player: seat for team in seats for seat in team}
    return tuple(tuple(known.get(each) or SeatRecord(each) for each in team) for team in teams)


def map_players(seats: Sequence[Sequence[SeatRecord[P]]], new: Callable[[P], Q]) -> Seats[Q]:
    return tuple(tuple(SeatRecord(new(seat.player), *seat[1:]) for seat in team) for team in seats)


def with_positions_apart(
    seats: Sequence[Sequence[SeatRecord[P]]], positions: Iterable[str]
) -> Seats[P]:
    """A file's "Role" may be a hero or a position, and only the game's list tells which."""
    known = set(map(name_key, positions))

    def apart(seat: SeatRecord[P]) -> SeatRecord[P]:
        if seat.position or name_key(seat.played_as) not in known:
            return seat
        return seat._replace(played_as="", position=seat.played_as)

    return tuple(tuple(map(apart, team)) for team in seats)


def has_details(seats: Sequence[Sequence[SeatRecord[Any]]]) -> bool:
    return any(seat != SeatRecord(seat.player) for team in seats for seat in team)


def stat_names(seats: Sequence[Sequence[SeatRecord[Any]]]) -> list[str]:
    return names_in(seat.stats for team in seats for seat in team if seat.stats)


def laid_over(
    new: Sequence[Sequence[SeatRecord[P]]], old: Sequence[Sequence[SeatRecord[P]]]
) -> Seats[P]:
    """The new seats, with each kind of detail that none of them has taken from the old ones."""
    unsaid = [
        detail
        for detail, empty in SeatRecord._field_defaults.items()
        if all(getattr(seat, detail) == empty for seat in chain(*new))
    ]
    kept = {
        seat.player: {detail: getattr(seat, detail) for detail in unsaid} for seat in chain(*old)
    }
    return tuple(tuple(seat._replace(**kept.get(seat.player, {})) for seat in team) for team in new)


def fields_from_seats(seats: Sequence[Sequence[SeatRecord[str]]]) -> dict[str, Any]:
    """The match log's fields. One that says nothing of any seat is None."""
    fields: dict[str, Any] = {}
    for field, detail in SEAT_LISTS.items():
        values = [[getattr(seat, detail) for seat in team] for team in seats]
        values = [[None if value == "" else value for value in team] for team in values]
        fields[field] = values if any(v is not None for team in values for v in team) else None
    best = (seat.player for team in seats for seat in team if seat.best)
    numbers = [[dict(seat.stats) for seat in team] for team in seats]
    stats = {
        name: [[own.get(name) for own in team] for team in numbers] for name in stat_names(seats)
    }
    return fields | {"stats": stats or None, "best_player": next(best, None)}


def by_player(
    teams: Sequence[Sequence[str]], values: Sequence[Sequence[Any]], field: str, label: str
) -> dict[str, Any]:
    if list(map(len, values)) != list(map(len, teams)):
        message = _('Give "%(field)s" one value for each player, in the order of "teams".')
        raise Refusal(message % {"field": label}, field)
    return dict(zip(chain(*teams), chain(*values), strict=True))


def seats_from_fields(
    teams: Sequence[Sequence[str]],
    best_player: str | None = None,
    stats: Mapping[str, Any] | None = None,
    **lists: Any,
) -> Seats[str]:
    """The reverse of `fields_from_seats`."""
    details: dict[str, dict[str, Any]] = {name: {} for team in teams for name in team}
    for field, values in lists.items():
        if values is None:
            continue
        for name, value in by_player(teams, values, field, field).items():
            if value is not None:
                details[name][SEAT_LISTS[field]] = value
    if stats:
        columns = {stat: by_player(teams, values, "stats", stat) for stat, values in stats.items()}
        for name, own in details.items():
            own["stats"] = as_stats((stat, column[name]) for stat, column in columns.items())
    if best_player:
        best = next((name for name in details if name_key(name) == name_key(best_player)), None)
        if best is None:
            message = _("%(player)s did not play in this match.") % {"player": best_player}
            raise Refusal(message, "best_player")
        details[best]["best"] = True
    return tuple(tuple(SeatRecord(name, **details[name]) for name in team) for team in teams)


def handicaps_of(seats: Sequence[Sequence[SeatRecord[P]]]) -> dict[P, str]:
    return {seat.player: seat.handicap for team in seats for seat in team if seat.handicap}


def rated_details(seats: Sequence[Sequence[SeatRecord[int]]], sign: int) -> dict[str, Any]:
    """The fields of a rating system's `Result` that come from seats, with a high score good."""
    listed = [seat for team in seats for seat in team]
    stats: dict[str, dict[int, float]] = {}
    for seat in listed:
        for name, number in seat.stats:
            stats.setdefault(name, {})[seat.player] = number
    return {
        "player_scores": {s.player: sign * s.score for s in listed if s.score is not None},
        "stats": stats,
        "stars": tuple(seat.player for seat in listed if seat.best),
        "handicaps": handicaps_of(seats),
    }
