import re

from django.utils.translation import gettext as _

from league.core import limits
from league.core.names import name_key
from league.core.refusal import check_at_most
from league.models.players import find_players

SEPARATORS = re.compile(r"[,;\t]")
LIST_MARKER = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def split_names(text: str) -> list[str]:
    """From a pasted list: a name a line, or with commas. A known name keeps its own comma."""
    lines = [LIST_MARKER.sub("", line).strip() for line in text.splitlines()]
    _check_count(sum(1 for line in lines if line.strip(",;\t ")))  # before any is looked up
    known = find_players(
        line for line in lines if SEPARATORS.search(line) and len(line) <= limits.NAME_LENGTH
    )
    parts = ([line] if name_key(line) in known else SEPARATORS.split(line) for line in lines)
    names = [name.strip() for part in parts for name in part if name.strip()]
    _check_count(len(names))
    return names


def _check_count(count: int) -> None:
    check_at_most(count, limits.PLAYERS_PER_REQUEST, _("Give at most %(limit)s names at a time."))
