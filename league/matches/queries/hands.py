"""The dealt heroes of a match, as pages and the API show them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.models import Match, Player, Seat
from league.models.heroes import Hand


@dataclass(frozen=True)
class HandCard:
    player: Player
    heroes: Sequence[str]
    chosen: str  # also one from outside the hand
    rerolls_left: int
    spare: Sequence[str]  # what a re-roll can give

    @property
    def shown(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [*self.heroes, self.chosen])))

    @property
    def can_reroll(self) -> bool:
        return bool(self.rerolls_left and self.spare and not self.chosen)


def hand_cards(matches: Iterable[Match]) -> dict[tuple[int, int], HandCard]:
    """By the ids of match and player. Whoever has left a match holds nothing in it."""
    games = {match.pk: match.game for match in matches if match.game.hand_size}
    hands = {(hand.match_id, hand.player_id): hand for hand in Hand.objects.filter(match__in=games)}
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=games).select_related("player"):
        seats[seat.match_id].append((seat, hands.get((seat.match_id, seat.player_id))))
    cards = {}
    for match_id, rows in seats.items():
        game = games[match_id]
        spell = game.hero_speller()
        taken = {spell(seat.played_as) for seat, _hand in rows}
        taken.update(spell(hero) for _seat, hand in rows if hand for hero in hand.heroes)
        for seat, hand in rows:
            if hand:
                gone = taken.union(map(spell, hand.given_back))
                cards[match_id, seat.player_id] = HandCard(
                    seat.player,
                    heroes=list(map(spell, hand.heroes)),
                    chosen=spell(seat.played_as),
                    rerolls_left=max(game.rerolls - hand.rerolls, 0),
                    spare=[hero for hero in game.heroes if hero not in gone],
                )
    return cards
