"""The lab: one page, whose URL says which experiment to run and how."""

from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_htmx.http import push_url

from league.core import limits
from league.core.access import POST, Role, allow
from league.core.calculator import CALCULATOR, Busy
from league.core.rating_errors import refusing_bad_input
from league.core.refusal import Refusal, TooMany
from league.core.translation import in_language
from league.core.viewer import Request
from league.games.actions import change_game
from league.lab.engine.experiments import DIVISIONS, EXPERIMENTS, HISTORY, MATCH, QUEUE, SKILL
from league.lab.engine.setup import Report
from league.lab.forms import USE_THE_COMMAND, LabForm, parse_floors
from league.lab.queries import recent_results
from league.models import Game
from ratings.engine.protocol import Result
from ratings.models import Rating


def games_to_draw() -> dict[str, str]:
    rated = Exists(Rating.objects.filter(game=OuterRef("pk")))
    return dict(Game.objects.filter(rated, hide_ratings=False).values_list("slug", "name"))


def real_history(form: LabForm) -> tuple[list[Result], dict[int, str]]:
    """The results, and the names of the players whose ratings may be shown."""
    slug = form.field(form.game).text
    if slug not in form.game.choices:
        raise Refusal(_("Choose a game that has results, and does not hide its ratings."))
    game = Game.objects.get(slug=slug)
    rows = game.ratings.values_list("player", "player__name", "division")
    names = {player: name for player, name, division in rows if game.shows_rating(division)}
    return recent_results(game, limits.SETTLING_MATCHES, limits.SETTLING_WORK), names


@refusing_bad_input()
def run(form: LabForm) -> Report | None:
    """None if the league has no history to draw."""
    experiment = form.experiment
    job = partial(experiment.run, form.queue() if experiment is QUEUE else form.setup())
    if experiment is DIVISIONS:
        job = partial(job, *form.divisions())
    elif experiment is MATCH:
        job = partial(job, *form.match())
    elif experiment is HISTORY:
        if not form.game.choices:
            return None
        job = partial(job, *real_history(form))
    try:
        return CALCULATOR.run(
            partial(in_language, settings.LOCALE_PATHS[0], get_language(), job), limits.LAB_SECONDS
        )
    except Busy:
        raise TooMany(
            _(
                "The lab runs one thing at a time, and is busy. Try again in a "
                "moment, or use the command `evenside simulate`."
            )
        ) from None
    except TimeoutError:
        raise Refusal(
            _("The run was stopped after %(limit)s seconds. %(advice)s")
            % {"limit": limits.LAB_SECONDS, "advice": _(USE_THE_COMMAND)}
        ) from None


@allow(Role.VISITOR)
def lab(request: Request) -> HttpResponse:
    name = request.GET.get("view") or SKILL.name
    if name not in EXPERIMENTS:
        raise Refusal(
            _("The lab has no such view. Its views are %(names)s.")
            % {"names": ", ".join(EXPERIMENTS)}
        )
    form = LabForm(EXPERIMENTS[name], request.GET, games_to_draw())
    context: dict[str, Any] = {
        "experiments": EXPERIMENTS.values(),
        "experiment": form.experiment,
        "form": form,
        "games": Game.objects.all(),
        "refusal": None,
    }
    only_results = request.htmx.target == "results"
    try:
        context |= {"report": run(form), "link": f"{request.path}?{form.query_string()}"}
    except Refusal as refusal:
        if only_results:
            raise
        # Someone who opened a shared link can put it right in the form.
        context["refusal"] = refusal
        return render(request, "lab/lab.html", context, status=refusal.status)
    if only_results:
        return push_url(render(request, "lab/results.html", context), context["link"])
    return render(request, "lab/lab.html", context)


@allow(Role.ORGANISER, POST)
@refusing_bad_input()
def apply_limits(request: Request) -> HttpResponse:
    game = get_object_or_404(Game, slug=slugify(request.POST.get("game", "")))
    floors = parse_floors(request.POST.get("limits", ""))
    if len(floors) != len(game.division_floors):
        raise Refusal(
            _(
                "%(game)s has %(number)s divisions, and these limits make "
                "%(made)s. Give one wanted share for each of its divisions."
            )
            % {"game": game, "number": len(game.division_names), "made": len(floors) + 1}
        )
    change_game(game, division_floors=floors)
    starts = ", ".join(map(str, game.divisions.floors))
    messages.success(
        request,
        _("The divisions of %(game)s now start at %(starts)s.") % {"game": game, "starts": starts},
    )
    return redirect(game)
