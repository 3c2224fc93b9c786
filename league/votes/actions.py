from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import action
from league.core.refusal import Refusal
from league.models import Event, Game, Player
from league.models.votes import Poll
from league.party.actions.events import remember_choices, switch_game
from league.roster.queries import check_not_retired
from league.votes.queries import absentees, count_votes, games_that_fit


@action(guests=True)
def open_vote(event: Event, on_maps: bool = False) -> None:
    policy.check_guest(event.pk)
    current = policy.open_event(event.pk).game
    game = current if on_maps else None
    if len(game.maps if game else [] if on_maps else games_that_fit(event)) < 2:
        raise Refusal(_("A vote needs two or more things to choose from, with enough people here."))
    poll, _is_new = Poll.objects.get_or_create(event=event, defaults={"game": game})
    if poll.game != game:
        raise Refusal(_("Another vote is running. End it first."))


@action(guests=True)
def cast_vote(event: Event, player: Player, choice: str) -> None:
    """A second vote replaces the first."""
    policy.check_guest(event.pk)
    policy.check_one_of([player.pk], _("You can only cast your own vote."))
    count = count_votes(event)
    if count is None:
        raise Refusal(_("The vote has ended."))
    check_not_retired([player])
    if absentees(event).contains(player):
        raise Refusal(_("%(player)s is not here. Check in first to vote.") % {"player": player})
    if choice not in (each.choice for each in count.candidates):
        raise Refusal(_("That is not among the things to choose from."), "choice")
    count.poll.votes.update_or_create(player=player, defaults={"choice": choice})


@action(guests=True)
def end_vote(event: Event, follow: bool = True) -> None:
    """With `follow`, the winner is played next."""
    policy.check_guest(event.pk)
    if (count := count_votes(event)) is None:
        return
    if follow and (winner := count.winner):
        if count.poll.game:
            remember_choices(event, count.poll.game, next_map=winner.choice)
        else:
            switch_game(event, Game.objects.get(slug=winner.choice))
    count.poll.delete()
