from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser, OutputWrapper
from django.db import DatabaseError
from django.utils.translation import gettext as _

from league.backups.automatic import back_up_if_due
from league.backups.ledger import note_access_if_able
from league.backups.second_folder import copy_if_due
from league.core.faults import advice_on, cause_of
from league.core.rating_errors import refusing_bad_input
from league.core.refusal import Refusal
from league.core.terminal import spell_out_controls
from league.management.progress import reporting_replays
from league.models import Game
from league.models.games import find_game
from league.site.database import prepare_database
from ratings.replay import catch_up

DJANGO_OPTIONS = {
    *("--version", "--verbosity", "--settings", "--pythonpath"),
    *("--traceback", "--no-color", "--force-color"),
}


class PlainOutput(OutputWrapper):
    """Names, notes and the cells of a file can hold escape sequences."""

    def __init__(self, wrapped: OutputWrapper) -> None:
        super().__init__(wrapped._out)  # type: ignore[arg-type]
        self.style_func = wrapped.style_func

    def write(self, msg: str = "", style_func: Any = None, ending: str | None = None) -> None:  # type: ignore[override]
        super().write(spell_out_controls(msg), style_func, ending)


class LeagueCommand(BaseCommand):
    """Subclasses write `run`. A refusal ends the command with its message and no traceback."""

    run: Callable[..., None]  # takes the options by name
    needs_database = True
    changes_league = False  # then it ends with a backup, and fails if the ratings do
    restores = False
    upgrades = True  # an older database
    requires_system_checks = []
    suppressed_base_arguments = DJANGO_OPTIONS

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        # An abbreviation that works today would stop working when an option is added.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout, self.stderr = PlainOutput(self.stdout), PlainOutput(self.stderr)
        try:
            if self.needs_database:
                prepare_database(self.restores, self.upgrades)
            with refusing_bad_input():
                self.run(**options)
            if self.needs_database:
                note_access_if_able()
            if self.changes_league:
                self.finish_ratings()
                back_up_if_due()
                copy_if_due()
        except Refusal as refusal:
            raise CommandError(refusal) from None
        except (DatabaseError, OSError) as error:
            if advice := advice_on(error, settings.DATA_FOLDER):
                raise CommandError(advice) from None
            if not isinstance(error, OSError):
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{place}{error.strerror or error}") from None

    def finish_ratings(self) -> None:
        try:
            with reporting_replays(self.stderr):
                catch_up()
        except Exception as error:
            raise Refusal(
                _(
                    "The matches are stored, but their ratings could not be. They follow at the"
                    " next start. The cause: %(cause)s"
                )
                % {"cause": cause_of(error, settings.DATA_FOLDER)}
            ) from None


def game_named(name: str) -> Game:
    game = find_game(name)
    if game is None:
        known = ", ".join(Game.objects.values_list("name", flat=True)) or "none yet"
        raise Refusal(f"There is no game called {name}. The league's games: {known}.")
    return game
