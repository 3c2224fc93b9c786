"""How close and how fresh the games are at simulated parties, by who makes the teams and from what.

Usage: python benchmarks/party.py [PARTIES [SEED]]. The default takes about a quarter of an hour.

Fourteen friends have hidden skills, and 8 to 12 of them play each match. The group's opinion of
each is off by some noise: captains draft by it, an organiser gives it as levels from 1 to 5, and
some friends each rank the ten to fourteen people they know by it, with noise of their own. A score
is a count that grows with skill and with a lasting style. The site gets every result and its
margin. A game is close if its true chance is between 35% and 65%. Teams are hardly new if they are
within one swap of the last. In the small rooms the same people play all evening.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.table import Table
from scipy.special import expit

from league.core.records import line_up
from league.rankings.engine import Gate
from league.teams.engine.draft import DraftBoard, Order
from league.teams.engine.freshness import Past, label
from league.teams.engine.losing_runs import count_losing_runs
from league.teams.engine.picker import Lean, propose
from league.teams.engine.room import Room
from league.teams.engine.rules import Teams
from ratings.engine.protocol import (
    Floats,
    Knowledge,
    RatingSystem,
    Result,
    Verdicts,
    win_chances,
)
from ratings.engine.registry import DEFAULT_SYSTEM, create_system

FRIENDS, MATCHES, OPENING = 14, 50, 10
SKILL_SD, OPINION_SD, MAX_FOR_A_HEAD, ONE_SIDED_GAP = 0.6, 0.3, 1.5, 1.8  # in log odds
OWN_VIEW_SD, STYLE_SD = 0.2, 0.45
USUAL_SCORE, SCORE_SLOPE = 8, 0.4
STAR_LEAD, STARS_FRIENDS_SD = 2.0, 0.35  # in log odds


@dataclass
class Party:
    """What a method may know."""

    opinions: Floats
    system: RatingSystem
    recent: list[Teams[int]] = field(default_factory=list)
    ranks: list[tuple[int, int]] = field(default_factory=list)


def shuffle(party: Party, present: list[int]) -> Teams[int]:
    return tuple(present[::2]), tuple(present[1::2])


def draft(party: Party, present: list[int]) -> Teams[int]:
    best, runner_up, *picks = sorted(present, key=lambda player: -party.opinions[player])
    return DraftBoard(present, (runner_up, best), Order.SNAKE, picks).teams


def pick(lean: Lean, party: Party, present: list[int]) -> Teams[int]:
    system = party.system
    room = Room(
        present,
        system.belief,
        lambda t: win_chances(system.forecast(t)),
        recent=party.recent,
        losing_runs=count_losing_runs(zip(party.recent, party.ranks, strict=True)),
    )
    return propose(room, 1, lean)[0].teams


class Trial(NamedTuple):
    method: Callable[[Party, list[int]], Teams[int]] = partial(pick, Lean.BALANCED)
    levels: bool = False
    rankers: int = 0
    joker: str = ""  # how the first friend ranks: "backwards" or "at random"
    board: str = ""  # what scores follow: "skill", "style" alone, or "luck" alone
    regulars: int = 0  # the same so many play every match
    star: bool = False


TRIALS = {
    "shuffle": Trial(shuffle),
    "captains": Trial(draft),
    "results alone": Trial(),
    "levels": Trial(levels=True),
    "levels, most even": Trial(partial(pick, Lean.FAIREST), levels=True),
    "levels, most varied": Trial(partial(pick, Lean.FRESHEST), levels=True),
    "scoreboard": Trial(board="skill"),
    "levels and scoreboard": Trial(levels=True, board="skill"),
    "three rankings": Trial(rankers=3),
    "four rankings": Trial(rankers=4),
    "six rankings": Trial(rankers=6),
    "  one of them backwards": Trial(rankers=6, joker="backwards"),
    "  one of them at random": Trial(rankers=6, joker="at random"),
    "six rankings and scoreboard": Trial(rankers=6, board="skill"),
    "  scores show style alone": Trial(rankers=6, board="style"),
    "  scores are luck alone": Trial(rankers=6, board="luck"),
}
INFORMED = Trial(levels=True, board="skill")
SMALL_ROOMS = {
    "ten, shuffle": Trial(shuffle, regulars=10),
    "ten": INFORMED._replace(regulars=10),
    "eight": INFORMED._replace(regulars=8),
    "eight with a star, shuffle": Trial(shuffle, regulars=8, star=True),
    "eight with a star": INFORMED._replace(regulars=8, star=True),
    "seven with a star": INFORMED._replace(regulars=7, star=True),
    "six with a star": INFORMED._replace(regulars=6, star=True),
}


def verdicts_of(trial: Trial, opinions: Floats, rng: np.random.Generator) -> list[Verdicts]:
    gate, verdicts = Gate(), []
    for friend in range(trial.rankers):
        view, noise = opinions + rng.normal(0, OWN_VIEW_SD, FRIENDS), rng.random(FRIENDS)
        if friend == 0:
            view = {"backwards": -view, "at random": noise}.get(trial.joker, view)
        known = rng.permutation(FRIENDS)[: rng.integers(10, FRIENDS + 1)].tolist()
        gate.hear(friend, friend, [[p] for p in sorted(known, key=lambda p: -view[p])])
        verdicts.append(gate.decide(friend))
    return verdicts


def play_party(trial: Trial, seed: int) -> list[float]:
    # Separate streams, so that every trial meets the same people and the same luck.
    rng, for_rankings, for_scores = np.random.default_rng(seed).spawn(3)
    skills, styles = rng.normal(0, SKILL_SD, FRIENDS), rng.normal(0, STYLE_SD, FRIENDS)
    if trial.star:
        skills *= STARS_FRIENDS_SD / SKILL_SD
        skills[0] = STAR_LEAD
    opinions = skills + rng.normal(0, OPINION_SD, FRIENDS)
    levels = dict(enumerate((1 + opinions.argsort().argsort() * 5 // FRIENDS).tolist()))
    party = Party(opinions, create_system(DEFAULT_SYSTEM, levels=levels if trial.levels else {}))
    party.system.know(Knowledge(verdicts_of(trial, opinions, for_rankings)))
    outputs = {"skill": skills + styles, "style": styles}.get(trial.board, 0 * skills)
    worths = skills + rng.uniform(0, MAX_FOR_A_HEAD)
    close, hardly_new = [], []
    for _ in range(MATCHES):
        order = rng.permutation(trial.regulars or FRIENDS)
        present = order[: trial.regulars or rng.integers(8, 13)].tolist()
        teams = trial.method(party, present)
        hardly_new.append(Past(present, party.recent).resembles(label(teams, present)[None], 0)[0])
        lead = worths[list(teams[0])].sum() - worths[list(teams[1])].sum()
        gap = lead + rng.logistic()
        margin = "one-sided" if abs(gap) > ONE_SIDED_GAP else "even"
        scores = for_scores.poisson(USUAL_SCORE * np.exp(SCORE_SLOPE * outputs)).tolist()
        board = {player: scores[player] for player in present} if trial.board else {}
        party.ranks.insert(0, (1, 2) if gap > 0 else (2, 1))
        party.system.update(Result(teams, party.ranks[0], margin=margin, player_scores=board))
        party.recent.insert(0, teams)
        close.append(0.35 <= expit(lead) <= 0.65)
    mates = [
        {frozenset(p) for team in teams for p in combinations(team, 2)} for teams in party.recent
    ]
    return [
        fmean(close[:OPENING]),
        fmean(close[OPENING:]),
        fmean(hardly_new[1:]),
        1 - len(set(map(line_up, party.recent))) / MATCHES,
        fmean(len(now & before) / len(now) for now, before in pairwise(mates)),
    ]


def main(parties: int = 100, seed: int = 0) -> None:
    columns = f"close, first {OPENING}", "close, later", "hardly new", "repeats", "team-mates again"
    title = f"{parties} simulated parties of {MATCHES} matches"
    for heading, trials in ("teams by", TRIALS), ("small rooms", SMALL_ROOMS):
        table = Table(heading, *columns, title=title)
        for name, trial in trials.items():
            shares = np.mean([play_party(trial, seed + party) for party in range(parties)], axis=0)
            table.add_row(name, *(f"{share:.1%}" for share in shares))
        Console(width=120).print(table)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
