from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.viewer import Viewer
from league.models import Event, Game, Player
from league.models.accounts import digest
from league.models.rankings import Ranking
from league.party.queries import ENOUGH_RANKERS, count_rankers, players_here
from league.rankings.engine import Gate
from ratings.engine.protocol import JUDGES
from ratings.inputs import counting_verdicts, day_of, stored_verdicts

MIN_PLAYERS_TO_INVITE = JUDGES + 2
KNOWN_AFTER_MATCHES = 20  # by then, results say more of a player than friends do


class Invitation(NamedTuple):
    game: Game
    ranked: int
    here: int
    needed: int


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


def gate_of(game: Game) -> Gate:
    gate = Gate(stored_verdicts(game))
    for ranking in latest_rankings().filter(game=game):
        gate.hear(ranking.player_id, day_of(ranking.given_at), ranking.order)
    return gate


def rankings_needed(game: Game) -> int:
    """The fewest further rankings with which any could count, or 0 if some do."""
    return 0 if counting_verdicts(game) else max(JUDGES - count_rankers(game), 1)


def describe_effect(game: Game, by: Player) -> str:
    """Whether the ranking that they have given counts, and what it still waits for."""
    if game.co_op or not game.system.uses_evidence:
        return _("It does not count, as this game's rating system uses no rankings.")
    gate = gate_of(game)
    needed = gate.needed_by(by.pk)
    counts = any(by.pk in asked.judges for each in counting_verdicts(game) for asked in each.leads)
    if gate.waits_for_same_judges(by.pk) or not (counts or needed):
        return _(
            "Where you were counted together with two others, this ranking counts only once all "
            "three of you have ranked again."
        )
    if not counts:
        return ngettext(
            "It does not count yet: at least %(count)s more person has to rank the same players.",
            "It does not count yet: at least %(count)s more people have to rank the same players.",
            needed,
        ) % {"count": needed}
    if needed:
        return ngettext(
            "Part of it counts. The rest waits for at least %(count)s more ranking.",
            "Part of it counts. The rest waits for at least %(count)s more rankings.",
            needed,
        ) % {"count": needed}
    return _("It counts, together with those of others.")


def invitation_at(event: Event) -> Invitation | None:
    """While too few have ranked, and the game knows little of most who are here."""
    game = event.game
    if not (game and event.is_open and game.takes_rankings):
        return None
    here = players_here(event)
    count, ranked = here.count(), here.filter(rankings__game=game).distinct().count()
    known = game.ratings.filter(player__in=here, matches__gte=KNOWN_AFTER_MATCHES).count()
    if count < MIN_PLAYERS_TO_INVITE or 2 * known >= count:
        return None
    needed = rankings_needed(game)
    is_wanted = needed or ranked < min(ENOUGH_RANKERS, count)
    return Invitation(game, ranked, count, needed) if is_wanted else None


def newcomers_since(ranking: Ranking, here: Iterable[Player]) -> list[Player]:
    asked = {*ranking.unknown, *(player for group in ranking.order for player in group)}
    return [player for player in here if player.pk not in asked]
