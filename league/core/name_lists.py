import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import limits
from league.core.names import name_key
from league.core.refusal import Question, check_at_most
from league.models.players import Player, find_players

SAME_PERSON = "same_person"  # the field that answers a question about a name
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


def ask_about_namesakes(
    data: Mapping[str, Any], field: str, names: Sequence[str], there: Iterable[Player] = ()
) -> None:
    """A name that comes twice, or is that of someone already `there`, may be a second person's."""
    if data.get(SAME_PERSON):
        return
    known = find_players(names)
    seen = {player.key: player.name for player in there}
    twice = set()
    for typed in names:
        name = str(known.get(name_key(typed), typed))  # an alias counts as the player's name
        if name_key(name) in seen:
            twice.add(seen[name_key(name)])
        seen.setdefault(name_key(name), name)
    if twice:
        message = ngettext(
            "%(names)s is already on the list. Is this the same person, or someone else?",
            "%(names)s are already on the list. Are these the same people, or others?",
            len(twice),
        )
        raise Question(
            message % {"names": ", ".join(sorted(twice, key=name_key))},
            SAME_PERSON,
            {"yes": ngettext("The same person", "The same people", len(twice))},
            (field, _("For someone else, add an initial or choose another name")),
        )


def _check_count(count: int) -> None:
    check_at_most(count, limits.PLAYERS_PER_REQUEST, _("Give at most %(limit)s names at a time."))
