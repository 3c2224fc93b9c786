"""The league picker: the smallest expected gap, with the slack spent on fresh teams."""

import math
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import combinations, groupby, islice
from random import Random
from statistics import pvariance

import numpy as np

from league.core.records import line_up
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import ngettext
from league.core.wording import list_names
from league.teams.engine.bench import Turns, choose_players, fields_of_rivals, without_lots
from league.teams.engine.freshness import Past
from league.teams.engine.grouping import read_teams, sum_teams, total_prices
from league.teams.engine.handicaps import add_handicap
from league.teams.engine.losing_runs import underdog_prices
from league.teams.engine.ranking import (
    FAIR_ODDS,
    Option,
    Taste,
    pair_run_prices,
    rank_splits,
)
from league.teams.engine.reasons import Proposal, appraise
from league.teams.engine.room import Room, gap_prices
from league.teams.engine.rules import (
    P,
    Teams,
    describe_sizes,
    form_blocks,
    name_conflict,
    place,
    refuse_contradiction,
)
from league.teams.engine.sides import assign_sides, side_edge
from ratings.engine.protocol import Belief, Floats


class Lean(IntEnum):
    FAIREST = 0
    FAIRER = 1
    BALANCED = 2
    FRESHER = 3
    FRESHEST = 4


TASTES = {
    Lean.FAIREST: Taste(mates=0, novelty=0, close_odds=math.inf),
    Lean.FAIRER: Taste(mates=0.1, novelty=0.1),
    Lean.BALANCED: Taste(),
    Lean.FRESHER: Taste(mates=1.5, novelty=2, close_odds=75 / 25),
    Lean.FRESHEST: Taste(mates=8, novelty=8, close_odds=math.inf),
}
STARS_PRICE = 0.05  # for two of the best on one team, as many stars as there are teams
TIE_BREAK = 1e-6  # noise that makes equal splits a lottery instead of a matter of list order

MAX_BENCHES = 12  # tried where several people are equally due to sit out
MAX_ORDERS = 6  # of team sizes, where it matters which teams are the larger
PLAYERS_SEARCHED = 60  # over all benches, so that a large room tries fewer
DIFFERENT_SHARE = 0.3  # of players, who change team between two splits that are really different


def propose(
    room: Room[P],
    count: int = 3,
    lean: Lean = Lean.BALANCED,
    sizes: Sequence[int] | None = None,
    seed: int = 0,
) -> list[Proposal[P]]:
    """Up to `count` different splits, best first. Asking for more keeps the first ones.

    Without `sizes`, the first has everyone who can play in near-equal teams. If that is unfair,
    labelled alternatives come right after it, on top of the count.
    """
    rng = Random(seed)
    if sizes and (sum(sizes) > len(room.players) or not room.shape.allows(sizes)):
        raise Refusal(
            _("%(sizes)s does not fit this game and these players.")
            % {"sizes": describe_sizes(sizes)},
            "sizes",
        )
    chosen = tuple(sizes or room.shape.sizes_for(len(room.players)))
    if len(chosen) == 1:  # co-op: there is nobody to be fair to but those who wait
        return [appraise(room, (_draw_players(room, chosen, rng),))]
    if sizes and min(sizes) < max(sizes):
        room = replace(room, shape=replace(room.shape, ordered=True))
    options = _list_options(room, chosen, lean, rng)
    if not options:
        playing = choose_players(room.players, sum(chosen), room.turns, Random(seed))
        raise name_conflict(playing, chosen, room.rules)
    refuse_contradiction(room.players, room.rules)
    first, *others = (_present(room, option) for option in islice(_vary(options), count))
    if len(chosen) == sum(chosen) > 2:
        return [first, *others]
    if first.odds <= FAIR_ODDS:
        return [*_explain_repeat(room, first, options), *others]
    fairest = _list_options(room, chosen, Lean.FAIREST, Random(seed))[0]
    if (fair := _present(room, fairest)).odds <= FAIR_ODDS:
        first = _warn(first, _("These teams are more varied, but not even."))
        others = [other for other in others if line_up(other.teams) != line_up(fair.teams)]
        return [first, replace(fair, label=_("More even, but less new")), *others]
    evened = add_handicap(room, first)
    alternatives = [] if sizes else _list_alternatives(room, first, lean, rng)
    warning = _("No %(sizes)s of these players is even.") % {"sizes": describe_sizes(chosen)}
    first = replace(first, wants_handicap=not (room.handicaps or alternatives) and max(chosen) > 1)
    return [_warn(first, warning), *([evened] if evened else []), *alternatives, *others]


