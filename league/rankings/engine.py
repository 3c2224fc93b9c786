"""The gate between private rankings and the ratings, which only verdicts pass.

Three people who have all ranked two others are the judges of that pair, and their verdict is the
middle one of their three answers. It reads the same whether two of them agreed or all three, so
any one of them may have said the opposite.

Two verdicts that differ and have two judges in common would give the other judges away. So the
same three stay together on a pair for good, also once a ranking of theirs is discarded, and they
speak again only when all three have ranked again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median_low
from typing import NamedTuple

from ratings.engine.protocol import JUDGES, Question, Verdicts

Pair = tuple[int, int]  # the lower id first


class Ballot(NamedTuple):
    day: float
    places: Mapping[int, int]  # by player, lower is better

    def lead(self, first: int, second: int) -> int:
        return (self.places[first] < self.places[second]) - (
            self.places[first] > self.places[second]
        )


class Gate:
    def __init__(self, earlier: Iterable[Verdicts] = ()) -> None:
        self.ballots: dict[int, Ballot] = {}  # each person's last, oldest first
        # For each pair and each of its judges: all three, and the day that they last spoke.
        self.seats: dict[Pair, dict[int, tuple[frozenset[int], float]]] = defaultdict(dict)
        for verdicts in earlier:
            self._seat(verdicts)

    def hear(self, by: int, day: float, groups: Sequence[Sequence[int]]) -> None:
        """`groups` are tied players, best first. Nobody is a judge of themselves."""
        places = {each: n for n, group in enumerate(groups) for each in group if each != by}
        self.ballots.pop(by, None)
        self.ballots[by] = Ballot(day, places)

    def decide(self, by: int) -> Verdicts:
        """The verdicts that this person's ranking completes."""
        leads = {}
        for pair, others in self._waiting(by):
            if len(others) >= JUDGES - 1:
                judges = frozenset([by, *others[: JUDGES - 1]])
                answers = [self.ballots[judge].lead(*pair) for judge in judges]
                leads[Question(judges, *pair)] = median_low(answers)
        verdicts = Verdicts(self.ballots[by].day, leads)
        self._seat(verdicts)
        return verdicts

    def needed_by(self, by: int) -> int:
        """The fewest further rankings with which more of this person's could count, or 0."""
        missing = (max(JUDGES - 1 - len(others), 1) for _pair, others in self._waiting(by))
        return min(missing, default=0)

    def waits_for_same_judges(self, by: int) -> bool:
        """Whether they have ranked a pair again, on which nobody new can help."""
        return any(by in self.seats.get(pair, ()) for pair, _others in self._waiting(by))

    def _seat(self, verdicts: Verdicts) -> None:
        for judges, first, second in verdicts.leads:
            self.seats[first, second] |= dict.fromkeys(judges, (judges, verdicts.day))

    def _waiting(self, by: int) -> Iterator[tuple[Pair, list[int]]]:
        """Each pair on which this person waits to be heard, and those who wait with them."""
        for first, second in combinations(sorted(self.ballots[by].places), 2):
            seats = self.seats.get((first, second), {})
            seat = seats.get(by)
            waiting = [
                person
                for person, (day, places) in self.ballots.items()
                if first in places and second in places and seats.get(person) == seat
                if seat is None or day > seat[1]
            ]
            if by in waiting:
                yield (first, second), [person for person in waiting if person != by]


def by_player(verdicts: Verdicts) -> Iterator[dict[str, object]]:
    """As they are stored: the fields of a row for each player and set of judges."""
    rows: dict[tuple[frozenset[int], int], tuple[list[int], list[int]]] = {}
    for (judges, first, second), lead in verdicts.leads.items():
        player, other = (second, first) if lead < 0 else (first, second)
        rows.setdefault((judges, player), ([], []))[abs(lead)].append(other)
    for (judges, player), (equal, weaker) in rows.items():
        yield {
            "judges": sorted(judges),
            "player_id": player,
            "as_good_as": equal,
            "better_than": weaker,
        }
