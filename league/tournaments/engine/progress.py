"""From the results so far to what must be played next, and what a correction has undermined."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from league.tournaments.engine.fixtures import Fixture, Fixtures, all_decided, teams_in
from league.tournaments.engine.formats import count_entrants, stages_of
from league.tournaments.engine.plan import Plan
from league.tournaments.engine.stage import Dice, Draw, Field, Placings, Stage, share_places

SIMULATED_RUNS = 2_000
PODIUM_PLACES = 3


@dataclass(slots=True)
class Review:
    new: list[Fixture] = field(default_factory=list)
    outdated: list[Fixture] = field(default_factory=list)  # the results now call for others
    confirmed: list[Fixture] = field(default_factory=list)  # these stand, on a new basis
    disputed: bool = False  # play has gone on from a result that has since changed


class StageState(NamedTuple):
    stage: Stage
    teams: Field  # none until the stage before has ended
    fixtures: list[Fixture]


def next_field(done: StageState, stored_next: Fixtures) -> Field:
    """A team that withdraws before the next stage has begun makes room for another."""
    stage, teams, fixtures = done
    if not fixtures or not all_decided(fixtures):
        return Field(())
    remaining = teams.remaining(stored_next) | (set(teams.seeds) - teams.withdrawn)
    return Field(tuple(stage.send_on(teams, fixtures, remaining)), teams.withdrawn)


def stage_states(plan: Plan, teams: Field, fixtures: Fixtures) -> list[StageState]:
    states: list[StageState] = []
    for number, stage in enumerate(stages_of(plan)):
        own = [each for each in fixtures if each.stage == number]
        states.append(StageState(stage, next_field(states[-1], own) if states else teams, own))
    return states


def review_fixtures(plan: Plan, teams: Field, fixtures: Fixtures, keep: bool = False) -> Review:
    """Compares the fixtures with what the results call for, round by round.

    With `keep`, outdated fixtures are confirmed instead.
    """
    review, done = Review(), list[StageState]()
    for number, stage in enumerate(stages_of(plan)):
        own = [each for each in fixtures if each.stage == number]
        state = StageState(stage, next_field(done[-1], own) if done else teams, [])
        done.append(state)
        for draw in stage.draw(state.teams, own, state.fixtures):
            stored = [each for each in own if each.round == draw.round]
            kept, due = review_round(review, draw, stored, keep)
            if not stage.draws_sides:
                due = share_sides(due, [each for past in done for each in past.fixtures])
            new = [
                replace(
                    each,
                    stage=number,
                    basis=draw.basis_of(each.slot),
                    best_of=each.best_of if each.knockout else plan.best_of,
                    conceded=teams.withdrawn.intersection(each.teams),
                )
                for each in due
            ]
            review.new += new
            state.fixtures.extend(kept + new)
    review.disputed = any(each.begun for each in review.outdated)
    return review


def review_round(
    review: Review, draw: Draw, stored: list[Fixture], keep: bool
) -> tuple[list[Fixture], list[Fixture]]:
    """Notes what is outdated or confirmed, and returns what stands and what is missing."""
    moved = [each for each in stored if each.basis != draw.basis_of(each.slot)]
    if stored and draw.is_whole and not (moved or draw.has_other_teams):
        return stored, []
    due = draw.pair()
    wanted = {(each.slot, frozenset(each.teams)) for each in due}
    differing = [each for each in stored if (each.slot, frozenset(each.teams)) not in wanted]
    # If one fixture of a round has to go, so do those that an organiser had kept against the
    # results. Otherwise a team could be drawn twice in that round.
    is_undermined = not keep and any(each in moved for each in differing)
    is_free = draw.has_other_teams and not any(each.begun for each in stored)
    outdated = differing if is_undermined or is_free or draw.is_needless else []
    review.outdated += outdated
    review.confirmed += [
        replace(each, basis=draw.basis_of(each.slot)) for each in moved if each not in outdated
    ]
    kept = [each for each in stored if each not in outdated]
    taken, slots = teams_in(kept), {each.slot for each in kept}
    return kept, [each for each in due if taken.isdisjoint(each.teams) and each.slot not in slots]


def share_sides(due: Fixtures, earlier: Fixtures) -> list[Fixture]:
    """The first side goes to whoever has had it less, and among equals to each seed in turn."""
    firsts: Counter[int] = Counter()
    for each in earlier:
        if not each.is_bye:
            firsts.update({each.teams[0]: 1, each.teams[-1]: -1})
    return [
        replace(each, teams=each.teams[::-1])
        if (firsts[each.teams[0]], each.slot % 2) > (firsts[each.teams[-1]], 0)
        else each
        for each in due
    ]


def concessions_due(plan: Plan, teams: Field, fixtures: Fixtures) -> list[Fixture]:
    """The fixtures that withdrawn teams have yet to concede, as they will then be.

    A team that only won because its opponent withdrew first concedes too, unless play rests on
    that win. So the order in which two teams withdraw decides nothing.
    """
    due = []
    for each in fixtures:
        gone = teams.withdrawn.intersection(each.teams)
        conceded = replace(each, conceded=each.conceded | gone)
        if conceded == each:
            continue
        if not each.outcome:
            due.append(conceded)
        elif each.outcome.walkover and each.conceded <= gone:
            went_on = any(
                f.begun and f.order > each.order and each.winner in f.teams for f in fixtures
            )
            trial = [conceded if f is each else f for f in fixtures]
            if not went_on and not review_fixtures(plan, teams, trial).disputed:
                due.append(conceded)
    return due


def final_places(plan: Plan, teams: Field, fixtures: Fixtures) -> Placings:
    """Everyone's, once all is decided. Those who reached a later stage come first."""
    merits: dict[int, tuple[int, int]] = {}
    states = stage_states(plan, teams, fixtures)
    for number, (stage, seeds, own) in enumerate(states):
        if own or not number:
            merits |= {team: (number, -place) for place, team in stage.place(seeds, own)}
    return share_places(merits | dict.fromkeys(states[0].stage.absent(teams, fixtures), (-1, 0)))


def title_chances(
    plan: Plan, teams: Field, fixtures: Fixtures, strengths: Mapping[int, float]
) -> dict[int, float]:
    """From playing the rest many times at random. `strengths` are in log odds."""
    dice = Dice(teams, strengths, SIMULATED_RUNS)
    best = np.zeros((dice.runs, 0), dtype=np.intp)
    played = len(count_entrants(plan, len(teams.seeds)))
    for stage, seeds, own in stage_states(plan, teams, fixtures)[:played]:
        if seeds.seeds:
            best = dice.in_every_run(seeds.seeds)
        best = stage.simulate(dice, best, own)
    wins = np.bincount(best[:, 0], minlength=dice.nobody + 1) / dice.runs
    return {team: float(wins[position]) for team, position in dice.position.items()}
