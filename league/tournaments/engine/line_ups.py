"""Lasting teams and their stand-ins, under the event's rules and with the game's positions."""

from collections.abc import Mapping, Sequence
from random import Random

from league.teams.engine.balance import balance, check_two_teams
from league.teams.engine.positions import Positions
from league.teams.engine.rules import P, RuleConflict, Rules, Teams, form_blocks


def draw_starters(
    players: Sequence[P], team_size: int, rules: Rules[P], positions: Positions[P], seed: int
) -> list[P]:
    """Those who fill the teams. A lot decides, but spares anyone whom a position or rule needs."""
    check_two_teams(len(players), team_size)
    team_count, order = len(players) // team_size, list(players)
    Random(seed).shuffle(order)
    needed = positions.assign(order[::-1], team_count)
    paired = {player for group in rules.together for player in group}
    order.sort(key=lambda player: (player in needed, player in paired))
    reserves = set(order[: len(players) % team_size])
    return [player for player in players if player not in reserves]


def spread_positions(
    players: Sequence[P], team_count: int, rules: Rules[P], positions: Positions[P]
) -> Rules[P]:
    """Keeps apart one holder of a position for each team, unless they are to be kept together."""
    blocks = form_blocks(players, rules).members
    block_of = {players[index]: n for n, block in enumerate(blocks) for index in block}
    alone_first = sorted(players, key=lambda player: len(blocks[block_of[player]]))
    held = positions.assign(alone_first, team_count)
    groups = []
    for name in positions.needed:
        holders = [player for player in held if held[player] == name]
        for start in range(0, len(holders), team_count):
            one_a_block = {block_of[p]: p for p in holders[start : start + team_count]}
            groups.append(tuple(one_a_block.values()))
    return Rules(apart=tuple(groups))


def even_teams(
    skills: Mapping[P, float], team_size: int, rules: Rules[P], positions: Positions[P], seed: int
) -> Teams[P]:
    """Where the rules and the positions cannot both be met, the rules are."""
    players, team_count = list(skills), len(skills) // team_size
    if team_size == 1:
        return tuple((player,) for player in sorted(players, key=lambda player: -skills[player]))
    spread = spread_positions(
        Random(seed).sample(players, len(players)), team_count, rules, positions
    )
    try:
        return balance(skills, team_count, rules + spread, seed).teams
    except RuleConflict:
        return balance(skills, team_count, rules, seed).teams


def best_stand_in(
    free: Sequence[P],
    leaving: P,
    teams: Sequence[Sequence[P]],
    rules: Rules[P],
    positions: Positions[P],
) -> P:
    """The first of those who break fewest rules, and then fill most positions."""

    def faults(reserve: P) -> tuple[int, int]:
        after = [[reserve if player == leaving else player for player in team] for team in teams]
        own = next(team for team in after if reserve in team)
        return len(rules.broken_by(after).singly()), -len(positions.assign(own))

    return min(free, key=faults)
