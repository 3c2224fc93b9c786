"""Teams from bare numbers: no team's mean is farther from the overall mean than it has to be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Generic

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.teams.engine.exact import solve
from league.teams.engine.exact.problem import Instance, whole_numbers
from league.teams.engine.rules import P, Rules, Teams, even_sizes, require_placing


@dataclass(frozen=True)
class Balance(Generic[P]):
    teams: Teams[P]
    proven: bool  # no split of these players has a smaller largest distance


def balance(
    skills: Mapping[P, float], team_count: int, rules: Rules[P] | None = None, seed: int = 0
) -> Balance[P]:
    """Places everyone, in teams whose sizes differ by one at most. Pins do not apply here."""
    players, rng = list(skills), Random(seed)
    sizes = require_sizes(len(players), team_count)
    rules = Rules(rules.together, rules.apart) if rules else Rules()
    blocks, placing = require_placing(players, sizes, rules, rng)
    problem = Instance(whole_numbers(list(skills.values())), sizes, blocks)
    split, proven = solve(problem, blocks.teams(placing, team_count), rng)
    return Balance(arrange([[players[i] for i in team] for team in split], skills), proven)


def require_sizes(player_count: int, team_count: int) -> tuple[int, ...]:
    if team_count < 2:
        raise Refusal(_("It takes at least two teams."))
    if player_count < team_count:
        raise Refusal(
            _("%(team_count)s teams need %(team_count)s players or more, not %(player_count)s.")
            % {"team_count": team_count, "player_count": player_count}
        )
    return even_sizes(player_count, team_count)


def check_two_teams(player_count: int, team_size: int) -> None:
    if team_size < 1:
        raise Refusal(_("A team needs at least one player."))
    if player_count < 2 * team_size:
        raise Refusal(
            _("Two teams of %(size)s need %(needed)s players, not %(number)s.")
            % {"size": team_size, "needed": 2 * team_size, "number": player_count}
        )


def draw_bench(
    players: Sequence[P], team_size: int, rules: Rules[P] | None = None, seed: int = 0
) -> tuple[P, ...]:
    """Those left over from full teams. A lot decides, so that skill never costs anyone a seat."""
    check_two_teams(len(players), team_size)
    paired = {player for group in (rules.together if rules else ()) for player in group}
    order = list(players)
    Random(seed).shuffle(order)
    order.sort(key=paired.__contains__)
    return tuple(order[: len(players) % team_size])


def arrange(teams: Sequence[Sequence[P]], skills: Mapping[P, float]) -> Teams[P]:
    """Each team with its best player first, and the teams in the order of those players."""
    rank = {p: place for place, p in enumerate(sorted(skills, key=lambda p: -skills[p]))}
    ordered = (tuple(sorted(team, key=rank.__getitem__)) for team in teams)
    return tuple(sorted(ordered, key=lambda team: rank[team[0]]))


def team_means(teams: Sequence[Sequence[P]], skills: Mapping[P, float]) -> list[float]:
    return [fmean(skills[player] for player in team) for team in teams]


def largest_distance(teams: Sequence[Sequence[P]], skills: Mapping[P, float]) -> float:
    """How far the farthest team's mean is from the mean of all who play."""
    overall = fmean(skills[player] for team in teams for player in team)
    return max(abs(mean - overall) for mean in team_means(teams, skills))
