"""A writer for each shape of file, from a `Draft` to a `Sample`.

Whatever they write, a careful person would either read rightly or see a doubt in.
"""

from functools import cache

from tests.files.parsing import notations
from tests.files.parsing.drafts import Column, Draft, Line, about_match
from tests.files.parsing.leagues import (
    CANCELLED,
    DUELS,
    GUESTS,
    NAMES,
    RACES,
    SOLO,
    TEAMS,
    UNEVEN,
    UNPLAYED,
)
from tests.files.parsing.notations import FAULTS, TWO_SIDES, result
from tests.files.parsing.strays import BLOCK, MATCH, PLAYER, strays


def at(items, index):
    return items[index] if index < len(items) else ""


def match_table(draft, *groups):
    common = [draft.time_columns(), draft.status_columns(), *strays(draft, MATCH)]
    return draft.table([*groups, *common], map(Line, draft.entries))


def team_columns(draft, heading, team_of):
    """The team in one cell, or a column for each seat."""
    if draft.kind == DUELS or draft.in_one_cell:
        return [about_match(heading, lambda match: draft.joint.join(team_of(match)))]
    if heading[-1].isdigit():
        heading += " " + draft.word("player")
    seats = range(max(len(team) for match in draft.entries for team in match.teams))
    return [about_match(f"{heading} {n + 1}", lambda m, n=n: at(team_of(m), n)) for n in seats]


def two_sides(draft, notation):
    results = notation(draft)
    if notation in notations.WITHOUT_LABELS and draft.oddly(0.15):
        draft.sides = draft.invented.pop(), draft.invented.pop()
    first, second = (
        team_columns(draft, heading, lambda match, side=side: match.teams[side])
        for side, heading in enumerate(draft.sides)
    )
    if notation is notations.score_for_each_side and draft.random.random() < 0.5:
        last = draft.random.choice([[*second, results[1]], [results[1], *second]])
        return match_table(draft, [*first, results[0], *last])
    return match_table(draft, first + second, results)


def row_per_match(draft):
    return draft.as_text(two_sides(draft, draft.random.choice(notations.PLAIN)))


def row_with_a_catch(draft):
    return draft.as_text(two_sides(draft, draft.random.choice(notations.DOUBTFUL)))


def winners_and_losers(draft):
    draft.play(TWO_SIDES, ties=False, faults=[CANCELLED, GUESTS])
    draft.sides = draft.word("winner"), draft.word("loser")
    groups = [
        team_columns(draft, draft.sides[0], lambda match: match.teams[match.winner]),
        team_columns(draft, draft.sides[1], lambda match: match.teams[1 - match.winner]),
    ]
    if draft.random.random() < 0.5:
        score = result(draft.word("result"), lambda m: draft.pair(sorted(m.scores, reverse=True)))
        groups.append([score])
    return draft.as_text(match_table(draft, *groups))


def finishing_order(draft):
    draft.play([RACES], ties=False, faults=[CANCELLED, SOLO, GUESTS])

    def order(match):
        return [name for _, name in sorted(zip(match.ranks, match.players, strict=True))]

    columns = [
        about_match(heading, lambda match, n=n: at(order(match), n))
        for n, heading in enumerate(draft.word("finishers"))
    ]
    return draft.as_text(match_table(draft, columns))


def seats_of_a_race(draft):
    draft.play([RACES], faults=[*FAULTS, SOLO])
    word, numbers = draft.random.choice([("score", "scores"), ("place", "ranks")])
    columns = []
    for n in range(5):
        columns += [
            about_match(f"{draft.word('player')} {n + 1}", lambda m, n=n: at(m.players, n)),
            result(f"{draft.word(word)} {n + 1}", lambda m, n=n: at(getattr(m, numbers), n)),
        ]
    return draft.as_text(match_table(draft, columns))


