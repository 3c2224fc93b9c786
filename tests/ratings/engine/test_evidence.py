"""What `adaptive` learns from rankings, scoreboards and handicaps."""

import random
from dataclasses import replace
from statistics import correlation, fmean

import pytest

from league.rankings.engine import Gate
from ratings.engine.findings import Finding
from ratings.engine.protocol import Knowledge, Result
from ratings.engine.registry import SYSTEMS, create_system
from tests.ratings.engine.histories import chance, win

PLAYERS = range(12)  # the higher the number, the better the player
TRUE_ORDER = [[player] for player in reversed(PLAYERS)]


def knowing(*orders, name="adaptive", **knowledge):
    system = create_system(name, {}, None)
    gate, verdicts = Gate(), []
    for by, order in enumerate(orders, 50):
        gate.hear(by, by, order)
        verdicts.append(gate.decide(by))
    system.know(Knowledge(verdicts, **knowledge))
    return system


def strengths(system):
    return [chance(system, [player], [99]) for player in PLAYERS]


def scored_matches(seed, score_of, count=60, name=""):
    rng = random.Random(seed)
    for _ in range(count):
        seated = rng.sample(PLAYERS, 8)
        showing = {player: rng.gauss(player, 3) for player in seated}
        teams = sorted([seated[:4], seated[4:]], key=lambda team: -sum(map(showing.get, team)))
        numbers = {p: score_of(p, showing[p], rng) for p in seated}
        numbers = {p: number for p, number in numbers.items() if number is not None}
        yield Result(
            teams, (1, 2), **{"stats": {name: numbers}} if name else {"player_scores": numbers}
        )


def after(history, name="adaptive"):
    system = knowing(name=name)
    for result in history:
        system.update(result)
    return system


def test_rankings_order_players_before_any_match():
    means = list(knowing(*[TRUE_ORDER] * 3).belief(PLAYERS, 1).means)
    assert means == sorted(set(means))
    assert chance(knowing(*[TRUE_ORDER] * 4), [11], [0]) > 0.7


@pytest.mark.parametrize("joke", [TRUE_ORDER[::-1], random.Random(1).sample(TRUE_ORDER, 12)])
def test_one_joker_among_three_is_outvoted(joke):
    assert strengths(knowing(joke, TRUE_ORDER, TRUE_ORDER)) == strengths(knowing(*[TRUE_ORDER] * 3))


def test_results_outweigh_opinions_in_time():
    system = knowing(*[TRUE_ORDER] * 4)
    for _ in range(30):
        system.update(win([0], [11]))
    assert chance(system, [0], [11]) > 0.7


def test_a_telling_scoreboard_finds_the_order_sooner():
    fits = [
        sum(
            correlation(strengths(after(scored_matches(seed, score, 25))), list(PLAYERS))
            for seed in range(3)
        )
        for score in (lambda p, showing, rng: None, lambda p, showing, rng: showing)
    ]
    assert fits[1] > fits[0] + 0.15


def order_found(score_of, name, count=25):
    histories = (scored_matches(seed, score_of, count, name) for seed in range(4))
    return fmean(correlation(strengths(after(each)), list(PLAYERS)) for each in histories)


@pytest.mark.parametrize(("sign", "finding"), [(1, "number-helps"), (-1, "number-costs")])
def test_a_named_number_is_learned_with_either_sign(sign, finding):
    def number(player, showing, rng):
        return 30 + sign * showing

    assert order_found(number, "Deaths") > order_found(lambda *_: None, "Deaths") + 0.1
    assert (
        Finding(finding, name="Deaths") in after(scored_matches(0, number, 80, "Deaths")).findings()
    )


@pytest.mark.parametrize(
    "number",
    [
        lambda p, showing, rng: rng.randrange(30),
        lambda p, showing, rng: rng.gauss(50 + 10 * abs(p - 5.5), 3),
    ],
    ids=["luck", "style"],
)
def test_a_number_that_says_nothing_counts_for_next_to_nothing(number):
    for seed in range(3):
        history = list(scored_matches(seed, number, 150, "Ping"))
        system, bare = after(history), after(replace(result, stats={}) for result in history)
        assert strengths(system) == pytest.approx(strengths(bare), abs=0.04)
        assert not any("name" in finding for finding in system.findings())


def test_the_same_number_under_five_names_counts_about_once():
    history = list(scored_matches(0, lambda p, showing, rng: showing, 10))
    copied = [replace(r, stats=dict.fromkeys("abcde", r.player_scores)) for r in history]
    assert strengths(after(copied)) == pytest.approx(strengths(after(history)), abs=0.08)


def test_a_strong_support_who_never_scores_does_not_sink():
    history = scored_matches(0, lambda p, showing, rng: 0 if p == 11 else showing, 150)
    assert chance(after(history), [11], [5]) > 0.5


def test_a_handicap_starts_from_its_guess_and_is_then_learned():
    system = knowing(handicap_sizes={"Pistols": "large", "Hat": "small"})

    def chance_with(name):
        return system.forecast_with({0: name}, ([0], [1]), None, None)[0, 1]

    assert chance_with("Pistols") < chance_with("Hat") < 0.5
    before = chance_with("Hat")
    for loser in [0, 1] * 15:
        system.update(win([1 - loser], [loser], handicaps={loser: "Hat"}))
    assert chance_with("Hat") < before - 0.1


@pytest.mark.parametrize("name", [name for name in SYSTEMS if name != "adaptive"])
def test_the_other_systems_ignore_the_new_evidence(name):
    assert strengths(knowing(TRUE_ORDER, name=name)) == pytest.approx([0.5] * 12)
    plain, scored = (
        strengths(after(scored_matches(0, score, 5), name))
        for score in (lambda *_: None, lambda p, showing, rng: showing)
    )
    assert plain == scored
