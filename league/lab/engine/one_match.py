"""What one match between given ratings would change."""

from collections.abc import Sequence
from itertools import count
from statistics import fmean

from league import charts
from league.charts import Axis, Marker, Point, Series
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.core.wording import number_text
from league.lab.engine.setup import Report, Setup
from ratings.engine.protocol import RatingSystem, Result, Standing, Teams
from ratings.engine.registry import SYSTEMS

RESULTS = {
    gettext_noop("A wins"): (1, 2),
    gettext_noop("Draw"): (1, 1),
    gettext_noop("B wins"): (2, 1),
}
CURVE_STEPS = 20  # on each side of an even match
CURVE_REACH = 1.5  # in units of the system's scale: chances from 3% to 97%

Sides = Sequence[Sequence[float]]  # the ratings of side A's players, then of side B's


def seat(setup: Setup, sides: Sides, doubt: float) -> tuple[RatingSystem, Teams]:
    """A fresh system that knows these ratings, with that share of a newcomer's uncertainty."""
    system, numbers = setup.create(), count()
    uncertainty = doubt * system.standing(0).uncertainty
    teams = [[next(numbers) for _rating in side] for side in sides]
    for team, side in zip(teams, sides, strict=True):
        for player, rating in zip(team, side, strict=True):
            system.place(player, Standing(rating, uncertainty))
    return system, teams


def win_chance(setup: Setup, sides: Sides, doubt: float) -> float:
    system, teams = seat(setup, sides, doubt)
    return float(system.forecast(teams)[0, 1])


def changes(setup: Setup, sides: Sides, doubt: float, ranks: Sequence[int]) -> list[float]:
    """For each player, side A's first."""
    system, teams = seat(setup, sides, doubt)
    system.update(Result(teams, ranks))
    before = [rating for side in sides for rating in side]
    return [system.standing(player).rating - rating for player, rating in enumerate(before)]


def one_match(setup: Setup, sides: Sides, doubt: float) -> Report:
    first, second = sides
    lead, chance = fmean(first) - fmean(second), win_chance(setup, sides, doubt)
    reach = max(CURVE_REACH * SYSTEMS[setup.system].scale, 1.1 * abs(lead))
    leads = {reach * step / CURVE_STEPS for step in range(-CURVE_STEPS, CURVE_STEPS + 1)}
    shifted = {
        other: ([rating + other - lead for rating in first], second)
        for other in sorted({lead, *leads})
    }
    curve = [Point(other, win_chance(setup, match, doubt)) for other, match in shifted.items()]
    stakes = [
        Series(
            _(name),
            [
                Point(other, fmean(changes(setup, match, doubt, ranks)[: len(first)]))
                for other, match in shifted.items()
            ],
            colour,
        )
        for (name, ranks), colour in zip(RESULTS.items(), ("good", "muted", "bad"), strict=True)
    ]
    players = [
        f"{name}: {number_text(rating, 'g')}"
        for name, side in zip("AB", sides, strict=True)
        for rating in side
    ]
    columns = [
        [number_text(change, "+.1f") for change in changes(setup, sides, doubt, ranks)]
        for ranks in RESULTS.values()
    ]
    x, here = Axis(_("A's lead in mean rating")), [Marker(lead, _("This match"))]
    findings = [
        _("Side A wins %(first)s of the time, and side B %(second)s.")
        % {"first": f"{chance:.0%}", "second": f"{1 - chance:.0%}"}
    ]
    if setup.system == "fit":
        findings.append(
            _(
                "Best fit has no other match to go by here, so it moves both sides "
                "most of the way to its target. That can cost a strong favourite "
                "points even for a win."
            )
        )
    return Report(
        findings,
        [
            charts.line_chart(
                _("The chance that A wins"),
                [Series("A", curve)],
                x,
                Axis(_("Chance"), 0, 1, share=True),
                markers=here,
            ),
            charts.line_chart(
                _("What A stands to gain"), stakes, x, Axis(_("Change")), markers=here
            ),
        ],
        [(_("Player"), *map(_, RESULTS)), *zip(players, *columns, strict=True)],
    )
