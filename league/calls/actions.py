from collections.abc import Collection
from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from league.calls.queries.banner import hears_of
from league.calls.queries.gatherings import Gathering, all_gatherings, find_gathering
from league.calls.queries.summonses import Expected, Summoning, expected_at
from league.core import limits, policy
from league.core.actions import action
from league.core.refusal import Refusal, TooMany
from league.core.wording import list_names
from league.models import Player
from league.models.calls import Summons

# Sent inside the transaction with `summoning`.
players_called = Signal()
KEPT = timedelta(days=7)


def check_may_call(gathering: Gathering) -> None:
    viewer = policy.limited_viewer()
    if viewer and not viewer.is_moderator:
        policy.check_own(gathering.event_id, [player.pk for player in gathering.calls])


@action(guests=True)
def call_missing(key: str, caller: Player | None, chosen: Collection[Player] = ()) -> Summoning:
    """With nobody chosen, all who have not answered. It passes over those who cannot be called."""
    gathering, now = find_gathering(key), timezone.now()
    if gathering is None:
        raise Refusal(_("Nobody is expected there any more."))
    check_may_call(gathering)
    if others := [player for player in chosen if player not in gathering.calls]:
        message = _("Only its own players can be called to a match, so not %(players)s.")
        raise Refusal(message % {"players": list_names(others)}, "players")
    missing = [
        each
        for each in expected_at(gathering)
        if each.player != caller and not each.is_ready
        if (each.player in chosen if chosen else not each.is_on_the_way)
    ]
    due = [each for each in missing if not (each.has_had_enough or each.is_left_in_peace(now))]
    if not due:
        raise why_nobody_is_called(missing)
    Summons.objects.filter(at__lt=now - KEPT).delete()
    summonses = Summons.objects.bulk_create(
        Summons(key=key, player=each.player, caller=caller, at=now) for each in due
    )
    summoning = Summoning(gathering, summonses)
    players_called.send(Summons, summoning=summoning)
    return summoning


def why_nobody_is_called(missing: list[Expected]) -> Refusal:
    if not missing:
        return Refusal(_("Nobody is left to call."))
    if all(each.has_had_enough for each in missing):
        message = _(
            "A player can be called at most %(match)s times to one match, "
            "and %(hour)s times in an hour."
        )
        return TooMany(
            message % {"match": limits.CALLS_TO_ONE_MATCH, "hour": limits.CALLS_IN_AN_HOUR}
        )
    message = _(
        "A player can be called again after %(call)s seconds, or %(answer)s seconds after "
        "their answer."
    )
    return TooMany(
        message % {"call": limits.SECONDS_BETWEEN_CALLS, "answer": limits.SECONDS_AFTER_AN_ANSWER}
    )


@action(guests=True)
def answer_calls(player: Player) -> list[str]:
    """They are on their way. Gives the keys of the gatherings that have called them."""
    policy.check_one_of([player.pk], _("Only the player who was called can answer."))
    viewer = policy.limited_viewer()
    if viewer and not viewer.is_member:
        policy.check_guest()
    keys = [
        each.key for each in all_gatherings() if viewer is None or hears_of(viewer, each.event_id)
    ]
    summonses = player.summonses.filter(key__in=keys)
    summonses.filter(answered_at=None).update(answered_at=timezone.now())
    return list(summonses.values_list("key", flat=True))
