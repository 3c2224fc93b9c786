"""The handicap that evens a match which no choice of teams can."""

from dataclasses import replace

from league.core.translation import gettext as _
from league.teams.engine.ranking import FAIR_ODDS
from league.teams.engine.reasons import Proposal
from league.teams.engine.room import Room
from league.teams.engine.rules import P, list_names


def add_handicap(room: Room[P], proposal: Proposal[P]) -> Proposal[P] | None:
    """For the favourite's best player, or their best few. None if it would help too little."""
    if room.forecast_with is None or not room.handicaps:
        return None
    teams, chances = proposal.teams, proposal.real_chances
    favourites = teams[chances.index(max(chances))]
    strengths = room.strengths(favourites, len(favourites))
    best_first = sorted(favourites, key=lambda player: -strengths[player])
    trials = [
        replace(proposal, handicaps=given, real_chances=tuple(room.forecast_with(teams, given)))
        for count in range(1, len(best_first) + 1)
        for name in room.handicaps
        for given in [dict.fromkeys(best_first[:count], name)]
    ]
    # As few players as make it close, and then the handicap that comes nearest to even.
    best = min(trials, key=lambda each: (max(each.odds, FAIR_ODDS), len(each.handicaps), each.odds))
    if best.odds > max(FAIR_ODDS, proposal.odds**0.5):
        return None
    name, players = next(iter(best.handicaps.values())), list_names(list(best.handicaps))
    reason = _("With “%(name)s” for %(players)s, the game is closer.") % {
        "name": name,
        "players": players,
    }
    shown = room.shown_chances(teams, best.handicaps)
    return replace(best, win_chances=shown, label=_("With a handicap"), reason=reason, warning="")
