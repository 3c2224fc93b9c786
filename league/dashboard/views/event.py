"""The event's page: what is on now and the story so far, or the recap once it is closed."""

from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from league.core.access import Role, allow_in_event
from league.core.caches import is_refresh, render_shared, share, share_response
from league.core.downloads import download
from league.core.forms import cleaned
from league.core.policy import takes_part
from league.core.viewer import Request, Viewer
from league.dashboard.queries.bench import waiting_on_bench
from league.dashboard.queries.highlights import find_highlights
from league.dashboard.queries.race import race_chart
from league.dashboard.queries.recap import Recap, dates_of, recap_of
from league.dashboard.queries.resume import played_matches
from league.dashboard.queries.summary import recent_days, recent_results, summarise
from league.dashboard.views.standalone import stand_alone
from league.history.queries.records import co_op_records
from league.matches.queries.rights import changeable, owners_at
from league.models import Event, Game
from league.models.league import FAR_FUTURE, FAR_PAST
from league.party.queries import players_here
from league.rankings.queries import invitation_at, newcomers_since, own_ranking, rankings_by_player
from league.teams.queries.adjusting import find_comings
from league.tournaments.actions.rounds import event_boards
from league.votes.queries import count_votes

RECENT_RESULTS = 4
DAYS_AS_CHIPS = 4


class FilterForm(forms.Form):
    day = forms.DateField(
        required=False, validators=[MinValueValidator(FAR_PAST), MaxValueValidator(FAR_FUTURE)]
    )
    game = forms.SlugField(required=False)
    player = forms.SlugField(required=False)


@allow_in_event(Role.VISITOR)
def event_page(request: Request, event: Event) -> HttpResponse:
    chosen = cleaned(FilterForm(request.GET))
    day = chosen["day"]
    if not event.is_open:
        return recap_page(request, event, day, chosen["player"])
    game = get_object_or_404(Game, slug=chosen["game"]) if chosen["game"] else None
    can_act, stranger = takes_part(request.viewer, event), request.viewer.is_stranger
    own = changeable(event, share(request, owners_at, event)) if can_act else frozenset()
    ranking = own_ranking(share(request, rankings_by_player, event.game), request.viewer)
    here = share(request, players_here, event)
    newcomers = newcomers_since(ranking, here) if ranking and can_act else []
    vote = share(request, count_votes, event)
    boards = share(request, event_boards, event) if can_act else []
    comings = share(request, find_comings, event) if can_act else []
    comings = [each for each in comings if each.match_id in own]
    has_seat = next((each for each in comings if request.viewer.player in each.arrived), None)
    context = {
        "event": event,
        "comings": [has_seat] if has_seat else comings,
        "has_seat": has_seat is not None,
        "can_act": can_act,
        "vote": vote,
        "invitation": share(request, invitation_at, event) if can_act else None,
        "has_ranked": ranking is not None,
        "newcomers": newcomers,
        "boards": boards,
        "now": render_shared(
            request, "dashboard/now.html", gather_now, event, can_act, stranger, own
        ),
        "so_far": render_shared(request, "dashboard/so_far.html", gather_so_far, event, day, game),
    }
    respond = partial(render, request, "dashboard/event.html", context)
    if vote or boards or not is_refresh(request):  # those show each player something of their own
        return respond()
    alike = can_act, stranger, own, ranking is not None, has_seat and has_seat.match_id, *newcomers
    return share_response(request, respond, *alike)


def recap_page(request: Request, event: Event, day: date | None, player: str) -> HttpResponse:
    recap, me = share(request, recap_of, event, day), request.viewer.player
    parts = {} if day else recap.parts
    context = {
        "event": event,
        "dates": dates_of(event),
        "winners": render_shared(request, "dashboard/winners.html", gather_winners, recap),
        "recap": render_shared(request, "dashboard/awards.html", gather_recap, recap),
        "parts": parts.values(),
        "part": parts.get(player or (me.slug if me else "")),
        "ranked": len(recap.summary.overall),
    }
    return render(request, "dashboard/recap.html", context)


@allow_in_event(Role.VISITOR)
def recap_file(request: Request, event: Event) -> HttpResponse:
    recap = share(request, recap_of, event, None)
    context: dict[str, Any] = {"event": event, "dates": dates_of(event), "league": request.league}
    context |= share(request, gather_file, recap)
    page = render_to_string("dashboard/file.html", context | {"demo": settings.DEMO})
    return download(page, f"{event.slug}.html")


def gather_file(recap: Recap) -> dict[str, Any]:
    parts = recap.parts.values()
    context = gather_winners(recap) | gather_recap(recap)
    context |= {"parts": parts, "ranked": len(recap.summary.overall)}
    anchors = {part.player.get_absolute_url(): f"#part-{part.player.slug}" for part in parts}
    body, style = stand_alone(render_to_string("dashboard/file_body.html", context), anchors)
    return {"body": body, "style": style}


def gather_now(event: Event, can_act: bool, stranger: bool, own: frozenset[int]) -> dict[str, Any]:
    # A nameless guest or a visitor stands in for all who may, or may not, act.
    viewer = Viewer(event=event if can_act else None)
    next_up = [] if stranger else waiting_on_bench(event, event_boards(event))
    return {
        "event": event,
        "viewer": viewer,
        "stranger": stranger,
        "next_up": next_up,
        "changeable": own,
    }


def gather_days(event: Event, day: date | None) -> dict[str, Any]:
    days = recent_days(event)
    return {
        "event": event,
        "day": day,
        "days": sorted({*days[-DAYS_AS_CHIPS:], day} if day else days[-DAYS_AS_CHIPS:]),
        "more_days": len(days) > DAYS_AS_CHIPS,
    }


def gather_so_far(event: Event, day: date | None, game: Game | None) -> dict[str, Any]:
    summary = summarise(event, day)
    boards = [board for board in summary.boards if game in (None, board.game)]
    raced = summary.board_of(game or event.game) or next(iter(boards), None)
    return gather_days(event, day) | {
        "summary": summary,
        "game": game,
        "boards": boards,
        "raced": raced,
        "race": raced and race_chart(raced),
        "highlights": find_highlights(boards, summary.players),
        "results": recent_results(event, day, game, RECENT_RESULTS),
        "co_op": [] if game else co_op_records(played_matches(event, day)),
    }


def gather_winners(recap: Recap) -> dict[str, Any]:
    summary = recap.summary
    return gather_days(summary.event, summary.day) | {"summary": summary, "awards": recap.awards}


def gather_recap(recap: Recap) -> dict[str, Any]:
    summary = recap.summary
    event, day = summary.event, summary.day
    return {
        "event": event,
        "summary": summary,
        "awards": recap.awards,
        "honours": recap.honours,
        "tournaments": recap.tournaments,
        "co_op": co_op_records(played_matches(event, day)),
        "boards": [(board, race_chart(board)) for board in summary.boards],
        "promotions": find_highlights(summary.boards, summary.players).promotions,
        "results": [] if summary.boards else recent_results(event, day, None, RECENT_RESULTS),
    }
