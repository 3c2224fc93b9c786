"""What a moderator finds: a dispute in a match that had a substitute, a no-show and a ban."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from league.accounts.actions import issue_personal_links
from league.core.actions import Actor
from league.discipline.actions import ban_player, set_moderator
from league.matches.actions.confirming import answer_result
from league.matches.actions.disputing import Claim
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match
from league.models import Game, Match, Player
from league.models.changes import A_GUEST
from league.substitutes.actions import substitute_player


def hold_members_match(game: Game, players: Sequence[Player]) -> None:
    moderator, absent, substitute, reporter, disputer, fourth = players
    issue_personal_links(None, players)
    set_moderator(moderator, True)
    teams = [[reporter.pk, absent.pk], [disputer.pk, fourth.pk]]
    match = start_match(None, game, teams, Actor(A_GUEST, reporter))
    substitute_player(match.pk, absent, substitute, Actor(A_GUEST, moderator), no_show=True)
    amend_match(
        match.pk, Actor(A_GUEST, reporter), "finished", status=Match.Status.WAITING, ranks=[1, 2]
    )
    reason = "Simulated: we won the last round."
    answer_result(match.pk, False, Actor(A_GUEST, disputer), reason=reason, claim=Claim([2, 1]))
    ban_player(absent, timezone.now() + timedelta(days=3), "Simulated: did not turn up again.")
