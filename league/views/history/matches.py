from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.access import Request, Role, allow
from league.models import Match
from league.queries.cards import match_cards
from league.queries.history.matches import neighbours
from league.views.history.wording import explain


@allow(Role.VISITOR)
@require_safe
def match_page(request: Request, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("game", "event"), pk=match_id)
    [card] = match_cards([match])
    previous, following = neighbours(match)
    context = {
        "match": match,
        "game": match.game,
        "card": card,
        "moves": [
            (side, seat.player, seat.snapshot, explain(card, side, seat.snapshot))
            for side in sorted(card.sides, key=lambda side: side.place or 0)
            for seat in side.seats
            if seat.snapshot
        ],
        "previous": previous,
        "following": following,
    }
    with timezone.override(match.event.zone if match.event else request.league.zone):
        return render(request, "history/match.html", context)
