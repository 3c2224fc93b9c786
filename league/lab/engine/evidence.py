"""What each kind of evidence has been worth to one game's forecasts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.lab.engine.accuracy import MIN_MATCHES_TO_JUDGE
from ratings.engine.backtest import Lead, Score, forecast_history, measure_lead, score_forecasts
from ratings.engine.protocol import Knowledge, Levels, Result
from ratings.engine.registry import create_system
from ratings.engine.state import SeasonStart

TITLES = {
    "levels": gettext_noop("Starting levels"),
    "guesses": gettext_noop("Skill in other games"),
    "rankings": gettext_noop("Friends' rankings"),
    "margins": gettext_noop("Margins and team scores"),
    "scoreboard": gettext_noop("Players' own scores"),
    "handicaps": gettext_noop("Handicaps"),
}


class Evidence(NamedTuple):
    history: Sequence[Result]
    levels: Levels
    knowledge: Knowledge

    def without(self, kind: str) -> "Evidence":
        history, levels, knowledge = self
        match kind:
            case "levels":
                levels = {}
            case "guesses":
                knowledge = replace(knowledge, guesses={})
            case "rankings":
                knowledge = replace(knowledge, verdicts=[])
            case "margins":
                history = [replace(result, margin=None, scores=None) for result in history]
            case "scoreboard":
                history = [replace(each, player_scores={}, stats={}, stars=()) for each in history]
            case "handicaps":
                history = [replace(result, handicaps={}) for result in history]
        return Evidence(history, levels, knowledge)


class Worth(NamedTuple):
    kind: str
    lead: Lead  # of the forecasts with it, over those without
    is_clear: bool

    @property
    def title(self) -> str:
        return _(TITLES[self.kind])


def weigh_evidence(evidence: Evidence, system: str, seasons: Sequence[SeasonStart]) -> list[Worth]:
    """Replays the history without each kind that it has, and compares the forecasts."""

    def score(given: Evidence) -> Score | None:
        create = partial(create_system, system, {}, given.levels)
        return score_forecasts(
            given.history, forecast_history(create, given.history, seasons, (), given.knowledge)
        )

    others = {kind: less for kind in TITLES if (less := evidence.without(kind)) != evidence}
    full = score(evidence) if others else None
    if full is None or full.matches < 2:
        return []
    leads = {kind: measure_lead(full, score(less) or full) for kind, less in others.items()}
    enough = full.matches >= MIN_MATCHES_TO_JUDGE
    return [Worth(kind, lead, enough and lead.is_clear) for kind, lead in leads.items()]
