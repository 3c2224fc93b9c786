"""Ways to write the result of two sides in a row. Each plays a league that it can express."""

from dataclasses import replace
from functools import cache

from tests.files.parsing.drafts import about_match
from tests.files.parsing.leagues import CANCELLED, DUELS, GUESTS, TEAMS, UNEVEN, UNPLAYED

TWO_SIDES = [DUELS, DUELS, TEAMS, UNEVEN]
FAULTS = [CANCELLED, UNPLAYED, GUESTS]


def result(heading, cell):
    return about_match(heading, cell, is_result=True)


def for_each_side(draft, word, cell):
    form = draft.random.choice(["{side} {word}", "{word} {side}"])
    return [
        result(form.format(side=side, word=draft.word(word)), lambda match, i=i: cell(match, i))
        for i, side in enumerate(draft.sides)
    ]


def score_columns(draft):
    return for_each_side(draft, draft.random.choice(["score", "goals"]), lambda m, i: m.scores[i])


def scoreline_column(draft):
    return result(draft.word("result"), lambda match: draft.pair(match.scores))


def half_time(draft, match):
    return draft.pair(draft.random.randint(0, score) for score in match.scores)


def score_for_each_side(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    return score_columns(draft)


def scoreline(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    return [result(draft.any_word("result"), lambda match: draft.pair(match.scores))]


def half_time_in_a_column(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    half = result(draft.word("half-time"), lambda match: half_time(draft, match))
    return draft.random.sample([half, scoreline_column(draft)], 2)


def half_time_in_brackets(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    form = draft.random.choice(["{} ({})", "{} (HT {})"])
    return [
        result(
            draft.word("result"), lambda m: form.format(draft.pair(m.scores), half_time(draft, m))
        )
    ]


def winner_column(draft, by_name=True, by_number=True):
    ways = [lambda match: draft.sides[match.winner]]
    ways += [lambda match: match.winner + 1] * by_number
    ways += [lambda match: draft.joint.join(match.teams[match.winner])] * by_name
    way, draw = draft.random.choice(ways), draft.word("draw")
    return result(draft.word("winner"), lambda match: draw if match.winner is None else way(match))


def winner(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    return [winner_column(draft)]


def winner_beside_scores(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    return [*score_columns(draft), winner_column(draft)]


def won_or_lost(draft):
    draft.play(TWO_SIDES, faults=FAULTS)
    columns = for_each_side(draft, "result", lambda m, side: draft.outcomes[m.outcome(side)])
    return columns[: draft.random.randint(1, 2)]


def chess(draft):
    draft.play([DUELS], ties=True, faults=FAULTS)
    points = ["1", "0", draft.random.choice(["1/2", "½", "0.5", "0,5"])]
    if draft.random.random() < 0.3:
        return for_each_side(draft, "score", lambda match, side: points[match.outcome(side)])
    return [
        result(draft.any_word("result"), lambda m: draft.pair(points[m.outcome(s)] for s in (0, 1)))
    ]


def set_winners(draft, match):
    first = draft.random.choice([match.winner, 1 - match.winner])
    return draft.random.choice([[match.winner] * 2, [first, 1 - first, match.winner]])


def tennis_set(draft, winner, brackets=""):
    games = draft.random.choice([(6, draft.random.randrange(5)), (7, 5), (7, 6)])
    lost_by = brackets.format(draft.random.randrange(9)) if games == (7, 6) else ""
    return draft.pair(games[::-1] if winner else games) + lost_by


def sets_in_one_cell(draft):
    draft.play([DUELS, TEAMS], ties=False, faults=FAULTS)
    joint = ", " if " " in draft.dash else draft.random.choice([", ", " "])
    brackets = draft.random.choice(["", " ({})", "({})"])

    def cell(match):
        return joint.join(tennis_set(draft, side, brackets) for side in set_winners(draft, match))

    return [result(draft.any_word("result"), cell)]


def sets_in_columns(draft, decider=None):
    draft.play([DUELS, TEAMS], ties=False, faults=FAULTS)

    @cache
    def cells(match):
        first, second, *third = set_winners(draft, match)
        last = (decider or tennis_set)(draft, *third) if third else ""
        return [tennis_set(draft, first), tennis_set(draft, second), last]

    return [result(f"{draft.word('set')} {n + 1}", lambda m, n=n: cells(m)[n]) for n in range(3)]


def deciding_tie_break(draft):
    def tie_break(draft, winner):
        points = [10, draft.random.randrange(9)]
        return draft.pair(points[::-1] if winner else points)

    columns = sets_in_columns(draft, tie_break)
    columns[2].heading = draft.word("tie-break")
    return columns


def play_with_shoot_outs(draft):
    """By match, the penalties of those that ended level."""
    draft.play(TWO_SIDES, ties=True, faults=FAULTS)
    level = [match for match in draft.entries if match.is_level]
    for match in level:
        match.give_to(draft.random.randrange(2))
    penalties = draft.random.choices([(3, 1), (4, 2), (4, 3), (5, 4)], k=len(level))
    return {m: pair[::-1] if m.winner else pair for m, pair in zip(level, penalties, strict=True)}


def shoot_out_in_brackets(draft):
    penalties = play_with_shoot_outs(draft)
    form = draft.random.choice([draft.word("shoot-out"), "{} ({})"])

    def cell(match):
        score = draft.pair(match.scores)
        return form.format(score, draft.pair(penalties[match])) if match.is_level else score

    return [result(draft.word("result"), cell)]


def shoot_out_in_a_column(draft):
    penalties = play_with_shoot_outs(draft)
    column = result(draft.word("penalties"), lambda match: draft.pair(penalties.get(match, ())))
    return [scoreline_column(draft), column]


def shoot_out_for_each_side(draft):
    penalties, draft.has_answer = play_with_shoot_outs(draft), False
    columns = for_each_side(draft, "penalties", lambda m, side: penalties.get(m, ["", ""])[side])
    return [*score_columns(draft), *columns]


def forfeit(draft):
    """Somebody gives up while in the lead."""
    draft.play([DUELS], ties=False)
    draft.has_answer = False
    quitters = {}
    for match in draft.random.sample(draft.matches, 1 + len(draft.matches) // 10):
        [quitters[match]] = match.teams[match.winner]
        match.give_to(1 - match.winner)
    return [scoreline_column(draft), result(draft.word("forfeit"), lambda m: quitters.get(m, ""))]


def substitute(draft):
    """The line-up has the player who was meant to play."""
    draft.play([TEAMS])
    draft.has_answer = False
    index = draft.random.randrange(len(draft.matches))
    listed = draft.matches[index]
    (absent, *others), stand_in = listed.teams[0], draft.bystander(listed)
    draft.matches[index] = replace(listed, teams=[[stand_in, *others], listed.teams[1]])
    text = draft.word("instead").format(stand_in, absent)
    column = about_match(draft.word("substitute"), lambda match: text if match is listed else "")
    return [*score_columns(draft), column]


PLAIN = [
    *(score_for_each_side, scoreline, winner, winner_beside_scores, won_or_lost, chess),
    *(sets_in_one_cell, sets_in_columns),
]
WITHOUT_LABELS = [scoreline, sets_in_one_cell, sets_in_columns]  # nothing names a side's heading
DOUBTFUL = [
    *(half_time_in_a_column, half_time_in_brackets, deciding_tie_break, shoot_out_in_brackets),
    *(shoot_out_in_a_column, shoot_out_for_each_side, forfeit, substitute),
]