def block_per_match(draft):
    draft.play([TEAMS, UNEVEN], faults=[CANCELLED, GUESTS])

    def on_one_row(column, seat=0):
        return Column(column.heading, lambda line: column.cell(line) if line.seat == seat else "")

    number = about_match(draft.word("match"), lambda match: match.number)
    players = [
        Column(heading, lambda line, side=side: at(line.match.teams[side], line.seat))
        for side, heading in enumerate(draft.sides)
    ]
    results = draft.random.choice(
        [[notations.winner_column(draft, by_name=False)], notations.score_columns(draft)]
    )
    seat = draft.random.randrange(2)
    common = [draft.time_columns(), draft.status_columns(), *strays(draft, BLOCK)]
    groups = [
        [draft.random.choice([number, on_one_row(number)]), *players],
        [on_one_row(column, seat) for column in results],
        *([on_one_row(column) for column in group] for group in common),
    ]
    lines = [Line(m, 0, seat) for m in draft.entries for seat in range(max(map(len, m.teams)))]
    return draft.as_text(draft.table(groups, lines))


def player_table(draft, *columns):
    name = Column(draft.any_word("player"), lambda line: line.match.teams[line.side][line.seat])
    groups = [[name], *([column] for column in columns), draft.time_columns()]
    if not draft.is_timed or draft.random.random() < 0.7:
        groups.append([about_match(draft.word("match"), lambda match: match.number)])
    lines = [
        Line(match, side, seat)
        for match in draft.entries
        for side, team in enumerate(match.teams)
        for seat in range(len(team))
    ]
    return draft.as_text(
        draft.table([*groups, draft.status_columns(), *strays(draft, PLAYER)], lines)
    )


def own_outcome(draft):
    return Column(draft.any_word("result"), lambda x: draft.outcomes[x.match.outcome(x.side)], True)


def own_score(draft, word="score"):
    return Column(draft.word(word), lambda line: line.match.scores[line.side], True)


def goals_of_each_player(draft):
    """They fall short of the team's score by what the other side put into its own net."""

    @cache
    def scorers(match, side):
        count = max(0, match.scores[side] - draft.random.choice([0, 0, 1, 2]))
        return draft.random.choices(range(len(match.teams[side])), k=count)

    return Column(draft.word("goals"), lambda x: scorers(x.match, x.side).count(x.seat), True)


def row_per_player(draft):
    random = draft.random
    if random.random() < 0.3:
        draft.play(TWO_SIDES, ties=False, faults=FAULTS)
        return player_table(draft, own_outcome(draft))
    draft.play([TEAMS, UNEVEN], faults=FAULTS)
    draft.sides = random.choice([draft.sides, "AB", (1, 2)])
    team = Column(draft.word("team"), lambda line: draft.sides[line.side])
    winner = notations.winner_column(draft, by_name=False, by_number=False)
    goals = goals_of_each_player(draft)
    ways = [[own_outcome(draft)], [own_score(draft)], [winner]]
    if not draft.is_plain:
        ways += [[goals, own_score(draft, "team score")], [goals, own_outcome(draft)]]
    return player_table(draft, team, *random.choice(ways))


def row_per_racer(draft):
    draft.play([RACES, RACES, DUELS], faults=[*FAULTS, SOLO])
    place = Column(draft.word("place"), lambda line: line.match.ranks[line.side], True)
    ways = [[place], [own_score(draft)], [place, own_score(draft)]]
    return player_table(draft, *draft.random.choice(ways))


def own_columns(draft, cell, suffix="", absent=""):
    """For each player, a column of `cell(match, side)`."""

    def own_cell(match, name):
        sides = [side for side, team in enumerate(match.teams) if name in team]
        return cell(match, *sides) if sides else absent

    return [result(name + suffix, lambda m, name=name: own_cell(m, name)) for name in draft.players]


def columns_per_racer(draft):
    random = draft.random
    draft.play([RACES], faults=[CANCELLED, UNPLAYED, SOLO])
    word, numbers = random.choice([("score", "scores"), ("place", "ranks")])
    is_bare = random.random() < 0.5 if word == "score" else draft.oddly(0.5)
    absent = random.choice(["", "", "-", "DNR"])
    suffix = "" if is_bare else " " + draft.word(word)
    columns = own_columns(draft, lambda m, side: getattr(m, numbers)[side], suffix, absent)
    if not is_bare and random.random() < 0.5:
        karts = own_columns(draft, lambda *_: random.choice(["Buggy", "Trike"]), " Kart", absent)
        columns = [column for pair in zip(columns, karts, strict=True) for column in pair]
    return draft.as_text(match_table(draft, columns))


