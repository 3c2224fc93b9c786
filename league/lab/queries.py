"""A game's own history, and how the rating systems compare on it."""

from typing import NamedTuple

from league.core.caches import worker_results
from league.lab.engine.accuracy import ScoredSystem, latest
from league.lab.engine.evidence import Worth
from league.models import Game
from league.models.matches import RATED
from ratings.engine.protocol import Result
from ratings.inputs import history


class Comparison(NamedTuple):
    revision: str
    system: str
    entrants: list[ScoredSystem] | None  # None if it took too long
    matches: int
    all_matches: int
    worths: list[Worth]

    def is_of(self, game: Game) -> bool:
        """Of the game as it is now."""
        return self.revision == game.progress.revision


def comparison_key(game: Game) -> str:
    return f"accuracy:{game.pk}:{game.slug}"  # after a restore, an id can be another game's


def latest_comparison(game: Game) -> Comparison | None:
    kept: Comparison | None = worker_results().get(comparison_key(game))
    return kept if kept and kept.system == game.rating_system else None


def recent_results(game: Game, most_matches: int, most_work: int) -> list[Result]:
    newest = game.matches.filter(RATED).order_by("-played_at", "-id")
    before = newest.values_list("played_at", "id")[most_matches : most_matches + 1].first()
    return list(latest([entry.result for entry in history(game, before)], most_work))
