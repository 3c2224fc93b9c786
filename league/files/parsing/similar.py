"""Names that may be one person spelled two ways."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from rapidfuzz import distance, process

from league.core.names import name_key

# Among shorter names one letter is a different person: Fox and Box, Jan and Jon.
SHORTEST_WITH_A_SLIP = 4
SUGGESTIONS = 3
# A word that many names share, such as a clan tag, says nothing about who is who.
COMMON = 20


def find_similar(
    new: Iterable[str], known: Iterable[str], have_met: Callable[[str, str], bool]
) -> dict[str, list[str]]:
    """For each new name, the known or earlier new ones that it resembles and has never met."""
    # A slip is seldom in the first letter, and Player 11 and Player 12 are two people.
    by_start: dict[str, dict[str, str]] = defaultdict(dict)
    by_whole: dict[str, list[str]] = defaultdict(list)
    by_word: dict[str, list[str]] = defaultdict(list)
    similar = {}
    for name, is_new in (dict.fromkeys(known, False) | dict.fromkeys(new, True)).items():
        parts = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", name_key(name))) or [name]
        whole, words = "".join(parts), [part for part in parts if len(part) > 2 and parts[1:]]
        letters = re.sub(r"\d", "", whole)
        rivals = by_start[letters[:1] + re.sub(r"\D", "", whole)]
        if is_new:
            near = process.extract(letters, rivals, scorer=distance.OSA.distance, score_cutoff=1)
            found = [
                other
                for spelling, slips, other in near
                if not slips or max(len(spelling), len(letters)) >= SHORTEST_WITH_A_SLIP
            ]
            # `Fox` is within `Fox B.` and `[TAG] Fox`.
            groups = [by_word[whole], *(by_whole[word] for word in words)]
            found += [other for group in groups if len(group) < COMMON for other in group]
            if others := [other for other in dict.fromkeys(found) if not have_met(name, other)]:
                similar[name] = others[:SUGGESTIONS]
        rivals[name] = letters
        by_whole[whole].append(name)
        for word in words:
            by_word[word].append(name)
    return similar
