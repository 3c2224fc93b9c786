"""The share of players in each division, and the limits that give wanted shares."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from league import charts
from league.charts import Axis, Bar, Chart
from league.core.default_names import local_divisions
from league.core.translation import gettext as _
from league.lab.engine.setup import Report, Setup
from ratings.engine.divisions import DEFAULT_NAMES, Divisions, shown, to_standard
from ratings.engine.registry import SYSTEMS


def suggest_floors(ratings: Sequence[float], shares: Sequence[float]) -> list[int]:
    """Shares are weights, lowest division first. The floors rise, even where ratings are equal."""
    floors: list[int] = []
    for below in accumulate(shares[:-1]):
        floor = shown(float(np.quantile(ratings, below / sum(shares))))
        floors.append(max(floor, floors[-1] + 1) if floors else floor)
    return floors


def count_shares(divisions: Divisions, ratings: Sequence[float]) -> list[float]:
    counts = Counter(map(divisions.at, ratings))
    return [counts[index] / len(ratings) for index in range(len(divisions.names))]


def division_shares(setup: Setup, floors: Sequence[int], wanted: Sequence[float]) -> Report:
    simulation, system = setup.start(), SYSTEMS[setup.system]
    list(simulation.play(setup.scenario.games))
    ratings = simulation.ratings()
    suggested = suggest_floors([to_standard(rating, system) for rating in ratings], wanted)
    chosen, better = (
        Divisions.for_system(system, _names(len(limits) + 1), limits)
        for limits in (floors, suggested)
    )
    rows = [
        (name, f"{floor}", f"{share / sum(wanted):.0%}")
        for name, floor, share in zip(better.names, ("–", *better.floors), wanted, strict=True)
    ]
    return Report(
        [
            _("Ratings run from %(lowest)s to %(highest)s.")
            % {"lowest": shown(min(ratings)), "highest": shown(max(ratings))}
        ],
        [
            _draw(_("With the chosen limits"), chosen, ratings),
            _draw(_("With the suggested limits"), better, ratings),
        ],
        [(_("Division"), _("Suggested from"), _("Wanted share")), *reversed(rows)],
        suggested,
    )


def _names(count: int) -> Sequence[str]:
    if count == len(DEFAULT_NAMES):
        return local_divisions(DEFAULT_NAMES)
    return [_("Division %(number)s") % {"number": count - index} for index in range(count)]


def _draw(title: str, divisions: Divisions, ratings: Sequence[float]) -> Chart:
    bars = [
        Bar(divisions.names[index], share, charts.division_colour(index, len(divisions.names)))
        for index, share in enumerate(count_shares(divisions, ratings))
    ]
    return charts.bar_chart(title, bars[::-1], Axis(_("Share of players"), share=True))
