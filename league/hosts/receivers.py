from typing import Any

from django.dispatch import receiver

from league.hosts.actions import name_hosts
from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Match, Player
from league.models.running import Hosting
from league.substitutes.actions import player_replaced


@receiver(matches_changed)
def follow_matches(changes: list[MatchChange], **_: Any) -> None:
    was, now = (
        {pk: each for pk, each in versions if each and each.status == Match.Status.PLAYING}
        for versions in (
            [(change.match_id, change.before) for change in changes],
            [(change.match_id, change.after) for change in changes],
        )
    )
    if ended := [pk for pk in was if pk not in now and not was[pk].event_id]:
        Hosting.objects.filter(match__in=ended).delete()
    if started := {pk: now[pk] for pk in now if pk not in was and not now[pk].event_id}:
        name_hosts(started)


@receiver(player_replaced)
def hand_over_hosting(match: Match, out: Player, joining: Player, **_: Any) -> None:
    Hosting.objects.filter(match=match, host=out).update(host=joining)
