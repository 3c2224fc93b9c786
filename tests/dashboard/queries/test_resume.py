"""Totals that resume from a bookmark equal totals from nothing, whatever was edited."""

import random

import pytest

from league.dashboard.queries import resume
from league.games.actions import add_game
from league.matches.actions.writer import amend_match, delete_match
from league.models import Match
from league.models.matches import UNDATED
from league.party.actions.events import open_event
from ratings.replay import catch_up
from tests.factories import NAMES, TESTER, at, ids


@pytest.fixture(autouse=True)
def short_tail(monkeypatch):
    monkeypatch.setattr(resume, "UNSETTLED_MATCHES", 3)
    monkeypatch.setattr(resume, "LONG_EVENT", 6)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_edit_gives_the_totals_of_a_fresh_start(game, event, play, seed, monkeypatch):
    rng = random.Random(seed)
    other_event, other_game = open_event("Another"), add_game("Darts")

    def add(time):
        names = rng.sample(NAMES, 4)
        play(names[:2], names[2:], played_at=time)

    def amend(**changes):
        amend_match(any_match(), TESTER, **changes)

    def any_match():
        return rng.choice(Match.objects.values_list("pk", flat=True))

    edits = [
        lambda: add(at(1000 + Match.objects.count())),
        lambda: add(at(rng.randrange(5))),
        lambda: add(UNDATED),
        lambda: delete_match(any_match(), TESTER),
        lambda: amend(ranks=[2, 1]),
        lambda: amend(teams=[ids("Fox Mole"), ids("Seal")]),
        lambda: amend(played_at=at(rng.randrange(2000))),
        lambda: amend(event_id=other_event.pk),
        lambda: amend(game_id=other_game.pk),
        lambda: amend(rated=False),
        lambda: amend(assumed=True),
    ]
    for number in range(20):
        add(at(number // 4))  # several share each time
    resume.settle_tallies()
    for edit in rng.sample(edits * 2, 2 * len(edits)):
        edit()
        catch_up()
        resume.settle_tallies()
        resumed, latest, is_behind = resume.tally_game(event, None, game)
        with monkeypatch.context() as patch:
            patch.setattr(resume, "LONG_EVENT", 1_000)
            fresh, all_latest, _ = resume.tally_game(event, None, game)
        assert (resumed, is_behind) == (fresh, False)
        assert latest == all_latest[-len(latest) :]  # fewer, for a while, after a deletion


@pytest.mark.slow
@pytest.mark.parametrize("undated", [False, True])
def test_a_new_result_reads_only_the_latest_matches(game, event, play, monkeypatch, undated):
    for number in range(12):
        play("Fox", "Moth", played_at=UNDATED if undated else at(number))
    resume.settle_tallies()
    play("Fox", "Moth")
    reads, read_lines = [], resume.read_lines
    monkeypatch.setattr(resume, "read_lines", lambda m: reads.append(m.count()) or read_lines(m))

    tally, *_ = resume.tally_game(event, None, game)

    assert (tally.matches, reads) == (13, [4])


@pytest.mark.slow
def test_a_long_event_shows_its_old_totals_and_says_so_until_the_worker_has_counted_again(
    client, game, event, play
):
    def wins_of_fox():
        return resume.tally_game(event, None, game).tally.records[ids("Fox")[0]].wins

    first, *_ = [play("Fox", "Moth", played_at=at(number)) for number in range(8)]
    resume.settle_tallies()
    amend_match(first.pk, TESTER, ranks=[2, 1])
    pages = event.get_absolute_url(), f"{event.get_absolute_url()}tv/"
    assert all("being counted again" in client.get(page).text for page in pages)
    assert wins_of_fox() == 8
    resume.settle_tallies()
    assert not any("being counted again" in client.get(page).text for page in pages)
    assert wins_of_fox() == 7
