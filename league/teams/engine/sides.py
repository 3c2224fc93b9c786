"""Everyone gets each side about equally often, unless one side can even the game."""

import math
from collections import Counter
from collections.abc import Sequence

from league.teams.engine.room import Room
from league.teams.engine.rules import P, Teams

# In squared log odds, for each time that a team's players have had that side today, on average.
SIDE_PRICE = 0.01


def log_odds(chances: Sequence[float]) -> float:
    return math.log(max(chances[0], 1e-12) / max(chances[1], 1e-12))


def side_edge(room: Room[P], teams: Teams[P]) -> float:
    """What the better of two sides is worth, in log odds."""
    return abs(log_odds(room.forecast(teams)) + log_odds(room.forecast(teams[::-1]))) / 2


def assign_sides(room: Room[P], teams: Teams[P]) -> Teams[P]:
    if room.shape.ordered:
        return teams
    count, team_of = len(teams), {p: number for number, team in enumerate(teams) for p in team}
    repeats = Counter(  # by how far the teams are turned
        (team_of[player] - side) % count
        for past in room.recent[: room.played_today]
        if len(past) == count
        for side, team in enumerate(past)
        for player in team
        if player in team_of
    )
    orders = [teams[shift:] + teams[:shift] for shift in range(count)]

    def cost(shift: int) -> float:
        gap = log_odds(room.forecast(orders[shift])) if count == 2 and room.has_sides else 0
        return round(gap**2 + SIDE_PRICE * repeats[shift] * count / len(team_of), 9)

    cheapest = (orders[shift] for shift in sorted(range(count), key=cost))
    return next(order for order in cheapest if order == teams or not room.rules.broken_by(order))
