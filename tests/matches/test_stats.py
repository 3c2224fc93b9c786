"""A seat's named numbers, on every way in and out."""

import io

from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.core.seats import SeatRecord
from league.matches.actions.corrections import apply_edits, plan_revert
from league.matches.actions.writer import amend_match
from league.models import Change
from league.models.documents import load_document
from tests.factories import TESTER, ids, play

FOX = (("kills", 9.0), ("deaths", 3.0), ("damage", 0.5))


def fox_wins(game, stats=FOX, **details):
    return play(game, "Fox", "Moth", seats=[[SeatRecord(*ids("Fox"), stats=stats)]], **details)


def stats_in(match):
    return [seat.stats for team in load_document(match.pk).seats for seat in team]


def test_a_revert_and_a_backup_bring_them_back_in_order(game):
    match = fox_wins(game)
    amend_match(match.pk, TESTER, seats=())
    assert stats_in(match) == [(), ()]
    apply_edits(plan_revert(Change.objects.latest("pk")), TESTER, "reverted")
    write_backup(file := io.BytesIO())
    restore_league(io.BytesIO(file.getvalue()))
    assert stats_in(match) == [FOX, ()]
