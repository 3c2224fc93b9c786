import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import pstdev
from typing import Any

from django.core.management.base import CommandParser
from rich.table import Table

from league.core.records import MatchRecord
from league.core.refusal import Refusal
from league.files.parsing.matchlog import line_from_record
from league.lab.engine.order import Ratings, draw_skill_against_rating, follow
from league.lab.engine.setup import Setup
from league.lab.engine.shares import count_shares
from league.management.base import LeagueCommand
from league.management.progress import report_progress
from league.management.tables import as_text
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS
from ratings.engine.settings import describe, parse_settings
from ratings.engine.simulation import Scenario, Simulation, correlation, rank_correlation
from ratings.management.options import add_setting_options, chosen_settings, flag_of

SUMMARY_STEPS = 5


class Command(LeagueCommand):
    help = "Plays a league of simulated players, and compares their ratings with their true skill."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--system",
            type=str.lower,
            choices=SYSTEMS,
            default=DEFAULT_SYSTEM,
            help=f"Default: {DEFAULT_SYSTEM}.",
        )
        for each in describe(Scenario):
            parser.add_argument(
                flag_of(each.name),
                default=each.default,
                metavar="|".join(each.choices) or "N",
                help=f"{each.help} Default: {each.default}.",
            )
        parser.add_argument("--json", action="store_true", help="Print JSON instead of tables.")
        parser.add_argument("--plot", type=Path, metavar="FILE", help="Draw the ratings as SVG.")
        parser.add_argument("--log", type=Path, metavar="FILE", help="Write the match log.")
        add_setting_options(parser)

    def run(self, **options: Any) -> None:
        scenario = parse_settings(Scenario, {s.name: options[s.name] for s in describe(Scenario)})
        setup = Setup(scenario, options["system"], chosen_settings(options, options["system"]))
        plot, log = options["plot"], options["log"]
        check_outputs([path for path in (plot, log) if path])

        simulation = setup.start()
        wanted = {scenario.games * step // SUMMARY_STEPS for step in range(1, SUMMARY_STEPS + 1)}
        ratings = follow(simulation, self.play(simulation), wanted)

        if plot:
            final = {scenario.games: ratings[scenario.games]}
            plot.write_text(
                draw_skill_against_rating(setup, simulation.skills, final).svg_file(), "utf-8"
            )
        if log:
            write_log(simulation, log)
        if options["json"]:
            self.stdout.write(json.dumps(describe_run(setup, simulation)))
        else:
            self.stdout.write(as_text(*summarise(setup, simulation, ratings)))

    def play(self, simulation: Simulation) -> Iterator[int]:
        scenario, report = simulation.scenario, report_progress(self.stderr, "Playing")
        seats_per_match = 2 * scenario.team_size
        for game in simulation.play(scenario.games):
            report(game * scenario.players // seats_per_match, scenario.seats // seats_per_match)
            yield game


def check_outputs(paths: list[Path]) -> None:
    """Before the run, so that a slip of the finger does not waste a long one."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise Refusal("--plot and --log name the same file.")
    for path in paths:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Give a file's name.")
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}.")


def name_of(player: int) -> str:
    return f"Sim {player + 1}"


def write_log(simulation: Simulation, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for result in simulation.history:
            teams = tuple(tuple(map(name_of, team)) for team in result.teams)
            print(json.dumps(line_from_record(MatchRecord(teams, tuple(result.ranks)))), file=file)


def describe_run(setup: Setup, simulation: Simulation) -> dict[str, object]:
    skills, standings = simulation.skills, simulation.standings()
    ratings = [standing.rating for standing in standings]
    return {
        "system": setup.system,
        "settings": setup.settings[setup.system],
        "scenario": asdict(setup.scenario),
        "matches": len(simulation.history),
        "correlation": correlation(skills, ratings),
        "rank_correlation": rank_correlation(skills, ratings),
        "players": [
            {"player": name_of(player), "skill": skills[player], **standing._asdict()}
            for player, standing in enumerate(standings)
        ],
    }


def summarise(setup: Setup, simulation: Simulation, ratings: Ratings) -> list[str | Table]:
    scenario, skills = setup.scenario, simulation.skills
    heading = (
        f"{SYSTEMS[setup.system].title}: {scenario.players:,} simulated players, "
        f"{len(simulation.history):,} matches, seed {scenario.seed}"
    )
    order = Table(
        "Games each", "Correlation", "Rank correlation", "Lowest", "Highest", "Spread", box=None
    )
    for game, now in list(ratings.items())[1:]:
        order.add_row(
            f"{game:,}",
            *(f"{measure(skills, now):.3f}" for measure in (correlation, rank_correlation)),
            *(f"{measure(now):.0f}" for measure in (min, max, pstdev)),
        )
    divisions = Table(*setup.divisions.names, box=None)
    shares = count_shares(setup.divisions, ratings[scenario.games])
    divisions.add_row(*(f"{share:.0%}" for share in shares))
    return [heading, "", order, "", divisions]
