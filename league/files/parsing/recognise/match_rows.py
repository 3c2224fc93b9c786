"""A row for each match: winners and losers, or sides with their scores or a winner column."""

from league.files.parsing import words
from league.files.parsing.columns import MOST, Column, Content, Roles, holding, is_marker
from league.files.parsing.numbers import is_number
from league.files.parsing.recognise.player_columns import are_places
from league.files.parsing.recognise.sides import (
    ABOUT_PLAYERS,
    Sides,
    find_finish,
    find_name_columns,
    find_own_words,
    group_by_finish,
    group_by_heading,
    spread_headings,
)
from league.files.parsing.results import OutcomeStyle, is_draw, is_yes_or_no
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.scorelines import is_scoreline

NAMES_A_RESULT = words.WINNER | words.RESULT
ORDER = words.PLACE | words.RESULT | {"order", "standings", "reihenfolge"}


def recognise_match_rows(columns: list[Column]) -> Roles:
    texts = [column for column in columns if _may_hold_names(column)]
    if len(texts) < 2:
        texts = [column for column in columns if column in texts or _numbers_players(column)]
    winner = _find_winner_column(texts, columns)
    texts = [c for c in texts if c is not winner and not _repeats_a_side(c, texts, winner)]
    if winner and winner.says(words.WINNER):
        texts = [column for column in texts if not column.says(words.WINNER)]
    names = spread_headings(find_name_columns(texts), texts)
    if len(names) < 2:
        return _recognise_one_list(texts, winner) or _recognise_co_op(texts, columns)
    used = {column.index for column in names}
    rest = [c for c in columns if c.index not in used and c.values and c is not winner]

    outcomes = holding(rest, Content.OUTCOMES)
    if len(outcomes) == 1 and not winner and _play_together(names, rest):
        team = dict.fromkeys(names, ColumnRole(Kind.PLAYERS))
        return team | {outcomes[0]: ColumnRole(Kind.CO_OP)}
    sides = group_by_finish(names)
    kind = Kind.FINISHER if sides or _says_beat(rest) else Kind.PLAYERS
    sides = sides or _merge_seats(group_by_heading(names), rest, winner)
    roles = {
        c: ColumnRole(kind, number) for number, side in enumerate(sides, start=1) for c in side
    }
    results = _find_results(rest, sides, decided=kind is Kind.FINISHER or _is_sure(winner))
    if winner and (_is_sure(winner) or not results):
        roles[winner] = ColumnRole(Kind.WINNER)
    if not results and not winner and kind is Kind.PLAYERS:
        clocklike = [c for c in holding(rest, Content.TIMES) if c.mostly(is_scoreline)]
        unheaded = [c for c in clocklike if not c.says(words.TIME | words.ASIDE)]
        results = dict.fromkeys(unheaded[:1], ColumnRole(Kind.SCORELINE))
        losers = [c for c in holding(rest, Content.TEXT) if c.says(words.LOSER)]
        results = dict.fromkeys(losers[:1], ColumnRole(Kind.LOSER)) or results
    team_names = [c for c in holding(rest, Content.TEXT) if c.says(words.TEAM)]
    played_as = [column for column in rest if column.says(words.PLAYED_AS) and column.holds_labels]
    roles |= _pair_with_sides(played_as, sides, Kind.PLAYED_AS)
    return roles | _pair_with_sides(team_names, sides, Kind.SIDE_NAME) | results


def _play_together(names: list[Column], rest: list[Column]) -> bool:
    """`Player 1` to `Player 4`, with a scenario in place of opponents."""
    seats = all(c.says(words.PLAYER) and not c.says(words.SIDE | words.OPPONENT) for c in names)
    return seats and any(column.says(words.SCENARIO) for column in rest)


def _may_hold_names(column: Column) -> bool:
    if column.says(words.ASIDE | words.SCORE) and not column.says(words.PLAYERS):
        return False
    if column.content is Content.OUTCOMES:  # a player called Victor, or a run of draws
        return column.says(words.WINNER | words.LOSER) and not column.mostly(_is_plain_result)
    between_sides = words.BEAT | {"v", "vs", "versus", "x", "gegen"}
    return column.content is Content.TEXT and not column.mostly(
        lambda value: value.casefold().rstrip(".") in between_sides
    )


def _numbers_players(column: Column) -> bool:
    about_players = column.says(words.WINNER | words.LOSER | words.PLAYER)
    identifies = "id" in column.words or not all(map(is_number, column.values))
    return column.content is Content.NUMBERS and about_players and identifies


def _is_plain_result(value: str) -> bool:
    said = " ".join(words.split_words(value))
    return is_yes_or_no(value) or said in ("w", "l", "win", "won", "loss", "lost")


def _says_beat(columns: list[Column]) -> bool:
    return any(c.mostly(lambda value: value.casefold().rstrip(".") in words.BEAT) for c in columns)


