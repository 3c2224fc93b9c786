import math
import re
from dataclasses import replace

import pytest

from league.core import limits
from league.games.actions import change_game
from league.lab import actions
from league.lab.engine.accuracy import compare_systems, sum_up
from league.lab.queries import recent_results
from league.models.tasks import Task
from ratings.engine.protocol import Result
from tests.factories import play, work

URL = "/games/arena/accuracy/"


def compared(client):
    client.post(URL)
    work("lab")
    return client.get(URL)


def entrants(client):
    return {each.system: each for each in compared(client).context["comparison"].entrants}


def test_it_scores_each_forecast_from_the_matches_before_it(client, game):
    change_game(game, rating_system="elo", rating_settings={"k": 100})
    play(game, "Fox", "Moth")
    play(game, "Fox", "Moth")
    play(game, "Moth", "Fox", rated=False)
    found = entrants(client)
    second_chance = 1 / (1 + 10 ** (-100 / 400))
    assert found["elo"].score.log_loss == pytest.approx(-math.log(0.5 * second_chance) / 2)
    assert found[""].score.log_loss == pytest.approx(math.log(2))
    assert set(found) == {"", "adaptive", "elo", "fit", "mmr"}
    assert "too early to tell" in compared(client).text


def test_the_table_has_one_decimal_mark(client, game):
    for _ in range(3):
        play(game, "Fox", "Moth")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    table = re.search("<table.*?</table>", compared(client).text, re.DOTALL)[0]
    assert "±" in table
    assert set(re.findall(r"\d([.,])\d", table)) == {","}


@pytest.mark.slow
def test_a_clearly_better_system_is_named(client, game):
    change_game(game, rating_system="elo", rating_settings={"k": 1})
    for _ in range(20):
        play(game, "Fox", "Moth")
    assert "clearly better than Elo" in compared(client).text


def test_the_worker_compares_when_asked_and_only_after_a_change(client, game):
    play(game, "Fox", "Moth")
    assert "The figures are being worked out" in client.get(URL).text
    assert not Task.objects.exists()
    assert "1 decided match<" in compared(client).text
    assert "being worked out" not in compared(client).text
    assert Task.objects.count() == 1
    play(game, "Fox", "Moth")
    stale = client.get(URL).text
    assert "1 decided match<" in stale
    assert "from before the latest changes" in stale
    assert "2 decided matches" in compared(client).text
    change_game(game, rating_system="elo")
    assert entrants(client)["elo"].lead.mean == 0


def test_a_comparison_that_fails_says_so_and_is_not_asked_for_again(client, game, monkeypatch):
    monkeypatch.setattr(actions, "recent_results", lambda *_: 1 / 0)
    compared(client)
    assert "could not be worked out" in compared(client).text
    assert Task.objects.count() == 1


def test_a_long_history_is_cut_to_its_latest_matches(client, game, monkeypatch):
    monkeypatch.setattr(limits, "ACCURACY_MATCHES", 2)
    for teams in (["Fox", "Moth"], ["Fox", "Moth", "Pike"], ["Fox Wren", "Moth"]):
        play(game, *teams)
    assert "the latest 2 of 3 matches" in compared(client).text
    assert [len(result.teams) for result in recent_results(game, 9, most_work=9)] == [3, 2]


def test_a_game_with_no_winner_yet_says_so(client, game):
    assert "has been won yet" in compared(client).text
    play(game, "Fox", "Moth", ranks=[1, 1])
    assert "has been won yet" in compared(client).text


def test_an_organiser_switches_system(organiser, game):
    play(game, "Fox", "Moth")
    assert "Switch to Elo" in compared(organiser).text
    organiser.post(f"{URL}switch/", {"system": "elo"})
    assert organiser.get(URL).context["game"].rating_system == "elo"
    assert game.ratings.get(player__name="Fox").rating == 1020
    assert organiser.post(f"{URL}switch/", {"system": "glicko"}).status_code == 400


def test_a_guest_cannot_switch_system(guest, game):
    play(game, "Fox", "Moth")
    assert "Switch to" not in compared(guest).text
    assert guest.post(f"{URL}switch/", {"system": "elo"}).status_code == 403


def test_losing_clearly_to_a_coin_is_not_put_down_to_fair_teams():
    history = [Result([[1], [2]], [1 + n % 2, 2 - n % 2]) for n in range(40)]
    found = [e for e in compare_systems(history, {}, [], "elo", {}) if e.system in ("", "elo")]
    assert sum_up(found, "elo").endswith("Elo does clearly worse here than a coin toss.")


@pytest.mark.parametrize(("matches", "words"), [(20, "may be luck."), (90, "and clearly so.")])
def test_a_lead_of_the_system_in_use_is_as_sure_as_its_history_is_long(matches, words):
    history = [Result([[1], [2]], [2, 1] if n % 7 == 3 else [1, 2]) for n in range(matches)]
    found = [e for e in compare_systems(history, {}, [], "elo", {}) if e.system in ("", "elo")]
    coin = next(each for each in found if not each.system)
    assert words in sum_up([*found, replace(coin, system="mmr")], "elo")
