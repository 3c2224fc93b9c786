"""Why a match moved a rating, in a sentence that holds under every rating system."""

from django.contrib.humanize.templatetags.humanize import ordinal

from league.models import Game
from league.queries.cards import MatchCard, SideCard
from league.templatetags.scoreboard import percent
from ratings.engine.divisions import shown
from ratings.models import RatingSnapshot

RESULT_WORDS = {"win": "won", "draw": "drew", "loss": "lost"}
EVEN_WITHIN = 0.05  # a forecast this near to 50% makes no side the favourite


def division_name(game: Game, division: int | None) -> str:
    if division is None:
        return "Placement"
    # The replay after a change of divisions may still be running.
    return str(game.division_names[min(division, len(game.division_names) - 1)])


def division_change(game: Game, move: RatingSnapshot) -> str:
    """Empty if there was none."""
    before, after = move.division_before, move.division_after
    if after is None or after == before:
        return ""
    verb = "Placed in" if before is None else "Promoted to" if after > before else "Relegated to"
    return f"{verb} {division_name(game, after)}"


def explain(card: MatchCard, side: SideCard, move: RatingSnapshot) -> str:
    game, result = card.game, describe_result(card, side, move)
    if game.shows_rating(move.division_before):
        return f"{result}, {describe_change(game, move)}."
    if move.division_after is None:
        played = move.wins + move.draws + move.losses
        return f"{result}, with {played} of {game.placement_matches} placement matches played."
    if move.division_before is None:
        return f"{result}, which completed their placement."
    verb = "stays in" if move.division_after == move.division_before else "moves to"
    return f"{result}, and {verb} {division_name(game, move.division_after)}."


def describe_result(card: MatchCard, side: SideCard, move: RatingSnapshot) -> str:
    sides = len(card.sides)
    if card.match.assumed:
        return f"Assumed to {'come ' + ordinal(side.place) if sides > 2 else assumed_verb(side)}"
    if sides > 2:
        expected_place = round(sides - move.expected * (sides - 1))
        return f"Came {ordinal(side.place)} of {sides}, forecast about {ordinal(expected_place)}"
    role = "as the favourite" if move.win_chance > 0.5 else "as the underdog"
    if abs(move.win_chance - 0.5) <= EVEN_WITHIN:
        role = "an even match"
    return f"{RESULT_WORDS[move.outcome].capitalize()} {role} ({percent(move.win_chance)} to win)"


def assumed_verb(side: SideCard) -> str:
    return "lose" if side.outcome == "loss" else side.outcome


def describe_change(game: Game, move: RatingSnapshot) -> str:
    change, surprise = move.change, move.score - move.expected
    points = f"{abs(change)} point{'' if abs(change) == 1 else 's'}"
    moved = f"{'gained' if change > 0 else 'dropped'} {points}"
    if change == 0:
        return f"and stayed at {shown(move.rating_after)}: {why_unmoved(game, move)}"
    if game.rating_system == "elo" and game.rating_settings.get("step") == "flat":
        return f"and {moved}: this game pays the same whoever plays"
    if change * surprise < 0:
        return f"yet {moved}: {why_against_the_result(game)}"
    reason = size_of_surprise(surprise)
    if move.division_before is None and game.rating_system != "elo":
        reason += ", and a new player's rating moves fast"
    return f"and {moved}: {reason}"


def size_of_surprise(surprise: float) -> str:
    """The surprise is the result minus its forecast, which is a half for an even match."""
    if abs(surprise) > 0.5 + EVEN_WITHIN:
        return "a surprise counts for more"
    if abs(surprise) < 0.5 - EVEN_WITHIN:
        return "a result near the forecast counts for less"
    return f"that is {'better' if surprise > 0 else 'worse'} than forecast"


def why_unmoved(game: Game, move: RatingSnapshot) -> str:
    if game.rating_system == "adaptive" and move.score == 1:
        return "the rating already allowed for this, and a win never lowers it"
    if game.rating_system == "adaptive" and move.score == 0:
        return "the rating already allowed for this, and a loss never raises it"
    return "the change came to less than a point"


def why_against_the_result(game: Game) -> str:
    if game.rating_system == "fit":
        return "all ratings are fitted again to the whole history"
    if game.rating_system == "adaptive":
        return "the margin and what others have shown since count too"
    return "results against well-known players count for more"
