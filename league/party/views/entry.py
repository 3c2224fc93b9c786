"""Entering a match that has already been played."""

import secrets
from datetime import datetime
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.access import FORM, Role, allow, allow_in_event
from league.core.actions import action
from league.core.forms import bind, cleaned
from league.core.name_lists import split_names
from league.core.places import home_of
from league.core.records import check_teams
from league.core.refusal import Question, check_at_most
from league.core.viewer import Request
from league.matches.actions import play
from league.matches.actions.entering import PossibleDuplicate, enter_match
from league.matches.actions.writer import current_document, time_now
from league.matches.queries.cards import role_names
from league.matches.queries.changes import Names
from league.models import Change, Event, Game, Match, Player
from league.models.documents import MatchDocument
from league.models.matches import UNCONFIRMED
from league.models.players import players_named
from league.party.forms.results import EntryForm, read_checked_result
from league.party.queries import players_here
from league.party.views.play import to_disagreement
from league.roster.actions import find_or_add_players


@allow_in_event(Role.GUEST, FORM)
def enter_at_event(request: Request, event: Event | None) -> HttpResponse:
    return save(request, event) if request.method == "POST" else blank_form(request, event)


@allow(Role.ORGANISER, FORM)
def enter_outside_events(request: Request) -> HttpResponse:
    return save(request, None) if request.method == "POST" else blank_form(request, None)


def blank_form(request: Request, event: Event | None) -> HttpResponse:
    games = list(Game.objects.all())
    if not games:
        return redirect("new-game", event.slug) if event else redirect("setup")
    usual = event.game if event and event.game else games[0]
    game = next((each for each in games if each.slug == request.GET.get("game")), usual)
    here = players_here(event) if event else Player.objects.none()
    others = Player.objects.filter(retired=False).exclude(pk__in=here)
    initial = {
        "game": game.slug,
        "key": secrets.token_hex(16),
        "played_at": request.GET.get("played_at"),
        "margin": "",
    }
    form = EntryForm(initial=initial)
    form.fields["map"].label = game.map_label
    context = {
        "event": event,
        "games": games,
        "game": game,
        "here": here,
        "others": others[: limits.NAMES_TO_PICK_FROM],
        "form": form,
        "roles": game.hides_roles and role_names(game),
        "everyone_else": "\n".join(player.name for player in here),
        "own_name": request.viewer.player if request.viewer.is_member and not event else "",
    }
    return render(request, "party/play/entry.html", context)


def read_match(request: Request, event: Event | None) -> MatchDocument:
    form, data = cleaned(bind(request, EntryForm)), request.POST
    game, typed = form["game"], data.getlist("team")
    message = _("A match can have at most %(limit)s sides.")
    check_at_most(len(typed), limits.SIDES_PER_MATCH, message)
    names = [split_names(text) for text in typed]
    check_teams(names, game.co_op)
    ranks, scores = read_checked_result(data, game, len(names))
    look_up = find_or_add_players if form["add_players"] else players_named
    sides = data.getlist("side")
    return MatchDocument(
        [[player.pk for player in look_up(team)] for team in names],
        ranks,
        scores,
        sides if any(sides) else None,
        game_id=game.pk,
        event_id=event.pk if event else None,
        played_at=form["played_at"] or time_now(game),
        rated=not form["friendly"],
        margin=form["margin"],
        map=form["map"],
        note=form["note"],
        idempotency_key=form["key"] or None,
    )


def save(request: Request, event: Event | None) -> HttpResponse:
    same_game = {"same": True, "rematch": False}.get(request.POST.get("twin", ""))
    began = timezone.now()
    try:
        with action(guests=True):  # so that a refused match adds no players
            policy.check_may_play(event.pk if event else None)
            match = enter_match(read_match(request, event), request.viewer.actor, same_game)
    except PossibleDuplicate as doubt:
        answers = {"same": _("The same game"), "rematch": _("A rematch")}
        message = _(
            "These teams have a match from minutes ago. %(earlier)s Is this the same "
            "game, or a rematch?"
        )
        if doubt.match.status in UNCONFIRMED:
            message = _(
                "These teams have a result that is not confirmed yet. %(earlier)s Is this the "
                "same game, or a rematch?"
            )
        elif doubt.match.ruled and event is None:
            message = _(
                "These teams have a result from the last few hours. %(earlier)s Is this the same "
                "game, or a rematch?"
            )
        raise Question(message % {"earlier": describe(doubt.match)}, "twin", answers) from None
    except play.Disagreement as disagreement:
        return to_disagreement(event, disagreement)
    tell_of_answer(request, match, began)
    if "another" not in request.POST:
        return redirect(home_of(event) if event or request.viewer.is_member else match)
    messages.success(request, _("Saved. %(match)s") % {"match": describe(match)})
    same = {"game": match.game.slug, "played_at": request.POST.get("played_at", "")}
    return redirect(f"{request.path}?{urlencode(same)}")


def tell_of_answer(request: Request, match: Match, since: datetime) -> None:
    """They meant to store a match, and have answered for an opponent's instead."""
    verbs = Change.objects.filter(match_id=match.pk, at__gte=since).values_list("verb", flat=True)
    told = {
        "confirmed": _(
            "An opponent had entered this result, so you have confirmed it. If yours was another "
            "game, enter it again."
        ),
        "disputed": _(
            "An opponent had entered another result for these teams, so you have disputed it. If "
            "yours was another game, confirm theirs and enter yours again."
        ),
    }
    if message := told.get(verbs.first() or ""):
        messages.info(request, message)


def describe(match: Match) -> str:
    document = current_document(match.pk)
    return Names.load([document]).result(document) + "."
