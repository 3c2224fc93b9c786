from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from league.core.actions import COMMAND_LINE
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal
from league.core.wording import list_names
from league.files.actions import import_matches
from league.files.parsing.arguments import (
    add_file_arguments,
    options_from_arguments,
    read_bytes,
    suggesting_options,
)
from league.files.parsing.options import Reading
from league.files.parsing.problems import list_rows, quote
from league.files.parsing.reading import MatchFile, open_match_file
from league.files.queries.imports import (
    CHANGED_ROWS,
    UNDATED_ROWS,
    ImportChoices,
    ImportPlan,
    events_by_key,
    plan_import,
    with_games_rules,
)
from league.files.queries.remembered import choices_made, header_of, open_as_last_time
from league.files.queries.sentences import describe_corrections
from league.files.queries.summary import Summary, sum_up_file
from league.management.base import LeagueCommand
from league.management.progress import report_progress, still_working
from league.models import Event, League

SHOWN_NAMES = 40


class Command(LeagueCommand):
    help = "Adds the new matches of a file to the league: all of them, or none."

    changes_league = True

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)
        parser.add_argument(
            "--game", default="", help="names the file's game, or picks one of its several"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="show how the file is read, and store nothing"
        )
        parser.add_argument(
            "--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="for matches with no date"
        )
        parser.add_argument("--event", help="the name or slug of the event they were played at")
        parser.add_argument(
            "--same",
            action="append",
            default=[],
            metavar="SPELLING=PLAYER",
            help="a name in the file that is another spelling of a player's",
        )
        parser.add_argument(
            "--all-new", action="store_true", help="also add matches that look like earlier ones"
        )
        parser.add_argument(
            "--add-likely-duplicates",
            action="store_true",
            help="also add rows with no time whose match the site already has on that day",
        )
        parser.add_argument(
            "--changed-rows",
            choices=CHANGED_ROWS,
            help="for rows that differ from an earlier import: correct its matches, or add others",
        )
        parser.add_argument(
            "--undated-rows",
            choices=UNDATED_ROWS,
            help="for undated rows that look like earlier ones: the same sheet, or another night",
        )
        parser.add_argument(
            "--forget-choices",
            action="store_true",
            help="do not use the choices for the last file with this header",
        )

    def run(self, **options: Any) -> None:
        path = options["file"]
        with suggesting_options(), still_working(self.stderr, f"Importing {path.name}"):
            given = options_from_arguments(options, League.load().zone)
            read_options = with_games_rules(given, options["game"])
            if options["forget_choices"]:
                file = open_match_file(read_bytes(path), path.name, read_options)
            else:
                file = open_as_last_time(read_bytes(path), path.name, read_options, options["game"])
            if file.options != read_options:
                self.stdout.write(
                    "The choices for the last file with this header are used again, "
                    "unless you add --forget-choices."
                )
            if options["dry_run"]:
                self.show_columns(file)
            reading = file.read()
            choices = ImportChoices(
                game_name=options["game"],
                day=options["date"],
                event=event_named(options["event"]) if options["event"] else None,
                same_people=dict(map(split_pair, options["same"])),
                all_new=options["all_new"],
                add_likely_duplicates=options["add_likely_duplicates"],
                changed_rows=options["changed_rows"] or "",
                undated_rows=options["undated_rows"] or "",
                header=header_of(file),
                remembered=choices_made(file),
            )
            if options["dry_run"]:
                self.preview(reading, choices)
            else:
                self.store(reading, choices, path.name)

    def preview(self, reading: Reading, choices: ImportChoices) -> None:
        plan = plan_import(reading, choices)
        summary = sum_up_file(plan, reading)
        self.show_examples(summary)
        self.show_plan(plan, reading, summary, "Would add")
        self.stdout.write("Nothing was stored.")

    def store(self, reading: Reading, choices: ImportChoices, file_name: str) -> None:
        on_progress = report_progress(self.stderr, "Storing")
        plan, batch = import_matches(reading, choices, file_name, COMMAND_LINE, on_progress)
        self.show_plan(plan, reading, sum_up_file(plan, reading), "Added")
        if batch:
            self.stdout.write(f"To undo this: evenside undo_import {batch.pk}")

    def show_columns(self, file: MatchFile) -> None:
        if file.sheet.headings:
            self.stdout.write("Columns (change one with --column NUMBER=ROLE):")
            for index, role in enumerate(file.roles):
                heading = quote(file.sheet.headings[index])
                self.stdout.write(f"  {index + 1:>2} {heading:<24} {role.code:<12} {role.label}")

    def show_examples(self, summary: Summary) -> None:
        self.stdout.write("How results are read:")
        for row, cell, sentence in summary.examples:
            self.stdout.write(f"  row {row}{f', {quote(cell)}' if cell else ''}: {sentence}")

    def show_table(self, summary: Summary) -> None:
        lines = [
            f"{wins:>7,} {draws:>7,} {losses:>7,}  {name}"
            for name, wins, draws, losses in summary.tallies
        ]
        heading = [f"{'Wins':>7} {'Draws':>7} {'Losses':>7}  Player"] if lines else []
        self.stdout.write("\n".join([*heading, *lines, *summary.table_notes]))

    def show_plan(self, plan: ImportPlan, reading: Reading, summary: Summary, verb: str) -> None:
        self.show_table(summary)
        count = f"{len(plan.new):,} match{'' if len(plan.new) == 1 else 'es'}"
        game = list_names(g.name if g.pk else f"the new game {g.name}" for g in plan.games)
        lines = [*summary.dates, *summary.kinds, f"Layout: {reading.layout}.", *reading.notices]
        if summary.left_out:
            lines += ["Left out:", *(f"  {line}" for line in summary.left_out)]
        if plan.likely_duplicates:
            lines.append(
                "Likely duplicates of matches entered on the site that day: "
                f"{list_rows(plan.likely_duplicates)}. Only --add-likely-duplicates adds them."
            )
        if plan.corrections:
            rows = list_rows(sorted(each.row.row for each in plan.corrections))
            lines.append(f"Corrections of earlier matches: {rows}.")
            lines += describe_corrections(plan.corrections, plan.people)
        if plan.known_rows:
            lines.append(f"Already in the league, so left out: {list_rows(plan.known_rows)}.")
        for title, names in (("New players", plan.new_players), ("New events", plan.new_events)):
            more = f" and {len(names) - SHOWN_NAMES:,} more" if len(names) > SHOWN_NAMES else ""
            lines += [f"{title}: {', '.join(names[:SHOWN_NAMES])}{more}."] if names else []
        for name, others in list(plan.find_similar_names().items())[:SHOWN_NAMES]:
            lines.append(
                f'{name} looks like {" or ".join(others)}: see --same "{name}={others[0]}".'
            )
        self.stdout.write("\n".join([*lines, f"{verb} {count} to {game}."]))


def split_pair(text: str) -> tuple[str, str]:
    spelling, _, player = text.rpartition("=")
    if not spelling or not player:
        raise Refusal(f"--same takes two names, as in Zoe=Zoë, not {quote(text)}.")
    return spelling, player


def event_named(name: str) -> Event:
    event_id = events_by_key().get(name_key(name))
    if event_id is None:
        raise Refusal(f"There is no event called {clean_name(name)}.")
    return Event.objects.get(pk=event_id)
