"""After an arrival or a leaver: fair teams again, with as few people changing team as possible."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from league.core.translation import gettext as _
from league.core.translation import ngettext
from league.teams.engine.grouping import can_list, find_splits, read_teams, total_prices
from league.teams.engine.picker import list_orders
from league.teams.engine.reasons import Proposal, appraise
from league.teams.engine.room import Room, gap_prices
from league.teams.engine.rules import P, Teams, form_blocks, list_names, name_conflict

# In squared log odds: teams are fair enough within what 60:40 costs over the best there is.
SLACK = 0.16
UNFILLED_PRICE = 1e3  # for each position that a team lacks, which no gap outweighs
# A room too large to list is searched at each of these prices for a move.
MOVE_PRICES = 0.0, 0.03, 0.3, 3.0


def rebalance(
    room: Room[P], teams: Teams[P], chosen_sizes: Sequence[int] = (), seed: int = 0
) -> Proposal[P]:
    """The room's players may be more or fewer than those in the teams."""
    rng = Random(seed)
    team_of = {player: index for index, team in enumerate(teams) for player in team}
    sizes = tuple(chosen_sizes) or room.shape.sizes_for(len(room.players))
    # Nobody who has a seat loses it to someone from the bench.
    seated = [player for player in room.players if player in team_of]
    waiting = [player for player in room.players if player not in team_of]
    staying = room.fill_seats([], seated, sum(sizes), len(sizes), rng)
    chosen = room.fill_seats(staying, waiting, sum(sizes), len(sizes), rng)
    playing = [player for player in room.players if player in chosen]
    prices = gap_prices(room.believe(playing, len(playing) / len(teams)), len(teams))
    is_move = np.array([[team_of.get(p, t) != t for t in range(len(teams))] for p in playing])
    by_size = sorted(range(len(teams)), key=lambda index: -len(set(teams[index]) & set(playing)))
    nearest = [size for _team, size in sorted(zip(by_size, sizes, strict=True))]
    every_order = len(teams) == 2 or can_list(nearest) or room.rules.pinned
    orders = [sizes] if chosen_sizes else list_orders(nearest) if every_order else [tuple(nearest)]
    searches = [form_blocks(playing, room.rules)]
    if room.positions.needed and not can_list(sizes):
        by_team = sorted(playing, key=lambda player: team_of.get(player, len(teams)))
        pins = room.positions.spreading_rules(by_team, len(teams))
        searches.append(form_blocks(playing, room.rules + pins))
    splits = np.concatenate(
        [
            find_splits(prices, order, blocks, rng, price * is_move)
            for blocks in searches
            for order in orders
            for price in (MOVE_PRICES[:1] if can_list(order) else MOVE_PRICES)
        ]
    )
    if not len(splits):
        raise name_conflict(playing, sizes, room.rules)
    gaps = total_prices(splits, prices)
    if room.positions.needed:
        gaps += UNFILLED_PRICE * room.positions.count_unfilled(splits, playing)
    moves = is_move[np.arange(len(playing)), splits].sum(axis=1)
    best = splits[np.lexsort((gaps, moves, gaps > gaps.min() + SLACK))[0]]
    moved = [p for p, team in zip(playing, best, strict=True) if team_of.get(p, team) != team]
    label = _("Nobody changes team")
    if moved:
        label = ngettext("%(names)s changes team", "%(names)s change team", len(moved))
        label %= {"names": list_names(moved)}
    # With no history, since they are meant to be like the last teams and must not be called new.
    proposal = appraise(replace(room, recent=()), read_teams(best, playing))
    return replace(proposal, label=label)
