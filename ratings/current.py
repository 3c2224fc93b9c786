"""A game's rating system as it stands now, for forecasts and teams."""

from collections.abc import Sequence
from copy import copy, deepcopy
from datetime import datetime
from functools import lru_cache

from django.utils import timezone

from league.models import Game
from ratings.engine.protocol import Handicaps, Standing, Teams, win_chances
from ratings.engine.state import RatingState, Tally
from ratings.inputs import day_of, empty_state
from ratings.models import Progress, PublishedState


def forecast_now(
    game: Game, teams: Teams, sides: Sequence[str] | None = None, handicaps: Handicaps | None = None
) -> list[float]:
    """Each team's chance to win. Teams hold player ids."""
    return forecast_from(current_state(game), teams, sides, handicaps)


def forecast_from(
    state: RatingState,
    teams: Teams,
    sides: Sequence[str] | None,
    handicaps: Handicaps | None = None,
) -> list[float]:
    """For many forecasts from one `current_state`, with no query for each."""
    today = day_of(timezone.now())
    return win_chances(state.shown_forecast(handicaps or {}, teams, sides, today))


def current_state(game: Game) -> RatingState:
    """For forecasts and teams. It is shared between requests: read it, never update it.

    During a long replay it is the last good one.
    """
    return _published_state(game.pk, Progress.objects.values_list("revision").get(game=game))


def state_at_start(state: RatingState, started_at: datetime) -> RatingState:
    """For a running match, whose forecast a ranking given since then must not change."""
    known = state.knowledge.until(day_of(started_at))
    if len(known.verdicts) == len(state.knowledge.verdicts):
        return state
    earlier = deepcopy(state)
    earlier.system.know(known)
    return earlier


@lru_cache(maxsize=8)
def _published_state(game_id: int, revision: object) -> RatingState:
    return load_published(Game.objects.get(pk=game_id))


def load_published(game: Game) -> RatingState:
    """With today's levels and rankings, so that a newcomer's count at once."""
    published = PublishedState.objects.filter(game=game).first()
    if published is None:
        return empty_state(game)
    game = copy(game)
    game.rating_system, game.rating_settings = published.rating_system, published.rating_settings
    state = empty_state(game)
    if published.state_version == state.system.state_version:
        state.restore(bytes(published.state))
    else:  # of an older engine's work, the ratings are all that this one can read
        for row in game.ratings.all():
            state.system.place(row.player_id, Standing(row.rating, row.uncertainty))
            state.tallies[row.player_id] = Tally(
                row.steps, row.wins, row.draws, row.losses, earlier_matches=row.earlier_matches
            )
    return state
