"""Who is announced is who is seated, and the longest wait plays first."""

from collections import Counter
from math import ceil
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.games.actions import add_game, set_levels, set_positions
from league.matches.actions.play import finish_match
from league.models import Match
from league.party.actions.events import remember_choices, set_attendance
from league.party.queries import players_here
from league.teams.actions.picking import save_rule
from league.teams.engine.bench import Round, choose_players, count_turns, draw_lots
from league.teams.queries.playing_next import playing_next
from tests.factories import NAMES, TESTER, join, party, player

URL = "/events/winter-lan/teams/"
PEOPLE = [*NAMES, "Vole"]


@given(st.integers(0, 10**6), st.integers(8, 13), st.sampled_from([2, 4, 6]))
def test_the_longest_wait_plays_first_whoever_comes_and_goes(seed, count, seats):
    rng, here, rounds, waited = Random(seed), set(range(count)), [], Counter()
    for number in range(30):
        changed = here ^ {rng.randrange(13)}
        here = changed if len(changed) >= 8 and rng.random() < 0.4 else here
        turns = draw_lots(count_turns(rounds, here), number)
        playing = set(choose_players(sorted(here), seats, turns, rng))
        if rng.random() < 0.1 and rounds:  # a rematch, out of turn
            playing = rounds[-1].playing & here
        else:
            assert min(waited[p] for p in playing) >= max(waited[p] for p in here - playing)
        rounds.append(Round(playing, here - playing))
        waited = Counter({p: waited[p] + (p in here) for p in range(13) if p not in playing})


@pytest.mark.parametrize("count", range(8, 14))
def test_four_seats_go_round_with_the_shortest_waits_there_can_be(count):
    rounds, people = [], set(range(count))
    for number in range(2 * count):
        turns = draw_lots(count_turns(rounds, people), number)
        assert max(turn.waited for turn in turns.values()) < ceil(count / 4)
        playing = set(choose_players(sorted(people), 4, turns, Random(0)))
        rounds.append(Round(playing, people - playing))
    assert set(Counter(p for each in rounds for p in each.playing).values()) == {8}


def start_offer(phone):
    page = phone.get(URL).context
    cards = page["cards"] if page["plan"] else page["cards"][:1]
    sent = {"game": page["game"].pk, "split": [card.split for card in cards]}
    assert phone.post(URL + "start/", sent).status_code == 302
    return {each for card in cards for team in card.proposal.teams for each in team}


def finish_somehow(rng):
    for match in Match.objects.filter(status="playing"):
        sides = match.sides.count()
        finish_match(match.pk, rng.sample(range(1, sides + 1), sides), TESTER)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "settings", "options"),
    [
        (8, {"shape": "free-for-all", "seats": 4}, {}),
        (10, {"shape": "free-for-all", "seats": 4}, {}),
        (13, {"shape": "free-for-all", "seats": 4}, {}),
        (9, {"max_team_size": 2}, {}),
        (12, {}, {"sizes": [2, 2]}),
        (11, {"shape": "duel"}, {"at_once": 2}),
        (11, {"seats": 4, "positions": {"keeper": 1}}, {}),
    ],
)
def test_those_who_are_announced_are_seated_whatever_the_result(db, count, settings, options):
    rng, game = Random(count), add_game("Karts", **settings)
    event, everyone = party(game, PEOPLE[:count]), list(map(player, PEOPLE))
    phone = join(event)
    set_levels(game, {each: rng.randint(1, 5) for each in everyone})
    remember_choices(event, game, options)
    if game.positions:
        set_positions(game, {each: ["keeper"] for each in everyone[::2]})
    seated = start_offer(phone)
    for _ in range(7):
        here, other = set(players_here(event)), rng.choice(everyone)
        if other not in here:
            set_attendance(event, [other], "here")
        elif len(here) > 8:
            set_attendance(event, [other], rng.choice(["gone", "skipping"]))
        announced = playing_next(event)
        finish_somehow(rng)
        assert playing_next(event) == announced
        before, seated = seated, start_offer(phone)
        assert seated == set(announced)
        assert game.positions or seated.isdisjoint(before)


def test_someone_who_sits_out_this_game_is_announced_for_the_next(db):
    event = party(add_game("Darts", "duel"), NAMES[:4])
    set_attendance(event, [player("Fox")], "skipping")
    seated = start_offer(join(event))
    assert set(playing_next(event)) == set(map(player, NAMES[:4])) - seated


def test_a_rule_that_cannot_hold_among_those_due_lets_the_next_in_line_go_first(db):
    event = party(add_game("Pairs", max_team_size=2), NAMES[:8])
    phone = join(event)
    due = list(set(players_here(event)) - start_offer(phone))
    save_rule(event, "apart", due[:3])
    announced = set(playing_next(event))
    finish_somehow(Random(0))
    assert start_offer(phone) == announced
    assert len(announced.intersection(due)) == 3


def test_nobody_is_announced_where_everyone_plays(guest, event):
    start_offer(guest)
    assert playing_next(event) == []
