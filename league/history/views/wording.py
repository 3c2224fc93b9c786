"""What a match did to a rating, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.formatting import percent
from league.matches.queries.cards import MatchCard, SideCard
from league.models import Game
from ratings.models import RatingSnapshot


def result_word(outcome: str) -> str:
    return {"win": _("Won"), "draw": _("Draw"), "loss": _("Lost")}[outcome]


def division_change(game: Game, move: RatingSnapshot) -> str:
    """Empty if there was none."""
    before, after = move.division_before, move.division_after
    if after is None or after == before:
        return ""
    division = game.local_division_name(after)
    if before is None and move.earlier_matches:
        return _("Qualified again: %(division)s") % {"division": division}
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
        if move.from_catching_up and move.rating_after == move.rating_before:
            sentences.append(why_nothing(move))
        elif move.change == 0:
            sentences.append(_("The change came to less than a point."))
    elif move.division_after is None:
        sentences.append(matches_to_division(game, move.qualifying_matches))
    elif move.division_after == move.division_before:
        sentences.append(
            _("The division stays %(division)s.")
            % {"division": game.local_division_name(move.division_after)}
        )
    return " ".join(sentences)


def why_nothing(move: RatingSnapshot) -> str:
    """Where catching up took back the whole step, which keeps easy wins from being farmed."""
    if move.from_catching_up < 0:
        return _("So easy a win pays nothing while the rating is far above the site's estimate.")
    return _("So likely a loss costs nothing while the rating is far below the site's estimate.")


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
