from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import action
from league.core.refusal import Refusal
from league.core.vanished import check_still_stored
from league.models import Game, Player
from league.models.accounts import digest
from league.models.matches import UNDATED
from league.models.rankings import Ranking


@action(guests=True)
def give_ranking(
    game: Game,
    by: Player,
    order: Sequence[Sequence[Player]],
    unknown: Sequence[Player] = (),
    device: str = "",
) -> None:
    """`order` has groups of tied players, best first. Only `device` can show it again."""
    policy.check_guest()
    policy.check_one_of([by.pk], _("You can only give your own ranking."))
    ranked = [player for group in order for player in group]
    check_still_stored(game, by, *ranked, *unknown)
    if game.co_op:
        raise Refusal(_("A co-op game has no ratings, so it needs no rankings."), "order")
    if twice := [player for player, count in Counter(ranked).items() if count > 1]:
        raise Refusal(_("%(player)s is in the ranking twice.") % {"player": twice[0]}, "order")
    if len(ranked) < 2:
        raise Refusal(_("Put at least two players in order."), "order")
    # After every match so far, so that no forecast that has been made can change.
    last = (
        game.matches.order_by("-played_at").values_list("played_at", flat=True).first() or UNDATED
    )
    by.rankings.filter(game=game, given_at__gt=last).delete()  # no forecast rests on those
    Ranking.objects.create(
        game=game,
        player=by,
        given_at=max(timezone.now(), last + timedelta(milliseconds=1)),
        order=[[player.pk for player in group] for group in order if group],
        unknown=[player.pk for player in unknown],
        device=device and digest(device),
    )


@action()
def discard_rankings(game: Game, by: Player) -> None:
    """All that they have given for the game. Ratings are then as if there had been none."""
    by.rankings.filter(game=game).delete()
