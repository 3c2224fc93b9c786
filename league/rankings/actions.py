from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import action
from league.core.refusal import Refusal
from league.core.vanished import check_still_stored
from league.models import Game, Player
from league.models.accounts import digest
from league.models.matches import UNDATED
from league.models.rankings import Ranking, Verdict
from league.rankings.engine import by_player
from league.rankings.queries import gate_of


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
    if len(set(ranked) - {by}) < 2:
        raise Refusal(_("Put at least two players in order, besides yourself."), "order")
    last_match = game.matches.aggregate(time=Max("played_at", default=UNDATED))["time"]
    last_verdict = game.verdicts.aggregate(time=Max("given_at", default=UNDATED))["time"]
    # No verdict rests on these, and no undone merge would give them back to another record.
    last_merge = by.merges.aggregate(time=Max("merged_at", default=UNDATED))["time"]
    by.rankings.filter(game=game, given_at__gt=max(last_verdict, last_merge)).delete()
    # After every match and verdict so far, so that no forecast that has been made can change.
    given_at = max(timezone.now(), max(last_match, last_verdict) + timedelta(milliseconds=1))
    Ranking.objects.create(
        game=game,
        player=by,
        given_at=given_at,
        order=[[player.pk for player in group] for group in order if group],
        unknown=[player.pk for player in unknown],
        device=device and digest(device),
    )
    Verdict.objects.bulk_create(
        Verdict(game=game, given_at=given_at, **fields)
        for fields in by_player(gate_of(game).decide(by.pk))
    )


@action()
def discard_rankings(game: Game, by: Player) -> None:
    """All that they have given for the game. The verdicts that they had a part in stop counting."""
    by.rankings.filter(game=game).delete()
