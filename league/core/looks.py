"""How players and games are told apart at a glance: initials, colours and emblems."""

import re
import unicodedata
import zlib
from itertools import pairwise

from league.core.translation import gettext_noop

# White reads on each. Neighbours differ most, since games take them in turn. site.css has them too.
COLOURS = {
    "red": (gettext_noop("Red"), "#c23b3b"),
    "teal": (gettext_noop("Teal"), "#0d7f7a"),
    "violet": (gettext_noop("Violet"), "#7250d6"),
    "orange": (gettext_noop("Orange"), "#b8560f"),
    "blue": (gettext_noop("Blue"), "#2569cc"),
    "green": (gettext_noop("Green"), "#2b7f3b"),
    "pink": (gettext_noop("Pink"), "#be3580"),
    "olive": (gettext_noop("Olive"), "#70731a"),
    "navy": (gettext_noop("Navy"), "#44519e"),
    "brown": (gettext_noop("Brown"), "#8a5d3f"),
    "purple": (gettext_noop("Purple"), "#9a3cb5"),
    "slate": (gettext_noop("Slate"), "#516d82"),
}
HUES = tuple(code for _label, code in COLOURS.values())

RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z"
# Outlines in a square of 24. None is one of `SYMBOLS`, or the emblem of a division.
EMBLEMS = {
    "flag": (gettext_noop("Flag"), "M5 22V3M5 4h14l-3 4.5 3 4.5H5"),
    "gamepad": (
        gettext_noop("Gamepad"),
        "M7 7h10a5 5 0 0 1 5 5v3a3 3 0 0 1-5.5 1.6L15 15H9l-1.5 1.6A3 3 0 0 1 2 15v-3"
        "a5 5 0 0 1 5-5zM7 10v3M5.5 11.5h3M16 10.5h.01M18 12.5h.01",
    ),
    "rocket": (
        gettext_noop("Rocket"),
        "M12 2c4 3 5 8 4 14H8C7 10 8 5 12 2zM8 12l-4 4v3l4-3M16 12l4 4v3l-4-3M12 19v3M12 9h.01",
    ),
    "castle": (gettext_noop("Castle"), "M4 21V4h4v3h2V4h4v3h2V4h4v17zM10 21v-5a2 2 0 0 1 4 0v5"),
    "crosshair": (
        gettext_noop("Crosshair"),
        "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 2v6M12 16v6M2 12h6M16 12h6",
    ),
    "swords": (gettext_noop("Swords"), "M3 3l17 17M21 3 4 20M13 19l6-6M5 13l6 6"),
    "ball": (
        gettext_noop("Ball"),
        f"{RING}M12 8l4 3-1.5 4.5h-5L8 11zM12 3v5M16 11l4.5-1.5M14.5 15.5 17 19"
        "M9.5 15.5 7 19M8 11 3.5 9.5",
    ),
    "wheel": (gettext_noop("Steering wheel"), f"{RING}M3 11h18M12 14v7M8 11l4 3 4-3"),
    "paddle": (
        gettext_noop("Paddle"),
        "M14 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM9 15l-6 6M7.5 8l8.5 8.5M20 21h.01",
    ),
    "pawn": (
        gettext_noop("Pawn"),
        "M12 3a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM8 10h8M10 10c0 4-1 6-3 8v3h10v-3c-2-2-3-4-3-8",
    ),
    "dice": (gettext_noop("Dice"), "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01"),
    "cards": (gettext_noop("Cards"), "M9 3h12v16H9zM9 7H3v15h12v-3M15 8l2 3-2 3-2-3z"),
    "mask": (
        gettext_noop("Mask"),
        "M4 3c5 2 11 2 16 0v9a8 9 0 0 1-16 0zM7.5 10H10M14 10h2.5M9 15.5c2 1.5 4 1.5 6 0",
    ),
    "pickaxe": (gettext_noop("Pickaxe"), "M3 21 16.5 7.5M8 3c7 0 13 6 13 13"),
}
EMBLEM_OF_KIND = {"duel": "swords", "free-for-all": "wheel", "hidden-roles": "mask"}
PLAIN_EMBLEMS = ("flag", "gamepad", "rocket", "castle")  # they suit any game

WORD_BREAK = re.compile(r"[\s_.\-]+")
CLAN_TAG = re.compile(r"^[\[(<{].*?[\])>}]")


def hue_of(key: str) -> int:
    return zlib.crc32(key.encode()) % len(HUES)


def initials_of(name: str) -> str:
    """GG for GrimGhost and for Grim Ghost, and Fo for Fox."""
    own = CLAN_TAG.sub("", name)
    parts = WORD_BREAK.split(own if any(map(str.isalnum, own)) else name)
    words = [letters for part in parts if (letters := "".join(filter(str.isalnum, part)))]
    if not words:
        return name[:1]
    first, rest = words[0][0], words[0][1:]
    if unicodedata.east_asian_width(first) in "WF":  # one fills the space
        return first
    humps = [after for before, after in pairwise(words[0]) if before.islower() and after.isupper()]
    second = words[-1][0] if len(words) > 1 else next(iter(humps), "")
    return first.title()[0] + (second.title()[0] if second else rest[:1])
