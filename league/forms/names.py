import re

from league import limits
from league.models.players import find_players
from league.names import name_key
from league.refusal import Refusal

SEPARATORS = re.compile(r"[,;\t]")
LIST_MARKER = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def split_names(text: str) -> list[str]:
    """From a pasted list: a name a line, or with commas. A known name keeps its own comma."""
    lines = [LIST_MARKER.sub("", line).strip() for line in text.splitlines()]
    known = find_players(
        line for line in lines if SEPARATORS.search(line) and len(line) <= limits.NAME_LENGTH
    )
    parts = ([line] if name_key(line) in known else SEPARATORS.split(line) for line in lines)
    names = [name.strip() for part in parts for name in part if name.strip()]
    if len(names) > limits.PLAYERS_PER_REQUEST:
        raise Refusal(f"Give at most {limits.PLAYERS_PER_REQUEST} names at a time.")
    return names
