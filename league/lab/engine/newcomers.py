"""Newcomers to a settled league: one who improves, and how soon each system places them."""

from dataclasses import replace
from itertools import groupby
from statistics import NormalDist, fmean

from league import charts
from league.charts import Axis, Bar, Marker, Point, Series
from league.core.translation import gettext as _
from league.core.wording import number_text
from league.lab.engine.order import follow, games_axis
from league.lab.engine.setup import Report, Setup, checkpoints
from ratings.engine.divisions import shown
from ratings.engine.protocol import Standing
from ratings.engine.registry import SYSTEMS
from ratings.engine.simulation import MEAN_SKILL, rank_correlation, shares_below

# The improving newcomer starts and ends this many standard deviations from the mean skill.
CLIMB_FROM, CLIMB_TO = -1.5, 2.0
NEWCOMERS = 10
# Newcomers count as placed once they stand, on average, within this share of the table of their
# true places. Left in the middle, they would be a quarter of the table away.
PLACED_WITHIN = 0.1
CLIMB_POINTS = 60


def climb(setup: Setup) -> dict[int, Standing]:
    """The improving newcomer's standing, by the games that they have played."""
    simulation, scenario = setup.start(), setup.scenario
    list(simulation.play(scenario.games))
    newcomer = simulation.join(MEAN_SKILL + CLIMB_FROM * scenario.spread)
    standings = {0: simulation.standings()[newcomer]}
    wanted = checkpoints(scenario.games, 2 * CLIMB_POINTS if simulation.system.resumable else 10)
    for game in simulation.play(scenario.games):
        simulation.skills[newcomer] += (CLIMB_TO - CLIMB_FROM) * scenario.spread / scenario.games
        if game in wanted:
            standings[game] = simulation.standings()[newcomer]
    return standings


def newcomers_climb(setup: Setup) -> Report:
    standings, divisions = climb(setup), setup.divisions
    points = [
        Point(
            game,
            rating,
            doubt,
            _("Game %(game)s: %(rating)s ± %(doubt)s")
            % {"game": game, "rating": shown(rating), "doubt": f"{doubt:.0f}"},
        )
        for game, (rating, doubt) in standings.items()
    ]
    placed = [point for point in points if point.x >= divisions.placement_matches]
    # Only a first arrival counts, or a rating that hovers at a limit would fill the list.
    lowest = min(placed, key=lambda point: point.y, default=points[-1])
    arrivals: dict[int, float] = {}
    for division, stay in groupby(placed, lambda point: divisions.at(point.y)):
        game = next(stay).x
        if game > lowest.x and division > max(arrivals, default=divisions.at(lowest.y)):
            arrivals[division] = game
    findings = [
        _(
            "The newcomer's skill grows from the bottom %(bottom)s of the league "
            "to the top %(top)s. Their rating ends at %(rating)s, in %(division)s."
        )
        % {
            "bottom": f"{NormalDist().cdf(CLIMB_FROM):.0%}",
            "top": f"{1 - NormalDist().cdf(CLIMB_TO):.0%}",
            "rating": shown(points[-1].y),
            "division": divisions.names[divisions.at(points[-1].y)],
        }
    ]
    if arrivals:
        route = ", ".join(
            _("%(division)s at game %(game)s") % {"division": divisions.names[at], "game": game}
            for at, game in arrivals.items()
        )
        findings.append(_("From their lowest point they reach %(route)s.") % {"route": route})
    chart = charts.line_chart(
        _("The newcomer's rating, with its uncertainty"),
        [Series(_("Newcomer"), points)],
        Axis(_("Games played"), whole=True),
        Axis(_("Rating")),
        zones=setup.zones,
        markers=[Marker(divisions.placement_matches, _("Placed"))] if placed else [],
    )
    return Report(findings, [chart])


def measure_system(setup: Setup) -> tuple[list[Point], list[Point]]:
    """By games played: rank correlation with skill, and newcomers' distance from their place."""
    simulation, scenario = setup.start(), setup.scenario
    settled = list(simulation.skills)
    wanted = checkpoints(scenario.games)
    ratings = follow(simulation, simulation.play(scenario.games), wanted)
    order = [Point(game, rank_correlation(settled, now)) for game, now in ratings.items()]

    for index in range(NEWCOMERS):
        deviations = NormalDist().inv_cdf((index + 0.5) / NEWCOMERS)
        simulation.join(MEAN_SKILL + deviations * scenario.spread)
    true_places = shares_below(simulation.skills[len(settled) :], settled)
    distances = []
    for game, now in follow(simulation, simulation.play(scenario.games), wanted).items():
        places = shares_below(now[len(settled) :], now[: len(settled)])
        gaps = [abs(place - true) for place, true in zip(places, true_places, strict=True)]
        distances.append(Point(game, fmean(gaps)))
    return order, distances


def systems_compared(setup: Setup) -> Report:
    orders, distances, bars = [], [], []
    games = setup.scenario.games
    for index, (name, system) in enumerate(SYSTEMS.items()):
        order, distance = measure_system(replace(setup, system=name))
        colour = charts.team_colour(index)
        orders.append(Series(_(system.title), order[1:], colour))
        distances.append(Series(_(system.title), distance, colour))
        needed = next((point.x for point in distance if point.y <= PLACED_WITHIN), None)
        label = f">{games}" if needed is None else ""
        bars.append(Bar(_(system.title), games if needed is None else needed, colour, label))
    table = [(_("System"), _("Rank correlation"), _("Games to place"))] + [
        (order.name, number_text(order.points[-1].y, ".3f"), bar.label or f"{bar.value}")
        for order, bar in zip(orders, bars, strict=True)
    ]
    return Report(
        [
            _(
                "%(number)s newcomers, from weak to strong, join once the league has "
                "settled. They count as placed when they stand, on average, within "
                "%(share)s of the table of where their skill belongs."
            )
            % {"number": NEWCOMERS, "share": f"{PLACED_WITHIN:.0%}"}
        ],
        [
            charts.line_chart(
                _("Order of skill found"), orders, games_axis(), Axis(_("Rank correlation"), high=1)
            ),
            charts.line_chart(
                _("Newcomers' distance from their true place"),
                distances,
                games_axis(),
                Axis(_("Share of the table"), 0, share=True),
            ),
            charts.bar_chart(
                _("Games needed to place a newcomer"), bars, Axis(_("Games played"), whole=True)
            ),
        ],
        table,
    )
