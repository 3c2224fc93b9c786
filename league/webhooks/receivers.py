from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.dispatch import receiver

from league.calls.actions import players_called
from league.calls.bodies import body_of
from league.calls.queries.summonses import Summoning
from league.matches.actions.writer import MatchChange, matches_changed
from league.matches.api.bodies import bodies_of
from league.models import Game, Match, Player
from league.models.documents import MatchDocument
from league.queues.actions.filling import queue_filled
from league.webhooks.actions import announce
from ratings.replay import ratings_stored


@receiver(matches_changed)
def announce_matches(changes: list[MatchChange], **_: Any) -> None:
    news = defaultdict(list)
    for match_id, before, after in changes:
        if kind := kind_of(before, after):
            # A margin follows nearly every result, and would repeat it in the channel.
            news[kind, not (before and after and after.only_adds_to(before))].append(match_id)
    for (kind, to_people), match_ids in news.items():
        announce(kind, partial(describe_matches, match_ids), to_people=to_people)


def kind_of(before: MatchDocument | None, after: MatchDocument | None) -> str | None:
    if all(match.assumed for match in (before, after) if match):
        return None  # nobody has played it
    was, now = before and before.status, after and after.status
    if was == Match.Status.FINISHED:
        return "match.corrected"
    if now == Match.Status.FINISHED:
        return "match.finished"
    return "match.started" if now == Match.Status.PLAYING and was is None else None


def describe_matches(match_ids: list[int]) -> list[dict[str, Any]]:
    bodies = {body["id"]: body for body in bodies_of(match_ids)}
    return [bodies.get(pk, {"id": pk, "status": "deleted"}) for pk in match_ids]


@receiver(queue_filled)
def announce_queue(game: Game, players: list[Player], **_: Any) -> None:
    announce("queue.filled", lambda: [{"game": game.slug, "players": list(map(str, players))}])


@receiver(players_called)
def announce_call(summoning: Summoning, **_: Any) -> None:
    announce("players.called", lambda: [body_of(summoning)])


@receiver(ratings_stored)
def announce_divisions(game: Game, before: dict[int, int | None], **_: Any) -> None:
    """A first replay, as after a restore, has nothing to compare with and announces nothing."""

    def changes() -> Iterator[dict[str, Any]]:
        for rating in game.ratings.select_related("player") if before else ():
            if (old := before.get(rating.player_id)) != rating.division:
                names = {
                    "before": game.division_name(old),
                    "after": game.division_name(rating.division),
                }
                yield {"game": game.slug, "player": rating.player.name, **names}

    announce("division.changed", changes)
