import pytest

from league.demo import build_demo
from league.matches.actions.writer import MatchChange, check_changes
from league.models import Event, Game, Match, Player, Season, Seat
from league.models.documents import load_documents
from league.models.seasons import FinalLine
from ratings.models import Progress, Rating, Trophy


@pytest.mark.slow
def test_the_demo_is_a_valid_league_with_something_of_everything(db):
    build_demo()

    for match_id, match in load_documents(Match.objects.all()).items():
        check_changes([MatchChange(match_id, None, match)])
    assert not Progress.objects.filter(stale=True).exists()
    assert Player.objects.count() == 30
    assert [bool(season.fixed_at) for season in Season.objects.all()] == [False, True]
    assert FinalLine.objects.filter(rank=1).exists()
    assert {"event", "tournament", "streak"} <= set(Trophy.objects.values_list("kind", flat=True))
    assert {game.shape for game in Game.objects.all()} == set(Game.Shape)
    assert Game.objects.filter(hide_ratings=True).exists()

    running = Event.objects.get(closed_at=None)
    assert Event.objects.exclude(closed_at=None).count() > 3
    assert {each.status for each in running.attendance.all()} == {"here", "away"}
    assert running.matches.filter(status="playing").exists()
    assert running.matches.filter(status="playing").exclude(hands=None).exists()

    assert Match.objects.get(status="disputed").substitutions.get().left.bans.exists()
    assert running.game.rankings.count() == 4
    assert Seat.objects.exclude(handicap="").exists()
    assert Seat.objects.exclude(position="").exists()
    assert Seat.objects.exclude(played_as="").exclude(score=None).exists()
    assert Seat.objects.exclude(stats=()).exists()

    divisions = Rating.objects.filter(game=running.game).values_list("division", flat=True)
    assert len(set(divisions)) >= 4
