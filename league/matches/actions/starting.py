"""Every way to a match ends here: its roles, positions and map are settled, and it is written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from random import SystemRandom
from typing import Any, NamedTuple

from league.core.actions import Actor, action
from league.core.records import draw_lots, line_up
from league.core.seats import SeatRecord, Seats, seat_teams
from league.games.queries import positions_of
from league.matches.actions.gate import Waive
from league.matches.actions.writer import (
    NEW,
    current_document,
    matches_with_keys,
    time_now,
    write_matches,
)
from league.matches.queries.lobby import Lobby
from league.models import Event, Game, Match
from league.models.documents import MatchDocument, load_documents
from league.teams.engine.positions import Positions


class Start(NamedTuple):
    teams: Sequence[Sequence[int]]  # of player ids
    sides: Sequence[str] | None = None
    rated: bool = True
    key: str | None = None
    seats: Sequence[Sequence[SeatRecord[int]]] = ()
    map: str = ""
    keep_map: bool = False  # someone has chosen it. Otherwise the winner of a vote goes first
    side_table: bool = False
    keep_roles: bool = False  # the caller has dealt them. Otherwise `teams` give only their numbers


def deal(game: Game, start: Start) -> Start:
    """By lot alone: fair or fresh sides could be worked out by anyone who knows the ratings."""
    teams = start.teams if start.keep_roles else draw_lots(start.teams, SystemRandom())
    by_size = sorted(range(len(teams)), key=lambda side: -len(teams[side]))
    names = dict(zip(by_size, game.side_names, strict=False))
    sides = start.sides or [names.get(side, "") for side in range(len(teams))]
    return start._replace(teams=teams, sides=sides if any(sides) else None)


def with_positions(positions: Positions[int], seats: Seats[int]) -> Seats[int]:
    """Those that are given stay, and what a team still needs goes to players who can play it."""
    filled = []
    for team in seats:
        needed = Counter(positions.needed) - Counter(seat.position for seat in team)
        given = replace(positions, needed=needed).assign(
            [seat.player for seat in team if not seat.position]
        )
        filled.append(tuple(s._replace(position=given.get(s.player, s.position)) for s in team))
    return tuple(filled)


@action(guests=True)
def start_match(
    event: Event | None,
    game: Game,
    teams: Sequence[Sequence[int]],
    actor: Actor,
    waive: Waive = Waive.NOTHING,
    **details: Any,
) -> Match:
    """`details` are fields of Start."""
    return start_matches(event, game, [Start(teams, **details)], actor, waive)[0]


def start_matches(
    event: Event | None,
    game: Game,
    starts: Sequence[Start],
    actor: Actor,
    waive: Waive = Waive.NOTHING,
) -> list[Match]:
    """A step of an action. If a key is known or its teams are playing, that match is the answer."""
    keyed = matches_with_keys([start.key for start in starts])
    running = game.matches.filter(event=event, status=Match.Status.PLAYING)
    matches, now = {match.pk: match for match in running}, time_now(game)
    playing = {line_up(each.teams): matches[pk] for pk, each in load_documents(running).items()}
    # Where roles are dealt, the same players are the same match, so a right guess tells nothing.
    tables = {frozenset(chain(*teams)): match for teams, match in playing.items()}
    found = [
        keyed.get(start.key)
        or (
            tables.get(frozenset(chain(*start.teams)))
            if game.hides_roles and not start.keep_roles
            else playing.get(line_up(start.teams))
        )
        for start in starts
    ]
    starts = [deal(game, start) if game.hides_roles else start for start in starts]
    voted_map = Lobby(game, (), event).voted_map
    positions = Positions(game.positions, positions_of(game))
    documents = [
        MatchDocument(
            start.teams,
            ranks=None,
            scores=None,
            sides=start.sides,
            game_id=game.pk,
            event_id=event.pk if event else None,
            played_at=now,
            status=Match.Status.PLAYING,
            started=True,
            side_table=start.side_table and event is not None,
            rated=start.rated,
            idempotency_key=start.key or None,
            seats=with_positions(positions, seat_teams(start.teams, start.seats)),
            map=start.map if start.keep_map or start.side_table else voted_map or start.map,
        )
        for start, match in zip(starts, found, strict=True)
        if match is None
    ]
    written = iter(write_matches([(NEW, each) for each in documents], actor, "started", waive))
    return [match or next(written) for match in found]


@action(guests=True)
def start_rematch(match: Match, actor: Actor, waive: Waive = Waive.NOTHING) -> Match:
    old = current_document(match.pk)
    anew: dict[str, Any] = {"score": None, "best": False, "stats": ()}
    anew |= {"played_as": ""} if match.game.hand_size else {}
    seats = [[seat._replace(**anew) for seat in team] for team in old.seats]
    options: dict[str, Any] = {"sides": old.sides, "rated": old.rated, "map": old.map}
    options["side_table"] = old.side_table
    # Sides that the game names go round, unless they are roles, which are dealt anew.
    changes_sides = match.game.side_names and old.sides and not match.game.hides_roles
    lobby = Lobby(match.game, (), match.event)
    is_pinned = any(pin[0].pk in old.players for pin in lobby.rules_for(len(old.teams)).pinned)
    is_pinned |= len(set(lobby.choices.options.get("sizes", ()))) > 1  # each side has its own
    teams = [*old.teams[1:], old.teams[0]] if changes_sides and not is_pinned else old.teams
    return start_match(match.event, match.game, teams, actor, waive, seats=seats, **options)
