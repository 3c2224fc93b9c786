"""The rating systems compared on one game's own history, which the worker does when asked."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.utils import timezone

from league.core import limits
from league.core.caches import worker_results
from league.core.calculator import CALCULATOR
from league.core.tasks import add_task, tasks_for
from league.lab.engine.accuracy import compare_systems
from league.lab.engine.evidence import Evidence, weigh_evidence
from league.lab.queries import Comparison, comparison_key, recent_results
from league.models import Game
from league.models.matches import RATED
from league.models.tasks import Task
from ratings.inputs import knowledge_of, levels_of, season_starts

# A comparison that took too long may only have met a busy computer.
RETRY_SECONDS = 600


def ask_for_comparison(game: Game) -> None:
    """Anyone may, since there is at most one for each change of the game."""
    if not tasks_for(compare).filter(key=game.pk, finished_at=None).exists():
        add_task(compare, game.pk)


def has_failed_to_compare(game: Game) -> bool:
    """Lately, so that a page which stays open does not keep the worker trying."""
    since = timezone.now() - timedelta(seconds=RETRY_SECONDS)
    return tasks_for(compare).filter(key=game.pk, failed=True, finished_at__gt=since).exists()


def compare(task: Task) -> None:
    game = Game.objects.select_related("progress").filter(pk=int(task.key)).first()
    if game is None:
        return
    history = recent_results(game, limits.ACCURACY_MATCHES, limits.ACCURACY_WORK)
    levels, seasons = levels_of(game), season_starts()
    inputs = history, levels, seasons, game.rating_system, game.rating_settings
    knowledge, worths = knowledge_of(game), []
    try:
        job = partial(compare_systems, *inputs, knowledge)
        entrants = CALCULATOR.run(job, limits.LAB_SECONDS) if history else []
        if entrants and game.system.uses_evidence:
            evidence = Evidence(history, levels, knowledge)
            with suppress(TimeoutError):  # the comparison of the systems still stands
                weigh = partial(weigh_evidence, evidence, game.rating_system, seasons)
                worths = CALCULATOR.run(weigh, limits.LAB_SECONDS)
    except TimeoutError:
        entrants = None
    comparison = Comparison(
        game.progress.revision,
        game.rating_system,
        entrants,
        len(history),
        game.matches.filter(RATED).count(),
        worths,
    )
    kept_for = RETRY_SECONDS if entrants is None else None
    worker_results().set(comparison_key(game), comparison, kept_for)
