"""From what a file says about each side to the ranks of a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from league.core import limits
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.grouping import gather
from league.files.parsing.lineups import LineupStyle, split_roughly
from league.files.parsing.problems import BadCell
from league.files.parsing.results import CellResult, is_draw

FILLER = words.TEAM | words.PLAYER | words.WON


@dataclass(slots=True)
class Finisher:
    """A side, as far as the file describes it."""

    players: list[str]
    score: float | None = None
    tie_break: float = 0  # decides between equal scores
    place: int | None = None
    outcome: CellResult | None = None
    name: str = ""
    # The words by which a winner column may call it: "red", "a", "1".
    labels: set[str] = field(default_factory=set)
    seats: list[SeatRecord[str]] = field(default_factory=list)


def rank_entrants(entrants: Sequence[Finisher], *, low_score_wins: bool) -> list[int]:
    """A stated result decides, then a place, and only then the score."""
    outcomes = [entrant.outcome for entrant in entrants]
    if any(outcomes):
        return _order_the_rest(_rank_outcomes(outcomes), entrants, low_score_wins)
    places = [entrant.place for entrant in entrants if entrant.place is not None]
    if len(places) == len(entrants):
        last = sum(place != limits.RANK for place in places) + 1  # for those who did not finish
        last = max(last, *(place + 1 for place in places if place != limits.RANK), 1)
        return [last if place == limits.RANK else place for place in places]
    if places:
        unplaced = next(entrant for entrant in entrants if entrant.place is None)
        raise BadCell(_("%(names)s has no place."), names=", ".join(unplaced.players))
    scores = [(each.score, each.tie_break) for each in entrants if each.score is not None]
    if len(scores) < len(entrants):
        raise Refusal(_("There is no result: give the winner, or a score for every side."))
    best_first = sorted(scores, reverse=not low_score_wins)
    return [best_first.index(score) + 1 for score in scores]


def _order_the_rest(ranks: list[int], sides: Sequence[Finisher], low_score_wins: bool) -> list[int]:
    """Behind the winners of a free-for-all, by places, or by scores that bear the winners out."""
    places = [side.place for side in sides if side.place is not None]
    sign = 1 if low_score_wins else -1
    scores = [sign * side.score for side in sides if side.score is not None]
    order: Sequence[float] = places or scores
    if len(sides) < 3 or len(order) < len(sides) or len(set(ranks)) == 1:
        return ranks
    keys = [(rank, 0 if rank == 1 else each) for rank, each in zip(ranks, order, strict=True)]
    if max(each for rank, each in zip(ranks, order, strict=True) if rank == 1) <= min(
        each for rank, each in keys if rank > 1
    ):
        return [sorted(keys).index(key) + 1 for key in keys]
    if places:
        raise Refusal(_("The winner is not in first place."))
    return ranks


def mostly_one_winner(matches: Iterable[Sequence[CellResult | None]]) -> bool:
    """Then the file is of a free-for-all, and the losers of a match are no team."""
    alone = [len(each) > 2 and each.count(CellResult.WON) == 1 for each in matches]
    return sum(alone) > max(len(alone) / 2, 1)


def _rank_outcomes(outcomes: list[CellResult | None]) -> list[int]:
    stated = set(outcomes) - {None}
    if None in outcomes:
        only = stated.pop() if len(stated) == 1 else None
        if only is None or (only is not CellResult.WON and len(outcomes) > 2):
            raise Refusal(_("A result is missing."))
        outcomes = [outcome or only.opposite for outcome in outcomes]
    if set(outcomes) in ({CellResult.WON}, {CellResult.LOST}):
        raise Refusal(_("Everyone won, or everyone lost. Mark the winners, or call it a draw."))
    if {CellResult.WON, CellResult.DREW} <= set(outcomes) or (
        len(outcomes) == 2 and set(outcomes) == {CellResult.DREW, CellResult.LOST}
    ):
        raise Refusal(_("One side drew and another did not."))
    return [2 if outcome is CellResult.LOST else 1 for outcome in outcomes]


def mark_winners(entrants: Sequence[Finisher], cell: str, lineups: LineupStyle) -> None:
    """The cell names players of the winning side, or the side, or says that it was a draw."""
    winners = _find_winners(entrants, cell, lineups)
    for entrant in entrants:
        won = any(entrant is winner for winner in winners)
        entrant.outcome = CellResult.WON if won else CellResult.LOST if winners else CellResult.DREW


def _find_winners(entrants: Sequence[Finisher], cell: str, lineups: LineupStyle) -> list[Finisher]:
    side_of = {name_key(name): side for side in entrants for name in [side.name, *side.players]}
    side_of.pop("", None)
    without_verb = " ".join(word for word in cell.split() if word.casefold() not in words.WON)
    for names in ([cell], lineups.split(cell), split_roughly(cell), split_roughly(without_verb)):
        if names and all(name_key(name) in side_of for name in names):
            return [side_of[name_key(name)] for name in names]
    played_it = [
        side
        for side in entrants
        if any(name_key(s.played_as) == name_key(cell) for s in side.seats)
    ]
    if len(played_it) > 1:
        raise BadCell(
            _("More than one side played as %(name)s. Name the player who won."), name=cell
        )
    if played_it:
        return played_it
    said = set(words.split_words(cell))
    said = said - FILLER or said
    position = {
        sign: entrant
        for number, entrant in enumerate(entrants[:26])
        for sign in (str(number + 1), chr(ord("a") + number))
    }
    labelled = [entrant for entrant in entrants if said and said <= entrant.labels]
    by_initial = [e for e in entrants if any(said == {label[0]} for label in e.labels)]
    for found in (labelled, by_initial):
        if len(found) == 1:
            return found
    if is_draw(cell) or (cell.casefold() in ("d", "x", "t", "=") and len(entrants) == 2):
        return []
    if len(said) == 1 and (sign := said.pop()) in position:
        return [position[sign]]
    raise BadCell(_("The winner %(cell)s is not one of the sides, nor a draw."), cell=cell)


def form_teams(
    players: list[Finisher], teams: list[str] | None, *, add_scores: bool = False
) -> list[Finisher]:
    """By the team that each is given; without one, the winners played the losers."""
    if teams is None or not any(teams):
        outcomes = [player.outcome for player in players]
        if len(players) == 2 or not any(outcomes):
            return players
        if set(outcomes) == {CellResult.DREW}:
            raise Refusal(_("In a draw the results do not show the teams. Add a team column."))
        keys = [str(outcome) for outcome in outcomes]
        teams = [""] * len(players)
    elif all(teams):
        keys = [name_key(team).rstrip(".") for team in teams]
    else:
        raise BadCell(_("%(players)s has no team."), players=players[teams.index("")].players[0])
    for team, player in zip(teams, players, strict=True):
        player.labels = set(words.split_words(team))
    return [join_team(team, add_scores=add_scores) for team in gather(players, keys)]


def join_team(members: list[Finisher], *, add_scores: bool) -> Finisher:
    players = [name for member in members for name in member.players]
    outcomes = {member.outcome for member in members} - {None}
    places = {member.place for member in members} - {None}
    if len(outcomes) > 1 or len(places) > 1:
        raise BadCell(
            _("The team of %(names)s has more than one result."), names=", ".join(players)
        )
    scores = [member.score for member in members if member.score is not None]
    seats = [seat for member in members for seat in member.seats]
    if add_scores and all(len(member.players) == len(member.seats) == 1 for member in members):
        seats = [
            seat._replace(score=member.score) if seat.score is None else seat
            for member, seat in zip(members, seats, strict=True)
        ]
    return Finisher(
        players,
        seats=seats,
        score=(sum(scores) if add_scores else scores[0]) if scores else None,
        place=places.pop() if places else None,
        outcome=outcomes.pop() if outcomes else None,
        name=members[0].name,
        labels=members[0].labels,
    )
