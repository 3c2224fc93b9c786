"""What the engine is given, read from the league's models."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from league.core.seats import rated_details
from league.models import Game, League, Season
from league.models.documents import MatchDocument, stream_documents
from league.models.game_settings import USUAL_HANDICAP
from league.models.matches import RATED, UNDATED
from ratings.engine.protocol import JUDGES, SECONDS_PER_DAY, Knowledge, Question, Result, Verdicts
from ratings.engine.registry import ENGINE_VERSION
from ratings.engine.state import RatingState, SeasonStart


class Entry(NamedTuple):
    played_at: datetime
    match_id: int
    result: Result


def day_of(moment: datetime) -> float:
    return moment.timestamp() / SECONDS_PER_DAY


def season_starts() -> list[SeasonStart]:
    zone = League.load().zone
    return sorted(
        SeasonStart(day_of(season.span(zone)[0]), season.pull, season.qualify_again)
        for season in Season.objects.all()
    )


def count_begun(seasons: Iterable[SeasonStart], day: float) -> int:
    return sum(season.day <= day for season in seasons)


def levels_of(game: Game) -> dict[int, float]:
    return dict(game.levels.filter(guessed=False).values_list("player", "level"))


def stored_verdicts(game: Game, heir: Callable[[int], int] = int) -> list[Verdicts]:
    """Oldest first. `heir` gives each player's id as it would be after a merge."""
    by_time: dict[datetime, dict[Question, int]] = defaultdict(dict)
    for row in game.verdicts.all():
        judges, player = frozenset(map(heir, row.judges)), heir(row.player_id)
        for lead, others in enumerate((row.as_good_as, row.better_than)):
            for other in map(heir, others):
                question = Question(judges, *sorted((player, other)))
                by_time[row.given_at][question] = lead if player < other else -lead
    return [Verdicts(day_of(time), leads) for time, leads in by_time.items()]


def counting_verdicts(game: Game, heir: Callable[[int], int] = int) -> list[Verdicts]:
    """Not those with a discarded ranking, or with five players that are five people no longer."""
    rankers = list(game.rankings.values_list("player", "given_at"))
    counting = []
    for day, leads in stored_verdicts(game, heir) if rankers else ():
        heard = {heir(player) for player, time in rankers if day_of(time) <= day}
        if sound := {
            asked: lead
            for asked, lead in leads.items()
            if asked.judges <= heard and len(asked.judges | set(asked[1:])) == JUDGES + 2
        }:
            counting.append(Verdicts(day, sound))
    return counting


def knowledge_of(game: Game) -> Knowledge:
    if not game.system.uses_evidence:
        return Knowledge()
    return Knowledge(
        counting_verdicts(game),
        dict(game.levels.filter(guessed=True).values_list("player", "level")),
        game.handicaps,
    )


def empty_state(game: Game) -> RatingState:
    system = game.create_system(levels_of(game))
    return RatingState(
        system, game.divisions, season_starts(), knowledge_of(game), game.hide_ratings
    )


def fingerprint(game: Game) -> str:
    settings = (
        ENGINE_VERSION,
        game.rating_system,
        game.rating_settings,
        game.high_score_wins,
        game.division_floors,
        game.placement_matches,
        game.hide_ratings,  # which changes the stored chances
        season_starts(),
        # A new name joins the list at the usual size, which must not replay the history.
        {name: size for name, size in game.handicaps.items() if size != USUAL_HANDICAP},
    )
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()


def result_of(match: MatchDocument, game: Game) -> Result | None:
    """None for a match that was saved without its sides, seats or ranks so far."""
    if match.ranks is None or len(match.teams) < 2 or not all(match.teams):
        return None
    sign = 1 if game.high_score_wins else -1
    return Result(
        teams=match.teams,
        ranks=match.ranks,
        scores=match.scores and [sign * score for score in match.scores],
        margin=match.margin or None,
        day=None if match.played_at == UNDATED else day_of(match.played_at),
        sides=match.sides,
        assumed=match.assumed,
        win_probability=match.win_probability,
        **rated_details(match.seats, sign),
    )


def history(game: Game, after: tuple[datetime, int] | None = None) -> Iterator[Entry]:
    """The game's rated matches in order of play."""
    for match_id, match in stream_documents(game.matches.filter(RATED), after):
        if result := result_of(match, game):
            yield Entry(match.played_at, match_id, result)
