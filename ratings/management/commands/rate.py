import json
from typing import Any

from django.core.management.base import CommandParser

from league.core.names import name_key
from league.files.parsing.arguments import add_file_arguments
from league.management.base import LeagueCommand
from league.management.tables import standings_table
from ratings.engine.divisions import Divisions
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS, create_system
from ratings.engine.state import RatingState
from ratings.management.matchfile import read_history, with_progress
from ratings.management.options import add_setting_options, chosen_settings


class Command(LeagueCommand):
    help = "Prints the final ratings that a match file gives. Needs no league."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)
        parser.add_argument("--system", type=str.lower, choices=SYSTEMS, default=DEFAULT_SYSTEM)
        parser.add_argument(
            "--json", action="store_true", help="print JSON, with unrounded numbers"
        )
        add_setting_options(parser)

    def run(self, **options: Any) -> None:
        name = options["system"]
        system = create_system(name, chosen_settings(options, name)[name])
        history = read_history(options)
        rated = [each for at, each in enumerate(history.results) if at not in history.friendlies]
        state = RatingState(system, Divisions.for_system(SYSTEMS[name]))
        system.prefit(rated)
        for result in with_progress(rated, "Rating", len(rated)):
            state.apply(result)

        rows = standings_rows(state, history.names)
        if options["json"]:
            self.stdout.write(json.dumps(rows, ensure_ascii=False))
        else:
            self.stdout.write(standings_table(rows))


def standings_rows(state: RatingState, names: list[str]) -> list[dict[str, Any]]:
    """Everyone who has played, best first."""
    rows: list[dict[str, Any]] = []
    for player, tally in state.tallies.items():
        if not tally.matches:
            continue
        rating, uncertainty = state.system.standing(player)
        division = state.divisions.of(rating, tally.matches)
        rows.append(
            {
                "player": names[player],
                "rating": rating,
                "uncertainty": uncertainty,
                "division": None if division is None else state.divisions.names[division],
                "provisional": division is None,
                "matches": tally.matches,
            }
        )
    return sorted(rows, key=lambda row: (-row["rating"], name_key(row["player"])))
