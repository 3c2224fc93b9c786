"""What is being played at an event: its matches, its draft and its tournaments."""

from typing import Any

from django import template
from django.utils import timezone

from league.core import limits
from league.core.policy import RECENT
from league.matches.queries.cards import match_cards, team_name
from league.matches.queries.lobby import maps_in_turn, side_names
from league.models import Attendance, Event, Game, Player
from league.models.tournaments import Leg
from league.party.queries import (
    fresh_results,
    games_on_offer,
    players_expected,
    players_to_level,
    running_matches,
)
from league.queues.queries import Queue, queues_of
from league.servers.queries import placing_troubles, waiting_results
from league.teams.queries.cards import SplitCard
from league.teams.queries.drafts import LiveDraft, find_live_draft
from league.teams.queries.playing_next import next_race
from league.teams.queries.side_tables import has_use_for_side_table
from league.tournaments.actions.rounds import event_boards
from league.tournaments.queries.calls import find_call

register = template.Library()
register.filter("call_for", find_call)


@register.inclusion_tag("party/play/panel.html", takes_context=True)
def play_panel(context: dict[str, Any], event: Event) -> dict[str, Any]:
    """Of the viewer it knows only what they may do, and if they are a stranger, so it is shared."""
    running = match_cards(running_matches(event))
    playing = {player for card in running for player in card.player_ids}
    attendance = list(
        event.attendance.filter(player__retired=False)
        .select_related("player")
        .order_by("player__key")
    )
    by_status = {
        status: [each.player for each in attendance if each.status == status]
        for status in Attendance.Status.values
    }
    results = fresh_results(event, timezone.now() - RECENT)
    legs = Leg.objects.filter(match__in=[card.match.pk for card in running + results])
    stations = dict(legs.values_list("match", "pairing__station"))
    free = [player for player in by_status["here"] if player.pk not in playing]
    results.sort(key=lambda card: card.match.side_table)  # the next race is on the first card
    last = next((card for card in results if not card.match.side_table), None)
    room_is_playing = any(not card.match.side_table for card in running)
    raced = last and last.game == event.game and last.match.pk not in stations
    race = next_race(event, free) if raced and not room_is_playing else None
    games, here = games_on_offer(event), len(by_status["here"] + by_status["skipping"])
    absent = Player.objects.filter(retired=False).exclude(attendance__event=event)
    expected = list(players_expected(event))
    return {
        "event": event,
        "can_act": context["viewer"].can_act_in(event),
        "changeable": context["changeable"],
        "stranger": context["stranger"],
        "running": [(card, stations.get(card.match.pk)) for card in running],
        "results": results,
        # A tournament's schedule says who plays next, so these offer no rematch or new teams.
        "scheduled": set(stations),
        "attendance": attendance,
        "people": by_status,
        "free": free,
        "lacks_levels": event.game and players_to_level(event, event.game).exists(),
        "next_race": race and event.game and SplitCard(event.game, race, 0),
        "next_maps": maps_in_turn(event.game, event)[:1] if race and event.game else [],
        "yesterday": sum(each.here_yesterday for each in attendance),
        "expected": expected,
        "absent": absent.exclude(pk__in=[each.pk for each in expected])[
            : limits.NAMES_TO_PICK_FROM
        ],
        "games": games,
        "offers_new_teams": last and not room_is_playing and not stations,
        "offers_side_table": has_use_for_side_table(event, games, here, room_is_playing),
        "status_buttons": Attendance.Status.choices,
    }


@register.simple_tag
def league_queues() -> list[Queue]:
    return queues_of(list(Game.objects.exclude(queue_size=None)))


@register.inclusion_tag("servers/notices.html")
def server_notices(event: Event | None) -> dict[str, Any]:
    waiting = waiting_results(event).count()
    return {"event": event, "waiting": waiting, "troubles": placing_troubles(event)}


@register.inclusion_tag("tournaments/parts/overview.html")
def tournament_overview(event: Event) -> dict[str, Any]:
    """The same for every viewer: the stations, and the table, bracket or podium."""
    return {"event": event, "boards": event_boards(event), "viewer": None}


@register.inclusion_tag("teams/live_draft.html")
def live_draft(event: Event) -> dict[str, Any]:
    """The event's running draft, or nothing."""
    live = find_live_draft(event) if event.is_open else None
    return {"event": event, "live": live}


@register.inclusion_tag("teams/draft_sides.html")
def draft_sides(live: LiveDraft) -> dict[str, Any]:
    board = live.board
    given = side_names(live.draft.game, 2) or ["", ""]
    names = [team_name(side, [], name) for side, name in enumerate(given)]
    sides = [
        {"name": name, "players": team, "open_seats": range(size - len(team))}
        for name, team, size in zip(names, board.teams, board.sizes, strict=True)
    ]
    return {"live": live, "sides": sides}
