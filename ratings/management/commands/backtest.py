import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.table import Column, Table

from league.core.refusal import Refusal
from league.files.parsing.arguments import add_file_arguments
from league.management.base import LeagueCommand
from league.management.tables import as_text
from ratings.engine.backtest import (
    Score,
    forecast_history,
    measure_lead,
    score_forecasts,
    toss_coins,
)
from ratings.engine.protocol import Floats
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS, create_system
from ratings.management.matchfile import History, read_history, with_progress
from ratings.management.options import add_setting_options, chosen_settings

COIN = "coin toss"


class Command(LeagueCommand):
    help = "Forecasts each match of a file from those before it, and compares the rating systems."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser)
        parser.add_argument(
            "--system", type=str.lower, choices=SYSTEMS, help="only this one, and not all"
        )
        parser.add_argument(
            "--forecasts",
            type=Path,
            metavar="OUT",
            help="write one system's forecasts there, a JSON line for each match of the file",
        )
        add_setting_options(parser)

    def run(self, **options: Any) -> None:
        out: Path | None = options["forecasts"]
        only = options["system"] or (DEFAULT_SYSTEM if out else None)
        settings = chosen_settings(options, *([only] if only else SYSTEMS))
        history = read_history(options)
        if out and out.exists() and out.samefile(options["file"]):
            raise Refusal("--forecasts names the match file itself. Choose another file.")

        forecasts = {name: forecast(name, chosen, history) for name, chosen in settings.items()}
        if out and only:
            by_place = dict(zip(history.places, forecasts[only], strict=True))
            lines = (json.dumps(by_place[place].tolist()) + "\n" for place in sorted(by_place))
            out.write_text("".join(lines), "utf-8")

        forecasts[COIN] = list(toss_coins(history.results))
        rated = [at for at in range(len(history.results)) if at not in history.friendlies]
        results = [history.results[at] for at in rated]
        scores = {
            name: score
            for name, made in forecasts.items()
            if (score := score_forecasts(results, [made[at] for at in rated]))
        }
        if scores:
            self.stdout.write(as_text(tabulate(scores)) + summarise(scores))
        else:
            self.stdout.write(
                "No rated match in the file has a winner, so there is nothing to score."
            )


def forecast(name: str, settings: Mapping[str, object], history: History) -> list[Floats]:
    create = partial(create_system, name, settings)
    forecasts = forecast_history(create, history.results, friendlies=history.friendlies)
    return list(with_progress(forecasts, f"{name:8}", len(history.results)))


def best_first(scores: Mapping[str, Score]) -> list[str]:
    return sorted(scores, key=lambda name: scores[name].log_loss)


def tabulate(scores: Mapping[str, Score]) -> Table:
    headings = "Log loss", "Brier", "Accuracy", "Behind the best"
    table = Table("System", *(Column(each, justify="right") for each in headings), box=None)
    names = best_first(scores)
    for name in names:
        score, lead = scores[name], measure_lead(scores[names[0]], scores[name])
        behind = "" if name == names[0] else f"{lead.mean:.4f} ± {lead.margin:.4f}"
        table.add_row(
            name, f"{score.log_loss:.4f}", f"{score.brier:.4f}", f"{score.accuracy:.1%}", behind
        )
    return table


def summarise(scores: Mapping[str, Score]) -> str:
    best, second, *_ = best_first(scores)
    clear = measure_lead(scores[best], scores[second]).is_clear
    verdict = "more than luck would explain" if clear else "small enough to be luck"
    return (
        f"\nDecided matches: {scores[best].matches:,}. Lower log loss and Brier are better.\n"
        f"The lead of {best} over {second} is {verdict}."
    )
