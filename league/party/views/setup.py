"""Getting ready to play: the first run, each later event, a new game and starting levels."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.access import FORM, POST, Role, allow, allow_in_event
from league.core.actions import action
from league.core.forms import bind, cleaned
from league.core.name_lists import ask_about_namesakes, split_names
from league.core.names import clean_name
from league.core.places import home_of, url_at
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.games.actions import find_or_add_game, set_levels, set_positions
from league.games.queries import positions_of
from league.models import Event, Game, League
from league.party.actions.events import remember_choices, switch_game
from league.party.actions.setup import choose_readers, name_league, repeat_event, start_party
from league.party.forms.setup import FirstRunForm, GameForm, PartyForm, ReadersForm, RepeatForm
from league.party.queries import (
    players_here,
    players_to_level,
    players_without_level,
    usual_name,
    wants_levels,
)

LEVELS = ("1", "2", "3", "4", "5")


def game_of(sent: dict[str, Any]) -> Game:
    return find_or_add_game(sent["game"], sent["shape"], sent["team_size"], sent["preset"])


@allow(Role.ORGANISER, FORM)
def setup(request: Request) -> HttpResponse:
    first_run = not League.objects.exists()
    league_form = bind(request, FirstRunForm) if first_run else None
    readers_form = bind(request, ReadersForm) if request.league.has_to_choose_readers else None
    name = usual_name(timezone.localdate())
    form = bind(request, PartyForm, initial={"event": name})
    if request.method != "POST":
        context: dict[str, Any] = {
            "league_form": league_form,
            "form": form,
            "games": Game.objects.all(),
        }
        context |= {
            "readers_form": readers_form,
            "last": Event.objects.exclude(closed_at=None).first(),
        }
        return render(request, "party/setup/party.html", context)
    party = cleaned(form)
    names = [clean_name(each, "names") for each in split_names(party["names"])]
    ask_about_namesakes(request.POST, "names", names)
    with action():
        if league_form:
            league = cleaned(league_form)
            name_league(league["league"], league["time_zone"])
        if readers_form:
            choose_readers(cleaned(readers_form)["readers"])
        event = start_party(party["event"], game_of(party), names)
    return redirect("levels", event.slug)


@allow_in_event(Role.ORGANISER, FORM)
def same_again(request: Request, earlier: Event) -> HttpResponse:
    form = bind(request, RepeatForm, earlier)
    if request.method != "POST":
        return render(request, "party/setup/again.html", {"earlier": earlier, "form": form})
    sent = cleaned(form)
    here = form.people if sent["everyone"] else sent["here"]
    return redirect("levels", repeat_event(earlier, sent["event"], sent["game"], here).slug)


@allow_in_event(Role.GUEST, FORM)
def levels(request: Request, event: Event) -> HttpResponse:
    """Asks only for what is missing, so a guest cannot change a level that is set."""
    to_teams = request.GET.get("then") == "teams"
    onward = reverse("picker", args=[event.slug]) if to_teams else event.get_absolute_url()
    game = event.game
    if game is None or not ("all" in request.GET or wants_levels(event, game)):
        return redirect(onward)
    missing = (players_to_level if "all" in request.GET else players_without_level)(event, game)
    if not missing:
        return redirect(onward)
    if request.method != "POST":
        return render(
            request,
            "party/setup/levels.html",
            {"event": event, "players": missing, "levels": LEVELS},
        )
    if request.POST.get("game") != game.slug:
        raise Refusal(
            _("Someone has switched the game to %(game)s. Reload this page.") % {"game": game}
        )
    chosen = {player: request.POST.get(f"level-{player.pk}") for player in missing}
    if any(level and level not in LEVELS for level in chosen.values()):
        raise Refusal(_("A level runs from 1 to 5."))
    is_skipped = "skip" in request.POST
    given = {player: int(level) for player, level in chosen.items() if level and not is_skipped}
    with action(guests=True):
        set_levels(game, given)
        remember_choices(event, game, levels_skipped=len(given) < len(chosen))
    return redirect(onward)


@allow_in_event(Role.GUEST, FORM)
def positions(request: Request, event: Event | None, game: str) -> HttpResponse:
    """Everyone's on one page, so that one person can fill it in for the room."""
    chosen, me = get_object_or_404(Game, slug=game), request.viewer.player
    players = [me] if me else []
    if event and (request.viewer.organiser or not event.personal_links_only):
        players += players_here(event).exclude(pk=me.pk if me else 0)
    if request.method == "POST":
        shown = (player for player in players if str(player.pk) in request.POST.getlist("player"))
        set_positions(
            chosen, {player: request.POST.getlist(f"can-{player.pk}") for player in shown}, event
        )
        return redirect(home_of(event))
    able = positions_of(chosen)
    rows = [(player, able.get(player.pk, ())) for player in players]
    return render(
        request, "party/setup/positions.html", {"event": event, "game": chosen, "rows": rows}
    )


@allow_in_event(Role.GUEST, FORM)
def new_game(request: Request, event: Event) -> HttpResponse:
    if request.method != "POST":
        context = {"event": event, "form": GameForm(), "games": Game.objects.all()}
        return render(request, "party/setup/game.html", context)
    game = game_of(cleaned(bind(request, GameForm)))
    if "side-table" in request.GET:
        return redirect(url_at(event, "side-table", query={"game": game.slug}))
    switch_game(event, game)
    return redirect(event)


@allow_in_event(Role.GUEST, POST)
def choose_game(request: Request, event: Event, game: str) -> HttpResponse:
    switch_game(event, get_object_or_404(Game, slug=game))
    return redirect(event)