def _explain_repeat(
    room: Room[P], first: Proposal[P], options: list[Option[P]]
) -> list[Proposal[P]]:
    """Where only lopsided teams would be new, says so, and offers those with a handicap."""
    today = set(map(line_up, room.recent[: room.played_today]))
    allowed = [each for each in options if each.faults[:2] == options[0].faults[:2]]
    new = [o for o in allowed if not o.faults.hardly_new and line_up(o.teams) not in today]
    newest = min(new, key=lambda option: option.lasting_pairs, default=None)
    if newest is None or not newest.faults.lopsided or max(map(len, first.teams)) == 1:
        return [first]
    warning = _("Few splits of these players are close, and close games come before new teams.")
    first = _warn(first, warning)
    if evened := add_handicap(room, _present(room, newest)):
        return [first, evened]
    advice = _("A handicap for the strongest player would allow more variety.")
    return [replace(_warn(first, advice), wants_handicap=not room.handicaps)]


def _warn(proposal: Proposal[P], warning: str) -> Proposal[P]:
    return replace(proposal, warning=f"{proposal.warning} {warning}".strip())


def search(
    room: Room[P], playing: Sequence[P], orders: Sequence[Sequence[int]], lean: Lean, rng: Random
) -> list[Option[P]]:
    """The cheapest splits of exactly these players, best first; none if the rules cannot hold.

    `orders` holds the team sizes, in each order that is allowed.
    """
    sizes, taste, past = orders[0], TASTES[lean], Past(playing, room.recent)
    belief = room.believe(playing, len(playing) / len(sizes))
    prices = _price_pairs(belief, sizes, past, taste, rng)
    splits = np.concatenate(
        [room.positions.find_splits(prices, playing, order, room.rules, rng) for order in orders]
    )
    if not len(splits):
        return []
    costs, sums = total_prices(splits, prices), sum_teams(splits, belief.means, len(sizes))
    if room.has_sides and len(sizes) == 2 and not (room.shape.ordered or room.rules.pinned):
        costs -= np.ptp(sums, axis=1) ** 2
        # The weaker team will get the better side.
        edge = side_edge(room, read_teams(splits[0], playing))
        sums[np.arange(len(sums)), sums.argmin(axis=1)] += edge
        costs += np.ptp(sums, axis=1) ** 2
    if taste.novelty and max(sizes) > 1:
        costs += underdog_prices(splits, sums, playing, room.losing_runs)
    unfilled = room.positions.count_unfilled(splits, playing)
    return rank_splits(splits, costs, np.ptp(sums, axis=1), unfilled, past, taste, room.disputed)


