from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from league.core import limits
from league.core.access import Role, allow
from league.core.downloads import download
from league.core.rate_limits import count_against_limit
from league.core.viewer import Request
from league.files.queries.exports import export_matches, export_standings
from league.models import Game


@allow(Role.VISITOR)
def matches(request: Request, slug: str, file_format: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    if not request.viewer.organiser:  # a long history takes seconds to write out
        count_against_limit(f"export:{request.META.get('REMOTE_ADDR')}", limits.DOWNLOADS)
    text = export_matches(game, file_format, with_notes=not request.viewer.is_stranger)
    return download(text, f"{game.slug}-matches.{file_format}")


@allow(Role.VISITOR)
def standings(request: Request, slug: str, file_format: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    text = export_standings(game, file_format, reveal=False)
    return download(text, f"{game.slug}-standings.{file_format}")
