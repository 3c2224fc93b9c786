"""The captains' draft: choosing captains, and the board that every phone follows."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy

from league.core import policy
from league.core.access import FORM, POST, Role, allow_in_event
from league.core.forms import cleaned, offer_only
from league.core.places import home_of, url_at
from league.core.viewer import Request
from league.matches.queries.lobby import Lobby
from league.models import Event, Player
from league.models.drafts import CAPTAINS, Draft
from league.party.queries import players_free
from league.teams.actions import drafts
from league.teams.engine.draft import CaptainChoice
from league.teams.forms import DraftForm, DraftStepForm
from league.teams.queries.drafts import (
    draft_players,
    find_live_draft,
    first_live_draft,
    next_captains,
)
from league.teams.queries.lineups import load_room
from league.teams.views.picker import current_game

CHOICES = {
    CaptainChoice.BEST: gettext_lazy("The best"),
    CaptainChoice.NEWEST: gettext_lazy("The newest"),
    CaptainChoice.RANDOM: gettext_lazy("At random"),
}


@allow_in_event(Role.GUEST, FORM)
def new_draft(request: Request, event: Event) -> HttpResponse:
    game = current_game(event)
    if request.method == "POST":
        sent = cleaned(DraftForm(request.POST))
        captains = sent["first"], sent["second"]
        drafts.begin_draft(event, game, captains, sent["order"], sent["own_phones"])
    if find_live_draft(event):
        return redirect("draft", event.slug)
    lobby = Lobby(game, players_free(event), event).in_teams(CAPTAINS)
    room = load_room(lobby)
    playing = draft_players(lobby, room)
    choice = next((c for c in CHOICES if c == request.GET.get("captains")), CaptainChoice.BEST)
    first, second = next_captains(event, game, room, playing, choice)
    form = DraftForm(initial={**lobby.choices.options, "first": first, "second": second})
    offer_only(form, first=room.players, second=room.players)
    context = {"event": event, "game": game, "waiting": len(room.bench(playing))}
    context |= {"choices": CHOICES, "choice": choice, "form": form}
    return render(request, "teams/new_draft.html", context)


@allow_in_event(Role.INSIDER)
def board(request: Request, event: Event | None) -> HttpResponse:
    """Outside events, it shows the draft that the viewer is in."""
    own = Draft.objects.filter(event=None, seats__player=request.viewer.player or 0)
    live = find_live_draft(event) if event else first_live_draft(own)
    if live is None:
        return redirect(home_of(event))
    can_act = policy.takes_part(request.viewer, event)

    def acts_for(*captains: Player | None) -> bool:
        return (
            can_act and all(captains) and policy.allows(policy.check_captain, live.draft, captains)
        )

    ratings = live.draft.game.ratings.filter(player__in=live.board.players)
    divisions = dict(ratings.values_list("player", "division"))
    # Picked players keep their button, or the second half of a double tap would hit a neighbour.
    others = [player for player in live.board.players if player not in live.board.captains]
    broken = live.broken_rules()
    would_break = {
        player: [rule for rule in live.broken_rules(player) if rule not in broken]
        for player in live.board.pool
    }
    context = {
        "event": event,
        "live": live,
        "broken": broken,
        "pool": [(player, divisions.get(player.pk), would_break.get(player)) for player in others],
        "bench": [p for p in (players_free(event) if event else ()) if p not in live.board.players],
        "can_pick": acts_for(live.captain),
        "can_ban": acts_for(live.banner),
        "can_steer": acts_for(*live.board.captains),
        "can_act": can_act,
        "hint": live.fairest_picks()[0] if acts_for(live.captain) else None,
    }
    return render(request, "teams/draft.html", context)


@allow_in_event(Role.GUEST, POST)
def take_step(request: Request, event: Event | None, draft_id: int, step: str) -> HttpResponse:
    draft = get_object_or_404(Draft, event=event, pk=draft_id)
    sent = cleaned(DraftStepForm(request.POST))
    actor, map = request.viewer.actor, request.POST.get("map", "")
    drafts.take_step(draft, sent["version"], step, actor, sent["player"], map)
    return redirect(url_at(event, "draft"))


@allow_in_event(Role.GUEST, POST)
def call_off(request: Request, event: Event | None, draft_id: int) -> HttpResponse:
    if draft := Draft.objects.filter(event=event, pk=draft_id).first():
        drafts.call_off_draft(draft)
    return redirect(home_of(event))
