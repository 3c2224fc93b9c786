"""From "Make teams" to the result: the taps on an event's page, and on the members' page."""

from dataclasses import replace
from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from league.core import policy
from league.core.access import POST, Role, allow_in_event
from league.core.numbers import write_number
from league.core.places import home_of, url_at
from league.core.viewer import Request
from league.matches.actions import play
from league.matches.actions.cancelling import abandon_match, keep_match
from league.matches.actions.gate import BreaksRules, NotPlaying, Waive
from league.matches.actions.starting import start_rematch
from league.matches.actions.writer import current_document
from league.matches.queries.cards import MatchCard, match_cards
from league.matches.queries.rights import changeable, owners_at
from league.models import Event, Match
from league.party.forms.results import (
    read_checked_result,
    read_correction,
    read_places,
    read_result,
)
from league.party.queries import players_free, running_elsewhere, running_matches

FORGOTTEN_AFTER = timedelta(hours=2)


def match_at(event: Event | None, match_id: int) -> Match:
    match: Match = get_object_or_404(Match.objects.select_related("game"), event=event, pk=match_id)
    return match


def seen(request: Request) -> list[int] | None:
    """The places that the phone showed when it was tapped."""
    return read_places(request.POST.getlist("seen"))


def onward(request: Request, event: Event | None) -> HttpResponse:
    back = request.GET.get("next", "")
    if url_has_allowed_host_and_scheme(back, None) and back.startswith("/"):
        return redirect(back)
    return redirect(url_at(event, "prepare") if event and "then" in request.GET else home_of(event))


@allow_in_event(Role.GUEST)
def prepare(request: Request, event: Event) -> HttpResponse:
    """Before teams are made: a match that nobody finished, and then any missing levels."""
    if event.game is None:
        return redirect("new-game", event.slug)
    to_levels = reverse("levels", args=[event.slug]) + "?then=teams"
    forgotten = running_matches(event)
    if len(players_free(event)) >= 2:
        forgotten = forgotten.filter(played_at__lt=timezone.now() - FORGOTTEN_AFTER)
    cards, elsewhere = match_cards(forgotten), match_cards(running_elsewhere(event))
    if cards or elsewhere:
        context = {"event": event, "cards": cards, "elsewhere": elsewhere, "onward": to_levels}
        context["changeable"] = changeable(event, owners_at(event))
        return render(request, "party/play/forgotten.html", context)
    return redirect(to_levels)


def to_disagreement(event: Event | None, disagreement: play.Disagreement) -> HttpResponse:
    if disagreement.refused is None:
        raise disagreement
    match_id, ranks, scores = disagreement.refused
    query = {"place": ranks, "score": list(map(write_number, scores or ()))}
    return redirect(url_at(event, "disagreement", match_id, query=query))


@allow_in_event(Role.GUEST, POST)
def report(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    correct, match = "correct" in request.POST, match_at(event, match_id)
    try:
        if correct:
            ranks, scores = read_correction(request.POST, match.game, current_document(match.pk))
        else:
            ranks, scores = read_checked_result(request.POST, match.game, match.sides.count())
        play.finish_match(
            match_id,
            ranks,
            request.viewer.actor,
            scores=scores,
            correct=correct,
            stamp=request.POST.get("stamp", ""),
        )
    except play.Disagreement as disagreement:
        return to_disagreement(event, disagreement)
    return onward(request, event)


@allow_in_event(Role.GUEST)
def disagreement(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    """Shows the second phone what the first one reported."""
    [card] = match_cards([match_at(event, match_id)])
    stored = current_document(match_id)
    ranks, scores = read_result(request.GET, card.game, len(card.sides))
    sides = [replace(side, place=rank) for side, rank in zip(card.sides, ranks, strict=True)]
    context = {
        "event": event,
        "card": card,
        "yours": MatchCard(Match(), card.game, sides),
        "ranks": ranks,
        "scores": scores or [],
        "can_correct": policy.allows(policy.check_correction, match_id, stored, stored),
    }
    return render(request, "party/play/disagreement.html", context)


@allow_in_event(Role.GUEST, POST)
def margin(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    match = match_at(event, match_id)
    play.set_margin(match.pk, request.POST.get("margin", ""), request.viewer.actor, seen(request))
    return redirect(home_of(event))


@allow_in_event(Role.GUEST, POST)
def abandon(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    if "keep" in request.POST:
        keep_match(match_at(event, match_id).pk)
    else:
        abandon_match(match_at(event, match_id).pk, request.viewer.actor)
    return onward(request, event)


@allow_in_event(Role.GUEST, POST)
def undo(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    if Match.objects.filter(pk=match_id).exists():  # a second tap finds it gone
        match = match_at(event, match_id)
        play.undo_result(match.pk, request.viewer.actor, seen(request))
    return redirect(home_of(event))


@allow_in_event(Role.GUEST, POST)
def rematch(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    """Where the same teams cannot play again, it leads to teams that can."""
    match, answer = match_at(event, match_id), request.POST.get("break_rules")
    try:
        start_rematch(
            match, request.viewer.actor, Waive.RULES if answer == "yes" else Waive.NOTHING
        )
    except (NotPlaying, BreaksRules) as objection:
        if event is None:
            raise
        if isinstance(objection, BreaksRules) and answer is None:
            objection.answers = {"no": _("Adjust the teams"), **objection.answers}
            raise
        messages.info(request, str(objection))
        if match.side_table:
            return redirect("side-table", event.slug)
        return redirect(url_at(event, "picker", query={"from": match_id}))
    return redirect(home_of(event))
