from itertools import permutations, product

from league.rankings.engine import Gate

A, B, C = 1, 2, 3


def verdicts(*rankings):
    """What each of these rankings, given as (by, order), lets through."""
    gate, passed = Gate(), []
    for day, (by, order) in enumerate(rankings):
        gate.hear(by, day, [each if isinstance(each, list) else [each] for each in order])
        passed.append({asked[1:]: lead for asked, lead in gate.decide(by).leads.items()})
    return passed


def test_only_a_pair_that_three_have_compared_passes():
    passed = verdicts((10, [A, B, C]), (11, [A, B]), (12, [A, C]), (13, [B, A]), (14, [C, A]))
    assert passed == [{}, {}, {}, {(A, B): 1}, {(A, C): 1}]


def test_later_rankings_come_in_threes():
    passed = verdicts(*((by, [A, B]) for by in range(10, 17)))
    assert list(map(len, passed)) == [0, 0, 1, 0, 0, 1, 0]


def test_one_person_is_never_three_nor_their_own_judge():
    assert not any(verdicts(*[(10, [A, B])] * 3, (11, [A, B]), (A, [A, B]), (B, [A, B])))


def test_a_waiting_ranking_is_replaced_whole():
    assert not any(verdicts((10, [A, B]), (10, [A, C]), (11, [A, B]), (12, [A, B])))


def test_a_judge_who_ranks_again_joins_no_other_judges():
    first = [(by, [A, B]) for by in (10, 11, 12)]
    assert not any(verdicts(*first, (10, [B, A]), (11, [A, B]), (13, [B, A]), (14, [B, A]))[3:])


def test_the_middle_answer_can_be_a_tie():
    assert verdicts((10, [A, B]), (11, [[A, B]]), (12, [B, A]))[-1] == {(A, B): 0}


def test_whatever_passes_a_judge_may_have_said_either_of_any_pair():
    explanations = {}
    for orders in product(permutations([A, B, C, 4]), repeat=3):
        passed = verdicts(*enumerate(orders, 10))[-1]
        explanations.setdefault(tuple(passed.items()), set()).add(orders[2])
    for passed, orders in explanations.items():
        for (first, second), _lead in passed:
            assert len({order.index(first) < order.index(second) for order in orders}) == 2
