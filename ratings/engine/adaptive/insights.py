"""What the model has learned about a game, in words."""

import math

import numpy as np

from ratings.engine.adaptive import bank
from ratings.engine.adaptive.model import Model, size_traits, team_factor
from ratings.engine.protocol import Floats

FEWEST_MATCHES = 15
# A finding is reported once it is this many standard deviations from nothing.
SURE = 1.65
# And a coefficient only once results have taken this share off its first variance.
LEARNED = 0.25
# How often the better of two random sides wins.
MOSTLY_LUCK, MOSTLY_SKILL = 0.62, 0.72
REGULAR_MATCHES = 20


def put_in_words(model: Model, spread: float) -> list[str]:
    """`spread` is the standard deviation of skill among those who play."""
    if model.matches < FEWEST_MATCHES:
        return ["There are too few results yet to say what matters in this game."]
    found = [
        luck(model, spread),
        extra_player(model),
        experience(model),
        levels(model),
        *sides(model),
    ]
    return [sentence for sentence in found if sentence]


def luck(model: Model, spread: float) -> str:
    """Judged by how far skills differ, since level teams make even a game of skill a toss-up."""
    # The typical gap between two teams drawn at random, and how often its favourite wins.
    gap = spread * team_factor(model.typical_team) * math.sqrt(2 / model.typical_team)
    favourite = 0.5 + math.atan(gap) / math.pi
    if favourite < MOSTLY_LUCK:
        return "Results here are mostly luck so far."
    lead = (
        "Skill counts for a lot here" if favourite > MOSTLY_SKILL else "Skill and luck both count"
    )
    return f"{lead}: of two random sides, the better wins about {favourite:.0%} of the time."


def extra_player(model: Model) -> str:
    size = model.typical_team
    traits = np.subtract(size_traits(size + 0.5, size), size_traits(size - 0.5, size))
    mean, sd = measure(model, model.coefficients[bank.SIZE_RATIO :], traits.tolist())
    first_sds = traits * [prior.sd for prior in bank.COEFFICIENTS[bank.SIZE_RATIO :]]
    if not is_learned(sd, math.hypot(*first_sds)):
        return ""
    if abs(mean) < SURE * sd:
        return "An extra player has made no clear difference so far."
    verb = "is worth" if mean > 0 else "costs"
    return f"An extra player {verb} about {team_points(model, mean)} points on the team's average."


def experience(model: Model) -> str:
    coefficient = model.coefficients[bank.EXPERIENCE]
    mean, sd = measure(model, [coefficient], [1])
    if not is_learned(sd, bank.COEFFICIENTS[bank.EXPERIENCE].sd) or mean < SURE * sd:
        return ""
    gap = points(mean * bank.experience(REGULAR_MATCHES))
    return f"A newcomer is about {gap} points behind someone with {REGULAR_MATCHES} matches."


def levels(model: Model) -> str:
    mean, sd = measure(model, [model.coefficients[bank.LEVEL]], [1])
    if not is_learned(sd, bank.COEFFICIENTS[bank.LEVEL].sd):
        return ""
    if mean < SURE * sd:
        return "Starting levels have said little about who wins."
    return f"A starting level is worth about {points(mean)} points."


def sides(model: Model) -> list[str]:
    """The side with the best record, against the one with the worst."""
    worths = model.blend.shares @ model.unknowns.moments[0]
    learned = sorted(model.sides.learned(), key=lambda side: -worths[side.unknown])
    if not learned:
        return []
    best, worst = learned[0], learned[-1]
    if best is worst:
        mean, sd = measure(model, [best.unknown], [1])
    else:
        mean, sd = measure(model, [best.unknown, worst.unknown], [1, -1])
    if abs(mean) < SURE * sd:
        return []
    verb = "is worth" if mean > 0 else "costs"
    against = "" if best is worst else f" against {worst.name}"
    return [f"Playing as {best.name}{against} {verb} about {team_points(model, mean)} points."]


def measure(model: Model, unknowns: list[int], weights: list[float]) -> tuple[float, float]:
    """The mean and the standard deviation of a weighted sum, over all the hypotheses."""
    view, shares = model.unknowns.view(unknowns), model.blend.shares
    means: Floats = view.means @ weights
    mean = float(shares @ means)
    return mean, math.sqrt(shares @ (view.covariance @ weights @ weights + (means - mean) ** 2))


def is_learned(sd: float, first_sd: float) -> bool:
    return sd**2 < (1 - LEARNED) * first_sd**2


def points(units: float) -> int:
    return round(abs(units) * bank.POINTS / 10) * 10


def team_points(model: Model, strength: float) -> int:
    """As a lead in the team's mean rating."""
    return points(strength / team_factor(model.typical_team))
