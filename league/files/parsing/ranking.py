"""From what a file says about each side to the ranks of a match."""

from collections.abc import Sequence

from league.core import limits
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.lineups import LineupStyle, split_roughly
from league.files.parsing.problems import BadCell, NoMatch
from league.files.parsing.results import CellResult, is_draw
from league.files.parsing.seats import Seat

FILLER = words.TEAM | words.PLAYER | words.WON


class Side:
    def __init__(self, seats: list[Seat], *, add_scores: bool) -> None:
        self.seats, self.first = seats, seats[0]
        self.names = ", ".join(seat.record.player for seat in seats)
        outcomes, places = {s.outcome for s in seats} - {None}, {s.place for s in seats} - {None}
        if len(outcomes) > 1 or len(places) > 1:
            raise BadCell(_("The team of %(names)s has more than one result."), names=self.names)
        self.outcome, self.place = next(iter(outcomes), None), next(iter(places), None)
        scores = [seat.score for seat in seats if seat.score is not None]
        self.score = (sum(scores) if add_scores else scores[0]) if scores else None
        self.tie_break = max(seat.tie_break or 0 for seat in seats)


def rank_sides(sides: Sequence[Side], *, low_score_wins: bool) -> list[int]:
    """A stated result decides, then a place, and only then the score."""
    places = [side.place for side in sides if side.place is not None]
    sign = 1 if low_score_wins else -1
    scores = [(sign * s.score, sign * s.tie_break) for s in sides if s.score is not None]
    order = places or [sorted(scores).index(score) + 1 for score in scores]
    if stated := [side.outcome for side in sides if side.outcome]:
        return _order_the_rest(_rank_outcomes(sides, stated), order, are_places=bool(places))
    if places and (unplaced := [side.names for side in sides if side.place is None]):
        raise BadCell(_("%(names)s has no place."), names=unplaced[0])
    if len(order) < len(sides):
        message = _("There is no result: give the winner, or a score for every side.")
        raise (BadCell if order else NoMatch)(message)
    finished = [place for place in order if place != limits.RANK]
    return [max([len(finished), *finished]) + 1 if p == limits.RANK else p for p in order]


def _rank_outcomes(sides: Sequence[Side], stated: list[CellResult]) -> list[int]:
    """A blank is the other side of a duel, or a loss where only the winners are marked."""
    if len(sides) > 2 and len(stated) < len(sides) and set(stated) != {CellResult.WON}:
        raise Refusal(_("A result is missing."))
    outcomes = [side.outcome or stated[0].opposite for side in sides]
    if set(outcomes) in ({CellResult.WON}, {CellResult.LOST}):
        raise Refusal(_("Everyone won, or everyone lost. Mark the winners, or call it a draw."))
    draws = outcomes.count(CellResult.DREW)
    if draws == 1 or (draws and CellResult.WON in outcomes):
        raise Refusal(_("One side drew and another did not."))
    return [2 if outcome is CellResult.LOST else 1 for outcome in outcomes]


def _order_the_rest(ranks: list[int], order: list[int], *, are_places: bool) -> list[int]:
    """Behind the winners, by places, or by scores that bear the winners out."""
    if len(order) < len(ranks) or len(set(ranks)) == 1:
        return ranks
    keys = [(rank, 0 if rank == 1 else each) for rank, each in zip(ranks, order, strict=True)]
    winners = [each for rank, each in zip(ranks, order, strict=True) if rank == 1]
    if max(winners) <= min(each for rank, each in keys if rank > 1):
        return [sorted(keys).index(key) + 1 for key in keys]
    if are_places:
        raise Refusal(_("The winner is not in first place."))
    return ranks


def find_named(sides: Sequence[Side], cell: str, lineups: LineupStyle) -> list[Side]:
    """The cell names players of a side, what they played as, or the side. A draw names none."""
    seats = [(seat, side) for side in sides for seat in side.seats]
    side_of = {name_key(n): side for s, side in seats for n in (s.side_name, s.record.player) if n}
    if name_key(cell) in side_of:
        return [side_of[name_key(cell)]]
    without_verb = " ".join(word for word in cell.split() if word.casefold() not in words.WON)
    for names in (lineups.split(cell), split_roughly(cell), split_roughly(without_verb)):
        if names and all(name_key(name) in side_of for name in names):
            return [side_of[name_key(name)] for name in names]
    played_it = {side for seat, side in seats if name_key(seat.record.played_as) == name_key(cell)}
    if len(played_it) > 1:
        message = _("More than one side played as %(name)s. Name the player who won.")
        raise BadCell(message, name=cell)
    said = set(words.split_words(cell))
    said = said - FILLER or said
    labelled = {side for side in sides if said and said <= side.first.labels}
    by_initial = {s for s in sides if any(said == {label[0]} for label in s.first.labels)}
    numbers = {n: side for side in sides if isinstance(n := side.first.side, int)}
    counted = {side for n, side in numbers.items() if said in ({str(n)}, {chr(ord("a") + n - 1)})}
    for found in (played_it, labelled, by_initial, counted):
        if len(found) == 1:
            return list(found)
    if is_draw(cell) or (cell.casefold() in ("d", "x", "t", "=") and len(sides) == 2):
        return []
    raise BadCell(_("The winner %(cell)s is not one of the sides, nor a draw."), cell=cell)
