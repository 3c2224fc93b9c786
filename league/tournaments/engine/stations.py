"""Who plays where, and who is next."""

from collections.abc import Sequence
from operator import attrgetter

from league.tournaments.engine.fixtures import Fixture, Fixtures

# The order of the next few matches is planned, by looking this far ahead among this many.
PLANNED, LOOK_AHEAD, CHOICES, IN_SIGHT = 8, 3, 3, 40


def find_ready(waiting: Fixtures) -> list[Fixture]:
    """A team plays its matches in the order given, so each is in one of these at most."""
    ready, busy = [], set[int]()
    for fixture in waiting:
        if busy.isdisjoint(fixture.teams):
            ready.append(fixture)
        busy.update(fixture.teams)
    return ready


def choose_next(waiting: list[Fixture], tired: Sequence[int], depth: int) -> tuple[list[bool], int]:
    """For the best order: which of its matches have a team play twice running, and its first."""
    ready = sorted(find_ready(waiting), key=lambda each: not set(tired).isdisjoint(each.teams))
    options = []
    for fixture in ready[:CHOICES]:
        index = next(index for index, each in enumerate(waiting) if each is fixture)
        rest = waiting[:index] + waiting[index + 1 :]
        later = choose_next(rest, fixture.teams, depth - 1)[0] if depth and rest else []
        options.append(([not set(tired).isdisjoint(fixture.teams), *later], index))
        if not any(options[-1][0]):
            break
    return min(options, key=lambda option: (sum(option[0]), option))


def queue_fixtures(fixtures: Fixtures) -> list[Fixture]:
    """What is still to play: those under way, those called, and then the others with most rest."""
    to_play = sorted(
        (each for each in fixtures if not each.outcome),
        key=lambda each: (not each.running, not each.begun, each.station is None, each.order),
    )
    queue = [each for each in to_play if each.begun or each.station is not None]
    waiting, far = to_play[len(queue) :][:IN_SIGHT], to_play[len(queue) + IN_SIGHT :]
    played = max(
        (each for each in fixtures if each.begun), key=attrgetter("last_game"), default=None
    )
    for _step in range(min(PLANNED, len(waiting))):
        last = queue[-1] if queue else played
        queue.append(waiting.pop(choose_next(waiting, last.teams if last else (), LOOK_AHEAD)[1]))
    return [*queue, *waiting, *far]


def call_to_stations(fixtures: Fixtures, station_count: int) -> dict[int, int]:
    """The station of each fixture that can play now, by id. Teams keep the station they have."""
    # One that began out of turn displaces the last that was called.
    ready = find_ready(queue_fixtures(fixtures))[:station_count]
    called = {}
    free = list(range(1, station_count + 1))
    for fixture in ready:
        if fixture.station is not None and fixture.station in free:
            called[fixture.id] = fixture.station
            free.remove(fixture.station)
    uncalled = [fixture.id for fixture in ready if fixture.id not in called]
    return called | dict(zip(uncalled, free, strict=False))
