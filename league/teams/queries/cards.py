"""A proposed split as the picker page shows it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.matches.queries.cards import TEAM_COLOURS, team_name
from league.matches.queries.lobby import side_names
from league.models import Game, Player
from league.teams.engine.reasons import Proposal
from league.teams.forms import write_split, write_team


@dataclass(frozen=True)
class TeamCard:
    name: str
    colour: int
    seats: list[tuple[Player, str]]  # each with their position or handicap
    win_chance: float | None


@dataclass(frozen=True)
class SplitCard:
    game: Game
    proposal: Proposal[Player]
    number: int  # its place on the page
    replaces: int | None = None  # the running match that these teams would take over
    stamp: str = ""  # of its teams
    broken_rules: Sequence[str] = ()  # after a change by hand
    key: str = field(default_factory=lambda: secrets.token_hex(12))

    @property
    def split(self) -> str:
        return write_split(self.proposal.teams)

    @property
    def bench(self) -> str:
        return write_team(self.proposal.bench)

    @property
    def handicap(self) -> tuple[str, str]:
        """Its name, and who carries it."""
        given = self.proposal.handicaps
        return next(iter(given.values()), ""), write_team(given)

    @property
    def suggests_listing_handicaps(self) -> bool:
        return self.proposal.wants_handicap and self.game.system.uses_evidence

    @property
    def all_alone(self) -> bool:
        return all(len(team) == 1 for team in self.proposal.teams)

    @property
    def is_race(self) -> bool:
        """A free-for-all, which shows as one list of names."""
        return self.all_alone and len(self.proposal.teams) > 2

    @property
    def teams(self) -> list[TeamCard]:
        teams, chances = self.proposal.teams, self.proposal.win_chances
        notes = self.proposal.positions, self.proposal.handicaps
        unnamed = [_("The team") if self.game.co_op else ""] * len(teams)
        sides = side_names(self.game, len(teams)) or unnamed
        return [
            TeamCard(
                team_name(position, [player.name for player in team], sides[position]),
                position % len(TEAM_COLOURS),
                [(p, " · ".join(each[p] for each in notes if p in each)) for p in team],
                chances[position] if chances else None,
            )
            for position, team in enumerate(teams)
        ]
