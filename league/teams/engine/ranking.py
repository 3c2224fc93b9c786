"""Puts splits in order: close before lopsided, then new before hardly new, then by price.

Prices are in squared log odds: 0.04 is what 55:45 costs over 50:50, and 0.38 is 65:35.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple

import numpy as np

from league.core.records import line_up
from league.teams.engine.freshness import Past
from league.teams.engine.grouping import Labels, read_teams
from league.teams.engine.rules import P, Teams
from ratings.engine.protocol import Floats

FAIR_ODDS = 65 / 35  # of the favourite against the outsider: beyond this a game is not close

REPEAT_PRICE = 2.5  # for the line-up that was just played; half that for the one before, and so on
HARDLY_NEW_PRICE = 1.0  # within one swap of the last line-up, or the same as the one before
NEAR_EARLIER_PRICE = 0.25  # within one swap of the one before
LOPSIDED_SHARE = 0.2  # of those prices, among lopsided splits, which have no closeness to spare
PAIR_RUN_PRICES = 0, 0, 0, 0, 0, 0.02, 0.3, 0.6  # by two team-mates' matches together in a row
USUAL_TEAM = 5

SHORTLIST = 150  # splits kept from one search
COPIES_SKIPPED = 24  # per split kept: four equal teams can be numbered in 24 ways


class Taste(NamedTuple):
    """What new teams are worth. The defaults are the picker's."""

    mates: float = 0.3  # the price if all have the team-mates that they always had
    novelty: float = 1  # scales the prices of line-ups and of pairs' runs
    close_odds: float = FAIR_ODDS  # no novelty is worth worse odds than these


class Faults(NamedTuple):
    """The gravest first. No price outweighs any of them."""

    disputed: bool
    unfilled: int  # positions
    lopsided: bool
    hardly_new: bool


@dataclass(frozen=True)
class Option(Generic[P]):
    faults: Faults
    cost: float
    teams: Teams[P]
    lasting_pairs: int  # team-mates whose run has reached its highest price

    @property
    def rank(self) -> tuple[Faults, float]:
        return self.faults, self.cost


def rank_splits(
    splits: Labels,
    costs: Floats,
    gaps: Floats,
    unfilled: Floats,
    past: Past[P],
    taste: Taste,
    disputed: frozenset[frozenset[frozenset[P]]] = frozenset(),
) -> list[Option[P]]:
    """The best of the splits, in order. `gaps` holds the favourite's log odds in each."""
    lopsided = gaps > math.log(taste.close_odds)
    # Rounded, so that the last bits of a sum cannot choose between equal splits.
    costs = costs.round(9)
    rows = list(_distinct(splits, np.lexsort((costs, lopsided, unfilled))))
    near = [past.resembles(splits[rows], age).tolist() for age in (0, 1)]
    one, other = np.nonzero(np.triu(past.pair_runs >= len(PAIR_RUN_PRICES) - 1))
    lasting = (splits[rows][:, one] == splits[rows][:, other]).sum(axis=1).tolist()
    options = []
    for row, pairs, near_last, near_earlier in zip(rows, lasting, *near, strict=True):
        teams, close = read_teams(splits[row], past.players), not lopsided[row]
        age = past.ages.get(line_up(teams), math.inf)
        # Two line-ups in turn are no newer than a third that is one swap away.
        hardly_new = near_last or age <= 1
        price = REPEAT_PRICE / (1 + age)
        price += HARDLY_NEW_PRICE * hardly_new + NEAR_EARLIER_PRICE * near_earlier
        price *= taste.novelty * (1 if close else LOPSIDED_SHARE)
        barred = hardly_new and close and taste.novelty >= 1
        faults = Faults(line_up(teams) in disputed, int(unfilled[row]), not close, barred)
        options.append(Option(faults, float(costs[row]) + price, teams, pairs))
    return sorted(options, key=lambda option: option.rank)


def pair_run_prices(past: Past[P], team_size: int, taste: Taste) -> Floats:
    """Halved, as each pair is in the matrix twice. Large teams have many more pairs to pay for."""
    share = min(1, USUAL_TEAM / team_size) ** 2 / 2
    return taste.novelty * share * np.take(PAIR_RUN_PRICES, past.pair_runs, mode="clip")


def _distinct(splits: Labels, order: np.ndarray) -> Iterator[int]:
    """The first rows in that order that are not the same teams under other numbers."""
    seen: set[bytes] = set()
    for row in order[: SHORTLIST * COPIES_SKIPPED]:
        split = splits[row]
        key = (split[:, None] == split).argmax(axis=0).tobytes()
        if key not in seen:
            seen.add(key)
            yield row
            if len(seen) == SHORTLIST:
                return
