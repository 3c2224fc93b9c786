"""Who is asking."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

from league.models import Event, League, Player
from league.models.accounts import PersonalLink
from league.models.changes import A_GUEST
from league.models.discipline import Moderator

# Guests can read a private league for this long after their event closed, to see its recap.
READING_LASTS = timedelta(days=14)


class Actor(NamedTuple):
    """Who is writing, for the change log: an account's name or a role, and a guest's player."""

    name: str
    player: Player | None = None


@dataclass(frozen=True)
class Viewer:
    organiser: User | None = None
    event: Event | None = None  # the one that they joined
    player: Player | None = None  # the name that they picked
    link: PersonalLink | None = None  # the personal link that proves that name
    device: str = ""  # tells one guest's browser from another's
    address: str = ""  # on the network
    reports_results: bool = False  # with an API token that may do nothing else
    is_bot: bool = False  # with the bot's token, which speaks for `player`

    @property
    def actor(self) -> Actor:
        return Actor(self.organiser.username) if self.organiser else Actor(A_GUEST, self.player)

    @property
    def phone(self) -> str:
        """What tells this browser from others. An organiser's all count as one."""
        return f"organiser {self.organiser.pk}" if self.organiser else self.device

    @property
    def is_member(self) -> bool:
        """A player who has proved their name, and may play outside events."""
        if self.is_bot:
            return self.player is not None
        return self.link is not None and self.link.event_id is None

    @cached_property
    def is_moderator(self) -> bool:
        """A member whom an organiser has appointed, unless they are banned."""
        posts = Moderator.objects.filter(player=self.player or 0)
        return self.is_member and posts.exclude(player__bans__until__gt=timezone.now()).exists()

    @property
    def can_moderate(self) -> bool:
        return bool(self.organiser) or self.is_moderator

    @property
    def belongs(self) -> bool:
        """One of the league's people."""
        if self.organiser or self.is_member or self.is_bot:
            return True
        if self.event is None:
            return False
        return not self.event.closed_at or timezone.now() - self.event.closed_at < READING_LASTS

    @property
    def is_stranger(self) -> bool:
        """Never sees notes, or who is checked in or waiting. On a LAN everyone is in the room."""
        return bool(settings.PUBLIC_URL) and not self.belongs

    def can_read(self, league: League) -> bool:
        return self.belongs or not league.is_private

    def can_act_in(self, event: Event | None) -> bool:
        """With no event, in what members play between events."""
        if event is None:
            return bool(self.organiser) or self.is_member
        return event.is_open and bool(self.organiser or self.event == event)


class Request(HttpRequest):
    """What the middleware adds, for the type checker."""

    htmx: HtmxDetails
    league: League
    viewer: Viewer
    pulse: str
    rereads: int
