"""Guesses skill at one game from other games, as far as the players of both show a link.

It is a regression of standard scores, whose correlations are shrunk by the non-negative garrote:
to nothing where chance could explain them, and hardly at all where it clearly could not.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

Leads = Mapping[int, float]  # by player, in levels above the middle one

MIN_PLAYERS = 8  # who are known in both games
FALSE_LINKS = 0.025  # the chance that any of the other games seems linked when none is
MAX_CORRELATION = 0.9  # a few levels from 1 to 5 can agree perfectly by luck
MIN_LINK = 0.2
MIN_GUESS = 0.1  # in levels


class Link(NamedTuple):
    """Another game that goes together with this one."""

    strength: float  # the shrunk correlation
    scores: Leads  # in standard deviations from that game's mean


def guess_leads(
    players: Iterable[int], here: Leads, elsewhere: Sequence[Leads]
) -> dict[int, float]:
    """Leaves out those of whom the other games say nothing worth noting."""
    links = [
        Link(strength, standard_scores(there))
        for there in elsewhere
        if (strength := link_strength(here, there, len(elsewhere))) >= MIN_LINK
    ]
    if not links:
        return {}
    strengths = np.array([link.strength for link in links])
    overlaps = np.array([[overlap(a.scores, b.scores) for b in links] for a in links])
    spread = np.std(list(here.values()))
    guesses = {}
    for player in players:
        own = strengths * [player in link.scores for link in links]
        # One step towards least squares, which needs no inverse of a matrix that was estimated
        # pair by pair. Games that say the same share a weight, and independent ones add up.
        weights = np.divide(own**2, overlaps @ own, out=np.zeros_like(own), where=own > 0)
        guess = float(spread * weights @ [link.scores.get(player, 0) for link in links])
        if abs(guess) >= MIN_GUESS:
            guesses[player] = guess
    return guesses


def link_strength(here: Leads, there: Leads, games_tried: int) -> float:
    """From 0 to 1. Being bad at one game is never taken for a sign of being good at another."""
    found = correlation(here, there)
    if found is None or found <= 0:
        return 0.0
    found = min(found, MAX_CORRELATION)
    fisher_z = math.atanh(found) * math.sqrt(len(here.keys() & there.keys()) - 3)
    by_chance = NormalDist().inv_cdf(1 - FALSE_LINKS / games_tried)
    return found * max(1 - (by_chance / fisher_z) ** 2, 0)


def overlap(first: Leads, second: Leads) -> float:
    """How far two games say the same. Where nobody can tell, they are taken to."""
    found = correlation(first, second)
    return 1.0 if found is None else max(found, 0)


def correlation(first: Leads, second: Leads) -> float | None:
    """None if the games share too few players, or those are all alike in one."""
    pairs = np.array([(first[player], second[player]) for player in first.keys() & second.keys()])
    if len(pairs) < MIN_PLAYERS or not np.ptp(pairs, axis=0).all():
        return None
    return float(np.corrcoef(pairs.T)[0, 1])


def standard_scores(leads: Leads) -> dict[int, float]:
    values = np.array(list(leads.values()))
    return dict(zip(leads, ((values - values.mean()) / values.std()).tolist(), strict=True))
