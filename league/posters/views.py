from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from league.core.access import Role, allow, allow_in_event
from league.core.caches import share
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.dashboard.queries.recap import recap_of
from league.matches.queries.cards import match_cards
from league.models import Event, Match
from league.posters import queries
from league.posters.engine.shapes import WIDTH
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State


def to_draw(poster: queries.Poster) -> JsonResponse:
    words = {
        "share": _("Share"),
        "save": _("Save the picture"),
        "close": _("Done"),
        "hint": _("You can also press and hold the picture, or right-click it, to copy it."),
    }
    return JsonResponse(
        {
            "title": poster.title,
            "file": f"{slugify(poster.title, allow_unicode=True)[:60] or 'evenside'}.png",
            "width": WIDTH,
            "height": poster.drawing.height,
            "shapes": poster.drawing.shapes,
            "words": words,
        }
    )


@allow(Role.VISITOR)
def result(request: Request, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("game", "event"), pk=match_id)
    with timezone.override(match.event.zone if match.event else request.league.zone):
        return to_draw(queries.result_poster(*match_cards([match])))


@allow_in_event(Role.VISITOR)
def podium(request: Request, event: Event) -> HttpResponse:
    return to_draw(queries.event_poster(share(request, recap_of, event, None)))


@allow_in_event(Role.VISITOR)
def tournament(request: Request, event: Event, pk: int) -> HttpResponse:
    board = TournamentBoard(State(get_object_or_404(event.tournaments, pk=pk).pk))
    return to_draw(queries.tournament_poster(board))


@allow_in_event(Role.VISITOR)
def part(request: Request, event: Event) -> HttpResponse:
    """The viewer's own, unless `player` names another's."""
    recap, me = share(request, recap_of, event, None), request.viewer.player
    found = recap.parts.get(request.GET.get("player") or (me.slug if me else ""))
    if found is None:
        raise Refusal(_("That player has no result at %(event)s.") % {"event": event})
    return to_draw(queries.part_poster(recap, found))
