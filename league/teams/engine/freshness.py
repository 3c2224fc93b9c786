"""What makes teams new to the people who are about to play in them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from league.core.records import line_up
from league.teams.engine.grouping import Labels
from league.teams.engine.rules import P, Teams
from ratings.engine.protocol import Floats

ONE_SWAP = 2  # players who change team
SAME_CROWD = 2 / 3  # of those who play now: a match with fewer of them was other people's
MATES_FADE = 0.7  # per match: people notice the last three or four line-ups
MATES_REMEMBERED = 15  # matches, by when under 1% is left
ABSENT = -1

Mask = NDArray[np.bool_]


class Earlier(NamedTuple):
    age: int  # 0 for the last match
    split: Labels  # each player's team, or ABSENT
    turnover: int  # how many have come since, or gone if those are more


class Past(Generic[P]):
    """The recent line-ups, newest first, as these players remember them.

    A line-up's age is how many matches they have played since, on average. So matches at other
    tables, or among other people, do not make it older.
    """

    def __init__(self, players: Sequence[P], recent: Iterable[Teams[P]]) -> None:
        self.players = players
        self.matches: list[Earlier] = []
        self.ages: dict[frozenset[frozenset[P]], int] = {}
        seats = 0
        for teams in recent:
            split, age = label(teams, players), round(seats / len(players))
            stayed = int((split != ABSENT).sum())
            seats += stayed
            self.ages.setdefault(line_up(teams), age)
            if age < MATES_REMEMBERED and stayed:
                turnover = max(len(players), sum(map(len, teams))) - stayed
                self.matches.append(Earlier(age, split, turnover))
        self.last_two = [
            each
            for each in self.matches
            if each.age < 2 and (each.split != ABSENT).mean() >= SAME_CROWD
        ]

    def resembles(self, splits: Labels, age: int) -> Mask:
        """Which splits are within one swap of the last teams (0), or of those before (1).

        One arrival, leaver or substitute makes no teams new, and each further one is like a move.
        Among so few that every split is, such as 3v3, it asks whether nobody changes team.
        """
        team_count = int(splits.max(initial=0)) + 1
        enough = 7 if team_count == 2 else team_count + ONE_SWAP + 1
        near = np.zeros(len(splits), dtype=bool)
        for each in self.last_two:
            if each.age == age and team_count < len(self.players):
                limit = ONE_SWAP if (each.split != ABSENT).sum() >= enough else 0
                near |= count_moves(splits, each.split) + max(0, each.turnover - 1) <= limit
        return near

    def is_new(self, teams: Teams[P]) -> bool:
        """Not played lately, and more than one swap from both of the last line-ups."""
        splits = label(teams, self.players)[None]
        moves = (count_moves(splits, each.split)[0] for each in self.last_two)
        return line_up(teams) not in self.ages and all(count > ONE_SWAP for count in moves)

    def staleness(self) -> Floats:
        """[i, j] nears 1 for two who were team-mates in every recent match, and is 0 in none."""
        total = np.zeros((len(self.players), len(self.players)))
        for age, split, _turnover in self.matches:
            total += (1 - MATES_FADE) * MATES_FADE**age * team_mates(split)
        return total

    @cached_property
    def pair_runs(self) -> NDArray[np.int_]:
        """[i, j] counts their matches as team-mates since they were last opponents."""
        runs = np.zeros((len(self.players), len(self.players)), dtype=int)
        for _age, split, _turnover in reversed(self.matches):
            runs = (runs + team_mates(split)) * ~opponents(split)
        return runs

    def without_pull(self, prices: Floats) -> Floats:
        """Raises the last team-mates' prices until their line-up is no cheaper than the average."""
        for age, split, _turnover in self.last_two:
            mates, foes = team_mates(split), opponents(split)
            if age == 0 and mates.any() and foes.any():
                prices = prices + max(0, prices[foes].mean() - prices[mates].mean()) * mates
        return prices


def team_mates(split: Labels) -> Mask:
    return (split[:, None] == split) & (split != ABSENT) & ~np.eye(len(split), dtype=bool)


def opponents(split: Labels) -> Mask:
    return (split[:, None] != split) & (split != ABSENT) & (split != ABSENT)[:, None]


def label(teams: Teams[P], players: Sequence[P]) -> Labels:
    team_of = {player: number for number, team in enumerate(teams) for player in team}
    return np.array([team_of.get(player, ABSENT) for player in players], dtype=np.int16)


def count_moves(splits: Labels, other: Labels) -> NDArray[np.int_]:
    """For each split, how many are parted from most of their team in the other, or the reverse.

    Only those who played in both count.
    """
    played = other != ABSENT
    shared = np.zeros((len(splits), splits.max(initial=0) + 1, other.max() + 1), dtype=int)
    np.add.at(shared, (np.arange(len(splits))[:, None], splits[:, played], other[played]), 1)
    staying = np.minimum(shared.max(axis=1).sum(axis=1), shared.max(axis=2).sum(axis=1))
    return np.asarray(played.sum() - staying)


def count_pairs(players: Sequence[P], groups: Iterable[tuple[Iterable[P], float]]) -> Floats:
    """[i, j] is the total weight of the groups that hold both players."""
    position = {player: index for index, player in enumerate(players)}
    counts = np.zeros((len(players), len(players)))
    for group, weight in groups:
        members = np.array([position[p] for p in group if p in position], dtype=int)
        counts[members[:, None], members] += weight
    np.fill_diagonal(counts, 0)
    return counts
