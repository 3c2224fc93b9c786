"""Changes by hand to a split. The bench is the last group, and takes part like a team."""

from collections.abc import Sequence

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.teams.engine.rules import P, Teams


def swap_or_move(groups: Teams[P], tapped: Sequence[P], target: int | None) -> Teams[P]:
    if len(tapped) == 2:
        exchanged = dict(zip(tapped, reversed(tapped), strict=True))
        return tuple(tuple(exchanged.get(player, player) for player in group) for group in groups)
    if len(tapped) != 1 or target is None:
        raise Refusal(_("Tap two players to swap them, or one to move."))
    [player] = tapped
    if target not in range(len(groups)):
        raise Refusal(_("There is no such team."))
    moved = [tuple(other for other in group if other != player) for group in groups]
    moved[target] += (player,)
    if not all(moved[:-1]):
        raise Refusal(
            _("Moving %(player)s would leave a team empty. Swap two players instead.")
            % {"player": player}
        )
    return tuple(moved)
