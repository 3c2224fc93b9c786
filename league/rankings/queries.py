from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from league.core.viewer import Viewer
from league.models import Event, Game, Player
from league.models.accounts import digest
from league.models.rankings import Ranking
from league.party.queries import ENOUGH_RANKERS, players_here

MIN_PLAYERS_TO_INVITE = 4
KNOWN_AFTER_MATCHES = 20  # by then, results say more of a player than friends do


class Invitation(NamedTuple):
    game: Game
    ranked: int
    here: int


def latest_rankings() -> QuerySet[Ranking]:
    """Each person's last one in each game."""
    same = Ranking.objects.filter(game=OuterRef("game"), player=OuterRef("player"))
    return Ranking.objects.filter(pk=Subquery(same.order_by("-given_at", "-id").values("pk")[:1]))


def rankings_by_player(game: Game | None) -> dict[int | None, Ranking]:
    return {ranking.player_id: ranking for ranking in latest_rankings().filter(game=game)}


def own_ranking(rankings: dict[int | None, Ranking], viewer: Viewer) -> Ranking | None:
    """Only on the browser that gave it, since anyone can pick a name."""
    latest = rankings.get(viewer.player.pk) if viewer.player and viewer.device else None
    return latest if latest and latest.device == digest(viewer.device) else None


def invitation_at(event: Event) -> Invitation | None:
    """While too few have ranked, and the game knows little of most who are here."""
    game = event.game
    if not (game and event.is_open and game.system.uses_evidence) or game.co_op:
        return None
    here = players_here(event)
    count, ranked = here.count(), here.filter(rankings__game=game).distinct().count()
    known = game.ratings.filter(player__in=here, matches__gte=KNOWN_AFTER_MATCHES).count()
    is_wanted = count >= MIN_PLAYERS_TO_INVITE and ranked < ENOUGH_RANKERS and 2 * known < count
    return Invitation(game, ranked, count) if is_wanted else None


def newcomers_since(ranking: Ranking, here: Iterable[Player]) -> list[Player]:
    asked = {*ranking.unknown, *(player for group in ranking.order for player in group)}
    return [player for player in here if player.pk not in asked]
