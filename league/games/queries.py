from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When

from league.core.names import name_key
from league.games.engine import Leads, guess_leads
from league.models import Game, Player, StartingLevel
from league.models.abilities import HIGHEST_LEVEL, LOWEST_LEVEL
from ratings.engine.curves import MIDDLE_LEVEL
from ratings.engine.divisions import STANDARD_CENTRE, to_standard
from ratings.models import Rating

MATCHES_TO_KNOW = 5  # before which a rating says too little of a player
POINTS_PER_LEVEL = 200  # about what `adaptive` starts by giving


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
    """Levels for those with no level and no match here, from games that go together with it."""
    if game.co_op or not game.system.uses_evidence:
        return {}
    unknown = Player.objects.filter(pk__in=[player.pk for player in players])
    unknown = unknown.exclude(levels__game=game).exclude(ratings__game=game)
    theirs = Q(pk__in=StartingLevel.objects.filter(player__in=unknown).values("game"))
    theirs |= Q(pk__in=Rating.objects.filter(player__in=unknown).values("game"))
    # Where ratings are hidden, a level is too near to one.
    others = list(Game.objects.filter(theirs, hide_ratings=False))
    if not others:
        return {}
    here, *elsewhere = known_leads([game, *others])
    guesses = guess_leads(unknown.values_list("pk", flat=True), here, elsewhere)
    return {
        player: round(MIDDLE_LEVEL + within_levels(lead), 2) for player, lead in guesses.items()
    }


def known_leads(games: Sequence[Game]) -> list[Leads]:
    """For each game, what results or a given level say of its players.

    A rating that started from a guess is left out, or guesses would confirm themselves. So is one
    that pages hide, since a first rating that was guessed with its help would tell of it.
    """
    by_id = {game.pk: game for game in games}
    leads: dict[int, dict[int, float]] = {pk: {} for pk in by_id}
    levels = StartingLevel.objects.filter(game__in=games)
    for pk, player, level in levels.filter(guessed=False).values_list("game", "player", "level"):
        leads[pk][player] = level - MIDDLE_LEVEL
    guessed = levels.filter(guessed=True, game=OuterRef("game"), player=OuterRef("player"))
    rated = Rating.objects.filter(~Exists(guessed), game__in=games, matches__gte=MATCHES_TO_KNOW)
    for pk, player, rating, division in rated.values_list("game", "player", "rating", "division"):
        if by_id[pk].shows_rating(division):
            points = to_standard(rating, by_id[pk].system) - STANDARD_CENTRE
            leads[pk][player] = within_levels(points / POINTS_PER_LEVEL)
    return list(leads.values())


def within_levels(lead: float) -> float:
    return min(max(lead, LOWEST_LEVEL - MIDDLE_LEVEL), HIGHEST_LEVEL - MIDDLE_LEVEL)


def positions_of(game: Game) -> dict[int, set[str]]:
    """What each player can play, of the positions that the game needs now."""
    spelling = {name_key(name): name for name in game.positions}
    found = defaultdict(set)
    for player, name in game.player_positions.values_list("player", "name") if spelling else ():
        if name_key(name) in spelling:
            found[player].add(spelling[name_key(name)])
    return found
