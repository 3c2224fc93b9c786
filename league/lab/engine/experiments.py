"""The lab's views: what each runs, what to look for, and its preset."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from league.core.translation import gettext_noop
from league.lab.engine import newcomers, one_match, order, settling, shares, waiting
from league.lab.engine.setup import Report
from ratings.engine.registry import SYSTEMS


@dataclass(frozen=True)
class Experiment:
    name: str  # in shared URLs
    tab: str
    title: str
    guide: str
    run: Callable[..., Report]
    preset: Mapping[str, object]  # what differs from the form's defaults
    systems: tuple[str, ...] = ()  # the ones that it always uses; empty if the visitor chooses
    phases: int = 1  # 2 if the games are played again after newcomers have joined


SKILL = Experiment(
    "skill",
    gettext_noop("Skill"),
    gettext_noop("Skill against rating"),
    gettext_noop(
        "Each dot is a simulated player, placed by their hidden skill and their rating. Press "
        "Play: all start on one line, and spread into order as they play. The thinner the final "
        "band, the better the system knows who is who."
    ),
    order.skill_against_rating,
    {"players": 150, "games": 40},
)
STEP = Experiment(
    "step",
    gettext_noop("Flat or scaled"),
    gettext_noop("Flat against scaled"),
    gettext_noop(
        "The same games, rated twice. With a flat step the best keep "
        "gaining and the worst keep losing for as long as they play. A "
        "scaled step pays little for an expected win, so ratings level off."
    ),
    order.flat_against_scaled,
    {"players": 60, "games": 600, "elo-flat_points": 10},
    systems=("elo",),
)
CLIMB = Experiment(
    "climb",
    gettext_noop("Newcomer"),
    gettext_noop("A newcomer's climb"),
    gettext_noop(
        "A beginner joins a settled league, and gets a little better with "
        "every game. Their rating first drops to where they belong, then "
        "climbs through the divisions. The band is the system's "
        "uncertainty: watch it narrow."
    ),
    newcomers.newcomers_climb,
    {"players": 16, "games": 200, "noise": 120},
    phases=2,
)
COMPARE = Experiment(
    "compare",
    gettext_noop("Systems"),
    gettext_noop("Systems compared"),
    gettext_noop(
        "All four systems rate the same players. A curve that rises sooner "
        "finds the true order with fewer games. The games needed to place a "
        "newcomer are a guide to how many placement matches to ask for."
    ),
    newcomers.systems_compared,
    {"players": 50, "games": 25},
    systems=tuple(SYSTEMS),
    phases=2,
)
DIVISIONS = Experiment(
    "divisions",
    gettext_noop("Divisions"),
    gettext_noop("Divisions"),
    gettext_noop(
        "See how a league like yours would fill the divisions. If one holds "
        "nearly everyone, or no one, give the shares that you want and take "
        "the suggested limits. Set the games and the noise to match your "
        "group: both change how far ratings spread."
    ),
    shares.division_shares,
    {"players": 120, "games": 30, "noise": 200},
)
MATCH = Experiment(
    "match",
    gettext_noop("One match"),
    gettext_noop("One match"),
    gettext_noop(
        "Why did that win pay only 4 points? A result moves a rating by how "
        "much it surprises, so a favourite has little to gain and much to "
        "lose. Enter your own match, and compare the three results."
    ),
    one_match.one_match,
    {"system": "elo"},
)
HISTORY = Experiment(
    "history",
    gettext_noop("Real history"),
    gettext_noop("Settling on a real history"),
    gettext_noop(
        "One of this league's games, gone over again and again. Hard "
        "targets ask that every winner was certain to win, and push ratings "
        "apart to get there. Soft targets settle at once, and Elo's passes "
        "slowly, as long as no one is unbeaten."
    ),
    settling.settling,
    {"elo-passes": 100},
    systems=("elo", "fit"),
)
QUEUE = Experiment(
    "queue",
    gettext_noop("Queue"),
    gettext_noop("Waiting against spread"),
    gettext_noop(
        "The same players join a queue, and are matched in order of joining or by skill. By skill, "
        "the ratings in a match must lie within a range that widens with waiting. Set the arrivals "
        "to match your league: the busier the queue, the more there is to gain."
    ),
    waiting.waiting_against_spread,
    {},
)

EXPERIMENTS = {
    each.name: each for each in (SKILL, STEP, CLIMB, COMPARE, DIVISIONS, MATCH, HISTORY, QUEUE)
}
