import math
import random
from itertools import combinations

import pytest

from league.queues.engine.matching import (
    STARTING_SPREAD,
    UNLIMITED_AFTER,
    Ticket,
    allowed_spread,
    find_match,
)

SHAPES = [(1, 1), (2, 2), (3, 3), (3, 2), (1, 2), (4, 4), (1,), (3,), (5,), (1, 1, 1, 1)]


def alone(*ratings, waited=0):
    return [Ticket((rating,), waited) for rating in ratings]


def friends(*ratings, waited=0):
    return [Ticket(ratings, waited)]


def fills(heads, seats):
    if not heads:
        return not any(seats)
    return any(
        fills(heads[1:], [*seats[:team], free - heads[0], *seats[team + 1 :]])
        for team, free in enumerate(seats)
        if free >= heads[0]
    )


def by_brute_force(tickets, sizes, by_skill, keep):
    def spread(match):
        means = [sum(tickets[i].ratings) / len(tickets[i].ratings) for i in match]
        return max(means) - min(means)

    def longest_waiter(match):
        return min((-tickets[i].waited, i) for i in match)

    matches = [
        list(match)
        for count in range(1, sum(sizes) + 1)
        for match in combinations(range(len(tickets)), count)
        if sum(heads := [len(tickets[i].ratings) for i in match]) == sum(sizes)
        and fills(heads, sizes)
        and (not by_skill or spread(match) <= allowed_spread(-longest_waiter(match)[0]))
    ]
    matches = [match for match in matches if set(keep) <= set(match)] or matches
    best = (lambda match: (longest_waiter(match), spread(match), match)) if by_skill else None
    return min(matches, key=best, default=None)


@pytest.mark.parametrize("by_skill", [False, True])
@pytest.mark.parametrize("sizes", SHAPES, ids=str)
def test_it_agrees_with_trying_every_match(sizes, by_skill):
    rng = random.Random(f"{sizes}")
    answers = []
    for _ in range(250):
        step = rng.choice([1, 100])  # coarse ratings make ties
        tickets = [
            Ticket(
                tuple(
                    rng.randrange(600, 1400, step) for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 4]))
                ),
                rng.choice([0, 0, 30, 60, rng.uniform(0, 700)]),
            )
            for _ in range(rng.randint(0, 9))
        ]
        keep = rng.sample(range(len(tickets)), min(len(tickets), rng.choice([0, 0, 1, 2, 3])))
        answers.append(find_match(tickets, sizes, by_skill, keep))
        assert answers[-1] == by_brute_force(tickets, sizes, by_skill, keep), (tickets, keep)
    assert any(answers)
    assert not all(answers)


def test_three_pairs_make_no_three_against_three():
    pairs = friends(1000, 1000) * 3
    assert find_match(pairs, (3, 3)) is None
    assert find_match(pairs + alone(1000, 1000), (3, 3)) == [0, 1, 3, 4]


def test_a_race_of_a_hundred_takes_the_nearest():
    tickets = alone(*[1000, 1001, 2000] * 50)
    assert find_match(tickets, [1] * 100, by_skill=True) == [i for i in range(150) if i % 3 < 2]


def test_the_range_widens_until_it_has_no_limit():
    ranges = [allowed_spread(waited) for waited in range(UNLIMITED_AFTER + 1)]
    assert ranges == sorted(set(ranges))
    assert (ranges[0], ranges[-1]) == (STARTING_SPREAD, math.inf)


def test_strong_and_weak_who_join_by_turns_are_not_mixed():
    tickets = alone(*[1200, 800] * 4)
    assert find_match(tickets[:6], (2, 2), by_skill=True) is None
    assert find_match(tickets[:7], (2, 2), by_skill=True) == [0, 2, 4, 6]


def test_an_outlier_who_has_waited_goes_before_a_perfect_match():
    tickets = alone(3000, waited=UNLIMITED_AFTER) + alone(1000, 1010, 1010, 1010)
    assert find_match(tickets, (2, 2), by_skill=True) == [0, 2, 3, 4]


def test_friends_far_apart_play_at_once_at_their_mean():
    tickets = friends(500, 1500) + alone(1500, 1000, 1000)
    assert find_match(tickets, (2, 2), by_skill=True) == [0, 2, 3]
