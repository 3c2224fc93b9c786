"""What has been learned about a game, once results support it."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ratings.engine.adaptive.features import priors
from ratings.engine.adaptive.features.design import Features
from ratings.engine.adaptive.features.players import MATCHES
from ratings.engine.adaptive.features.scoreboard import SCORE, STAR
from ratings.engine.adaptive.features.sizes import extra_player_features, team_factor
from ratings.engine.adaptive.features.variables import key_of
from ratings.engine.adaptive.filter.bank import FilterBank
from ratings.engine.adaptive.shown.ratings import ShownRatings
from ratings.engine.findings import Finding
from ratings.engine.protocol import Floats

MIN_MATCHES = 15
# A finding is reported once it is this many standard deviations from nothing.
SURE = 1.65
# And a coefficient only once results have taken this share off its first variance.
LEARNED = 0.25
# How often the better of two random sides wins.
MOSTLY_LUCK, MOSTLY_SKILL = 0.62, 0.72
REGULAR_MATCHES = 20
MIN_REPEATS = 0.3  # below this, a number is too nearly luck for its worth to matter


def describe_game(features: Features, bank: FilterBank, shown: ShownRatings) -> list[Finding]:
    if features.matches < MIN_MATCHES:
        return [Finding("too-few")]
    found = [
        luck(features, shown),
        extra_player(features, bank),
        experience(bank),
        levels(features, bank),
        *numbers(features, bank),
        sides(features, bank),
        *handicaps(features, bank),
    ]
    return [finding for finding in found if finding]


def luck(features: Features, shown: ShownRatings) -> Finding:
    """Judged by how far skills differ, since level teams make even a game of skill a toss-up."""
    players = np.array(list(features.players.variables.players().values()))
    (ratings, variances, _), seats = (
        shown.table.read(players),
        features.players.records.read(players)[MATCHES],
    )
    # The standard deviation of true skill: that of the ratings, plus their uncertainty.
    deviations = ratings - np.average(ratings, weights=seats)
    spread = math.sqrt(np.average(deviations**2 + variances, weights=seats)) / priors.POINTS
    # The typical gap between two teams drawn at random, and how often its favourite wins.
    gap = spread * team_factor(features.typical_team) * math.sqrt(2 / features.typical_team)
    favourite = 0.5 + math.atan(gap) / math.pi
    if favourite < MOSTLY_LUCK:
        return Finding("luck")
    return Finding("skill" if favourite > MOSTLY_SKILL else "both", chance=f"{favourite:.0%}")


def extra_player(features: Features, bank: FilterBank) -> Finding | None:
    weights = extra_player_features(features.typical_team)
    mean, sd = measure(bank, [priors.SIZE_RATIO, priors.EXTRA_PLAYER], weights.tolist())
    first_sds = [prior.sd for prior in priors.COEFFICIENTS][priors.SIZES]
    if not is_learned(sd, math.hypot(*weights * first_sds)):
        return None
    if abs(mean) < SURE * sd:
        return Finding("extra-none")
    return Finding("extra-helps" if mean > 0 else "extra-costs", points=team_points(features, mean))


def coefficient(bank: FilterBank, index: int) -> float | None:
    """None until results have taught something of it, and 0 while it may be nothing."""
    mean, sd = measure(bank, [index], [1])
    if not is_learned(sd, priors.COEFFICIENTS[index].sd):
        return None
    return mean if mean >= SURE * sd else 0


def experience(bank: FilterBank) -> Finding | None:
    if not (worth := coefficient(bank, priors.EXPERIENCE)):
        return None
    gap = points(worth * priors.BY_MATCHES.item(priors.EXPERIENCE, REGULAR_MATCHES))
    return Finding("newcomer", points=gap, matches=REGULAR_MATCHES)


def levels(features: Features, bank: FilterBank) -> Finding | None:
    if (worth := coefficient(bank, priors.LEVEL)) is None:
        return None
    if any(verdicts.leads for verdicts in features.knowledge.verdicts):
        return Finding("opinions" if worth else "opinions-none")
    return Finding("level", points=points(worth)) if worth else Finding("level-none")


def numbers(features: Features, bank: FilterBank) -> Iterator[Finding]:
    """A number's worth is its share of the whole scoreboard's, plus its own."""
    board, variables = features.players.scoreboard, features.players.variables.numbers
    first_sds = priors.COEFFICIENTS[priors.SCOREBOARD].sd, priors.STATISTIC.sd
    for row, (key, statistic) in enumerate(board.statistics.items()):
        if key == STAR or statistic.boards < MIN_MATCHES:
            continue
        weights = board.loadings[[0, 1 + row], row]
        mean, sd = measure(bank, [priors.SCOREBOARD, variables[key]], weights.tolist())
        counts = statistic.repeats >= MIN_REPEATS and abs(mean) >= SURE * sd
        if statistic.name and counts:
            yield Finding("number-helps" if mean > 0 else "number-costs", name=statistic.name)
        elif key == SCORE and is_learned(sd, math.hypot(*weights * first_sds)):
            yield Finding("scores" if counts and mean > 0 else "scores-none")


def sides(features: Features, bank: FilterBank) -> Finding | None:
    """The side with the best record, against the one with the worst."""
    variables = features.players.variables.numbers
    learned = {side.name: variables[key_of("side", side.name)] for side in features.sides.learned()}
    if not learned:
        return None
    worths = {name: measure(bank, [variable], [1])[0] for name, variable in learned.items()}
    best, worst = max(worths, key=worths.__getitem__), min(worths, key=worths.__getitem__)
    if best == worst:
        mean, sd = measure(bank, [learned[best]], [1])
        kind = "side-helps" if mean > 0 else "side-costs"
    else:
        (mean, sd), kind = measure(bank, [learned[best], learned[worst]], [1, -1]), "sides"
    if abs(mean) < SURE * sd:
        return None
    return Finding(kind, side=best, other=worst, points=team_points(features, mean))


def handicaps(features: Features, bank: FilterBank) -> Iterator[Finding]:
    names = {name.casefold(): name for name in features.knowledge.handicap_sizes}
    for key, variable in features.players.variables.names("handicap").items():
        mean, sd = measure(bank, [variable], [1])
        if is_learned(sd, features.handicap_prior(key).sd) and mean < 0:
            yield Finding("handicap", name=names.get(key, key), points=points(mean))


def measure(
    bank: FilterBank, variables: list[int], weights: Sequence[float]
) -> tuple[float, float]:
    """The mean and the standard deviation of a weighted sum, over all the hypotheses."""
    marginal, shares = bank.gaussian.marginal(np.array(variables)), bank.stacking.shares
    means: Floats = marginal.means @ weights
    mean = float(shares @ means)
    return mean, math.sqrt(shares @ (marginal.covariance @ weights @ weights + (means - mean) ** 2))


def is_learned(sd: float, first_sd: float) -> bool:
    return sd**2 < (1 - LEARNED) * first_sd**2


def points(units: float) -> int:
    return round(abs(units) * priors.POINTS / 10) * 10


def team_points(features: Features, strength: float) -> int:
    """As a lead in the team's mean rating."""
    return points(strength / team_factor(features.typical_team))
