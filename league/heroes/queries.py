from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Window
from django.db.models.functions import RowNumber

from league.heroes.engine import Past
from league.models import Game, Seat
from league.models.heroes import Hand
from league.models.matches import REPORTED


def last_matches(game: Game, players: Collection[int]) -> dict[int, list[Past]]:
    """By player, the latest first. They are the player's own, so sitting out forgets nothing."""
    latest_first = F("match__played_at").desc(), F("match").desc()
    seats = Seat.objects.filter(
        player__in=players, match__game=game, match__status__in=REPORTED, match__assumed=False
    ).annotate(age=Window(RowNumber(), partition_by="player", order_by=latest_first))
    recent = seats.filter(age__lte=game.matches_without_repeat).order_by("age")
    rows = list(recent.values_list("match", "player", "played_as"))
    hands = Hand.objects.filter(match__in={row[0] for row in rows}, player__in=players)
    dealt = {(hand.match_id, hand.player_id): hand.heroes for hand in hands}
    spell, past = game.hero_speller(), defaultdict(list)
    for match, player, played in rows:
        past[player].append(Past(spell(played), list(map(spell, dealt.get((match, player), ())))))
    return past


def hands_to_keep(game: Game, match_id: int, players: Collection[int]) -> dict[int, Hand]:
    """By player: their hand in this match, or else one that they never got to play."""
    played = Seat.objects.filter(
        match=OuterRef("match"), player=OuterRef("player"), side__rank__isnull=False
    )
    hands = Hand.objects.filter(~Exists(played), player__in=players, match__game=game)
    return {hand.player_id: hand for hand in sorted(hands, key=lambda h: h.match_id == match_id)}
