"""A match in a list, and the symbols beside a player."""

import pytest
from django.template import Context, Template

from league.games.actions import add_game
from league.history.queries.match_lists import match_rows
from ratings.models import RatingSnapshot
from tests.factories import NAMES, play, player


def halves(match, own=None):
    [row] = match_rows([match], own and player(own))
    return [
        (" ".join(map(str, half.players)), half.more, half.outcome, half.score, half.places)
        for half in row.halves
    ]


def test_the_winners_come_first_or_else_the_players_own_side(game):
    match = play(game, "Fox Moth", "Pike", ranks=[2, 1], scores=[7, 13])
    won, lost = ("Pike", 0, "win", 13, []), ("Fox Moth", 0, "loss", 7, [])
    assert (halves(match), halves(match, "Fox")) == ([won, lost], [lost, won])


def test_a_race_sets_one_against_the_rest(game):
    match = play(game, "Fox", "Moth", "Pike", "Wren", ranks=[2, 1, 3, 4])
    assert halves(match) == [("Moth", 0, "win", None, [1]), ("Fox Pike Wren", 0, "", None, [2, 4])]
    assert halves(match, "Pike") == [("Pike", 0, "", None, [3]), ("Moth Fox Wren", 0, "", None, [])]


def test_a_large_team_is_counted_and_still_names_the_player(game):
    match = play(game, " ".join(NAMES[:8]), NAMES[8])
    assert halves(match, NAMES[7])[0][:2] == (" ".join([NAMES[7], *NAMES[:4]]), 3)


def test_co_op_has_one_side(db):
    assert halves(play(add_game("Flood", "co-op"), "Fox Moth", ranks=[1])) == [
        ("Fox Moth", 0, "win", None, [])
    ]


@pytest.mark.parametrize("tag", ["division_move", "division_news"])
def test_a_fall_shows_no_emblem(game, tag):
    def drawn(before, after):
        move = RatingSnapshot(division_before=before, division_after=after)
        return Template(f"{{% {tag} game move %}}").render(Context({"game": game, "move": move}))

    assert "emblem" in drawn(1, 2)
    assert "emblem" not in drawn(3, 2)
    assert "Down to Gold" in drawn(3, 2)
    assert drawn(2, 2).strip() == ""
    assert ("emblem" in drawn(None, 2)) == ("First division: Gold" in drawn(None, 2))
