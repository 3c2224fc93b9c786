import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rich.table import Table
from rich.text import Text

from league.core.refusal import Refusal
from league.files.parsing.arguments import read_bytes
from league.files.parsing.roster import read_roster
from league.files.parsing.writing import write_csv
from league.management.base import LeagueCommand
from league.management.progress import still_working
from league.management.tables import as_text
from league.teams.engine.roster_teams import RosterTeams, make_teams, read_groups, write_figure
from league.teams.engine.rules import Rules
from league.teams.engine.tiers import MAX_ROUNDS, SwapChoice, TierSettings


class Command(LeagueCommand):
    help = "Makes teams with level means from a player,skill table. Needs no database."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("-i", "--input", required=True, type=Path, metavar="FILE", help="CSV or a workbook")
        shape = parser.add_mutually_exclusive_group(required=True).add_argument
        shape("-s", "--size", type=int, help="players per team; the rest go to the bench by lot")
        shape("--teams", type=int, metavar="K", help="everyone plays, in K near-equal teams")
        add("--together", action="append", default=[], metavar="A,B", help="on one team")
        add("--apart", action="append", default=[], metavar="A,B", help="on different teams")
        add("--method", choices=["exact", "tiers"], default="exact")
        add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same teams")
        add("--encoding", metavar="E", help="of FILE, such as cp1250, if it is not Unicode")
        add("-o", "--output", type=Path, metavar="CSV", help="also write the teams to this file")
        add("--json", action="store_true", help="print JSON instead of a table")
        add = parser.add_argument_group("with --method tiers").add_argument
        add(
            "--pairing",
            type=SwapChoice,
            choices=list(SwapChoice),
            help="swap between random teams (the default), or the strongest and the weakest",
        )
        add("--rounds", type=int, metavar="N", help=f"stop after N (default {TierSettings.rounds})")
        add("--patience", type=int, metavar="N", help="stop after N rounds without a gain")

    def run(self, **options: Any) -> None:
        path: Path = options["input"]
        roster = read_roster(read_bytes(path), path.name, encoding=options["encoding"])
        with still_working(self.stderr, "Searching"):
            made = make_teams(
                dict(zip(roster.names, roster.skills or (), strict=True)),
                team_size=options["size"],
                team_count=options["teams"],
                rules=Rules(
                    read_groups(options["together"], roster.names, "together"),
                    read_groups(options["apart"], roster.names, "apart"),
                ),
                tiers=read_tier_settings(options),
                seed=options["seed"],
            )
        if options["output"]:
            save_csv(made, options["output"], path)
        if options["json"]:
            fields = ("teams", "bench", "proven", "seconds", "means", "distance")
            self.stdout.write(json.dumps({field: getattr(made, field) for field in fields}))
        else:
            self.print_table(made)

    def print_table(self, made: RosterTeams) -> None:
        table = Table("Team", "Mean", "Players")
        for number, (team, mean) in enumerate(zip(made.teams, made.means, strict=True), start=1):
            table.add_row(str(number), write_figure(mean), Text(", ".join(team)))
        if made.bench:
            table.add_row("Bench", "", Text(", ".join(made.bench)))
        self.stdout.write(as_text(table) + made.verdict)


def read_tier_settings(options: dict[str, Any]) -> TierSettings | None:
    names = ("pairing", "rounds", "patience")
    given = {name: options[name] for name in names if options[name] is not None}
    if options["method"] != "tiers":
        if given:
            raise Refusal(f"--{next(iter(given))} needs --method tiers.")
        return None
    # Patience alone is the whole stopping rule.
    return TierSettings(**{"rounds": MAX_ROUNDS, **given} if "patience" in given else given)


def save_csv(made: RosterTeams, output: Path, roster: Path) -> None:
    if output.exists() and output.samefile(roster):
        raise Refusal(f"{output} is the roster itself. Write the teams to another file.")
    output.write_text(write_csv(made.rows()), encoding="utf-8-sig")
