"""How well each rating system would have forecast a game's own history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import sqrt

from league import charts
from league.charts import Chart, Point, Series
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from ratings.engine.backtest import (
    Bin,
    Lead,
    Score,
    forecast_history,
    measure_lead,
    score_forecasts,
    toss_coins,
)
from ratings.engine.protocol import Knowledge, Levels, Result
from ratings.engine.registry import SYSTEMS, create_system
from ratings.engine.state import SeasonStart

# With fewer decided matches the standard error is itself too rough to call any gap clear.
MIN_MATCHES_TO_JUDGE = 20
COIN = gettext_noop("Coin toss")


@dataclass(frozen=True)
class ScoredSystem:
    system: str  # empty for the coin toss
    score: Score
    lead: Lead  # over the system in use

    @property
    def title(self) -> str:
        return _(SYSTEMS[self.system].title if self.system else COIN)

    @property
    def gap(self) -> float:
        """In log loss, so that lower is better here too."""
        return -self.lead.mean

    @property
    def is_clear(self) -> bool:
        return self.score.matches >= MIN_MATCHES_TO_JUDGE and self.lead.is_clear

    @property
    def verdict(self) -> str:
        if not self.is_clear:
            return _("Too close to call")
        return _("Clearly better") if self.lead.mean > 0 else _("Clearly worse")


def latest(history: Sequence[Result], most_work: int) -> Sequence[Result]:
    """The end of a history that fits a budget. Each player costs one for each side faced."""
    costs = (sum(map(len, r.teams)) * (len(r.teams) - 1) for r in reversed(history))
    fitting = sum(total <= most_work for total in accumulate(costs))
    return history[-max(fitting, 1) :]


def compare_systems(
    history: Sequence[Result],
    levels: Levels,
    seasons: Sequence[SeasonStart],
    in_use: str,
    settings: Mapping[str, object],
    knowledge: Knowledge | None = None,
) -> list[ScoredSystem]:
    """Best first, and empty if no match was decided. The other systems get their defaults."""
    scores = {"": score_forecasts(history, toss_coins(history))}
    for name in SYSTEMS:
        create = partial(create_system, name, settings if name == in_use else {}, levels)
        scores[name] = score_forecasts(
            history, forecast_history(create, history, seasons, (), knowledge)
        )
    scored = {name: score for name, score in scores.items() if score}
    entrants = [
        ScoredSystem(name, score, measure_lead(score, scored[in_use]))
        for name, score in scored.items()
    ]
    return sorted(entrants, key=lambda entrant: entrant.score.log_loss)


def sum_up(entrants: Sequence[ScoredSystem], in_use: str) -> str:
    systems = [entrant for entrant in entrants if entrant.system]
    coin = next(entrant for entrant in entrants if not entrant.system)
    if coin.score.matches < MIN_MATCHES_TO_JUDGE:
        verdict = _("It is too early to tell: a comparison needs %(number)s decided matches.")
        return verdict % {"number": MIN_MATCHES_TO_JUDGE}
    titles = {"title": _(SYSTEMS[in_use].title), "best": systems[0].title}
    if better := next((each for each in systems if each.is_clear and each.lead.mean > 0), None):
        verdict = _(
            "%(better)s forecasts this game clearly better than %(title)s, which is in use."
        )
        return verdict % {"better": better.title, **titles}
    if systems[0].system != in_use:
        verdict = _("%(best)s is ahead of %(title)s, which is in use, but that may be luck.")
    elif all(each.is_clear for each in systems[1:]):
        verdict = _("%(title)s, which is in use, forecasts this game best, and clearly so.")
    else:
        verdict = _(
            "%(title)s, which is in use, forecasts this game best, though its lead may be luck."
        )
    if not coin.is_clear:
        verdict += " " + _(
            "%(title)s is not clearly better than a coin toss. That is usual where "
            "teams are fair, because even matches are hard to call."
        )
    elif coin.lead.mean > 0:
        verdict += " " + _("%(title)s does clearly worse here than a coin toss.")
    return verdict % titles


def draw_calibration(entrant: ScoredSystem) -> Chart:
    def point(group: Bin) -> Point:
        luck = 2 * sqrt(group.forecast * (1 - group.forecast) / group.pairs)
        label = _("Favourites given about %(chance)s won %(share)s of %(number)s") % {
            "chance": f"{group.forecast:.0%}",
            "share": f"{group.observed:.0%}",
            "number": group.pairs,
        }
        return Point(group.forecast, group.observed, luck, label)

    line = Series(entrant.title, [point(group) for group in entrant.score.calibration])
    return charts.calibration_chart(entrant.title, [line])
