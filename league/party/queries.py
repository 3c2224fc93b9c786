"""Who is at an event, and what they are doing."""

import re
from datetime import date, datetime

import segno
from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from league.core.clock import party_day_span
from league.core.guest_cookie import pass_for
from league.matches.queries.cards import MatchCard, match_cards
from league.matches.queries.lobby import choices_of
from league.matches.queries.running import busy_player_ids, running_seats
from league.models import Attendance, Event, Game, Match, Player, Seat
from league.models.accounts import PersonalLink
from league.models.events import PRESENT
from league.models.matches import PLAYED
from league.models.picking import BenchRound
from ratings.inputs import counting_verdicts

MAX_FRESH_RESULTS = 16
FEWEST_IN_A_ROOM = 4  # with fewer, the first to arrive would count as everyone
ENOUGH_RANKERS = 6  # by then three have ranked most pairs of players, and more add little


def running_matches(event: Event) -> QuerySet[Match]:
    return event.matches.filter(status=Match.Status.PLAYING).select_related("game")


def running_elsewhere(event: Event) -> QuerySet[Match]:
    """Matches of other events, or of none, that hold people who are here."""
    held = running_seats().filter(player__in=players_here(event)).values("match")
    return Match.objects.filter(pk__in=held).exclude(event=event).select_related("game", "event")


def players_here(event: Event) -> QuerySet[Player]:
    return Player.objects.filter(attendance__event=event, attendance__status=Attendance.Status.HERE)


def people_of(event: Event) -> QuerySet[Player]:
    """Those who were on its list or played there, and have not retired."""
    seated = Seat.objects.filter(match__event=event).values("player")
    came = Q(pk__in=event.attendance.values("player")) | Q(pk__in=seated)
    return Player.objects.filter(came, retired=False)


def players_expected(event: Event) -> QuerySet[Player]:
    """The people of the event that it repeats, until they are on its own list."""
    if event.repeats is None:
        return Player.objects.none()
    return people_of(event.repeats).exclude(attendance__event=event)


def listed_or_expected(event: Event) -> Q:
    """A filter of players."""
    listed = Q(pk__in=event.attendance.values("player"))
    return listed | Q(pk__in=players_expected(event).values("pk"))


def games_of(event: Event) -> list[Game]:
    """The most played first. With nothing played, the one that was chosen."""
    played = Game.objects.filter(matches__in=event.matches.filter(PLAYED))
    games: list[Game] = list(played.annotate(times=Count("matches")).order_by("-times", "key"))
    return games or ([event.game] if event.game else [])


def games_on_offer(event: Event) -> list[Game]:
    """All of the league's, after those of the event that it repeats."""
    first = games_of(event.repeats) if event.repeats else []
    return list(dict.fromkeys([*first, *Game.objects.all()]))


def usual_name(day: date) -> str:
    return date_format(day, "F Y") + " LAN"


def next_name(event: Event) -> str:
    """Such as "LAN 2027" after "LAN 2026", or "LAN 8" after "LAN 7"."""
    then, today = (timezone.localdate(at, event.zone) for at in (event.opened_at, timezone.now()))
    if event.name.startswith(usual_name(then)) and usual_name(then) != usual_name(today):
        return usual_name(today)
    later, near = today.year - then.year, "|".join(str(then.year + step) for step in (-1, 0, 1))
    name = re.sub(rf"\b({near})\b", lambda year: str(int(year[0]) + later), event.name)
    if name != event.name:
        return name
    if number := re.search(r"\b\d{1,3}$", name):
        return f"{name[: number.start()]}{int(number[0]) + 1}"
    return f"{name} {today.year if later else 2}"


def everyone_is_in(event: Event) -> bool:
    """Today's play has begun, or all who are listed or expected have joined on a phone."""
    morning, _evening = party_day_span(event.attendance_day, event.zone)
    if event.matches.filter(played_at__gte=morning, assumed=False, batch=None).exists():
        return True
    listed = event.attendance.exclude(status=Attendance.Status.GONE)
    linked = PersonalLink.objects.filter(Q(event=event) | Q(event=None)).values("player")
    has_way_in = Q(player__in=event.phones.values("player")) | Q(player__in=linked)
    joined = listed.filter(has_way_in, status__in=PRESENT).count()
    return joined >= FEWEST_IN_A_ROOM and joined == listed.count() + players_expected(event).count()


def players_free(event: Event) -> list[Player]:
    """Here, not skipping this one, and not in a running match."""
    return list(players_here(event).exclude(pk__in=busy_player_ids()))


def round_of(match: Match) -> BenchRound | None:
    rounds = BenchRound.objects.filter(match__event=match.event, match_id__lte=match.pk)
    return rounds.exclude(playing=[]).order_by("-match_id").first()


def players_without_level(event: Event, game: Game) -> QuerySet[Player]:
    """Those here of whom the game knows nothing: no level, and no rated match."""
    return players_here(event).exclude(levels__game=game).exclude(ratings__game=game)


def players_to_level(event: Event, game: Game) -> QuerySet[Player]:
    """Those too who have only a guess from other games."""
    given = game.levels.filter(guessed=False).values("player")
    return players_here(event).exclude(pk__in=given).exclude(ratings__game=game)


def count_rankers(game: Game) -> int:
    return game.rankings.order_by().values("player").distinct().count()


def wants_levels(event: Event, game: Game) -> bool:
    """Whether to ask for them unbidden. Rankings say more, and co-op and roles have no use."""
    skipped = choices_of(event, game).levels_skipped
    ranked = game.system.uses_evidence and count_rankers(game) >= ENOUGH_RANKERS
    return not (skipped or game.co_op or game.hides_roles or (ranked and counting_verdicts(game)))


def fresh_results(event: Event, since: datetime) -> list[MatchCard]:
    """Results reported since then whose players have not gone on to another match, newest first."""
    latest = event.matches.order_by("-reported_at", "-id").filter(reported_at__gte=since)
    ended = latest.exclude(status=Match.Status.PLAYING).filter(assumed=False, batch=None)
    moved_on = busy_player_ids()
    fresh = []
    for card in match_cards(ended.select_related("game")[:MAX_FRESH_RESULTS]):
        players = set(card.player_ids)
        if not players & moved_on:
            fresh.append(card)
        moved_on |= players
    return fresh


def qr_code(link: str) -> str:
    """As the `src` of a picture."""
    return segno.make(link, micro=False).svg_data_uri(light="#fff", border=2, omitsize=True)


def join_details(event: Event, address: str) -> dict[str, str]:
    """For `party/join/qr_code.html`. Only for the eyes of a guest or an organiser."""
    link = address + reverse("join-by-link", args=[event.code, pass_for(event)])
    return {"qr": qr_code(link), "code": event.code, "address": address.split("://")[1] + "/j"}
