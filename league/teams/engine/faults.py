"""Which of the room's rules some teams break, in words."""

from collections import Counter
from collections.abc import Sequence

from league.core.translation import gettext as _
from league.teams.engine.positions import Positions
from league.teams.engine.rules import P, Rules, Teams


def list_faults(
    rules: Rules[P], positions: Positions[P], teams: Teams[P], pool: Sequence[P] = ()
) -> list[str]:
    """Those in `pool` can still join any team. People who play alone break no rule of teams."""
    if not pool and max(map(len, teams)) == 1:
        return []
    needs = _("every team needs the position “%(name)s”")
    wasted = [needs % {"name": name} for name in _wasted_positions(positions, teams, pool)]
    return [*rules.broken_by(teams).describe(), *wasted]


def _wasted_positions(positions: Positions[P], teams: Teams[P], pool: Sequence[P]) -> list[str]:
    """Those that a team lacks, although the same players in other teams would fill them."""
    kinds = {f"{team} {name}": name for team in range(len(teams)) for name in positions.needed}
    joins = {player: [number] for number, team in enumerate(teams) for player in team}
    joins |= {player: list(range(len(teams))) for player in pool}
    as_placed = Positions(
        {place: positions.needed[name] for place, name in kinds.items()},
        {
            player: {
                f"{team} {name}" for team in numbers for name in positions.able.get(player, ())
            }
            for player, numbers in joins.items()
        },
    )
    filled = Counter(kinds[place] for place in as_placed.assign(list(joins)).values())
    possible = Counter(positions.assign(list(joins), len(teams)).values())
    return list(possible - filled) if filled.total() < possible.total() else []
