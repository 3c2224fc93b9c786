from dataclasses import replace

from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import NotAllowed, Refusal
from league.core.seats import SeatRecord
from league.discipline.actions import count_miss
from league.discipline.queries import check_may_queue, check_not_banned
from league.games.actions import guess_levels
from league.matches.actions.cancelling import cancel_if_agreed, cast_vote
from league.matches.actions.gate import Waive, check_can_play
from league.matches.actions.writer import current_document, write_match
from league.matches.queries.lobby import Lobby
from league.matches.queries.running import busy_player_ids, drafting_player_ids
from league.matches.queries.votes import Votes, votes_in
from league.models import Match, Player
from league.models.discipline import Miss
from league.models.documents import MatchDocument
from league.models.tournaments import Leg
from league.party.actions.bench import amend_bench

# Sent inside the transaction with `match`, `out` and `joining`.
player_replaced = Signal()


@action(guests=True)
def ask_for_substitute(match_id: int, out: Player, actor: Actor, is_for: bool = True) -> None:
    """A player's own word opens their seat. Anyone else's is a vote that they are missing."""
    before = votes_in(match_id, current_document(match_id))
    votes = cast_vote(match_id, out.pk, is_for)
    check_is_playing(votes, out)
    if is_for and not votes.can_be_replaced(out.pk):
        raise NotAllowed(_("In this match, only a moderator can bring in a substitute."))
    for player in votes.no_shows - before.no_shows:
        count_miss(player, votes.match.game_id, Miss.Kind.NO_SHOW, match_id)
    cleared = set(votes.players) - votes.no_shows  # votes may have been taken back
    Miss.objects.filter(match_id=match_id, kind=Miss.Kind.NO_SHOW, player__in=cleared).delete()
    cancel_if_agreed(match_id, votes, actor)


@action(guests=True)
def substitute_player(
    match_id: int, out: Player, joining: Player, actor: Actor, no_show: bool = False
) -> None:
    """A moderator replaces anyone. A member can only take a seat that is open, for themselves."""
    document = current_document(match_id)
    match, votes = Match.objects.get(pk=match_id), votes_in(match_id, document)
    is_for_self = (viewer := policy.limited_viewer()) is not None and viewer.player == joining
    decides = not is_for_self and policy.allows(policy.check_referee, match_id, document)
    if not decides:
        policy.check_own(None, [joining.pk] if match.event_id is None else [])
        check_may_queue([joining.pk])
    if any((each.left, each.joined) == (out, joining) for each in votes.substitutions[-1:]):
        return  # a second tap
    check_takes_substitute(match, votes, out, joining)
    if not (decides or out.pk in votes.open_seats):
        raise NotAllowed(_("No substitute is wanted for %(player)s.") % {"player": out})
    if decides and no_show:
        count_miss(out.pk, match.game_id, Miss.Kind.NO_SHOW, match_id)
    elif out.pk in votes.voters(out.pk):
        count_miss(out.pk, match.game_id, Miss.Kind.LEFT, match_id)
    took_seat = votes.seat_goes_to_substitute(out.pk, timezone.now() - match.played_at)
    took_seat |= decides and no_show and out.pk in document.players
    match.substitutions.create(left=out, joined=joining, took_seat=took_seat)
    match.votes.filter(Q(voter=out) | Q(replace=out)).delete()
    joining.queue_entries.all().delete()
    if took_seat:
        with policy.acting_as(None):
            guess_levels(match.game, [joining])
            after = with_substitute(document, out.pk, joining.pk)
            write_match(after, actor, "substituted", match_id, Waive.RULES)
        amend_bench(match, document.players)
    player_replaced.send(Match, match=match, out=out, joining=joining)


def check_is_playing(votes: Votes, player: Player) -> None:
    if player.pk not in votes.players:
        raise Refusal(_("%(player)s is not playing in this match.") % {"player": player}, "out")


def check_takes_substitute(match: Match, votes: Votes, out: Player, joining: Player) -> None:
    if match.status != Match.Status.PLAYING:
        raise Refusal(_("This match has ended."))
    if votes.is_secret:
        raise Refusal(_("The roles in this match are secret. Finish or abandon it first."))
    if Leg.objects.filter(match=match).exists():
        raise Refusal(_("This match belongs to a tournament. Choose a stand-in on its page."))
    check_is_playing(votes, out)
    if joining.pk in busy_player_ids() | drafting_player_ids():
        message = _("%(player)s is in a running match or a draft. Finish that first.")
        raise Refusal(message % {"player": joining}, "in")
    check_can_play(Lobby(match.game, [joining], match.event), [joining], match.side_table)
    check_not_banned([] if match.event_id else [joining.pk])


def with_substitute(match: MatchDocument, out: int, joining: int) -> MatchDocument:
    """The position stays with the seat. A hero or a handicap was the player's own."""
    seats = [
        [SeatRecord(joining, position=s.position) if s.player == out else s for s in team]
        for team in match.seats
    ]
    return replace(match, teams=[[seat.player for seat in team] for team in seats], seats=seats)
