"""The log loss of each rating system on match files, beside plain Elo, trueskill and openskill.

Usage: python benchmarks/forecasts.py FILE... [--tune]. Needs the `benchmarks` extra.

`--tune` also tries a grid of each peer's settings, and keeps the best on each file with hindsight.
That takes about a minute for every 3,000 matches.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np
import trueskill
from openskill.models import PlackettLuce
from rich.console import Console
from rich.table import Column, Table
from scipy import special

from league.files.parsing.options import ReadOptions
from league.files.parsing.reading import open_match_file
from ratings.engine.backtest import forecast_history, score_forecasts
from ratings.engine.protocol import Floats, Result
from ratings.engine.registry import SYSTEMS, create_system
from ratings.management.matchfile import put_in_order

Matches = Sequence[Result]
Forecaster = Callable[[Matches], Iterable[Floats]]

INSTALLED = 25.0, 25 / 6, 25 / 300  # mu, beta and tau, in both libraries
BETAS, TAUS, KS = (25 / 6, 8, 16, 32, 64), (25 / 300, 0.6), (4, 8, 16, 32, 64, 128)
# Both libraries add up skills, so a lower start is their only way to discount an extra player.
UNEVEN_MUS = 25.0, 8.0, 0.0


def ours(name: str, history: Matches, **settings: float) -> Iterator[Floats]:
    return forecast_history(partial(create_system, name, settings), history)


def with_trueskill(mu: float, beta: float, tau: float, history: Matches) -> Iterator[Floats]:
    model = trueskill.TrueSkill(mu=mu, beta=beta, tau=tau)
    known: defaultdict[int, trueskill.Rating] = defaultdict(model.create_rating)
    for result in history:
        teams = [{player: known[player] for player in team} for team in result.teams]
        means = np.array([sum(each.mu for each in team.values()) for team in teams])
        variances = [sum(each.sigma**2 + beta**2 for each in team.values()) for team in teams]
        yield special.ndtr((means[:, None] - means) / np.sqrt(np.add.outer(variances, variances)))
        with suppress(FloatingPointError):  # raised for a result that it held impossible
            for team in model.rate(teams, result.ranks):
                known.update(team)


def with_openskill(mu: float, beta: float, tau: float, history: Matches) -> Iterator[Floats]:
    model = PlackettLuce(mu=mu, beta=beta, tau=tau)
    known = {player: model.rating() for each in history for team in each.teams for player in team}
    for result in history:
        teams = [[known[player] for player in team] for team in result.teams]
        yield np.array([[model.predict_win([own, other])[0] for other in teams] for own in teams])
        rated = model.rate(teams, ranks=list(result.ranks))
        for players, ratings in zip(result.teams, rated, strict=True):
            known.update(zip(players, ratings, strict=True))


def peers(grid: Iterable[tuple[float, float, float]], ks: Iterable[float]) -> Sequence[Forecaster]:
    libraries = product((with_trueskill, with_openskill), grid)
    return [partial(ours, "elo", k=k) for k in ks] + [partial(run, *at) for run, at in libraries]


def best_loss(forecasters: Iterable[Forecaster], history: Matches) -> float:
    scores = (score_forecasts(history, forecaster(history)) for forecaster in forecasters)
    return min(score.log_loss if score else math.nan for score in scores)


def measure(path: Path, tune: bool) -> dict[str, float]:
    records = open_match_file(path.read_bytes(), path.name, ReadOptions()).read().records
    history = put_in_order([record for record in records if record.rated]).results
    losses = {name: best_loss([partial(ours, name)], history) for name in SYSTEMS}
    losses["best peer"] = best_loss(peers([INSTALLED], [32]), history)
    if tune:
        uneven = any(len(set(map(len, result.teams))) > 1 for result in history)
        grid = product(UNEVEN_MUS if uneven else INSTALLED[:1], BETAS, TAUS)
        losses["tuned"] = best_loss(peers(grid, KS), history)
    return losses


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tune", action="store_true")
    options = parser.parse_args()
    rows = {path.stem: measure(path, options.tune) for path in options.files}
    headings = list(next(iter(rows.values())))
    rows["mean"] = {each: fmean(row[each] for row in rows.values()) for each in headings}
    table = Table("File", *(Column(each, justify="right") for each in headings), box=None)
    for name, row in rows.items():
        table.add_row(name, *(f"{loss:.4f}" for loss in row.values()))
    Console().print(table)
