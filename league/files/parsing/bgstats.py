"""The export of the BG Stats app: games, players and plays that refer to them by id."""

import re
from datetime import tzinfo
from typing import Any

from league.core import limits
from league.core.records import LOST, WON, MatchRecord
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.files.parsing.matchlog import clean_player, parse_iso_time
from league.files.parsing.options import Reading
from league.files.parsing.problems import Problems
from league.files.parsing.ranking import Finisher, join_team
from league.files.parsing.results import CellResult

TERM = re.compile(r"[+-]?\d+(?:\.\d+)?")  # the app keeps a score as it was typed, such as 12+30-2
MALFORMED = gettext_noop(
    "This play lacks its game, its date or a player, or is not as BG Stats writes it."
)


def is_export_of_bg_stats(document: object) -> bool:
    plays = document.get("plays") if isinstance(document, dict) else None
    return isinstance(plays, list) and any(isinstance(p, dict) and "gameRefId" in p for p in plays)


def read_bg_stats(document: dict[str, Any], zone: tzinfo) -> Reading:
    """A play's row is its place in the list of plays."""
    reading = Reading(_("An export of BG Stats"))
    left_out, problems = [], Problems()
    games, players = _by_id(document.get("games")), _by_id(document.get("players"))
    for number, play in enumerate(document["plays"], start=1):
        with problems.in_row(number):
            try:
                game = games[play["gameRefId"]]
                record = _read_play(play, game, players, zone)
            except (LookupError, TypeError, AttributeError, ValueError):
                raise Refusal(_(MALFORMED)) from None
            if record:
                reading.add(number, record)
                if game.get("highestWins") is False and record.game:
                    reading.games_won_by_low_score.add(record.game)
            else:
                left_out.append(number)
    problems.refuse_any()
    notice = _(
        "Left out, as they are ignored in the app, have no opponent or no clear result, "
        "or have an anonymous player in a team: %(rows)s."
    )
    reading.note_rows(notice, left_out)
    return reading


def _by_id(table: object) -> dict[object, dict[str, Any]]:
    rows = [row for row in table if isinstance(row, dict)] if isinstance(table, list) else []
    return {row["id"]: row for row in rows if isinstance(row.get("id"), int | str)}


def _read_play(
    play: dict[str, Any], game: dict[str, Any], players: dict[object, dict[str, Any]], zone: tzinfo
) -> MatchRecord | None:
    # The app's one anonymous player stands for any stranger, so it cannot have a rating.
    scores = play.get("playerScores") or []
    named = [each for each in scores if not players[each["playerRefId"]].get("isAnonymous")]
    won = [each.get("winner") for each in scores]
    if game.get("cooperative") and any(won) and not all(won):
        return None  # some played against the others
    if play.get("usesTeams") and not game.get("cooperative") and len(named) < len(scores):
        return None  # the teams would seem smaller than they were
    members: dict[object, list[Finisher]] = {}
    for position, each in enumerate(named):
        team = each.get("team") if play.get("usesTeams") else None
        key = (
            "all" if game.get("cooperative") else position if team in (None, "") else f"team {team}"
        )
        members.setdefault(key, []).append(_read_player(each, players[each["playerRefId"]]["name"]))
    sides = [
        join_team(team, add_scores=len({member.score for member in team} - {None}) > 1)
        for team in members.values()
    ]
    ranks: tuple[int, ...] | None
    if game.get("cooperative"):
        ranks = (WON if any(won) else LOST) if sides else None
    else:
        ranks = _rank(sides, any(won), low_score_wins=game.get("highestWins") is False)
    if ranks is None or play.get("ignored"):
        return None
    points = [side.score for side in sides if side.score is not None]
    return MatchRecord(
        teams=tuple(tuple(side.players) for side in sides),
        ranks=ranks,
        scores=tuple(points) if len(points) == len(sides) else None,
        played_at=parse_iso_time(play["playDate"], zone),
        note=(play.get("comments") or "")[: limits.NOTE_LENGTH],
        seats=[side.seats for side in sides],
        map=_label(play.get("board")),
        game=_label(game["name"]),
        co_op=bool(game.get("cooperative")),
    )


def _label(text: str | None) -> str:
    return " ".join((text or "").split())[: limits.NAME_LENGTH].strip()


def _read_player(entry: dict[str, Any], name: str) -> Finisher:
    name = clean_player(name)
    typed = "" if entry.get("score") is None else str(entry["score"]).replace(" ", "")
    terms = TERM.findall(typed)
    return Finisher(
        [name],
        score=sum(map(float, terms)) if terms and "".join(terms) == typed else None,
        place=int(entry.get("rank") or 0) or None,
        outcome=CellResult.WON if entry.get("winner") else None,
        seats=[SeatRecord(name, played_as=_label(entry.get("role")))],
    )


def _rank(sides: list[Finisher], has_winner: bool, low_score_wins: bool) -> tuple[int, ...] | None:
    """The winner's mark comes first, since it settles ties. Places or scores order the rest."""
    order: list[float] = [0] * len(sides)
    if all(side.place for side in sides):
        order = [side.place or 0 for side in sides]
    elif all(side.score is not None for side in sides):
        order = [(side.score or 0) * (1 if low_score_wins else -1) for side in sides]
    keys = [(0, 0.0) if side.outcome else (1, o) for side, o in zip(sides, order, strict=True)]
    undecided = len(set(keys)) == 1 and not all(side.outcome for side in sides)
    if len(sides) < 2 or (undecided and (has_winner or not any(order))):
        return None
    return tuple(sorted(keys).index(key) + 1 for key in keys)