def _share_repeated(column: Column, texts: list[Column]) -> float:
    """How often the cell only repeats names from its own row, names a heading, or says draw."""
    others = [other for other in texts if other is not column]
    headings = {word for other in others for word in other.words}
    headings |= {word[0] for word in headings} | words.WINNER | words.TEAM | {"d", "x"}
    repeated = filled = 0
    for row, names in enumerate(column.names_by_row):
        if names:
            filled += 1
            cell = column.cells[row]
            repeated += (
                is_draw(cell)
                or headings.issuperset(words.split_words(cell) or [""])
                or all(any(name in o.names_by_row[row] for o in others) for name in names)
            )
    return repeated / max(filled, 1)


def _find_winner_column(texts: list[Column], columns: list[Column]) -> Column | None:
    headed = [column for column in texts if column.says(NAMES_A_RESULT)]
    opposed = any(find_finish(column) not in (None, 1) for column in texts)
    sides = [column for column in texts if not find_finish(column) and column not in headed]
    for column in headed:
        if (len(sides) > 1 and not opposed) or (sides and _share_repeated(column, sides) >= MOST):
            return column
    for column in holding(columns, Content.NUMBERS):
        if column.says(NAMES_A_RESULT) and not opposed and not column.says(words.SCORE):
            marked = len(column.words) > 1 and not column.says(words.TEAM)
            if (
                set(column.values) <= {"0", "1", "2", "x", "X"}
                and not marked
                and not _is_flag(column)
            ):
                return column
    if len(sides) < 3 or opposed:
        return None
    lone = [c for c in reversed(sides) if not any(c.is_twin_of(o) for o in sides if o is not c)]
    return next((column for column in lone if _share_repeated(column, sides) >= 0.9), None)


def _is_flag(column: Column) -> bool:
    """`Team 1 won` or `Win` over ones and zeros; under `Winner`, they would name a side."""
    return "2" not in column.values and "winner" not in column.words


def _is_sure(winner: Column | None) -> bool:
    """Under an unknown heading, a repeated name could also be whoever served first."""
    if winner is None:
        return False
    return winner.says(NAMES_A_RESULT) or any(map(is_draw, winner.values))


def _repeats_a_side(column: Column, texts: list[Column], winner: Column | None) -> bool:
    """A loser or captain column beside the sides themselves."""
    others = [other for other in texts if other is not winner]
    has_twin = any(column.is_twin_of(other) for other in others if other is not column)
    if len(others) < 3 or (has_twin and not any(other.has_lists for other in others)):
        return False
    return not column.has_lists and _share_repeated(column, others) >= 0.9


def _recognise_one_list(texts: list[Column], winner: Column | None) -> Roles:
    """A free-for-all: everyone in one cell, in finishing order or with the winner beside it."""
    for column in texts:
        if column.has_lists and winner:
            return {column: ColumnRole(Kind.PLAYERS), winner: ColumnRole(Kind.WINNER)}
        if column.has_lists and (column.says(ORDER) or column.mostly(lambda value: ">" in value)):
            return {column: ColumnRole(Kind.ORDER)}
    return {}


def _recognise_co_op(texts: list[Column], columns: list[Column]) -> Roles:
    """One list of players, a win or a loss, and a scenario in place of opponents."""
    teams = [column for column in texts if column.has_lists]
    results = holding(columns, Content.OUTCOMES)
    if len(teams) == len(results) == 1 and any(column.says(words.MAP) for column in columns):
        return {teams[0]: ColumnRole(Kind.PLAYERS), results[0]: ColumnRole(Kind.CO_OP)}
    return {}


def _find_measures(columns: list[Column]) -> list[Column]:
    """The numbers that could be scores or places."""
    numeric = holding(columns, Content.NUMBERS, Content.PLACES)
    numeric = [c for c in numeric if not c.says(words.ASIDE | words.TOTAL | words.DATE)]
    return [c for c in numeric if c.says(words.SCORE | words.PLACE) or not c.says(words.MATCH)]


