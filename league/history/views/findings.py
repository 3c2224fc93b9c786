"""What a rating system has learned about a game, in the reader's language."""

from collections.abc import Mapping

from league.core.default_names import local_name
from league.core.translation import gettext, gettext_noop

NAMED = ("side", "other", "name")
SENTENCES = {
    "too-few": gettext_noop("There are too few results yet to say what matters in this game."),
    "luck": gettext_noop("Results here are mostly luck so far."),
    "skill": gettext_noop(
        "Skill counts for a lot here: of two random sides, the better wins about %(chance)s of "
        "the time."
    ),
    "both": gettext_noop(
        "Skill and luck both count: of two random sides, the better wins about %(chance)s of "
        "the time."
    ),
    "extra-none": gettext_noop("An extra player has made no clear difference so far."),
    "extra-helps": gettext_noop(
        "An extra player is worth about %(points)s points on the team's average."
    ),
    "extra-costs": gettext_noop(
        "An extra player costs about %(points)s points on the team's average."
    ),
    "extra-sum": gettext_noop("An extra player is worth about %(points)s points."),
    "fitted": gettext_noop("Ratings are fitted together, so yours can move when others play."),
    "newcomer": gettext_noop(
        "A newcomer is about %(points)s points behind someone with %(matches)s matches."
    ),
    "level": gettext_noop("A starting level is worth about %(points)s points."),
    "level-none": gettext_noop("Starting levels have said little about who wins."),
    "opinions": gettext_noop("Results have borne out what friends think of each other."),
    "opinions-none": gettext_noop("Friends' rankings have said little about who wins."),
    "scores": gettext_noop("Players who outscore their team-mates also win more."),
    "scores-none": gettext_noop("Players' own scores have said little about who wins."),
    "number-helps": gettext_noop("A high number under “%(name)s” counts for a player."),
    "number-costs": gettext_noop("A high number under “%(name)s” counts against a player."),
    "side-helps": gettext_noop("Playing as %(side)s is worth about %(points)s points."),
    "side-costs": gettext_noop("Playing as %(side)s costs about %(points)s points."),
    "sides": gettext_noop(
        "Playing as %(side)s against %(other)s is worth about %(points)s points."
    ),
    "handicap": gettext_noop("The handicap “%(name)s” costs its player about %(points)s points."),
}


def put_in_words(finding: Mapping[str, object] | str) -> str:
    """The first release stored sentences, which stay until the next replay."""
    if isinstance(finding, str):
        return finding
    names = {key: local_name(str(finding[key])) for key in NAMED if key in finding}
    return gettext(SENTENCES[str(finding["kind"])]) % {**finding, **names}
