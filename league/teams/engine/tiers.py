"""The tier-and-swap method: one player from each tier of skill, then single swaps that help."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.wording import number_text
from league.teams.engine.balance import Balance, arrange, require_sizes
from league.teams.engine.exact.bounds import lower_bound
from league.teams.engine.exact.problem import Instance, Split, whole_numbers
from league.teams.engine.rules import P, Rules, form_blocks

MAX_ROUNDS = 1_000_000  # a few seconds


class SwapChoice(StrEnum):
    """Which two teams try a swap in each round."""

    RANDOM = "random"
    EXTREMES = "extremes"  # the strongest and the weakest


@dataclass(frozen=True)
class TierSettings:
    pairing: SwapChoice = SwapChoice.RANDOM
    rounds: int = 1_000  # stop after this many rounds,
    patience: int | None = None  # or after this many in a row without a gain

    def __post_init__(self) -> None:
        if not 0 <= self.rounds <= MAX_ROUNDS:
            raise Refusal(
                _("The number of rounds runs from 0 to %(limit)s.")
                % {"limit": number_text(MAX_ROUNDS, ",")},
                "rounds",
            )
        if self.patience is not None and self.patience < 1:
            raise Refusal(_("The patience is one round or more."), "patience")


def balance_by_tiers(
    skills: Mapping[P, float], team_count: int, settings: TierSettings | None = None, seed: int = 0
) -> Balance[P]:
    players, rng = list(skills), Random(seed)
    sizes = require_sizes(len(players), team_count)
    problem = Instance(whole_numbers(list(skills.values())), sizes, form_blocks(players, Rules()))
    split = deal_tiers(problem.skills, team_count, rng)
    _swap(problem, split, settings or TierSettings(), rng)
    teams = arrange([[players[index] for index in team] for team in split], skills)
    return Balance(teams, proven=problem.worst(split) <= lower_bound(problem))


def deal_tiers(skills: list[int], team_count: int, rng: Random) -> Split:
    """The best of the top tier joins the worst of the bottom one; the middle is dealt at random."""
    # Tiers are cut by position, so equal skills at an edge lose nobody.
    order = sorted(range(len(skills)), key=lambda player: -skills[player])
    tiers = [order[start : start + team_count] for start in range(0, len(order), team_count)]
    for tier in tiers[1:-1]:
        rng.shuffle(tier)
    if len(tiers) > 1:
        tiers[-1].reverse()
    return [[tier[team] for tier in tiers if team < len(tier)] for team in range(team_count)]


def _swap(problem: Instance, split: Split, settings: TierSettings, rng: Random) -> None:
    def offset(team: list[int]) -> int:
        return problem.offset(sum(problem.skills[player] for player in team), len(team))

    offsets = [offset(team) for team in split]
    idle = 0
    for _round in range(settings.rounds):
        if settings.pairing is SwapChoice.EXTREMES:
            a, b = offsets.index(max(offsets)), offsets.index(min(offsets))
        else:
            a, b = rng.sample(range(len(split)), 2)
        first, second = list(split[a]), list(split[b])
        seat, other_seat = rng.randrange(len(first)), rng.randrange(len(second))
        first[seat], second[other_seat] = second[other_seat], first[seat]
        after = offset(first), offset(second)
        idle += 1
        if a != b and max(map(abs, after)) < max(abs(offsets[a]), abs(offsets[b])):
            split[a], split[b], (offsets[a], offsets[b]), idle = first, second, after, 0
        if idle == settings.patience:
            return
