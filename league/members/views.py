from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from league.core import limits, policy
from league.core.access import FORM, POST, Role, allow, allow_in_event, own_player
from league.core.admin.lookups import as_id
from league.core.forms import bind, cleaned
from league.core.viewer import Request
from league.discipline.queries import bans_in_force, what_keeps_out
from league.hosts.actions import change_hosting
from league.matches.actions.confirming import answer_result, concede
from league.matches.actions.disputing import NO_RESULT
from league.matches.actions.play import may_undo
from league.matches.actions.writer import current_document
from league.matches.queries.cards import match_cards
from league.matches.queries.reports import report_cards
from league.members.forms import DisputeForm, HostForm, QueueForm, SeatForm
from league.members.queries import (
    last_result,
    own_matches,
    own_running_matches,
    possible_friends,
    queue_cards,
)
from league.models import Game, League, Match
from league.models.drafts import Draft
from league.models.matches import UNCONFIRMED
from league.models.players import players_named
from league.party.forms.results import read_claim, read_places
from league.queues.actions.joining import decline_invites, join_queue, leave_queue
from league.substitutes.actions import ask_for_substitute, substitute_player
from league.substitutes.queries import open_seats
from league.teams.queries.drafts import first_live_draft


def can_change(match: Match, league: League) -> bool:
    is_settled = league.confirm_hours and match.status == Match.Status.FINISHED
    return policy.is_open_to_guests(match) and not is_settled


@allow(Role.VISITOR)
def play(request: Request) -> HttpResponse:
    me, games = request.viewer.player, list(Game.objects.all())
    queues = queue_cards([game for game in games if game.queue_size], me)
    context: dict[str, Any] = {
        "event": None,
        "games": games,
        "queues": queues,
        "can_act": request.viewer.can_act_in(None),
        "can_queue": False,
    }
    if context["can_act"]:
        running, kept_out = own_running_matches(me), what_keeps_out(me)
        live = first_live_draft(Draft.objects.filter(event=None, seats__player=me or 0))
        can_queue = request.viewer.is_member and not (running or live or kept_out)
        cards = match_cards(last_result(me)) if not running else []
        reports = report_cards(own_matches(me, *UNCONFIRMED), me)
        # Only the reporter's side is shown a waiting result with buttons that change it.
        waiting = [each.card.match.pk for each in reports]
        seated = [each.card.match.pk for each in running if each.has_seat]
        last = [card.match.pk for card in cards]
        context |= {
            "changeable": [*waiting, *seated, *last],
            "undoable": waiting + [pk for pk in last if may_undo(pk, current_document(pk))],
            "running": running,
            "live": live,
            "kept_out": kept_out,
            "is_banned": bans_in_force().filter(player=me or 0).exists(),
            "queue_only": [g for g in games if policy.is_queue_only(g, request.league)],
            "can_queue": can_queue,
            "friends": possible_friends(me) if any(card.has_room for card in queues) else [],
            "open_seats": open_seats() if can_queue else [],
            "reports": reports,
            "next_race": None,
            "scheduled": (),  # tournaments are played at events
            "results": [(card, can_change(card.match, request.league)) for card in cards],
        }
    return render(request, "members/play.html", context)


def match_outside_events(match_id: int) -> Match:
    match: Match = get_object_or_404(Match.objects.select_related("game"), event=None, pk=match_id)
    return match


@allow_in_event(Role.GUEST, POST)
def queue(request: Request, event: None, game: str) -> HttpResponse:
    chosen, me = get_object_or_404(Game, slug=game), own_player(request)
    size = cleaned(bind(request, QueueForm))["size"]
    if "leave" in request.POST:
        leave_queue(chosen, me, size)
    elif "decline" in request.POST:
        decline_invites(chosen, me)
    else:
        names = [name for name in request.POST.getlist("with") if name.strip()]
        join_queue(chosen, me, size, players_named(names[: limits.SIDES_PER_MATCH], "with"))
    return redirect("play")


@allow_in_event(Role.GUEST, POST)
def answer(request: Request, event: None, match_id: int) -> HttpResponse:
    actor, version = request.viewer.actor, as_id(request.POST.get("version", ""))
    if "concede" in request.POST:
        concede(match_id, actor, version)
    else:
        seen = read_places(request.POST.getlist("seen"))
        answer_result(match_id, True, actor, seen, version=version)
    return redirect("play")


@allow_in_event(Role.GUEST, FORM)
def dispute(request: Request, event: None, match_id: int) -> HttpResponse:
    match, form = match_outside_events(match_id), bind(request, DisputeForm)
    if request.method == "POST":
        answer_result(
            match_id,
            False,
            request.viewer.actor,
            version=as_id(request.POST.get("version", "")),
            reason=cleaned(form)["reason"],
            claim=read_claim(request.POST, match.game, current_document(match_id))
            or (NO_RESULT if "winner" in request.POST else None),
        )
        return redirect("play")
    unconfirmed = Match.objects.filter(pk=match_id, status__in=UNCONFIRMED)
    reports = report_cards(unconfirmed, request.viewer.player)
    if not (reports and reports[0].can_answer):
        return redirect("play")
    if earlier := reports[0].report.dispute:
        form.initial["reason"] = earlier.reason
    return render(request, "members/dispute.html", {"report": reports[0], "form": form})


@allow_in_event(Role.GUEST, POST)
def absent(request: Request, event: None, match_id: int) -> HttpResponse:
    out = cleaned(bind(request, SeatForm))["out"]
    ask_for_substitute(match_id, out, request.viewer.actor, "take_back" not in request.POST)
    return redirect("play")


@allow_in_event(Role.GUEST, POST)
def take_seat(request: Request, event: None, match_id: int) -> HttpResponse:
    out = cleaned(bind(request, SeatForm))["out"]
    substitute_player(match_id, out, own_player(request), request.viewer.actor)
    return redirect("play")


@allow_in_event(Role.GUEST, POST)
def host(request: Request, event: None, match_id: int) -> HttpResponse:
    change_hosting(match_id, request.viewer.actor, **cleaned(bind(request, HostForm)))
    return redirect("play")
