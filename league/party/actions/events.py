from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import policy
from league.core.actions import action
from league.core.clock import check_time_zone
from league.core.guest_cookie import revoked_since_closing
from league.core.names import clean_name
from league.core.refusal import Question, Refusal
from league.core.wording import list_names
from league.games.actions import guess_levels
from league.matches.queries.lobby import choices_of
from league.models import Attendance, Event, Game, Player, Seat
from league.models.documents import MatchDocument
from league.models.events import PRESENT, new_join_code
from league.models.players import find_players
from league.party.queries import players_here
from league.roster.actions import find_or_add_players, set_retired
from league.roster.queries import check_not_retired, retired_among

# Play that pauses for less than this is still going on, also past 06:00.
LONGEST_BREAK = timedelta(hours=3)


@action()
def open_event(name: str, game: Game | None = None) -> Event:
    return Event.objects.create(name=name, game=game)


@action()
def describe_event(event: Event, name: str, time_zone: str) -> None:
    check_time_zone(time_zone)
    event.name, event.time_zone = name, time_zone
    event.save(update_fields=["name", "time_zone"])


@action()
def close_event(event: Event, at: datetime | None = None) -> None:
    if event.matches.filter(status="playing").exists():
        raise Refusal(
            _("%(event)s has a running match. Finish or abandon it first.") % {"event": event}
        )
    event.drafts.filter(live=True).delete()
    event.closed_at = at or timezone.now()
    event.save(update_fields=["closed_at"])


def needs_new_code(event: Event) -> bool:
    return revoked_since_closing(event).filter(player__attendance__event=event).exists()


@action()
def reopen_event(event: Event) -> None:
    """With a new code, if the access of someone who was there has been ended since."""
    if needs_new_code(event):
        replace_join_code(event)
    event.closed_at = None
    event.save(update_fields=["closed_at"])


@action()
def replace_join_code(event: Event) -> None:
    """Everyone who joined with the old code has to join again, unless a link leads them in."""
    event.code = new_join_code()
    event.save(update_fields=["code"])
    event.phones.all().delete()


@action(guests=True)
def switch_game(event: Event, game: Game) -> None:
    policy.check_guest(event.pk)
    event.game = game
    event.save(update_fields=["game"])
    guess_levels(game, players_here(event))


@action(guests=True)
def remember_choices(
    event: Event, game: Game, options: Mapping[str, Any] | None = None, **fields: Any
) -> None:
    """`options` are added to those remembered. `fields` are others of GameChoices."""
    policy.check_guest(event.pk)
    fields["options"] = {**choices_of(event, game).options, **(options or {})}
    event.game_choices.update_or_create(game=game, defaults=fields)


@action(guests=True)
def set_attendance(event: Event, players: Iterable[Player], status: str) -> None:
    policy.check_guest(event.pk)
    if status not in Attendance.Status.values:
        raise Refusal(
            _("The status must be one of %(names)s.") % {"names": ", ".join(Attendance.Status)},
            "status",
        )
    players = set(players)
    if status != Attendance.Status.GONE:
        check_not_retired(players)
    Attendance.objects.bulk_create(
        [Attendance(event=event, player=player, status=status) for player in players],
        update_conflicts=True,
        unique_fields=["event", "player"],
        update_fields=["status", "changed_at", "here_yesterday"],
    )
    if event.game and status == Attendance.Status.HERE:
        guess_levels(event.game, players_here(event))


@action(guests=True)
def welcome_back(event: Event, names: Iterable[str], confirmed: bool) -> None:
    """Ends the retirement of those who are named at the door, after asking."""
    policy.check_guest(event.pk)
    retired = retired_among(find_players(map(clean_name, names)).values())
    if retired and not confirmed:
        question = ngettext(
            "%(players)s has retired. Are they playing again?",
            "%(players)s have retired. Are they playing again?",
            len(retired),
        )
        answers = {"yes": _("Yes, bring them back"), "no": _("No, go back")}
        raise Question(question % {"players": list_names(retired)}, "playing_again", answers)
    for player in retired:
        policy.check_own(event.pk, [player.pk])
    set_retired(retired, False)


@action(guests=True)
def check_in_by_name(event: Event, names: Iterable[str]) -> list[Player]:
    """Adds those who are new to the league."""
    policy.check_guest(event.pk)
    players = find_or_add_players(names)
    set_attendance(event, players, Attendance.Status.HERE)
    return players


@action(guests=True)
def take_name(event: Event, name: str, device: str) -> Player:
    """Checks them in, and notes their phone, to which their secret roles go."""
    [player] = check_in_by_name(event, [name])
    event.phones.filter(device=device).exclude(player=player).delete()
    viewer = policy.current_viewer.get()
    if not (viewer and viewer.link and viewer.player == player):  # a link proves more
        event.phones.get_or_create(device=device, player=player)
    return player


@action(guests=True)
def bring_back_yesterday(event: Event) -> None:
    policy.check_guest(event.pk)
    event.attendance.filter(here_yesterday=True).update(
        status=Attendance.Status.HERE, here_yesterday=False, changed_at=timezone.now()
    )


def settle_open_events() -> None:
    """Sets people to away when time alone says so."""
    for event in Event.objects.filter(closed_at=None):
        if event.check_in_hours:
            expire_check_ins(event, timezone.now() - timedelta(hours=event.check_in_hours))
        elif event.attendance_day < event.today() and not play_is_going_on(event):
            start_party_day(event)


def play_is_going_on(event: Event) -> bool:
    since = timezone.now() - LONGEST_BREAK
    last_check_in = event.attendance.aggregate(at=Max("changed_at"))["at"]
    recent = event.matches.filter(Q(played_at__gte=since) | Q(started=True, reported_at__gte=since))
    return bool(last_check_in and last_check_in >= since) or recent.exists()


@action()
def start_party_day(event: Event) -> None:
    today = event.today()
    if Event.objects.filter(pk=event.pk, attendance_day__lt=today).update(attendance_day=today):
        present = event.attendance.filter(status__in=PRESENT)
        if present.exists():
            event.attendance.update(here_yesterday=False)
            present.update(status=Attendance.Status.AWAY, here_yesterday=True)


def expire_check_ins(event: Event, since: datetime) -> None:
    active = Seat.objects.filter(match__event=event, match__played_at__gte=since)
    expired = event.attendance.filter(status__in=PRESENT, changed_at__lt=since).exclude(
        player__in=active.values("player")
    )
    if expired.exists():
        with action():
            expired.update(status=Attendance.Status.AWAY)


def end_skips(match: MatchDocument) -> None:
    """Those who were skipping one game when it started have now done so."""
    Attendance.objects.filter(
        event=match.event_id, status=Attendance.Status.SKIPPING, changed_at__lte=match.played_at
    ).update(status=Attendance.Status.HERE)
