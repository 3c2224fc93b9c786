"""What a heading says beyond its words: whose column it is, or how those beneath it finished."""

import re
from collections import defaultdict
from collections.abc import Sequence

from league.core import limits
from league.files.parsing import words

ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th|er|eme|e|o)")
SHORT_FINISH = re.compile(r"[WL][A-Z]|[WLwl][ _]?\d?")  # W1, L2, WO
GAP = r"(?:(?:'s|’s)?[\s_:()]+(?:- )?|(?<=[a-z])(?=[A-Z]))"
OWNED = (
    rf"(?P<name>.*[^\s_:(-])(?<!['’]s){GAP}(?P<what>[^\W\d_]+)\)?",
    rf"(?P<what>[^\W\d_]+?){GAP}(?P<name>.+?)\)?",
)
NAMES_FIRST = {"victor", "victoria", "vittoria", "champ", "nick"}
NOT_NAMES = (words.HEADING | words.ASIDE | words.TOTAL | words.STATUS | words.STRUCK) - NAMES_FIRST
OF_A_PLACE = words.PLACE | {*words.PLACE_WORDS, "last", "up", "placed", "finisher", "medal"}
OWN_WORDS = words.PLACE | words.SCORE | words.RESULT | words.WON | words.TEAM | words.PLAYED_AS


def is_marker(word: str) -> bool:
    """What tells twins apart: a number, a letter or a side."""
    return word[0].isdigit() or len(word) == 1 or word in words.SIDE or word in ("one", "two", "ii")


def find_finish(heading: str) -> int | None:
    """The place that it gives to everyone beneath it."""
    said = words.split_words(heading)
    # "1st out" and "Threw first" give none.
    if all(word in OF_A_PLACE or is_marker(word) for word in said):
        for word in said:
            if found := ORDINAL.fullmatch(word):
                return int(found[1])
            if word in words.PLACE_WORDS or word == "last":
                return words.PLACE_WORDS.get(word, limits.SIDES_PER_MATCH)
    numbers = [int(word) for word in said if word.isdecimal()]
    is_a_place = words.says(heading, words.PLACE - words.POSITION) or heading.endswith(".")
    if is_a_place and len(numbers) == 1:
        return numbers[0]
    initial = heading[0].lower() if SHORT_FINISH.fullmatch(heading) else ""
    if words.says(heading, words.WINNER) or initial == "w":
        return 1
    return 2 if words.says(heading, words.LOSER) or initial == "l" else None


def find_own_words(headings_by_side: Sequence[Sequence[str]]) -> list[set[str]]:
    """For each side, the words that all of its headings have and that mark no other side."""
    said = ([set(words.split_words(h)) for h in side if h] or [set()] for side in headings_by_side)
    common = [set.intersection(*each) for each in said]
    return [{word for word in ours if sum(word in c for c in common) == 1} for ours in common]


def find_column_groups(headings: Sequence[str]) -> dict[str, dict[int, str]]:
    """`Fox Place, Fox Kart, Moth Place, Moth Kart`: whose columns "place" and "kart" are."""
    groups: dict[str, dict[int, str]] = defaultdict(dict)
    others = NOT_NAMES | words.OPPONENT | words.SEAT
    for index, heading in enumerate(headings):
        for found in (re.fullmatch(each, heading[: words.HEADING_LENGTH]) for each in OWNED):
            said = words.split_words(found["name"]) if found else ()
            is_name = others.isdisjoint(said) and not all(map(is_marker, said))
            if found and is_name and words.says(found["what"], OWN_WORDS):
                groups[found["what"].casefold()][index] = found["name"]
    # A name that heads a column by itself is a seat, as in "Attacker" and "Attacker score".
    alone = set(headings)
    return {what: each for what, each in groups.items() if len(set(each.values()) - alone) > 1}
