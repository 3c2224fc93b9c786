import pytest

from league.dashboard.queries.awards import Awards, give_awards
from league.dashboard.queries.summary import summarise
from league.games.actions import add_game, change_game
from tests import factories

LEAD_200, LEAD_300, LEAD_400 = (1 / (1 + 10 ** (-lead / 4)) for lead in (2, 3, 4))


def names(players):
    return [player.name for player in players]


@pytest.fixture
def evening(play):
    """The comments have the winners' lead before each match, and the ratings after it."""
    play("Fox Moth", "Pike Wren", margin="even")  # 0; Fox and Moth 1100, Pike and Wren 900
    play("Fox Moth", "Pike Wren", margin="one-sided")  # 200; 1200 and 800
    play("Pike Wren", "Fox Moth", margin="even")  # −400; 1100 and 900
    play("Fox Pike", "Moth Wren", margin="clear")  # 0; Fox 1200, Moth and Pike 1000, Wren 800
    play("Fox", "Lynx")  # 200; Fox 1300, Lynx 900
    play("Fox", "Moth")  # 300; Fox 1400, Moth 900


def test_the_awards_of_a_worked_evening(event, evening):
    awards = give_awards(summarise(event))

    pike_and_wren = -0.5 - (1 - LEAD_200) + LEAD_400
    fox = -pike_and_wren + 0.5 + (1 - LEAD_200) + (1 - LEAD_300)
    assert [(row.place, row.player.name, row.above_forecast) for row in awards.podium] == [
        (1, "Fox", pytest.approx(fox)),
        (2, "Pike", pytest.approx(pike_and_wren + 0.5)),
    ]  # the others did worse than forecast
    [gain] = awards.most_improved
    assert (gain.player.name, gain.points, gain.games) == ("Fox", 300, 5)  # 1100 when placed
    duo = awards.best_duo
    assert (names(duo.players), duo.wins, duo.games) == (["Pike", "Wren"], 1, 3)
    assert duo.above_forecast == pytest.approx(pike_and_wren)
    assert names(awards.upset.players) == ["Pike", "Wren"]
    assert (names(awards.longest_streak.players), awards.longest_streak.games) == (["Fox"], 3)
    assert (names(awards.most_games.players), awards.most_games.games) == (["Fox"], 6)
    assert awards.closeness._asdict() == {"forecast": 6, "close": 2, "judged": 4, "even": 2}
    assert awards.game_winners == []


def test_two_matches_earn_no_award(event, play):
    play("Fox Moth", "Pike Wren")
    play("Pike Wren", "Fox Moth")

    assert give_awards(summarise(event)) == Awards(
        [], [], [], None, None, None, None, None, [], None
    )


def test_one_lucky_match_does_not_win_the_event(event, play, evening):
    play("Newt", "Fox")

    summary = summarise(event)

    assert summary.overall[0].player.name == "Newt"
    assert [(row.place, row.player.name) for row in give_awards(summary).podium] == [(1, "Pike")]


def test_each_of_several_games_has_its_winners(event, evening):
    darts = add_game("Darts")
    for _ in range(3):
        factories.play(darts, "Hare Toad", "Seal Wasp", event=event)

    winners = give_awards(summarise(event)).game_winners

    assert [(each.game.name, names(each.players)) for each in winners] == [
        ("Arena", ["Fox"]),
        ("Darts", ["Hare", "Toad"]),
    ]


def test_an_award_that_everyone_would_share_is_left_out(event, play):
    for _ in range(5):
        play("Fox Moth Pike Wren", "Lynx Crow Newt Hare")

    assert give_awards(summarise(event)).most_games is None


def test_hidden_ratings_make_nobody_most_improved(game, event, evening):
    change_game(game, hide_ratings=True)

    assert give_awards(summarise(event)).most_improved == []
