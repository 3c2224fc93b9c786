"""Why a match moved a rating, in sentences that name only the causes that applied."""

from statistics import fmean

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.formatting import percent
from league.matches.queries.cards import MatchCard, SideCard
from league.models import Game
from ratings.engine.registry import create_system
from ratings.models import RatingSnapshot

EVEN_WITHIN = 0.05  # a forecast this near to 50% makes no side the favourite
ALIKE_WITHIN = 0.15  # a change this near to the team's mean needs no reason of its own
# A cause is named if it gave at least this many points, and this share of the change.
MIN_POINTS, MIN_SHARE = 1, 0.2


def result_word(outcome: str) -> str:
    return {"win": _("Won"), "draw": _("Draw"), "loss": _("Lost")}[outcome]


def division_change(game: Game, move: RatingSnapshot) -> str:
    """Empty if there was none."""
    before, after = move.division_before, move.division_after
    if after is None or after == before:
        return ""
    division = game.division_name(after)
    if before is None:
        return _("First division: %(division)s") % {"division": division}
    return (
        _("Up to %(division)s") % {"division": division}
        if after > before
        else _("Down to %(division)s") % {"division": division}
    )


def matches_to_division(game: Game, played: int) -> str:
    left = game.placement_matches - played
    return ngettext(
        "%(count)s more match gives a division.", "%(count)s more matches give a division.", left
    ) % {"count": left}


def explain(card: MatchCard, side: SideCard, move: RatingSnapshot) -> str:
    game, sentences = card.game, [describe_result(card, side, move)]
    if game.shows_rating(move.division_before):
        sentences += explain_change(game, side, move)
    elif move.division_after is None:
        sentences.append(matches_to_division(game, move.wins + move.draws + move.losses))
    elif move.division_after == move.division_before:
        sentences.append(
            _("The division stays %(division)s.")
            % {"division": game.division_name(move.division_after)}
        )
    return " ".join(filter(None, sentences))


def describe_result(card: MatchCard, side: SideCard, move: RatingSnapshot) -> str:
    place, sides, chance = side.place, len(card.sides), percent(move.win_chance)
    if card.match.assumed:
        return _("Judged to take place %(place)s of %(sides)s.") % {"place": place, "sides": sides}
    if sides > 2:
        expected = round(sides - move.expected * (sides - 1))
        return _(
            "Took place %(place)s of %(sides)s, where about place %(expected)s was expected."
        ) % {"place": place, "sides": sides, "expected": expected}
    return {
        "win": _("Won, with a %(chance)s chance to win.") % {"chance": chance},
        "draw": _("Drew, with a %(chance)s chance to win.") % {"chance": chance},
        "loss": _("Lost, with a %(chance)s chance to win.") % {"chance": chance},
    }[move.outcome]


def explain_change(game: Game, side: SideCard, move: RatingSnapshot) -> list[str]:
    surprise = move.score - move.expected
    if move.change == 0:
        return [why_unmoved(game, move)]
    if create_system(game.rating_system, game.rating_settings).has_flat_step:
        return [_("This game pays the same whoever plays.")]
    if game.system.fits_whole_history:
        return [_("All ratings are fitted again to the whole history.")]
    causes = [
        _("The rating also takes in what the site has learned since their last match.")
        if counts(move.from_catching_up, move)
        else "",
        why_by_score(move) if counts(move.from_numbers, move) else "",
    ]
    if move.change * surprise > 0:
        return [
            why_by_surprise(surprise),
            "" if any(causes) else why_by_uncertainty(game, side, move),
            *causes,
        ]
    if game.system.steps_by_uncertainty and not game.system.uses_evidence:
        return [_("Results against uncertain opponents count for less.")]
    return causes


def counts(points: float, move: RatingSnapshot) -> bool:
    return abs(points) >= max(MIN_POINTS, MIN_SHARE * abs(move.change))


def why_by_score(move: RatingSnapshot) -> str:
    if move.from_numbers > 0:
        return _("Their own score counted for them.")
    return _("Their own score counted against them.")


def why_by_surprise(surprise: float) -> str:
    """The surprise is the result minus its forecast: a half for the winner of an even match."""
    if abs(surprise) > 0.5 + EVEN_WITHIN:
        return _("A surprise counts for more.")
    if abs(surprise) < 0.5 - EVEN_WITHIN:
        return _("A result nearer to what was expected counts for less.")
    return ""


def why_by_uncertainty(game: Game, side: SideCard, move: RatingSnapshot) -> str:
    """Named only where it fits how far they moved beside their team-mates."""
    if not game.system.steps_by_uncertainty:
        return ""
    if move.division_before is None:
        return _("A new player's rating moves fast.")
    team = [seat.snapshot for seat in side.seats if seat.snapshot]
    further = abs(move.change) / fmean(abs(each.change) for each in team) - 1
    doubt = move.uncertainty_before / fmean(each.uncertainty_before for each in team) - 1
    if abs(further) <= ALIKE_WITHIN or further * doubt <= 0 or abs(doubt) < ALIKE_WITHIN / 3:
        return ""
    return (
        _("A less certain rating moves further.")
        if doubt > 0
        else _("A settled rating moves less.")
    )


def why_unmoved(game: Game, move: RatingSnapshot) -> str:
    if game.system.follows_result and move.score == 1:
        return _("The rating already allowed for this, and a win never lowers it.")
    if game.system.follows_result and move.score == 0:
        return _("The rating already allowed for this, and a loss never raises it.")
    return _("The change came to less than a point.")