def _merge_seats(sides: Sides, rest: list[Column], winner: Column | None) -> Sides:
    """`Player 1` to `Player 4` with only two scores are two teams, in the order of the columns."""
    if len(sides) < 4 or len(sides) % 2 or any(len(side) > 1 for side in sides):
        return sides
    measures = _find_measures(rest)
    two_scores = len([c for c in measures if c.says(words.SCORE)] or measures) == 2
    names_a_team = winner is not None and (
        winner.has_lists
        or winner.mostly(lambda value: "team" in value.casefold())
        or (set(winner.values) == {"1", "2"} and len(measures) < len(sides))
    )
    if two_scores or names_a_team or holding(rest, Content.SCORELINES):
        seats = [side[0] for side in sides]
        return [seats[: len(seats) // 2], seats[len(seats) // 2 :]]
    return sides


def _find_results(columns: list[Column], sides: Sides, *, decided: bool) -> Roles:
    roles = {c: ColumnRole(Kind.DRAW) for c in columns if c.says(words.DRAW)}
    measures = [column for column in _find_measures(columns) if column not in roles]
    scores = [column for column in measures if column.says(words.SCORE)]
    places = [column for column in measures if column.says(words.PLACE) and column not in scores]
    outcomes = [
        column
        for column in holding(columns, Content.OUTCOMES, Content.NUMBERS)
        if column not in roles
        and column not in scores
        and not column.says(words.ASIDE)
        and not _counts_wins(column, measures)
        and column.mostly(OutcomeStyle.of(column.values).find)
        and (
            column.says(NAMES_A_RESULT | words.LOST)
            # Yes and no under an unknown heading could mean overtime as well as a win.
            or (column.content is Content.OUTCOMES and not column.mostly(is_yes_or_no))
        )
    ]
    others = [column for column in measures if column not in scores + places + outcomes]
    if len(others) > len(sides):
        others = [column for column in others if not column.counts_rows]
    twins = [c for c in others if any(c.is_twin_of(o) for o in others if o is not c)]
    others = twins if len(others) > len(sides) else others
    # Where the result is known already, numbers count as scores only if their headings agree.
    belong = others == twins or all(_find_side(column, sides) for column in others)
    if not scores and len(others) == len(sides) and (not decided or belong):
        rows = zip(*(column.cells for column in others), strict=True)
        placed = len(sides) > 2 and all(are_places(list(filter(None, row))) for row in rows)
        placed = placed or bool(holding(others, Content.PLACES))
        scores, places = ([], places or others) if placed else (others, places)
    roles |= _pair_with_sides(scores, sides, Kind.SCORE) | _pair_with_sides(
        places, sides, Kind.PLACE
    )
    if len(outcomes) == 1 and ColumnRole(Kind.SCORE, 1) in roles.values():
        # Beside scores, a column with one mark on some rows flags those rows, and names no winner.
        outcomes = [c for c in outcomes if len(set(c.values)) > 1 or all(c.cells)]
    if outcomes:
        paired = _pair_with_sides(outcomes, sides, Kind.RESULT)
        roles |= paired or {
            outcomes[0]: ColumnRole(Kind.RESULT, _find_side(outcomes[0], sides) or 1)
        }
    scorelines = holding(columns, Content.SCORELINES)
    scorelines = [c for c in scorelines if c.says(words.SCORE | words.RESULT)] or scorelines
    if len(sides) == 2 and ColumnRole(Kind.SCORE, 1) not in roles.values() and scorelines:
        # Numbered twins are the sets of one match.
        sets = [column for column in scorelines if column.is_twin_of(scorelines[0])]
        roles |= dict.fromkeys(sets or scorelines[:1], ColumnRole(Kind.SCORELINE))
    return roles


def _counts_wins(column: Column, measures: list[Column]) -> bool:
    """`Wins 1` and `Wins 2` are the score of a series if either goes past one."""
    twins = [other for other in measures if other.is_twin_of(column)]
    return len(twins) > 1 and any(not {"2", "3"}.isdisjoint(twin.values) for twin in twins)


def _names_side(column: Column, own_words: set[str]) -> bool:
    """`Did you win?` shares a word with `Who did you play?`, but is not about that side."""
    shared = own_words.intersection(column.words)
    telling = words.OPPONENT | words.WON | words.LOST
    if any(is_marker(word) or word in telling for word in shared):
        return True
    return bool(shared) and shared >= own_words - ABOUT_PLAYERS


def _find_side(column: Column, sides: Sides) -> int | None:
    own_words = find_own_words([[seat.heading for seat in side] for side in sides])
    found = [n for n, own in enumerate(own_words, start=1) if _names_side(column, own)]
    if not found and group_by_finish([side[0] for side in sides]):
        found = [
            n for n, side in enumerate(sides, 1) if find_finish(side[0]) == find_finish(column)
        ]
    return found[0] if len(found) == 1 else None


def _pair_with_sides(columns: list[Column], sides: Sides, kind: Kind) -> Roles:
    """By the words they share with a side's headings, or else in order."""
    by_side: dict[int | None, Column] = {}
    # The plainest heading wins: "Score A" over "Half-time score A".
    for column in sorted(columns, key=lambda column: len(column.words)):
        by_side.setdefault(_find_side(column, sides), column)
    if all(number in by_side for number in range(1, len(sides) + 1)):
        return {column: ColumnRole(kind, number) for number, column in by_side.items() if number}
    if len(columns) != len(sides):
        return {}
    # Those whose heading names a side keep it, and the rest follow in order.
    rest = (c for c in columns if c not in [named for side, named in by_side.items() if side])
    return {by_side.get(n) or next(rest): ColumnRole(kind, n) for n in range(1, len(sides) + 1)}
