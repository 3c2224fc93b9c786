"""Who cannot play a match, and who could take their seat."""

from collections.abc import Collection, Sequence
from itertools import chain

from league.tournaments.engine.fixtures import Fixture
from league.tournaments.engine.line_ups import best_stand_in
from league.tournaments.queries.state import State


def list_missing(state: State, fixture: Fixture) -> list[int]:
    """Those who are down for its next game, and cannot play."""
    teams = [] if fixture.outcome or fixture.running else fixture.starters
    return [p for team in teams for p in state.line_up(fixture, team) if p in state.missing]


def list_substitutes(state: State, fixture: Fixture) -> list[int]:
    """Anyone who gave up a seat in this match, and the reserves who are not needed elsewhere."""
    if state.field.seeds:
        needed = [state.seated(f) for f in state.fixtures if not f.outcome]
    else:  # everyone has one match a round. A correction can open one of an earlier round again
        matches = [f for f in state.fixtures if not f.is_bye and f.round == fixture.round]
        needed = [
            [*state.members[team], *state.line_up(each, team), *each.players[team]]
            for each in matches
            for team in each.teams
        ]
    promised = set(chain(*needed))
    free = [player for player in state.reserves if player not in promised]
    return [
        p for p in dict.fromkeys([*state.stand_ins[fixture.id], *free]) if p not in state.missing
    ]


def choose_stand_in(
    state: State, leaving: int, free: Sequence[int], teams: Sequence[Sequence[int]]
) -> int:
    named = state.named(free), state.players[leaving], list(map(state.named, teams))
    return best_stand_in(*named, state.rules, state.lobby.positions).pk


def suggest_stand_ins(
    state: State, fixture: Fixture, taken: Collection[int] = ()
) -> dict[int, int]:
    """By missing player, for as many of them as there are substitutes."""
    chosen: dict[int, int] = {}
    stand_ins = state.stand_ins[fixture.id]
    for leaving in list_missing(state, fixture):
        free = [
            player
            for player in list_substitutes(state, fixture)
            if player not in (*taken, *chosen.values())
            and stand_ins.get(player, leaving) == leaving
        ]
        if free:
            teams = [
                [chosen.get(p, p) for p in state.line_up(fixture, t)] for t in fixture.starters
            ]
            chosen[leaving] = choose_stand_in(state, leaving, free, teams)
    return chosen


def stand_ins_due(state: State) -> dict[int, dict[int, int]]:
    """By fixture id: where no team lasts, those who sit out fill the empty seats by themselves.

    Nothing is stored until a game starts, so someone who is back in time still has their seat.
    """
    due: dict[int, dict[int, int]] = {}
    fixtures = [] if state.field.seeds else state.fixtures
    for fixture in sorted(fixtures, key=lambda each: each.station is None):
        taken = [player for each in due.values() for player in each.values()]
        chosen = suggest_stand_ins(state, fixture, taken)
        if chosen and len(chosen) == len(list_missing(state, fixture)):
            due[fixture.id] = chosen
    return due


def cannot_be_filled(state: State, fixture: Fixture) -> bool:
    """Whether the rest of a reshuffled round is to go on without this match."""
    others = [each for each in state.last_round if not each.is_bye and each != fixture]
    is_open = not state.field.seeds and fixture in state.last_round and not fixture.begun
    return bool(
        is_open
        and others
        and list_missing(state, fixture)
        and fixture.id not in stand_ins_due(state)
    )
