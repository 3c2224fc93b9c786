"""How ratings spread into the order of skill, and whether they stay there."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from statistics import pstdev

from league import charts
from league.charts import Axis, Chart, Dot, Point, ScatterFrame, Series
from league.core.translation import gettext as _
from league.core.translation import ngettext
from league.core.wording import number_text
from league.lab.engine.setup import Report, Setup, checkpoints
from ratings.engine.simulation import Simulation, correlation, rank_correlation

FOLLOWED_PLAYERS = 7  # from the best to the worst, in even steps

Ratings = dict[int, list[float]]  # everyone's, by the games that each has played


def games_axis() -> Axis:
    return Axis(_("Games each"), whole=True)


def follow(simulation: Simulation, games: Iterable[int], wanted: Container[int]) -> Ratings:
    """Runs `games`, which is the simulation's `play`, and notes the ratings on the way."""
    return {0: simulation.ratings()} | {
        game: simulation.ratings() for game in games if game in wanted
    }


def draw_skill_against_rating(setup: Setup, skills: Sequence[float], ratings: Ratings) -> Chart:
    divisions = setup.divisions

    def dot(skill: float, rating: float) -> Dot:
        return Dot(
            skill, rating, charts.division_colour(divisions.at(rating), len(divisions.names))
        )

    frames = [
        ScatterFrame(
            ngettext("After %(count)s game each", "After %(count)s games each", game)
            % {"count": game},
            list(map(dot, skills, now)),
        )
        for game, now in ratings.items()
    ]
    return charts.scatter_chart(
        _("Skill against rating"),
        frames,
        Axis(_("True skill")),
        Axis(_("Rating")),
        zones=setup.zones,
    )


def skill_against_rating(setup: Setup) -> Report:
    simulation, games = setup.start(), setup.scenario.games
    ratings = follow(simulation, simulation.play(games), checkpoints(games))
    skills, final = simulation.skills, ratings[games]
    finding = _(
        "At the end, the correlation of rating with skill is %(linear)s, "
        "and the rank correlation is %(by_rank)s. The most is 1."
    ) % {
        "linear": number_text(correlation(skills, final), ".2f"),
        "by_rank": number_text(rank_correlation(skills, final), ".2f"),
    }
    return Report([finding], [draw_skill_against_rating(setup, skills, ratings)])


def rate_both_ways(setup: Setup) -> tuple[list[float], Ratings, Ratings]:
    """The skills, then the ratings under the flat and the scaled step, on the same games."""
    elo = replace(setup, system="elo")
    simulation = Simulation(setup.scenario, lambda: elo.create(step="scaled", passes=1))
    flat_system = elo.create(step="flat", passes=1)
    scaled = {0: simulation.ratings()}
    flat = dict(scaled)
    wanted = checkpoints(setup.scenario.games)
    for game in simulation.play(setup.scenario.games):
        for result in simulation.rounds[-1]:
            flat_system.update(result)
        if game in wanted:
            scaled[game] = simulation.ratings()
            flat[game] = [flat_system.standing(p).rating for p in range(setup.scenario.players)]
    return simulation.skills, flat, scaled


def flat_against_scaled(setup: Setup) -> Report:
    skills, flat, scaled = rate_both_ways(setup)
    steps = {_("Flat"): flat, _("Scaled"): scaled}
    by_skill = sorted(range(len(skills)), key=skills.__getitem__, reverse=True)
    places = {
        step * (len(skills) - 1) // (FOLLOWED_PLAYERS - 1) for step in range(FOLLOWED_PLAYERS)
    }
    every = [rating for ratings in steps.values() for now in ratings.values() for rating in now]
    shared = Axis(_("Rating"), min(every), max(every))

    def draw(name: str, ratings: Ratings) -> Chart:
        lines = [
            Series(
                _("No. %(place)s") % {"place": place + 1},
                [Point(game, now[by_skill[place]]) for game, now in ratings.items()],
                charts.team_colour(index),
            )
            for index, place in enumerate(sorted(places))
        ]
        title = _("%(name)s: players by their place in true skill") % {"name": name}
        return charts.line_chart(title, lines, games_axis(), shared, name_ends=True)

    spreads = [
        Series(name, [Point(game, pstdev(now)) for game, now in steps[name].items()], colour)
        for name, colour in ((_("Flat"), "team-1"), (_("Scaled"), "team-0"))
    ]
    games = setup.scenario.games
    return Report(
        [
            _("%(name)s: ratings end between %(lowest)s and %(highest)s.")
            % {
                "name": name,
                "lowest": f"{min(ratings[games]):.0f}",
                "highest": f"{max(ratings[games]):.0f}",
            }
            for name, ratings in steps.items()
        ],
        [
            *(draw(name, ratings) for name, ratings in steps.items()),
            charts.line_chart(
                _("Spread of ratings"), spreads, games_axis(), Axis(_("Standard deviation"), 0)
            ),
        ],
    )
