import secrets
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from league.core.access import FORM, POST, Role, allow_in_event
from league.core.actions import action
from league.core.forms import bind, cleaned, offer_only
from league.core.places import home_of, url_at
from league.core.viewer import Request
from league.matches.queries.lobby import choices_of
from league.models import Event, Game, Match
from league.models.roles import Deal
from league.party.actions.events import remember_choices
from league.party.queries import players_free
from league.roles import actions
from league.roles.forms import DealForm, TurnForm
from league.roles.queries import (
    can_pass_round,
    find_running_deal,
    has_dealt,
    is_own,
    narrates,
    next_at_the_table,
)
from league.teams.queries.offers import likeliest_players, map_choice


@allow_in_event(Role.GUEST, FORM)
def deal(request: Request, event: Event | None, game: str) -> HttpResponse:
    chosen = get_object_or_404(Game, slug=game, shape=Game.Shape.HIDDEN_ROLES)
    if request.method != "POST":
        form = blank_form(request, event, chosen)
        context = {"event": event, "game": chosen, "form": form, **map_choice(chosen, event)}
        return render(request, "roles/deal.html", context)
    form = offer_only(bind(request, DealForm, chosen), players=to_pick_from(request, event, chosen))
    sent = cleaned(form)
    counts = [sent[name] for name in form.count_names]
    details = {name: sent[name] for name in ("narrated", "one_phone", "key", "map")}
    details["keep_map"] = sent["map"] != request.POST.get("offered_map", "")
    with action(guests=True):
        match = actions.deal_roles(
            event, chosen, list(sent["players"]), counts, request.viewer.actor, **details
        )
        if event:
            kept = ["one_phone", *form.count_names]
            remember_choices(event, chosen, {name: sent[name] for name in kept})
    return redirect(url_at(event, "roles", match.pk))


def to_pick_from(request: Request, event: Event | None, game: Game) -> list[Any]:
    me = request.viewer.player
    return players_free(event) if event else likeliest_players(game, [me] if me else [])


def blank_form(request: Request, event: Event | None, game: Game) -> DealForm:
    viewer = request.viewer
    last = Deal.objects.filter(match__event=event, match__game=game).order_by("-pk").first()
    players = next_at_the_table(event, game) if event else [viewer.player]
    if last and not event and has_dealt(last, viewer):
        players = [role.player for role in last.roles.select_related("player")]
    initial = choices_of(event, game).options | {
        "key": secrets.token_hex(12),
        "players": [player.pk for player in players if player],
        "narrated": last is not None and narrates(last, viewer),
    }
    return offer_only(DealForm(game, initial=initial), players=to_pick_from(request, event, game))


@allow_in_event(Role.GUEST)
@never_cache
def roles(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    """With `pass` it is the page of the phone that goes round, which has nothing of its owner's."""
    match, viewer = get_object_or_404(Match, event=event, pk=match_id), request.viewer
    deal = find_running_deal(match.pk)
    if deal is None:
        return redirect(home_of(event))
    dealt = list(deal.roles.select_related("player").order_by("player__key"))
    unseen = [role for role in dealt if not role.opened_on]
    to_pass = [role.player for role in unseen if role.passed and can_pass_round(deal, viewer)]
    own = next((role for role in dealt if role.player == viewer.player), None)
    turn = cleaned(TurnForm(request.GET))["player"]
    context = {
        "event": event,
        "deal": deal,
        "own": own,
        "has_own": own and is_own(own, viewer),
        "narrates": narrates(deal, viewer),
        "unseen": [role.player for role in unseen],
        "to_pass": to_pass,
        "been_passed": [role.player for role in dealt if role.passed and role.opened_on],
        "turn": next((player for player in to_pass if player.pk == turn), None),
        "key": secrets.token_hex(8),
    }
    page = "pass" if "pass" in request.GET else "roles"
    return render(request, f"roles/{page}.html", context)


@allow_in_event(Role.GUEST, POST)
def open_role(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    """Asked for when the button is held, so that no page has a role in it before then."""
    get_object_or_404(Match, event=event, pk=match_id)
    sent = cleaned(TurnForm(request.POST))
    context: dict[str, Any] = {"sides": None, "secret": None, "opened_elsewhere": False}
    if "all" in request.POST:
        context["sides"] = actions.read_all_roles(match_id)
    elif sent["player"] is None:
        context["secret"], context["opened_elsewhere"] = actions.open_own_role(match_id)
    else:
        context["secret"] = actions.open_passed_role(match_id, sent["player"], sent["key"])
    return render(request, "roles/secret.html", context)
