"""A map or a handicap that a match names joins its game's list, and takes the list's spelling.

A position only takes the spelling, since that list says what every team needs.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from league.core import limits
from league.core.names import clean_name, name_key
from league.models import Game
from league.models.documents import MatchDocument
from league.models.games import USUAL_HANDICAP


def spelled_as_in(known: dict[str, str], name: str, limit: int) -> str:
    if not name:
        return ""
    if len(known) < limit:
        known.setdefault(name_key(name), clean_name(name))
    return known.get(name_key(name)) or clean_name(name)


def learn_names(documents: Sequence[MatchDocument]) -> list[MatchDocument]:
    """The matches have been checked."""
    naming = {
        match.game_id
        for match in documents
        if match.map or any(seat.handicap or seat.position for seat in chain(*match.seats))
    }
    games = Game.objects.in_bulk(naming)
    maps = {pk: {name_key(name): name for name in game.maps} for pk, game in games.items()}
    handicaps = {
        pk: {name_key(name): name for name in game.handicaps} for pk, game in games.items()
    }
    positions = {
        pk: {name_key(name): name for name in game.positions} for pk, game in games.items()
    }

    def respell(match: MatchDocument) -> MatchDocument:
        known = handicaps[match.game_id]
        seats = [
            [
                seat._replace(
                    handicap=spelled_as_in(known, seat.handicap, limits.HANDICAPS),
                    position=positions[match.game_id].get(name_key(seat.position), seat.position),
                )
                for seat in team
            ]
            for team in match.seats
        ]
        return replace(
            match, seats=seats, map=spelled_as_in(maps[match.game_id], match.map, limits.MAPS)
        )

    spelled = [respell(match) if match.game_id in games else match for match in documents]
    for pk, game in games.items():
        pool = list(maps[pk].values())
        sizes = dict.fromkeys(handicaps[pk].values(), USUAL_HANDICAP) | game.handicaps
        if (pool, sizes) != (game.maps, game.handicaps):
            Game.objects.filter(pk=pk).update(maps=pool, handicaps=sizes)
    return spelled
