"""A match's map, handicaps and names of stats join its game's lists, and take their spelling.

A position only takes the spelling, since that list says what every team needs.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.seats import stat_names
from league.core.stats import check_name_count
from league.models import Game
from league.models.documents import MatchDocument
from league.models.game_settings import USUAL_HANDICAP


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
        if match.map
        or any(seat.handicap or seat.position or seat.stats for seat in chain(*match.seats))
    }
    games = Game.objects.in_bulk(naming)
    maps = {pk: {name_key(name): name for name in game.maps} for pk, game in games.items()}
    handicaps = {
        pk: {name_key(name): name for name in game.handicaps} for pk, game in games.items()
    }
    positions = {
        pk: {name_key(name): name for name in game.positions} for pk, game in games.items()
    }
    stats = {pk: {name_key(name): name for name in game.stat_names} for pk, game in games.items()}

    def respell(match: MatchDocument) -> MatchDocument:
        spelling = {
            name: stats[match.game_id].setdefault(name_key(name), clean_name(name))
            for name in stat_names(match.seats)
        }
        check_name_count(len(stats[match.game_id]))
        known = handicaps[match.game_id]
        seats = [
            [
                seat._replace(
                    handicap=spelled_as_in(known, seat.handicap, limits.HANDICAPS),
                    position=positions[match.game_id].get(name_key(seat.position), seat.position),
                    stats=tuple((spelling[name], number) for name, number in seat.stats),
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
        names = list(stats[pk].values())
        if (pool, sizes, names) != (game.maps, game.handicaps, game.stat_names):
            Game.objects.filter(pk=pk).update(maps=pool, handicaps=sizes, stat_names=names)
    return spelled
