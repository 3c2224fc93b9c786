import re
from pathlib import Path

import pytest

from league.core.looks import EMBLEMS, HUES, initials_of
from league.core.symbols import SYMBOLS
from league.games.actions import add_game


@pytest.mark.parametrize(
    ("name", "initials"),
    [
        ("Fox", "Fo"),
        ("GrimGhost", "GG"),
        ("night owl", "NO"),
        ("[NITE] Hoot", "Ho"),
        ("[NITE]", "NI"),
        ("Émeu", "Ém"),
        ("Лиса", "Ли"),
        ("狐狸", "狐"),
        ("ßig", "Si"),
        ("🦊", "🦊"),
    ],
)
def test_initials(name, initials):
    assert initials_of(name) == initials


def test_the_stylesheet_has_the_same_colours():
    css = (Path(__file__).parents[2] / "static/css/site.css").read_text()
    assert tuple(re.findall(r"--hue: (#\w+)", css)) == HUES


def test_no_drawing_has_two_meanings():
    paths = [*SYMBOLS.values(), *(path for _label, path in EMBLEMS.values())]
    assert len(set(paths)) == len(paths)


def test_games_differ_until_someone_chooses(db):
    games = [add_game(f"Game {number}") for number in range(len(HUES))]
    assert len({game.hue for game in games}) == len(HUES)
    chess = add_game(preset="chess", colour="teal")
    assert (HUES[chess.hue], chess.emblem_path) == ("#0d7f7a", EMBLEMS["pawn"][1])
