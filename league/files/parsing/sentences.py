"""A match in one sentence, so that a misreading is plain to see."""

from collections.abc import Callable

from league.core.records import MatchRecord
from league.core.translation import gettext as _
from league.core.wording import list_names, number_text


def describe_result(record: MatchRecord, name_of: Callable[[str], str]) -> str:
    order = sorted(range(len(record.teams)), key=record.ranks.__getitem__)
    teams = [list_names(map(name_of, record.teams[side])) for side in order]
    if record.co_op:
        if record.won:
            return _("%(team)s won against the game") % {"team": teams[0]}
        return _("%(team)s lost against the game") % {"team": teams[0]}
    if len(teams) > 2:
        ranks = sorted(record.ranks)
        places = (f"{ranks.index(r) + 1}. {team}" for r, team in zip(ranks, teams, strict=True))
        return ", ".join(places)
    score = (
        ":".join(number_text(record.scores[side], "g") for side in order) if record.scores else ""
    )
    if record.ranks[0] == record.ranks[1]:
        values = {"first": teams[0], "second": teams[1], "score": score}
        return (_("%(first)s drew with %(second)s %(score)s") % values).strip()
    values = {"winners": teams[0], "losers": teams[1], "score": score}
    if record.scores and record.scores[0] == record.scores[1]:
        return _("%(winners)s beat %(losers)s after a level %(score)s") % values
    return (_("%(winners)s beat %(losers)s %(score)s") % values).strip()
