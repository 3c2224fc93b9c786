from collections.abc import Iterator

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import IntegrityError, connection
from django.db.models import F

from league.backups.automatic import is_empty, list_backups
from league.core.faults import DAMAGED, cause_of
from league.core.refusal import Refusal
from league.management.base import LeagueCommand
from league.management.progress import reporting_replays
from league.models import Game, Match, Seat
from league.models.documents import stream_documents
from league.pictures.engine import reading
from league.roster.actions import mend_id_lists
from league.roster.queries import stale_lists
from ratings.inputs import result_of
from ratings.marks import mark_begun_seasons, mark_if_settings_changed, mark_stale
from ratings.models import Progress
from ratings.replay import refresh
from ratings.verify import stored_ratings_hold


class Command(LeagueCommand):
    help = "Checks the database, and that the ratings equal a replay from nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild",
            action="store_true",
            help="first mend lists of players, and work out every rating again",
        )

    def run(self, rebuild: bool, **_: object) -> None:
        check_database()
        if rebuild:
            mend_id_lists()
        faults = [*faulty_matches(), *faulty_id_lists()]
        if is_empty() and (backups := list_backups()):
            faults.append(
                f"The league is empty, but there are backups. To bring it back, run "
                f"`evenside restore {backups[0].path}`."
            )
        for game in Game.objects.all():
            with reporting_replays(self.stderr):
                faults += faulty_ratings(game, rebuild)
        if not reading.is_available():
            self.stdout.write(
                "Pictures of end screens cannot be read, because the reader is not installed. "
                "Install Evenside with the extra `pictures`, and start the site again."
            )
        if faults:
            raise Refusal("\n".join(faults))
        self.stdout.write(
            f"All is well: the database is whole, and the ratings of its "
            f"{Match.objects.count():,} matches equal a replay from nothing."
        )


def check_database() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            if cursor.fetchone()[0] != "ok":
                raise Refusal(DAMAGED.format(folder=settings.DATA_FOLDER))
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise Refusal(f"{error} Restore a backup with `evenside restore FILE`.") from None


def faulty_matches() -> Iterator[str]:
    strays = set(Seat.objects.exclude(match=F("side__match")).values_list("match", flat=True))
    for game in Game.objects.all():
        for match_id, match in stream_documents(game.matches.filter(status="finished")):
            is_whole = (match.ranks and match.players) if game.co_op else result_of(match, game)
            if match_id in strays or not is_whole:
                yield f"Match {match_id} lacks a side, a player or a rank. Mend it in the admin."


def faulty_id_lists() -> Iterator[str]:
    for stale in stale_lists():
        yield (
            f"The {stale.model._meta.verbose_name} {stale.row_id} names a player who was merged "
            f"or deleted. Run `evenside doctor --rebuild`."
        )


def faulty_ratings(game: Game, rebuild: bool) -> Iterator[str]:
    try:
        if not mark_if_settings_changed(game) and rebuild:
            mark_stale(game.pk)
        mark_begun_seasons()
        refresh(game.pk)
    except Exception as error:
        cause = cause_of(error, settings.DATA_FOLDER)
        yield f"The ratings of {game} could not be worked out: {cause}"
        return
    revision = Progress.objects.filter(game=game).values_list("revision", flat=True)
    before = revision.get()
    if stored_ratings_hold(game):
        return
    if revision.get() != before:
        yield f"{game} changed during the check. Run it again when nobody is playing."
    else:
        yield f"The ratings of {game} are wrong. Run `evenside doctor --rebuild`."
