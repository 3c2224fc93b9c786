"""What a game's settings must be, whichever way they are changed."""

from itertools import pairwise
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.names import clean_name, distinct_names, name_key
from league.core.picture_columns import check_uses, uses_from_json
from league.core.refusal import Refusal, check_at_most
from league.core.stats import check_name_count

if TYPE_CHECKING:
    from league.models.games import Game

HANDICAP_SIZES = {"small": _("small"), "medium": _("medium"), "large": _("large")}
USUAL_HANDICAP = "medium"


def check_settings(game: "Game") -> None:
    name = clean_name(game.name)
    if type(game).objects.filter(key=name_key(name)).exclude(pk=game.pk).exists():
        raise Refusal(_("There is already a game called %(name)s.") % {"name": name}, "name")
    if game.max_team_size and game.max_team_size < (game.min_team_size or 1):
        raise Refusal(_("The largest team cannot be under the smallest."), "max_team_size")
    distinct_names(game.side_names, "side_names")
    if len(distinct_names(game.maps, "maps")) > limits.MAPS:
        message = _("A game can have at most %(limit)d maps.")
        raise Refusal(message % {"limit": limits.MAPS}, "maps")
    check_name_count(len(distinct_names(game.stat_names, "stat_names")), "stat_names")
    check_uses(uses_from_json(game.picture_columns))
    check_kind(game)
    check_positions(game)
    if game.seats and game.min_team_size and game.seats < game.fewest_players:
        message = _("The smallest match of this game has %(count)d players: give more seats.")
        raise Refusal(message % {"count": game.fewest_players}, "seats")
    check_handicaps(game)
    check_dealing(game)
    check_queue(game)
    check_divisions(game)
    game.create_system()


def check_kind(game: "Game") -> None:
    """A co-op match fits no other kind, and any other kind would show secret roles."""
    stored = type(game).objects.filter(pk=game.pk).first()
    if stored and stored.co_op != game.co_op and stored.matches.exists():
        message = _("A game with matches cannot change to or from co-op. Add a second game.")
        raise Refusal(message, "shape")
    is_opened = stored and stored.hides_roles and not game.hides_roles
    if is_opened and game.matches.filter(status="playing").exists():
        message = _("The roles in this match are secret. Finish or abandon it first.")
        raise Refusal(message, "shape")


def check_positions(game: "Game") -> None:
    if len(distinct_names(game.positions, "positions")) < len(game.positions):
        raise Refusal(_("Name each position once."), "positions")
    counts = game.positions.values()
    largest = min(game.max_team_size or limits.POSITIONS, limits.POSITIONS)
    if not all(type(count) is int and count > 0 for count in counts):
        raise Refusal(_("Say how many of each position a team needs: 1 or more."), "positions")
    if sum(counts) > largest:
        message = _("The positions of a team can add up to %(limit)d at most.")
        raise Refusal(message % {"limit": largest}, "positions")


def check_handicaps(game: "Game") -> None:
    if len(distinct_names(game.handicaps, "handicaps")) < len(game.handicaps):
        raise Refusal(_("Name each handicap once."), "handicaps")
    message = _("A game can have at most %(limit)s handicaps.")
    check_at_most(len(game.handicaps), limits.HANDICAPS, message, "handicaps")
    if not all(size in list(HANDICAP_SIZES) for size in game.handicaps.values()):
        raise Refusal(_("A handicap is small, medium or large."), "handicaps")


def check_dealing(game: "Game") -> None:
    """An empty pool is filled with what has been played, for an organiser to edit."""
    for field, least, most in (
        ("hand_size", 1, limits.HAND_SIZE),
        ("rerolls", 0, limits.REROLLS),
        ("matches_without_repeat", 0, limits.MATCHES_WITHOUT_REPEAT),
    ):
        if (number := getattr(game, field)) is not None and not least <= number <= most:
            message = _("Give a number from %(least)s to %(most)s.")
            raise Refusal(message % {"least": least, "most": most}, field)
    if game.hand_size and game.hides_roles:
        message = _("Dealt hands are open to all, so a game with secret roles cannot have any.")
        raise Refusal(message, "hand_size")
    if game.hand_size and game.pk and not game.heroes:
        names = game.matches.filter(status="finished").values_list("seats__played_as", flat=True)
        game.heroes = sorted(filter(None, names.order_by().distinct()))
    count = len(distinct_names(game.heroes, "heroes"))
    check_at_most(count, limits.HEROES, _("The pool can have at most %(limit)s names."), "heroes")
    if game.hand_size and count < 2:
        raise Refusal(_("Give at least two names to deal from."), "heroes")


def check_queue(game: "Game") -> None:
    others = game.other_queue_sizes
    if others and game.queue_size is None:
        message = _("Give the size of the first queue before any further one.")
        raise Refusal(message, "other_queue_sizes")
    if game.queue_size is None or not game.min_team_size:
        return
    message = _("A game can have at most %(limit)s queues.")
    check_at_most(1 + len(others), limits.QUEUES, message, "other_queue_sizes")
    if len({game.queue_size, *others}) <= len(others):
        raise Refusal(_("Give each queue a size of its own."), "other_queue_sizes")
    check_queue_size(game, game.queue_size, "queue_size")
    for size in others:
        check_queue_size(game, size, "other_queue_sizes")


def check_queue_size(game: "Game", size: int, field: str) -> None:
    fewest, most = game.fewest_players, game.most_players or limits.SIDES_PER_MATCH
    if not fewest <= size <= most:
        raise Refusal(
            _("A match of this game has from %(fewest)s to %(most)s players.")
            % {"fewest": fewest, "most": most},
            field,
        )
    if size % 2 and not (game.allow_uneven or game.is_race or game.co_op):
        raise Refusal(_("Teams of equal size need an even number of players."), field)


def check_divisions(game: "Game") -> None:
    if len(distinct_names(game.division_names, "division_names")) < len(game.division_names):
        raise Refusal(_("Give each division a name of its own."), "division_names")
    if not 2 <= len(game.division_names) == len(game.division_floors) + 1 <= limits.DIVISIONS:
        message = _("Give 2 to %(limit)d divisions, each but the lowest with its limit.")
        raise Refusal(message % {"limit": limits.DIVISIONS}, "division_names")
    if any(lower >= upper for lower, upper in pairwise(game.division_floors)):
        raise Refusal(_("Each division must start above the one before."), "division_floors")
