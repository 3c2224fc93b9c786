"""A proposed split, and the line that explains it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Generic

from league.core.records import line_up
from league.core.translation import gettext as _
from league.core.translation import ngettext
from league.teams.engine.freshness import Past, label
from league.teams.engine.ranking import FAIR_ODDS
from league.teams.engine.room import Room
from league.teams.engine.rules import P, Teams, describe_sizes

EVEN_ODDS = 60 / 40  # beyond this a game is close at best, and is not called even


@dataclass(frozen=True)
class Proposal(Generic[P]):
    teams: Teams[P]
    bench: tuple[P, ...]
    win_chances: tuple[float, ...]  # as they are shown
    real_chances: tuple[float, ...]  # which decide what is fair
    reason: str = ""
    label: str = ""  # how an alternative departs from everyone playing in near-equal teams
    warning: str = ""
    handicaps: Mapping[P, str] = field(default_factory=dict)
    positions: Mapping[P, str] = field(default_factory=dict)
    wants_handicap: bool = False  # one would help, but the game has none

    @property
    def odds(self) -> float:
        return max(self.real_chances) / max(min(self.real_chances), 1e-12)


def appraise(room: Room[P], teams: Teams[P]) -> Proposal[P]:
    """The chances and the reason for any teams. Everyone else in the room is on the bench."""
    playing = [player for team in teams for player in team]
    positions = {
        player: name for team in teams for player, name in room.positions.assign(team).items()
    }
    warning = ""
    if lacking := room.positions.lacking(teams):
        warning = _("Not every team has enough players for these positions: %(names)s.") % {
            "names": ", ".join(lacking)
        }
    chances = tuple(room.forecast(teams)) if len(teams) > 1 else ()
    shown = room.shown_chances(teams, {}) if room.disguise and chances else chances
    proposal = Proposal(
        teams, room.bench(playing), shown, chances, warning=warning, positions=positions
    )
    if not chances:
        return proposal
    strength = room.strengths(playing, len(playing) / len(teams))
    shape = describe_sizes([len(team) for team in teams]) + "."
    if len(teams) == len(playing) > 2:
        shape = ngettext(
            "%(count)s player.", "%(count)s players, each for themselves.", len(playing)
        ) % {"count": len(playing)}
    sentences = (shape, _explain_strength(proposal, strength), _explain_freshness(room, teams))
    return replace(proposal, reason=" ".join(filter(None, sentences)))


def _explain_strength(proposal: Proposal[P], strength: Mapping[P, float]) -> str:
    teams, chances = proposal.teams, proposal.real_chances
    player, *mates = teams[chances.index(max(chances))]
    if proposal.odds > FAIR_ODDS and mates:
        return _("The team with %(player)s is the favourite.") % {"player": player}
    if proposal.odds > FAIR_ODDS:
        return _("%(player)s is the favourite.") % {"player": player}
    if proposal.odds > EVEN_ODDS and mates:
        return _("The team with %(player)s has the edge.") % {"player": player}
    if proposal.odds > EVEN_ODDS:
        return _("%(player)s has the edge.") % {"player": player}
    if max(strength.values()) - min(strength.values()) < 1e-9:
        return _("Nothing tells these players apart yet.")
    small, large = min(teams, key=len), max(teams, key=len)
    each = [sum(strength[player] for player in team) / len(team) for team in (small, large)]
    if len(teams) == 2 and len(small) < len(large) and each[0] > each[1]:
        if len(small) == 1:
            return _("%(player)s is strong enough to play alone.") % {"player": small[0]}
        return _("The smaller team makes up for it with better players.")
    return _("Evenly matched.")


def _explain_freshness(room: Room[P], teams: Teams[P]) -> str:
    age = room.ages.get(line_up(teams))
    if age == 0:
        return _("The same teams as last time.")
    if age is not None:
        return ngettext(
            "The same teams as %(count)s match ago.",
            "The same teams as %(count)s matches ago.",
            age + 1,
        ) % {"count": age + 1}
    past = Past([player for team in teams for player in team], room.recent)
    if past.resembles(label(teams, past.players)[None], 0)[0]:
        return _("Nearly the same teams as last time.")
    today = [set(team) for match in room.recent[: room.played_today] for team in match]
    seen = set().union(*today)
    for team in teams:
        for one, other in combinations((player for player in team if player in seen), 2):
            if not any(one in mates and other in mates for mates in today):
                return _("%(one)s and %(other)s have not been team-mates today.") % {
                    "one": one,
                    "other": other,
                }
    is_new = room.recent and max(map(len, teams)) > 1 and past.is_new(teams)
    return _("These teams are new.") if is_new else ""
