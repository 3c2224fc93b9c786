"""Scores that do not fit a result, and what can be saved instead."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.core.numbers import write_number
from league.core.records import check_result
from league.core.refusal import Question
from league.models import Game


def fitting_scores(
    game: Game, ranks: Sequence[int], scores: Sequence[float] | None, answer: str = ""
) -> Sequence[float] | None:
    """Where a better place has a worse score, or a draw unequal ones, `answer` says what holds."""
    if scores is None:
        return None
    sign = -1 if game.high_score_wins else 1
    pairs = [(rank, sign * score) for rank, score in zip(ranks, scores, strict=True)]
    answers: dict[str, tuple[str, Sequence[float] | None]]
    if any(a < b and x > y for a, x in pairs for b, y in pairs):
        in_order = sorted(range(len(pairs)), key=pairs.__getitem__)
        by_place = dict(zip(in_order, sorted(x for _rank, x in pairs), strict=True))
        swapped = [sign * by_place[side] for side in range(len(pairs))]
        answers = {
            "swapped": (_("Give the better score to the winner"), swapped),
            "right": (_("Keep them: the winner had the worse score"), scores),
        }
    elif len(set(ranks)) == 1 < len(set(scores)):
        answers = {"right": (_("Keep them: it was a draw all the same"), scores)}
    else:
        return scores
    answers["wrong"] = _("Save it without scores"), None
    if answer in answers:
        return answers[answer][1]
    check_result(len(ranks), ranks, scores)  # no answer would save what these refuse
    game.check_ranks(ranks)
    message = _("The scores %(scores)s do not fit these places. What should be saved?")
    raise Question(
        message % {"scores": " : ".join(map(write_number, scores))},
        "scores_are",
        {code: label for code, (label, _scores) in answers.items()},
    )
