"""The accuracy page: the rating systems compared on one game's own history."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from league.core.access import FORM, POST, Role, allow
from league.core.refusal import NotAllowed
from league.core.viewer import Request
from league.games.actions import change_game
from league.games.queries import hides_a_rating
from league.lab.actions import ask_for_comparison, has_failed_to_compare
from league.lab.engine.accuracy import draw_calibration, sum_up
from league.lab.queries import latest_comparison
from league.models import Game


@allow(Role.VISITOR, FORM)
def accuracy(request: Request, slug: str) -> HttpResponse:
    """While its figures are behind, the page posts here to ask the worker for new ones."""
    game = get_object_or_404(Game.objects.select_related("progress"), slug=slug)
    if hides_a_rating(game) and not request.viewer.organiser:
        # The scores before and after a match give its exact chance.
        raise NotAllowed(_("This game hides ratings, so only an organiser can see these figures."))
    context: dict[str, Any] = {"game": game, "system_title": _(game.system.title)}
    context["comparison"] = comparison = latest_comparison(game)
    context["is_behind"] = is_behind = not (comparison and comparison.is_of(game))
    context["has_failed"] = has_failed = is_behind and has_failed_to_compare(game)
    if is_behind and not has_failed and request.method == "POST":
        ask_for_comparison(game)
    if comparison and comparison.entrants:
        systems = [entrant for entrant in comparison.entrants if entrant.system]
        context |= {
            "summary": sum_up(comparison.entrants, game.rating_system),
            "systems": [(entrant, draw_calibration(entrant)) for entrant in systems],
        }
    return render(request, "lab/accuracy.html", context)


@allow(Role.ORGANISER, POST)
def switch_system(request: Request, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    change_game(game, rating_system=request.POST.get("system", ""))
    messages.success(
        request,
        _("%(game)s is now rated by %(title)s, from its first match.")
        % {"game": game, "title": _(game.system.title)},
    )
    return redirect("accuracy", game.slug)
