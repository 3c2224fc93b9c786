from league.games.actions import add_game
from tests.counting import assert_same_count, counted, names
from tests.factories import member, play


def test_the_play_page_with_many_games_and_open_results(game):
    fox = member("Fox")

    def count_at(size):
        for name in names(size):
            play(add_game(name, queue_size=4), "Fox", name, status="waiting")
        return counted(fox.get, "/play/")

    assert_same_count(count_at)
