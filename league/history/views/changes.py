"""Each change on a match's page, as the parts that add up to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.history.views.wording import explain
from league.matches.queries.cards import MatchCard, SideCard
from league.models import Game, Player
from ratings.engine.elo import Elo
from ratings.engine.fit import Fit
from ratings.engine.mmr import Mmr
from ratings.engine.parts import RESULT, change_of, in_whole_points
from ratings.models import RatingSnapshot


class Part(NamedTuple):
    name: str
    label: str
    points: int


class MoveLine(NamedTuple):
    side: SideCard
    player: Player
    move: RatingSnapshot
    sentence: str
    parts: Sequence[Part]


def move_lines(card: MatchCard) -> list[MoveLine]:
    """The best side first. Where the result is all there is to any change, none lists parts."""
    sides = sorted(card.sides, key=lambda side: side.place or 0)
    lines = [line for side in sides for line in lines_of_side(card, side)]
    if all(part.name == RESULT for line in lines for part in line.parts):
        return [line._replace(parts=()) for line in lines]
    return lines


def lines_of_side(card: MatchCard, side: SideCard) -> Iterator[MoveLine]:
    moves = [(seat.player, seat.snapshot) for seat in side.seats if seat.snapshot]
    rounded = in_whole_points([change_of(move) for _player, move in moves])
    for (player, move), whole in zip(moves, rounded, strict=True):
        labels = part_labels(len(moves) > 1, move.outcome if len(card.sides) == 2 else "")
        parts = [Part(name, labels[name], points) for name, points in whole.items()]
        is_shown = card.game.shows_rating(move.division_before)
        yield MoveLine(side, player, move, explain(card, side, move), parts if is_shown else ())


def part_labels(in_team: bool, outcome: str) -> dict[str, str]:
    margins = {"win": _("Margin of victory"), "loss": _("Margin of defeat")}
    return {
        RESULT: _("The team's result") if in_team else _("The result"),
        "margin": margins.get(outcome, _("Margin")),
        "numbers": _("Own numbers"),
        "star": _("Star for the best player"),
        "newcomer": _("New ratings move fast"),
        "catching_up": _("Catching up"),
    }


def notes_on(game: Game, lines: Sequence[MoveLine]) -> list[str]:
    """Said once, under all the changes."""
    if not any(game.shows_rating(line.move.division_before) for line in lines):
        return []
    notes = {
        "margin": _(
            "A margin is measured against this game's other results, by the score if there is one."
        ),
        "numbers": _(
            "A player's own numbers are compared with their team-mates', and count as far as they"
            " did better or worse than expected."
        ),
        "catching_up": _(
            "Catching up moves a rating up or down, towards the site's estimate of that player"
            " from all the results so far."
        ),
    }
    named = {part.name for line in lines for part in line.parts}
    return [*rule_of(game), *(note for name, note in notes.items() if name in named)]


def rule_of(game: Game) -> list[str]:
    """What holds for every change, in a system whose changes have no parts."""
    by_surprise = _("In this game, the bigger the surprise, the bigger the change.")
    match game.create_system():
        case Elo(has_flat_step=True):
            return [_("This game pays the same whoever plays.")]
        case Elo():
            return [by_surprise]
        case Mmr():
            return [by_surprise, _("A less certain rating moves further.")]
        case Fit():
            return [_("Ratings are fitted together, so yours can move when others play.")]
    return []
