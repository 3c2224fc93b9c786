"""The TV, and what goes on each slide. All are in the page, and tv.js shows them in turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.core.access import Role, allow_in_event
from league.core.caches import render_shared, share
from league.core.clock import coming_offsets
from league.core.network import site_addresses
from league.core.viewer import Request
from league.dashboard.queries.awards import give_awards
from league.dashboard.queries.bench import waiting_on_bench
from league.dashboard.queries.highlights import find_highlights
from league.dashboard.queries.honours import list_honours
from league.dashboard.queries.moments import fresh_moments
from league.dashboard.queries.race import race_chart
from league.dashboard.queries.resume import played_matches
from league.dashboard.queries.summary import (
    EventStanding,
    Summary,
    recent_days,
    recent_results,
    summarise,
)
from league.dashboard.views.layout import SCREEN, pack_matches, paginate, split_match
from league.history.queries.records import co_op_records
from league.matches.queries.cards import MatchCard, SideCard, match_cards
from league.matches.queries.hands import HandCard
from league.models import Attendance, Event, Game
from league.party.queries import everyone_is_in, join_details, running_matches
from league.rankings.queries import invitation_at
from league.servers.queries import waiting_results
from league.teams.queries.drafts import find_live_draft
from league.tournaments.actions.rounds import event_boards
from league.tournaments.engine.plan import Format
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.cards import Bracket, BracketRound
from league.votes.queries import count_votes

# What fits on a slide at a size that reads from across a room.
ROWS_PER_SLIDE = 10
NAMES_PER_SLIDE = 24
RESULTS_PER_SLIDE = 6
HANDS_PER_SLIDE, HEROES_PER_SLIDE = 5, 20
FIXTURES_PER_SLIDE = 4
BRACKET_ROUNDS, TIES_PER_SLIDE = 2, 4  # a third round would leave no room for the names
# Longer lists would keep the other slides waiting for minutes. Phones show them whole.
MAX_ROWS = 60
MAX_GAMES = 4


@allow_in_event(Role.VISITOR)
def tv_page(request: Request, event: Event) -> HttpResponse:
    if request.league.language:  # nobody can change a TV's browser from the sofa
        translation.activate(request.league.language)
    now = int(timezone.now().timestamp())
    context: dict[str, Any] = {
        "event": event,
        "join": None,
        "now": now,
        "offsets": coming_offsets(now, event.zone),
        "slides": render_shared(
            request, "dashboard/tv/slides.html", gather_slides, event, request.viewer.is_stranger
        ),
    }
    if request.viewer.can_act_in(event):
        addresses = site_addresses(request)
        chosen = request.GET.get("address", "")
        context["join"] = join_details(event, chosen if chosen in addresses else addresses[0])
        context["everyone_is_in"] = share(request, everyone_is_in, event)
    return render(request, "dashboard/tv/screen.html", context)


class StandingsSlide(NamedTuple):
    title: str
    rows: Sequence[EventStanding]
    game: Game | None


def gather_slides(event: Event, stranger: bool) -> dict[str, Any]:
    summary = summarise(event)
    running = match_cards(running_matches(event))
    boards = event_boards(event)
    results = recent_results(event, None, None, RESULTS_PER_SLIDE)
    raced = summary.board_of(event.game) or next(iter(summary.boards), None)
    attendance = event.attendance.exclude(status=Attendance.Status.GONE).select_related("player")
    room = sorted(attendance, key=lambda each: (each.status == "away", each.player.key))
    away = sum(each.status == Attendance.Status.AWAY for each in room)
    awards = None if event.is_open else give_awards(summary)
    shows_room = event.is_open and not stranger
    return {
        "event": event,
        "stranger": stranger,
        "summary": summary,
        "running": pack_matches(running),
        "hands": [(card, page) for card in running for page in hand_pages(card)],
        "results": results,
        "last": pack_matches(results[:1]),
        "tables": standings_tables(summary),
        "raced": raced,
        "race": raced and race_chart(raced),
        "highlights": find_highlights(summary.boards, summary.players),
        "awards": awards,
        "honours": list_honours(awards) if awards else [],
        "room": paginate(room, NAMES_PER_SLIDE) if shows_room else [],
        "draft": find_live_draft(event) if shows_room else None,
        "waiting": waiting_results(event).count() if shows_room else 0,
        "vote": count_votes(event) if event.is_open else None,
        "invitation": None if stranger else invitation_at(event),
        "co_op": co_op_records(played_matches(event, None))[:MAX_GAMES],
        "next_up": waiting_on_bench(event, boards) if shows_room else [],
        "tournaments": [tournament_slides(board) for board in boards],
        "here": len(room) - away,
        "away": away,
        "moments": [
            (moment, split_match(moment.card, SCREEN)[:1])
            for moment in fresh_moments(event, running)
        ],
    }


def hand_pages(card: MatchCard) -> list[Sequence[tuple[SideCard, HandCard]]]:
    """Until everyone has chosen."""
    hands = [(side, seat.hand) for side in card.sides for seat in side.seats if seat.hand]
    if card.hands_chosen == len(hands):
        return []
    largest = max(len(hand.heroes) for hand in card.hands)
    return paginate(hands, min(HANDS_PER_SLIDE, HEROES_PER_SLIDE // largest))


def standings_tables(summary: Summary) -> list[StandingsSlide]:
    event, boards = summary.event, summary.boards
    only_game = boards[0].game if len(boards) == 1 else None
    overall = boards[0].standings if only_game else summary.overall
    title = _("Standings") if only_game else _("Overall standings")
    tables = [
        StandingsSlide(title, rows, only_game)
        for rows in paginate(overall[:MAX_ROWS], ROWS_PER_SLIDE)
    ]
    days = recent_days(event)
    later_day = event.is_open and len(days) > 1 and days[-1] == event.today()
    if later_day and (today := summarise(event, days[-1]).overall):
        tables.append(StandingsSlide(_("Today's standings"), today[:ROWS_PER_SLIDE], None))
    if not only_game:
        current_first = sorted(boards, key=lambda board: board.game != event.game)
        tables += [
            StandingsSlide(board.game.name, board.standings[:ROWS_PER_SLIDE], board.game)
            for board in current_first[:MAX_GAMES]
        ]
    return tables


def tournament_slides(board: TournamentBoard) -> dict[str, Any]:
    """Its running matches have slides of their own."""
    coming = [card for card in board.at_stations if card.status == "called"] + board.up_next
    tables = [
        (table.title, lines)
        for table in board.tables
        for lines in paginate(table.lines[:MAX_ROWS], ROWS_PER_SLIDE)
    ]
    return {
        "board": board,
        "coming": paginate(coming, FIXTURES_PER_SLIDE if board.plan.format != Format.HEATS else 2),
        "tables": [] if board.podium or board.brackets else tables,
        "brackets": [part for bracket in board.brackets for part in cut_bracket(bracket)],
    }


def cut_bracket(bracket: Bracket) -> list[Bracket]:
    """The rounds that are being played and those next, in parts that fit a slide."""
    rounds = bracket.rounds
    first = next((index for index, each in enumerate(rounds) if not each.is_over), None)
    if first is None or not any(
        side.competitor for card in rounds[first].cards for side in card.sides
    ):
        return []
    shown = rounds[max(min(first, len(rounds) - BRACKET_ROUNDS), 0) :][:BRACKET_ROUNDS]
    count = max(len(shown[0].ties) // TIES_PER_SLIDE, 1)

    def share(each: BracketRound, part: int) -> BracketRound:
        size = max(len(each.ties) // count, 1)
        return replace(each, ties=each.ties[part * len(each.ties) // count :][:size])

    return [Bracket(bracket.title, [share(each, part) for each in shown]) for part in range(count)]