def list_orders(sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """The sizes as given, and with two teams' sizes exchanged."""
    orders = [tuple(sizes)]
    for a, b in combinations(range(len(sizes)), 2):
        order = list(sizes)
        order[a], order[b] = order[b], order[a]
        orders.append(tuple(order))
    return list(dict.fromkeys(orders))[:MAX_ORDERS]


def _price_pairs(
    belief: Belief, sizes: Sequence[int], past: Past[P], taste: Taste, rng: Random
) -> Floats:
    """What it costs to have each two players on one team."""
    means, covariance = belief
    # With the seed alone, every room of strangers would be split at the same places in its list.
    names = zlib.crc32(" ".join(map(str, past.players)).encode())
    noise = np.random.default_rng([rng.getrandbits(32), names]).random(covariance.shape)
    prices = TIE_BREAK * (noise + noise.T)
    if not taste.novelty:
        return prices + gap_prices(belief, len(sizes))
    prices += gap_prices(Belief(means, 0 * covariance), len(sizes))
    # A line-up that has been played is the best known, so doubt alone would ask for it again.
    prices += past.without_pull(gap_prices(Belief(0 * means, covariance), len(sizes)))
    pairs = max(1, sum(size * (size - 1) for size in sizes))
    prices += taste.mates * past.staleness() / pairs + pair_run_prices(past, max(sizes), taste)
    if np.ptp(means) > 0:
        stars = np.argsort(-means, kind="stable")[: len(sizes)]
        prices[stars[:, None], stars] += STARS_PRICE / 2 * (1 - np.eye(len(stars)))
    return prices


def _list_options(
    room: Room[P], sizes: tuple[int, ...], lean: Lean, rng: Random
) -> list[Option[P]]:
    seats = sum(sizes)
    draws = [_draw_players(room, sizes, rng) for _draw in range(3 * MAX_BENCHES)]
    if len(room.players) > seats == len(sizes) > 2:
        draws = [*_closest_fields(room, seats), *draws]
    orders = _orders_allowed(room, sizes)
    options: list[Option[P]] = []
    for tried, playing in enumerate(islice(dict.fromkeys(draws), MAX_BENCHES), start=1):
        options += search(room, playing, orders, lean, rng)
        if options and (tried + 1) * seats > PLAYERS_SEARCHED:
            break
    if not options and len(room.players) > seats:
        options = search(room, whose_turn(room, sizes), orders, lean, rng)
    return sorted(options, key=lambda option: option.rank)


def _orders_allowed(room: Room[P], sizes: tuple[int, ...]) -> list[tuple[int, ...]]:
    """A pin names a team, which may be one of the larger or one of the smaller."""
    return list_orders(sizes) if room.rules.pinned and not room.shape.ordered else [sizes]


def whose_turn(room: Room[P], sizes: tuple[int, ...]) -> tuple[P, ...]:
    """Whom `propose` seats once lots are drawn. It reads no rating, so no result can change it.

    Where the rules cannot hold among those who are due, one lets the next in line go first.
    """
    due = _draw_players(room, sizes, Random(0))
    line = sorted(room.players, key=lambda player: room.turns.get(player, Turns()))
    blocks = form_blocks(due, room.rules)
    ruled = {due[i] for b, each in enumerate(blocks.members) if not blocks.is_free(b) for i in each}
    exchanges = (
        tuple(p for p in room.players if p == early or (p in due and p != late))
        for early in reversed(line)
        if early not in due
        for late in line
        if late in ruled
    )
    for playing in (due, *islice(exchanges, MAX_BENCHES)):
        blocks = form_blocks(playing, room.rules)
        if any(place(blocks, order, Random(0)) for order in _orders_allowed(room, sizes)):
            return playing
    return due


def _draw_players(room: Room[P], sizes: Sequence[int], rng: Random) -> tuple[P, ...]:
    return tuple(room.fill_seats([], room.players, sum(sizes), len(sizes), rng))


def _closest_fields(room: Room[P], seats: int) -> list[tuple[P, ...]]:
    """For a race, the closest first."""
    strength = room.strengths(room.players, 1)
    fields = fields_of_rivals(sorted(strength, key=strength.__getitem__), seats, room.turns)
    closest = sorted(fields, key=lambda field: pvariance(map(strength.__getitem__, field)))
    return [tuple(p for p in room.players if p in field) for field in closest[: MAX_BENCHES // 2]]


def _vary(options: list[Option[P]]) -> Iterator[Option[P]]:
    """In order, but one that is like an earlier one waits behind the rest of the same faults."""
    offered: list[Option[P]] = []
    for _faults, equals in groupby(options, key=lambda option: option.faults):
        waiting = []
        for option in equals:
            enough = DIFFERENT_SHARE * sum(map(len, option.teams))
            if all(_count_changes(option.teams, other.teams) >= enough for other in offered):
                offered.append(option)
                yield option
            else:
                waiting.append(option)
        yield from waiting


def _count_changes(teams: Teams[P], others: Teams[P]) -> int:
    """How many players are not with the larger part of their team in the other split."""
    team_of = {player: number for number, team in enumerate(others) for player in team}
    found = (Counter(team_of[player] for player in team if player in team_of) for team in teams)
    return sum(map(len, teams)) - sum(max(each.values(), default=0) for each in found)


def _present(room: Room[P], option: Option[P]) -> Proposal[P]:
    return appraise(room, assign_sides(room, option.teams))


def _list_alternatives(
    room: Room[P], first: Proposal[P], lean: Lean, rng: Random
) -> list[Proposal[P]]:
    """Fairer games that leave a player out, or make the teams less equal in size."""
    largest, *middle, smallest = sorted(map(len, first.teams), reverse=True)
    one_out = (largest - 1, *middle, smallest)
    lopsided = [(largest + step, *middle, smallest - step) for step in (1, 2)]
    room = replace(room, turns=without_lots(room.turns))  # any of those who are due may sit out
    alternatives = []
    for sizes in (one_out, *lopsided):
        options = _list_options(room, sizes, lean, rng) if room.shape.allows(sizes) else []
        if options:
            proposal = _present(room, options[0])
            if sizes == one_out:
                label = ngettext("%(players)s sits out", "%(players)s sit out", len(proposal.bench))
                label %= {"players": list_names(proposal.bench)}
            else:
                label = _("Uneven teams: %(sizes)s") % {"sizes": describe_sizes(sizes)}
            alternatives.append(replace(proposal, label=label))
    alternatives.sort(key=lambda proposal: proposal.odds)
    # Worth showing if it is fair, or at least halves the gap in log odds.
    return [each for each in alternatives if each.odds <= max(FAIR_ODDS, first.odds**0.5)][:2]
