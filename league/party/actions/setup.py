from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from league.core.actions import action
from league.core.clock import check_time_zone
from league.core.names import clean_name
from league.models import Event, Game, League, Player
from league.party.actions.events import check_in_by_name, open_event, set_attendance
from league.party.queries import games_of

REPEAT_WITHIN = timedelta(minutes=10)


@action()
def name_league(name: str, time_zone: str) -> None:
    check_time_zone(time_zone)
    league = League.load()
    league.name, league.time_zone = clean_name(name), time_zone
    league.save()


@action()
def choose_readers(readers: str) -> None:
    league = League.load()
    league.readers = readers
    league.save()


@action()
def start_party(name: str, game: Game, names: Iterable[str]) -> Event:
    """An open event with its game, and these people here."""
    event = just_opened(name, game=game) or open_event(name, game)
    check_in_by_name(event, names)
    return event


@action()
def repeat_event(
    earlier: Event, name: str, game: Game | None = None, here: Iterable[Player] = ()
) -> Event:
    """An open event with the settings of an earlier one. Only those in `here` are checked in."""
    game = game or next(iter(games_of(earlier)), None)
    event = just_opened(name, game=game, repeats=earlier)
    if event is None:
        event = Event.objects.create(
            name=name,
            game=game,
            repeats=earlier,
            time_zone=earlier.time_zone,
            check_in_hours=earlier.check_in_hours,
            personal_links_only=earlier.personal_links_only,
        )
    set_attendance(event, here, "here")
    return event


def just_opened(name: str, **alike: object) -> Event | None:
    """The same request again, after a double tap or a lost answer, opens no second event."""
    same = Event.objects.filter(name=clean_name(name), closed_at=None, **alike)
    return same.filter(opened_at__gte=timezone.now() - REPEAT_WITHIN).first()
