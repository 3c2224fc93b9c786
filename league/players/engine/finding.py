"""Where a name stands in a text, and whether it seems to mean the person."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

GAP = r"[\s_.\-]"  # between the words of a name, also in a file's name or an address
ACCENTS = "\u0300-\u036f"  # as characters of their own, which is how a Mac names files
# Only scripts that put spaces between words need a gap around a name.
LETTER = re.compile(r"[A-Za-z\u00c0-\u052f]")
PRONOUNS = (
    "i|we|you|he|she|it|they|this|that|there|who|ich|wir|du|er|sie|es|ihr|man|ja|ty|my|wy|oni"
)
PRONOUN_BEFORE = re.compile(rf"\b(?:{PRONOUNS}){GAP}$", re.IGNORECASE)
PRONOUN_AFTER = re.compile(rf"{GAP}(?:{PRONOUNS})\b", re.IGNORECASE)
SENTENCE_ENDS = re.compile(r"(?:^|[.!?\n])\W*$")
JOINED_WORDS = re.compile(r"\w[_.\-@/]\w")
LOOKED_BACK = 20
SHORTEST_STEM = 3  # shorter names begin too many words
LONGEST_NAME_WORDS = 3


class Guess(IntEnum):
    NOT_THEM = 0  # "we will", "Willow", "Will Smith"
    PERHAPS = 1  # "will carried"
    THEM = 2  # "Will carried", "will's desk", "will-2025.csv"


class Hit(NamedTuple):
    start: int
    end: int
    guess: Guess


@cache
def plain_character(character: str) -> str:
    if character == "’":
        return "'"
    plain = re.sub(f"[{ACCENTS}]", "", unicodedata.normalize("NFD", character.lower()))
    return plain if len(plain) == 1 else character  # a Korean syllable comes apart into letters


def fold(text: str) -> str:
    """With no capitals or accents, and each character in its place."""
    return text.lower() if text.isascii() else "".join(map(plain_character, text))


def words_of(name: str) -> list[str]:
    folded = re.sub(f"[{ACCENTS}]", "", fold(name))
    return [word for word in re.split(f"{GAP}+", folded) if word] or [folded]


def spelling_key(name: str) -> str:
    """Equal for the spellings that find each other."""
    return "".join(words_of(name))


def possible_names(text: str) -> Iterator[str]:
    """Each run of a few words, as a `spelling_key`."""
    words = re.findall(r"[^\W_]+", fold(unicodedata.normalize("NFC", text)))
    for start in range(len(words)):
        for end in range(start, min(start + LONGEST_NAME_WORDS, len(words))):
            yield "".join(words[start : end + 1])


@lru_cache(maxsize=1_000)
def pattern_of(name: str) -> re.Pattern[str]:
    words = ("".join(f"{re.escape(each)}[{ACCENTS}]*" for each in word) for word in words_of(name))
    return re.compile(f"{GAP}*".join(words))


def is_joined(left: str, right: str) -> bool:
    """Whether two neighbouring characters are of one word or number. "TeamWill" is two words."""
    if LETTER.match(left) and LETTER.match(right):
        return not (left.islower() and right.isupper())
    return left.isdigit() and right.isdigit()


def is_whole(text: str, start: int, end: int) -> bool:
    return not (
        is_joined(text[:start][-1:], text[start]) or is_joined(text[end - 1], text[end : end + 1])
    )


class Finder:
    def __init__(self, spellings: Iterable[str], others: Iterable[str] = ()) -> None:
        """`others` are other people's names: when Fox leaves, Red Fox keeps theirs."""
        self.patterns = {spelling: pattern_of(spelling) for spelling in spellings}
        self.others = [
            pattern_of(name)
            for name in others
            if any(pattern.search(fold(name)) for pattern in self.patterns.values())
        ]

    def find(self, text: str) -> list[Hit]:
        """In order. Of two that overlap, the longer stays, unless it is only part of a word."""
        folded = fold(text)
        hits = [
            Hit(*found.span(), guess)
            for spelling, pattern in self.patterns.items()
            for found in pattern.finditer(folded)
            if found[0] and (guess := guess_at(text, *found.span(), spelling)) is not None
        ]
        kept: list[Hit] = []
        hits.sort(key=lambda h: (is_whole(text, h.start, h.end), h.end - h.start, h.guess))
        for hit in reversed(hits):
            if all(hit.end <= each.start or each.end <= hit.start for each in kept):
                is_another = self.is_in_another_name(text, hit)
                kept.append(hit._replace(guess=Guess.NOT_THEM) if is_another else hit)
        return sorted(kept)

    def is_in_another_name(self, text: str, hit: Hit) -> bool:
        return any(
            found.start() <= hit.start and hit.end <= found.end() and is_whole(text, *found.span())
            for pattern in self.others
            for found in pattern.finditer(fold(text))
        )


def guess_at(text: str, start: int, end: int, spelling: str) -> Guess | None:
    """None where it is plainly a part of another word."""
    before, name, after = text[:start][-LOOKED_BACK:], text[start:end], text[end:]
    if is_joined(before[-1:], name[0]):
        return None
    is_code = " " not in text and bool(JOINED_WORDS.search(text))  # capitals say nothing there
    is_plain_word = name.isalpha() and name.islower()
    is_spelt_so = not is_plain_word or is_code or name in (text, spelling)
    if is_joined(name[-1], after[:1]):
        if len(name) < SHORTEST_STEM or name[-1].isdigit() or not is_spelt_so:
            return None
        is_genitive = after[0] in "sS" and not LETTER.match(after[1:])
        return Guess.THEM if is_genitive else Guess.NOT_THEM
    if fold(after[:2]) == "'s":
        return Guess.THEM
    if is_plain_word and PRONOUN_BEFORE.search(before):
        return Guess.NOT_THEM
    if PRONOUN_AFTER.match(after) and (is_plain_word or SENTENCE_ENDS.search(before)):
        return Guess.NOT_THEM
    is_a_mark = name != text and (name.isdecimal() or (len(name) == 1 and bool(LETTER.match(name))))
    return Guess.THEM if is_spelt_so and not is_a_mark else Guess.PERHAPS


def replace_spans(text: str, spans: Iterable[Sequence[int]], new: str) -> str:
    for start, end, *_ in sorted(map(tuple, spans), reverse=True):
        text = text[:start] + new + text[end:]
    return text
