from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from django.db.models import Case, F, QuerySet, Value, When

from league.core.names import name_key
from league.models import Game, Player, StartingLevel
from ratings.engine.curves import MIDDLE_LEVEL
from ratings.engine.divisions import STANDARD_CENTRE, to_standard
from ratings.models import Rating

CARRIES_OVER = 0.4  # the share of a lead in other games that is expected in a new one
POINTS_PER_LEVEL = 150


def ratings_of(game: Game) -> QuerySet[Rating]:
    """Everyone who has played the game, best first."""
    played = Rating.objects.filter(game=game, matches__gt=0)
    return played.select_related("player").order_by("-rating", "player__key")


def ratings_in_order(game: Game, reveal: bool) -> QuerySet[Rating]:
    """A hidden rating does not decide the order either."""
    if reveal or game.shows_rating(None):
        return ratings_of(game)
    visible = Value(0.0) if game.hide_ratings else Case(When(division__isnull=False, then="rating"))
    by_division = F("division").desc(nulls_last=True)
    return ratings_of(game).alias(visible=visible).order_by(by_division, "-visible", "player__key")


def hides_a_rating(game: Game) -> bool:
    return game.hide_ratings or (
        not game.shows_rating(None) and game.ratings.filter(division=None).exists()
    )


def standings_row(rating: Rating, game: Game, reveal: bool) -> dict[str, Any]:
    """As the API and commands give it. `reveal` shows numbers that pages hide."""
    visible = reveal or game.shows_rating(rating.division)
    return {
        "player": rating.player.name,
        "rating": rating.rating if visible else None,
        "uncertainty": rating.uncertainty if visible else None,
        "division": game.division_name(rating.division),
        "provisional": rating.provisional,
        "matches": rating.matches,
    }


def guess_from_other_games(game: Game, players: Sequence[Player]) -> dict[int, float]:
    """Levels for those with no level and no match here, from what is known of them elsewhere.

    A rating that pages hide gives no guess, since the new game's first rating would show it.
    """
    if game.co_op or not game.system.uses_evidence:
        return {}
    unknown = Player.objects.filter(pk__in=[player.pk for player in players])
    unknown = unknown.exclude(levels__game=game).exclude(ratings__game=game)
    given = StartingLevel.objects.filter(player__in=unknown, guessed=False)
    elsewhere = {(each.player_id, each.game_id): each.level - MIDDLE_LEVEL for each in given}
    for rating in Rating.objects.filter(player__in=unknown, matches__gt=0).select_related("game"):
        if rating.game.shows_rating(rating.division):
            lead = to_standard(rating.rating, rating.game.system) - STANDARD_CENTRE
            elsewhere[rating.player_id, rating.game_id] = lead / POINTS_PER_LEVEL
    leads = defaultdict(list)
    for (player, _game), lead in elsewhere.items():
        leads[player].append(min(max(lead, -2), 2))
    return {
        player: round(MIDDLE_LEVEL + CARRIES_OVER * fmean(each), 2)
        for player, each in leads.items()
    }


def positions_of(game: Game) -> dict[int, set[str]]:
    """What each player can play, of the positions that the game needs now."""
    spelling = {name_key(name): name for name in game.positions}
    found = defaultdict(set)
    for player, name in game.player_positions.values_list("player", "name") if spelling else ():
        if name_key(name) in spelling:
            found[player].add(spelling[name_key(name)])
    return found
