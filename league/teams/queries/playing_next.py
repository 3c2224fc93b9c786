"""Who is seated next, where some have to wait."""

from collections.abc import Sequence

from league.core.refusal import Refusal
from league.models import Event, Player
from league.party.queries import players_here
from league.teams.engine.reasons import Proposal
from league.teams.queries.offers import best_offer
from league.teams.queries.turns import next_off_bench


def next_race(event: Event, players: Sequence[Player]) -> Proposal[Player] | None:
    """None unless the event's game is a race that these players can start."""
    if not (event.game and event.game.is_race and len(players) > 1):
        return None
    try:
        return best_offer(event.game, players, event)
    except Refusal:  # the teams page says why
        return None


def playing_next(event: Event) -> list[Player]:
    """Nobody, unless some have to wait."""
    if race := next_race(event, list(players_here(event))):
        return [player for team in race.teams for player in team] if race.bench else []
    return next_off_bench(event)
