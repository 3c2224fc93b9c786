from collections import Counter
from itertools import chain
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from league.heroes.engine import Holder, Past, deal, reroll

SEEDS = st.integers(0, 2**32).map(Random)
SIZES, PLAYERS = st.integers(1, 5), st.integers(1, 12)


def pool_of(count):
    return [f"hero {number:03}" for number in range(count)]


def past_from(pool, rng, size=3):
    hands = [rng.sample(pool, min(size, len(pool))) for _match in range(3)]
    return [Past(rng.choice([*hand, ""]), hand) for hand in hands]


def spread(heroes, pool):
    counts = [Counter(heroes)[hero] for hero in pool]
    return max(counts) - min(counts)


@given(st.integers(2, 50), SIZES, PLAYERS, st.integers(1, 4), SEEDS)
def test_hands_are_equal_and_shared_only_as_far_as_they_must_be(heroes, size, players, teams, rng):
    pool = pool_of(heroes)
    hands = deal(pool, size, [Holder(n % teams, past_from(pool, rng)) for n in range(players)], rng)
    assert {len(hand) for hand in hands} == {max(min(size, heroes // players), 1)}
    assert set(chain(*hands)) <= set(pool)
    assert spread(list(chain(*hands)), pool) <= 1
    assert all(spread(list(chain(*hands[team::teams])), pool) <= 1 for team in range(teams))


@given(SIZES, PLAYERS, SEEDS)
def test_nothing_comes_again_where_the_pool_has_room(size, players, rng):
    pool = pool_of(size * (players + 3))
    holders = [Holder(0, past_from(pool, rng, size)) for _player in range(players)]
    for holder, hand in zip(holders, deal(pool, size, holders, rng), strict=True):
        assert not any(set(each.dealt).intersection(hand) for each in holder.past)


def test_what_was_passed_over_comes_back_first_and_then_the_oldest():
    holder = Holder(0, [Past("a", "ab"), Past("", "c"), Past("d", "de")])
    hands = [deal(list("abcdef"), size, [holder], Random(0))[0] for size in range(1, 6)]
    assert list(map("".join, hands)) == ["f", "ef", "bef", "bdef", "bcdef"]


@given(st.integers(2, 50), SIZES, PLAYERS, SEEDS)
def test_a_late_joiner_costs_the_others_only_what_they_have_not_chosen(heroes, size, players, rng):
    pool = pool_of(heroes)
    before = deal(pool, size, [Holder(n % 2) for n in range(players)], rng)
    holders = [Holder(n % 2, (), hand, rng.choice([*hand, ""])) for n, hand in enumerate(before)]
    assert deal(pool, size, holders, rng) == before
    *after, new = deal(pool, size, [*holders, Holder(0)], rng)
    for holder, hand in zip(holders, after, strict=True):
        assert set(hand) <= set(holder.hand)
        assert holder.chosen in ("", *hand)
        assert len(hand) == len(new)
        assert heroes <= players or not set(hand).intersection(new)


def test_two_kept_hands_with_the_same_hero_are_parted():
    holders = [Holder(0, hand="ab"), Holder(1, hand="bc")]
    assert deal(list("abcd"), 2, holders, Random(0)) == [["a", "b"], ["c", "d"]]


@given(SIZES, st.integers(0, 8), SEEDS)
def test_a_reroll_swaps_as_many_as_are_free(size, free, rng):
    pool = pool_of(size + free)
    hand = reroll(Holder(0, past_from(pool, rng), pool[:size]), pool[size:], rng)
    assert len(set(hand)) == size
    assert len(set(hand).intersection(pool[size:])) == min(size, free)


def test_every_seat_has_the_same_chance_of_every_hero():
    rng, holders = Random(0), [Holder(0), Holder(1)]
    deals = (deal(pool_of(6), 2, holders, rng) for _match in range(1500))
    counts = Counter((n, hero) for hands in deals for n, hand in enumerate(hands) for hero in hand)
    assert len(counts) == 12
    assert all(440 < count < 560 for count in counts.values())
