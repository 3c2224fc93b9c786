from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

from league.core import policy
from league.core.vanished import refusing_vanished
from league.core.viewer import Actor
from league.models import Pulse
from league.models.changes import THE_COMMAND_LINE, THE_SITE

__all__ = ["COMMAND_LINE", "SITE", "Actor", "action"]

COMMAND_LINE = Actor(THE_COMMAND_LINE)
SITE = Actor(THE_SITE)

within_action: ContextVar[bool] = ContextVar("within_action", default=False)


@contextmanager
def action(*, guests: bool = False) -> Iterator[None]:
    """One transaction, one writer at a time, and a new version for every screen to notice.

    It is for organisers, unless `guests` says that it asks `policy` itself. An action that another
    one calls is a step of that one, which has already decided who may act.

    Objects loaded before it began may be out of date: read again whatever a rule depends on.
    """
    if not guests and not within_action.get():
        policy.check_organiser()
    outer = within_action.set(True)
    try:
        with refusing_vanished(), transaction.atomic():
            Pulse.lock_and_bump()
            yield
    finally:
        within_action.reset(outer)
