from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from league.core import policy
from league.core.access import Role, allow
from league.core.policy import is_open_to_guests
from league.core.viewer import Request, Viewer
from league.history.queries.match_lists import neighbours
from league.history.views.changes import move_lines, notes_on
from league.history.views.scoreboard import scoreboard_of
from league.matches.actions.writer import current_document
from league.matches.queries.cards import match_cards
from league.models import Match
from league.models.matches import UNCONFIRMED


def can_correct(viewer: Viewer, match: Match) -> bool:
    is_open = match.status == Match.Status.FINISHED and is_open_to_guests(match)
    if not (is_open and viewer.can_act_in(match.event)):
        return False
    stored = current_document(match.pk)
    return policy.allows(policy.check_correction, match.pk, stored, stored)


def can_decide(viewer: Viewer, match: Match) -> bool:
    """An organiser has the admin for a result that counts."""
    is_open = match.status in (Match.Status.PLAYING, *UNCONFIRMED)
    if match.event or not (viewer.is_moderator or (viewer.organiser and is_open)):
        return False
    return policy.allows(policy.check_referee, match.pk, current_document(match.pk))


@allow(Role.VISITOR)
def match_page(request: Request, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("game", "event"), pk=match_id)
    [card] = match_cards([match])
    previous, following = neighbours(match)
    moves = move_lines(card)
    context = {
        "match": match,
        "game": match.game,
        "card": card,
        "moves": moves,
        "notes": notes_on(match.game, moves),
        "scoreboard": scoreboard_of(card),
        "can_correct": can_correct(request.viewer, match),
        "can_decide": can_decide(request.viewer, match),
        "substitutions": match.substitutions.select_related("left", "joined"),
        "previous": previous,
        "following": following,
    }
    with timezone.override(match.event.zone if match.event else request.league.zone):
        return render(request, "history/match.html", context)
