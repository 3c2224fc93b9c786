"""Random leagues: what happened, before anybody wrote it down."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

NAMES = [
    *("Fox", "Moth", "Pike", "Wren", "Lynx", "Zoë", "Otter", "Newt", "Heron", "Vole"),
    *("Red Kite", "Żubr", "xX_Eel_Xx"),
]
DUELS, TEAMS, UNEVEN, RACES = "duels", "teams", "uneven", "races"
CANCELLED, UNPLAYED, SOLO, GUESTS = "cancelled", "unplayed", "solo", "guests"


@dataclass(eq=False)
class Match:
    teams: list[list[str]]
    scores: list[int]
    ranks: list[int]
    night: date
    start: datetime  # can be past the midnight that ends `night`
    number: int = 0
    fault: str = ""  # why it does not belong in the league

    @property
    def players(self):
        return [name for team in self.teams for name in team]

    @property
    def is_level(self):
        return len(set(self.scores)) == 1

    @property
    def winner(self):
        """The index of the side, or None after a draw."""
        return self.ranks.index(1) if self.ranks.count(1) == 1 else None

    def outcome(self, side):
        """0 for a win, 1 for a loss and 2 for a draw."""
        return 2 if self.winner is None else int(side != self.winner)

    def give_to(self, side):
        self.ranks = [1 if side == index else 2 for index in range(len(self.teams))]


def ranks_of(scores):
    return [1 + sum(other > score for other in scores) for score in scores]


def line_ups(random, kind, count):
    size = random.randint(2, 4)
    needed = {DUELS: 3, TEAMS: 2 * size, UNEVEN: 2 * size + 1, RACES: 5}[kind]
    pool = random.sample(NAMES, needed + random.randint(1, 3))
    for _ in range(count):
        sizes = {
            DUELS: [1, 1],
            TEAMS: [size, size],
            UNEVEN: random.sample([size, size, size + 1], 2),
            RACES: [1] * random.randint(3, 5),
        }[kind]
        players = iter(random.sample(pool, sum(sizes)))
        yield [[next(players) for _ in range(size)] for size in sizes]


def goals(random, winner):
    high = random.randint(1, 10)
    low = high if winner is None else random.randrange(high)
    return [low, high] if winner else [high, low]


def points(random, count, is_tied):
    scores = random.sample(range(20, 120), count)
    return [*scores[1:], scores[1]] if is_tied else scores


def nights(random, latest_hour):
    """For each match, its night and its start."""
    night = date(2024, 1, 1) + timedelta(days=random.randrange(300))
    while True:
        night += timedelta(days=random.randint(2, 9))
        start = datetime.combine(night, time(random.randint(17, latest_hour), random.randrange(60)))
        for _ in range(random.randint(1, 4)):
            yield night, start
            start += timedelta(minutes=random.randint(10, 45))


def random_matches(random, kind, count, *, has_ties, is_late):
    """Each of two sides wins at least once, without which no notation shows what it means."""
    winners = [0, 1, None if has_ties else 0]
    winners += random.choices([0, 1, None], [3, 3, has_ties], k=count - 3)
    random.shuffle(winners)
    times = nights(random, 23 if is_late else 20)
    matches = []
    for teams, winner in zip(line_ups(random, kind, count), winners, strict=True):
        is_race = kind == RACES
        scores = points(random, len(teams), winner is None) if is_race else goals(random, winner)
        matches.append(Match(teams, scores, ranks_of(scores), *next(times)))
    return matches


def with_fault(match, fault):
    """Another entry, a minute after `match`."""
    faulty = replace(match, fault=fault, start=match.start + timedelta(minutes=1))
    if fault == SOLO:
        return replace(faulty, teams=match.teams[:1], scores=match.scores[:1], ranks=[1])
    if fault == GUESTS:
        guests = [["Guest", *team[1:]] for team in match.teams[:2]]
        return replace(faulty, teams=guests + match.teams[2:])
    return faulty
