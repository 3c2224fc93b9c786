"""Plays the demo's matches, with the simulator's model of skill and luck."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from statistics import fmean

from league.core.records import CLEAR, EVEN, LOST, ONE_SIDED, WON
from league.core.seats import SeatRecord
from league.core.stats import Stats, as_stats
from league.demo.cast import HANDICAP, POSITION, DemoGame
from league.models import Event, Game, Player
from league.models.documents import MatchDocument
from ratings.engine.simulation import MEAN_SKILL, perform, rank

SKILL_PER_LEVEL = 110
SHUFFLES = 3  # the fairest of this many is played, so that teams are fair but not perfect
DRAWN_WITHIN = 0.04  # of a match's own luck, as is the next
CLEAR_FROM, ONE_SIDED_FROM = 0.8, 1.5
OPINION_NOISE = 80
SKILL_PER_KILL = 40
HANDICAP_FROM, HANDICAP_COSTS = 350, 200  # in points of skill
CO_OP_STEP = 120  # from one difficulty to the next
# The usual number, what a good day adds to it, and the luck in it. Assists are luck alone.
STATS = (("Deaths", 20, -3, 3), ("Assists", 9, 0, 3), ("Damage", 3200, 450, 400))


@dataclass
class SimulatedGame:
    """One game, and how good everyone really is at it."""

    plan: DemoGame
    game: Game
    skills: dict[int, float]
    rng: random.Random

    def guess_level(self, player: int) -> int:
        """As friends would: about right."""
        level = self.rng.gauss(3 + (self.skills[player] - MEAN_SKILL) / SKILL_PER_LEVEL, 0.6)
        return min(max(round(level), 1), 5)

    def opinion(self, players: Sequence[Player]) -> list[list[Player]]:
        """A friend's ranking, best first."""
        seems = {p: self.rng.gauss(self.skills[p.pk], OPINION_NOISE) for p in players}
        return [[player] for player in sorted(players, key=lambda player: -seems[player])]

    def seat(self, player: int, handicapped: bool, is_first: bool) -> SeatRecord[int]:
        showing, roles = self.rng.gauss(self.skills[player], self.plan.noise), self.plan.roles
        return SeatRecord(
            player,
            score=max(0, round(showing / SKILL_PER_KILL)) if self.game.score_label else None,
            played_as=roles[(player + self.rng.randrange(2)) % len(roles)] if roles else "",
            handicap=HANDICAP if handicapped else "",
            position=POSITION if is_first and self.game.positions else "",
            stats=self.stats(showing) if self.plan.has_stats else (),
        )

    def stats(self, showing: float) -> Stats:
        """Each follows how well the player did on the day, with luck of its own."""
        form = (showing - MEAN_SKILL) / self.plan.noise
        return as_stats(
            (name, max(0, round(self.rng.gauss(usual + step * form, luck))))
            for name, usual, step, luck in STATS
        )

    def pick_teams(self, present: Sequence[int]) -> list[list[int]]:
        sizes = self.rng.choice(self.plan.line_ups)
        playing = self.rng.sample(present, sum(sizes))

        def shuffle() -> list[list[int]]:
            order = iter(self.rng.sample(playing, len(playing)))
            return [list(islice(order, size)) for size in sizes]

        def gap(teams: list[list[int]]) -> float:
            totals = [sum(self.skills[player] for player in team) for team in teams]
            return max(totals) - min(totals)

        shuffles = SHUFFLES if self.plan.shape == Game.Shape.TEAMS else 1
        return min((shuffle() for _ in range(shuffles)), key=gap)

    def play(self, present: Sequence[int], event: Event, played_at: datetime) -> MatchDocument:
        plan, teams = self.plan, self.pick_teams(present)
        maps = self.game.maps
        played_on = self.rng.choice(maps) if maps else ""
        skills = {player: self.skills[player] for team in teams for player in team}
        best, uneven = (
            max(skills, key=skills.__getitem__),
            max(skills.values()) - min(skills.values()),
        )
        handicapped = best if self.game.handicaps and uneven > HANDICAP_FROM else None
        if handicapped:
            skills[handicapped] -= HANDICAP_COSTS
        # Only the teams game rewards a head more, and by less than a whole player.
        worth = MEAN_SKILL / 2 if plan.shape == Game.Shape.TEAMS else 0
        totals = perform(teams, skills, plan.noise, self.rng)
        showings = [
            total - (MEAN_SKILL - worth) * len(team)
            for total, team in zip(totals, teams, strict=True)
        ]
        showings[0] += plan.first_side_bonus
        luck = plan.noise * (2 * fmean(map(len, teams))) ** 0.5
        lead = (max(showings) - min(showings)) / luck
        ranks, scores, margin = rank(showings), None, ""
        if self.game.co_op:
            ranks = WON if showings[0] > CO_OP_STEP * (3 * maps.index(played_on) - 3) else LOST
        elif plan.points_to_win:
            losing = max(0, round(plan.points_to_win - 1 - 2 * lead))
            scores = [plan.points_to_win if place == 1 else losing for place in ranks]
        elif plan.shape == Game.Shape.TEAMS and len(teams) == 2:
            if lead < DRAWN_WITHIN:
                ranks = (1, 1)
            else:
                margin = (
                    ONE_SIDED if lead > ONE_SIDED_FROM else CLEAR if lead > CLEAR_FROM else EVEN
                )
        return MatchDocument(
            teams,
            ranks,
            scores,
            self.game.side_names or None,
            game_id=self.game.pk,
            event_id=event.pk,
            played_at=played_at,
            margin=margin,
            map=played_on,
            seats=[
                [self.seat(player, player == handicapped, player == team[0]) for player in team]
                for team in teams
            ],
        )
