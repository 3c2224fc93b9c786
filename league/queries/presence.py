"""Who is at an event, and what they are doing."""

from datetime import datetime

from django.db.models import QuerySet

from league.models import Attendance, Event, Game, Match, Player, Seat
from league.queries.cards import MatchCard, match_cards

MOST_FRESH_RESULTS = 16


def running_matches(event: Event) -> QuerySet[Match]:
    return event.matches.filter(status=Match.Status.PLAYING).select_related("game")


def running_seats() -> QuerySet[Seat]:
    """At any event. In two queries, since a join would go through each player's whole history."""
    running = Match.objects.filter(status=Match.Status.PLAYING).order_by()
    return Seat.objects.filter(match__in=list(running.values_list("pk", flat=True)))


def busy_player_ids() -> set[int]:
    return set(running_seats().values_list("player", flat=True))


def running_elsewhere(event: Event) -> QuerySet[Match]:
    """Matches of other events, or of none, that hold people who are here."""
    held = running_seats().filter(player__in=players_here(event)).values("match")
    return Match.objects.filter(pk__in=held).exclude(event=event).select_related("game", "event")


def players_here(event: Event) -> QuerySet[Player]:
    return Player.objects.filter(attendance__event=event, attendance__status=Attendance.Status.HERE)


def players_free(event: Event) -> list[Player]:
    """Here, not skipping this one, and not in a running match."""
    return list(players_here(event).exclude(pk__in=busy_player_ids()))


def players_without_level(event: Event, game: Game) -> QuerySet[Player]:
    """Those here of whom the game knows nothing: no level, and no rated match."""
    return players_here(event).exclude(levels__game=game).exclude(ratings__game=game)


def fresh_results(event: Event, since: datetime) -> list[MatchCard]:
    """Results reported since then whose players have not gone on to another match, newest first."""
    latest = event.matches.order_by("-reported_at", "-id").filter(reported_at__gte=since)
    ended = latest.exclude(status=Match.Status.PLAYING).filter(assumed=False, batch=None)
    moved_on = busy_player_ids()
    fresh = []
    for card in match_cards(ended.select_related("game")[:MOST_FRESH_RESULTS]):
        players = set(card.player_ids)
        if not players & moved_on:
            fresh.append(card)
        moved_on |= players
    return fresh
