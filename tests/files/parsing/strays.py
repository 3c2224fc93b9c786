"""Columns that have nothing to do with who played, who won or when."""

from itertools import count

from tests.files.parsing.drafts import Column, about_match
from tests.files.parsing.leagues import DUELS

MATCH, PLAYER, BLOCK = "match", "player", "block"


def strays(draft, row_for):
    """Up to three groups of them, for a file with a row for each `row_for`."""
    random, numbers = draft.random, count(1)

    def one_of(key, *cells):
        return [about_match(draft.word(key), lambda match: random.choice(cells))]

    def elo(heading):
        return Column(heading, lambda line: random.randint(1350, 1650))

    groups = [one_of("venue", "Attic", "Garage", "Town Hall"), one_of("weather", "rain", "sun")]
    if row_for != BLOCK:
        groups.append([Column(draft.word("row"), lambda line: next(numbers))])
    if row_for == PLAYER:
        groups.append([elo("Elo")])
    if row_for == MATCH and draft.kind == DUELS:
        groups.append([elo(f"{side} Elo") for side in draft.sides])
    if not draft.is_plain:
        groups.append([about_match(draft.word("referee"), draft.bystander)])
    if not draft.is_plain and draft.kind == DUELS:
        groups.append([about_match(draft.word("served"), lambda m: random.choice(m.players))])
    return random.sample(groups, min(len(groups), random.choice([0, 0, 1, 1, 2, 3])))
