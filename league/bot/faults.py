"""One failure must not stop the rest of a command, or of a round of updates."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from league.bot.site import SiteDown
from league.core.refusal import Refusal
from league.core.translation import gettext as _

KNOWN = (Refusal, SiteDown, discord.HTTPException, discord.RateLimited, OSError)
logger = logging.getLogger(__name__)


def log_failure(error: Exception, task: str) -> None:
    """Only a surprise gets a traceback."""
    is_known = isinstance(error, KNOWN)
    logger.warning("Could not %s: %s", task, error, exc_info=None if is_known else error)


@contextmanager
def trying_to(task: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_failure(error, task)


def explain(error: Exception) -> str:
    """What to tell whoever gave the command."""
    if isinstance(error, Refusal | SiteDown):
        return str(error)
    log_failure(error, "carry out a command")
    if isinstance(error, discord.Forbidden):
        return _("The bot lacks a permission in this server. Ask an organiser.")
    return _("That did not work. Try again, or ask an organiser to look at the bot's log.")
