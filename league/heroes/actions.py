from collections.abc import Mapping
from random import SystemRandom

from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.core.wording import list_names
from league.heroes import engine
from league.heroes.queries import hands_to_keep, last_matches
from league.matches.actions.play import describe_seats
from league.matches.actions.writer import current_document
from league.matches.queries.hands import HandCard, hand_cards
from league.models import Game, Match, Player
from league.models.documents import MatchDocument
from league.models.heroes import Hand


def deal_hands(running: Mapping[int, MatchDocument]) -> None:
    """A step of an action, for matches whose players are new or have changed."""
    games = Game.objects.in_bulk({match.game_id for match in running.values()})
    for match_id, match in running.items():
        game = games[match.game_id]
        if not game.hand_size:
            continue
        kept, past = hands_to_keep(game, match_id, match.players), last_matches(game, match.players)
        spell, holders = game.hero_speller(), {}
        for team, seats in enumerate(match.seats):
            for seat in seats:
                hand = kept.setdefault(seat.player, Hand(player_id=seat.player))
                held = list(map(spell, hand.heroes))
                holders[hand.player_id] = engine.Holder(
                    team, past[seat.player], held, spell(seat.played_as)
                )
        # Where two hands have the same hero, it stays with whoever was here first.
        players = sorted(holders, key=lambda player: kept[player].match_id != match_id)
        dealt = engine.deal(
            game.heroes, game.hand_size, [holders[player] for player in players], SystemRandom()
        )
        for player, heroes in zip(players, dealt, strict=True):
            kept[player].match_id, kept[player].heroes = match_id, heroes
        Hand.objects.bulk_create(
            kept.values(),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["match", "heroes"],
        )


def hand_to_play(match_id: int, player: Player) -> tuple[Game, HandCard]:
    """Guests act for each other, so that one phone can go round, unless names are proved."""
    document = current_document(match_id)
    policy.check_own(document.event_id, [player.pk])
    if document.status != Match.Status.PLAYING:
        raise Refusal(_("This match has ended."))
    match = Match.objects.select_related("game").get(pk=match_id)
    if (hand := hand_cards([match]).get((match_id, player.pk))) is None:
        raise Refusal(_("%(player)s has no hand in this match.") % {"player": player}, "player")
    return match.game, hand


@action(guests=True)
def choose_hero(match_id: int, player: Player, hero: str, actor: Actor) -> None:
    """An empty name takes the choice back."""
    game, hand = hand_to_play(match_id, player)
    hero = game.hero_speller()(hero)
    if hero and hero not in hand.heroes:
        message = _("That is not in the hand of %(player)s, which has %(heroes)s.")
        raise Refusal(message % {"player": player, "heroes": list_names(hand.heroes)}, "hero")
    describe_seats(match_id, actor, {player.pk: {"played_as": hero}})


@action(guests=True)
def reroll_hand(match_id: int, player: Player, rerolls_left: int | None = None) -> None:
    """`rerolls_left` is as it was seen, so that a second tap does nothing."""
    game, hand = hand_to_play(match_id, player)
    if rerolls_left not in (None, hand.rerolls_left):
        return
    if not hand.can_reroll:
        if not hand.rerolls_left:
            message = _("%(player)s has no re-roll left.")
        elif hand.chosen:
            message = _("%(player)s has chosen already. Take that back first.")
        else:
            message = _("The pool has nothing else left for %(player)s.")
        raise Refusal(message % {"player": player})
    holder = engine.Holder(0, last_matches(game, [player.pk])[player.pk], hand.heroes)
    stored = Hand.objects.get(match=match_id, player=player)
    stored.heroes = engine.reroll(holder, hand.spare, SystemRandom())
    stored.given_back += [hero for hero in hand.heroes if hero not in stored.heroes]
    stored.rerolls += 1
    stored.save()
