"""Names that the site gives by itself are stored in English, and shown in the reader's language."""

from collections.abc import Sequence

from league.core.translation import gettext, gettext_noop
from ratings.engine.divisions import DEFAULT_NAMES

# Those of presets and of game servers' logs. A word that all languages share is left out.
SIDES = frozenset(
    {
        *(gettext_noop("Blue"), gettext_noop("Red"), gettext_noop("White"), gettext_noop("Black")),
        *(gettext_noop("Defenders"), gettext_noop("Attackers")),
        *(gettext_noop("Counter-Terrorists"), gettext_noop("Terrorists")),
        *(gettext_noop("Allies"), gettext_noop("Axis")),
        *(gettext_noop("Town"), gettext_noop("Village"), gettext_noop("Werewolves")),
    }
)
LABELS = frozenset(
    {
        *(gettext_noop("Score"), gettext_noop("Frags"), gettext_noop("Kills")),
        *(gettext_noop("Deaths"), gettext_noop("Assists"), gettext_noop("Goals")),
        *(gettext_noop("Saves"), gettext_noop("Shots")),
        *(gettext_noop("Class"), gettext_noop("Agent"), gettext_noop("Hero")),
        *(gettext_noop("Champion"), gettext_noop("Faction"), gettext_noop("Civilisation")),
        *(gettext_noop("Club"), gettext_noop("Character")),
    }
)


def local_name(name: str) -> str:
    """Of a side, of a number on the scoreboard, or of what players choose. Any other stays."""
    return gettext(name) if name in SIDES or name in LABELS else name


def local_divisions(names: Sequence[str]) -> list[str]:
    """With one name of its own among them, they are all the group's."""
    return list(map(gettext, names) if set(names) <= set(DEFAULT_NAMES) else names)


def local_division(name: str, among: Sequence[str]) -> str:
    return dict(zip(among, local_divisions(among), strict=True)).get(name, name)
