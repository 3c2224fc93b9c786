import unicodedata

import pytest

from league.players.engine.finding import Finder, Guess

BRACKETS = {Guess.THEM: "[{}]", Guess.PERHAPS: "({})", Guess.NOT_THEM: "<{}>"}


@pytest.mark.parametrize(
    ("names", "marked"),
    [
        ("Will", "we <will> replay this one"),
        ("Will", "[Will] said it <will> rain, and (will) left"),
        ("Will", "Close. <Will> we replay? Tell [Will] we won"),
        ("Will", "[WILL]! [will]’s desk, [Will]s Turnier, Team[Will]"),
        ("Will", "<Will>ow is willing to swill"),
        ("Will", "[will]_2025.csv"),
        ("Will", "[will]"),
        ("will", "[will] won, and we <will> replay"),
        ("Will,Will S", "[Will] Smith and [Will S]."),
        ("Fox", "[Fox] beat Red <Fox>"),
        ("Anna Maria", "[anna-maria] and [AnnaMaria]"),
        ("Player 1", "[Player 1] beat Player 12"),
        ("Al", "Also [Al]"),
        ("Zoë", unicodedata.normalize("NFD", "İ [Zoë] and [ZOE]")),
        ("李", "[李]赢了"),
        ("민수", "[민수] 멋진 모습 미소"),
        ("1", "won 3-(1)"),
        ("X", "(X) marks it"),
        ("\u0301", "nothing here"),
        ("???", "who? [???]"),
        ("...", "well [...]"),
    ],
)
def test_what_seems_to_be_them(names, marked):
    text = found = marked.translate(dict.fromkeys(map(ord, "[]()<>")))
    for start, end, guess in reversed(Finder(names.split(","), ["Red Fox"]).find(text)):
        found = found[:start] + BRACKETS[guess].format(text[start:end]) + found[end:]
    assert found == marked