def columns_per_team_player(draft):
    if draft.random.random() < 0.5:
        draft.play([TEAMS, UNEVEN], ties=False, faults=[CANCELLED])
        columns = own_columns(draft, lambda match, side: draft.outcomes[match.outcome(side)])
        return draft.as_text(match_table(draft, columns))
    draft.play([TEAMS, UNEVEN], faults=[CANCELLED])
    draft.sides = draft.random.choice([draft.sides, "AB"])
    winner = notations.winner_column(draft, by_name=False, by_number=False)
    columns = own_columns(draft, lambda match, side: draft.sides[side])
    return draft.as_text(match_table(draft, columns, [winner]))


def deck_per_player(draft):
    draft.play([RACES], ties=False, faults=[CANCELLED])
    for match in draft.entries:
        match.give_to(match.winner)
    themes = ["Elves", "Mill", "Lands", "Storm", "Angels", "Tokens", "Goblins", "Dragons"]
    decks = dict(zip(draft.players, themes, strict=False))
    named = draft.random.choice([decks.get, str])
    winner = result(draft.word("winner"), lambda match: named(match.players[match.winner]))
    columns = own_columns(draft, lambda match, side: decks[match.players[side]])
    return draft.as_text(match_table(draft, columns, [winner]))


def flat_objects(draft):
    header, *rows = two_sides(draft, draft.random.choice(notations.PLAIN))
    return draft.as_json([dict(zip(header, row, strict=True)) for row in rows])


def dated(draft, match):
    return {"date": draft.start(match)} if draft.is_dated else {}


def player_objects(draft):
    draft.play([TEAMS, UNEVEN], ties=False, faults=[GUESTS])
    sides, roles = ["Good", "Evil"], ["Nun", "Spy"]
    objects = [
        {
            **dated(draft, match),
            "players": [
                {"name": name, "team": sides[side], "role": draft.random.choice(roles)}
                for side, team in enumerate(match.teams)
                for name in team
            ],
            "winning_team": sides[match.winner],
        }
        for match in draft.entries
    ]
    return draft.as_json(objects)


def players_by_id(draft):
    draft.play(TWO_SIDES, ties=False)
    ids = {name: number for number, name in enumerate(NAMES, start=1)}
    objects = [
        {
            "id": match.number,
            **dated(draft, match),
            "winner_ids": [ids[name] for name in match.teams[match.winner]],
            "loser_ids": [ids[name] for name in match.teams[1 - match.winner]],
        }
        for match in draft.entries
    ]
    players = [{"id": number, "name": name} for name, number in ids.items()]
    return draft.as_json({"players": players, "games": objects})


def team_objects(draft):
    draft.play([TEAMS, UNEVEN], faults=[GUESTS])

    def players(team):
        return [{"name": name, "kills": draft.random.randrange(20)} for name in team]

    objects = [
        {
            **dated(draft, match),
            "teams": [
                {"score": score, "players": players(team)}
                for team, score in zip(match.teams, match.scores, strict=True)
            ],
        }
        for match in draft.entries
    ]
    return draft.as_json({"matches": objects})


def plays_of_bg_stats(draft):
    draft.is_dated = draft.is_timed = True
    draft.play([RACES])
    plays = [
        {
            "gameRefId": 1,
            "playDate": f"{draft.start(match)}:00",
            "playerScores": [
                {"playerRefId": NAMES.index(name), "score": f"50-{rank}", "winner": rank == 1}
                for name, rank in zip(match.players, match.ranks, strict=True)
            ],
        }
        for match in draft.entries
    ]
    players = [{"id": number, "name": name} for number, name in enumerate(NAMES)]
    games = [{"id": 1, "name": "Salt Road", "highestWins": True}]
    return draft.as_json({"players": players, "games": games, "plays": plays})


def bg_stats(random):
    return plays_of_bg_stats(Draft(random, is_plain=True))


PLAIN_SHAPES = [
    *(row_per_match, winners_and_losers, finishing_order, seats_of_a_race, block_per_match),
    *(row_per_player, row_per_racer, columns_per_racer, columns_per_team_player, deck_per_player),
    *(flat_objects, player_objects, players_by_id, team_objects, plays_of_bg_stats),
]
SHAPES = [*PLAIN_SHAPES, row_with_a_catch]
