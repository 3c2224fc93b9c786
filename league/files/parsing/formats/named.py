"""The formats that say what they hold. Each gives the seats of a match, or refuses the match."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC
from typing import Any

from defusedxml.ElementTree import ParseError, fromstring

from league.core import limits
from league.core.records import CLEAR, EVEN, ONE_SIDED
from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _
from league.files.parsing.formats.documents import TOO_MANY, index_by_id, to_text
from league.files.parsing.matchlog import parse_iso_time
from league.files.parsing.problems import NoMatch, Problems
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.sheet import Sheet
from league.files.parsing.table import Row

Seats = Iterator[dict[Kind, Any]]
TERM = re.compile(r"[+-]?\d+(?:\.\d+)?")  # an app keeps a score as it was typed, such as 12+30-2
# A browser writes a sentence of its own above the XML that is copied from it.
BGG_START = re.compile(r"[^<,]{0,300}(?:<\?xml[^>]*>\s*)?<plays[\s>]")
ELOELO_MARGINS = {"": None, "even": EVEN, "advantage": CLEAR, "pwnage": ONE_SIDED}
PGN_TAG = r'\[ *(\w+) *"([^"\n]*+(?:"[^"\n\[\]]*+){0,8}?)" *\]'  # not all escape their quotes
PGN_START = re.compile(rf'[^"]{{0,5000}}?^ *{PGN_TAG}\s*{PGN_TAG}', re.MULTILINE)
PGN_TOKEN = re.compile(rf"{PGN_TAG}|{{[^{{}}]*+}}|[;%].*|([^\s\[{{][^\[{{;%]*)")  # comment, moves
PGN_RESULTS = {"1-0": ("won", "lost"), "0-1": ("lost", "won"), "1/2-1/2": ("draw", "draw")}


def _sheet(name: str, items: Iterable[Any], read: Callable[[Any], Seats]) -> Sheet:
    seats, problems = list[tuple[int, dict[Kind, str]]](), Problems()
    for number, item in items:
        check_at_most(len(seats) + len(problems), limits.FILE_ROWS, _(TOO_MANY))
        with problems.in_row(number):
            try:
                match = [{kind: to_text(seat[kind]) for kind in seat} for seat in read(item)]
                if when := match[0][Kind.DATE]:
                    parse_iso_time(when, UTC)  # so that no order of day and month is guessed
            except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
                raise Refusal(_("This entry is incomplete, or not as its app writes it.")) from None
            seats += [(number, {Kind.MATCH: str(number)} | seat) for seat in match]
    seats.sort(key=lambda pair: bool(pair[1][Kind.DATE]))  # the undated have no date above them
    kinds = [kind for kind in Kind if any(seat.get(kind) for _number, seat in seats)]
    rows = [Row(number, tuple(seat.get(kind, "") for kind in kinds)) for number, seat in seats]
    headings, roles = tuple(kind.code for kind in kinds), tuple(map(ColumnRole, kinds))
    return Sheet(headings, rows, format=name, roles=roles, problems=tuple(problems))


def read_bg_stats(export: dict[str, Any]) -> Sheet:
    games, people = index_by_id(export.get("games")), index_by_id(export.get("players"))

    def read(play: Any) -> Seats:
        players = [people[str(p["playerRefId"])] | p for p in play.get("playerScores") or []]
        return _seat_play(play, games[str(play["gameRefId"])], players)

    sheet = _sheet(_("An export of BG Stats"), enumerate(export["plays"], start=1), read)
    low = (_label(game.get("name")) for game in games.values() if game.get("highestWins") is False)
    return replace(sheet, low_score_games=frozenset(low), skips_understood=True)


def _seat_play(play: Any, game: Any, players: list[Any]) -> Seats:
    """A board game, in the terms of BG Stats."""
    if play.get("ignored"):
        raise NoMatch(_("The app leaves this play out of its statistics."))
    check_at_most(len(players), limits.PLAYERS_PER_REQUEST, _("A play has over %(limit)s players."))
    co_op, marks = game.get("cooperative"), {bool(each.get("winner")) for each in players}
    in_teams, by_key = play.get("usesTeams") and not co_op, dict[object, list[Any]]()
    for seat, each in enumerate(players):
        if not each.get("isAnonymous"):  # stands for any stranger, so it cannot have a rating
            key = "all" if co_op else (in_teams and to_text(each.get("team"))) or seat
            by_key.setdefault(key, []).append(each | {"score": _read_score(each.get("score"))})
        elif in_teams:
            raise NoMatch(_("A team has an anonymous player."))
    teams = list(by_key.values())
    scores = [[each["score"] for each in team if each["score"] is not None] for team in teams]
    totals = [sum(own) if len(set(own)) > 1 else own[0] for own in scores if all(scores)]
    # The winner's mark comes first, since it settles ties. Places or scores order the rest.
    order = [max(int(each.get("rank") or 0) for each in team) for team in teams]
    if not all(order):
        order = [t if game.get("highestWins") is False else -t for t in totals] or [0] * len(teams)
    won = [any(each.get("winner") for each in team) for team in teams]
    keys = [(0, 0) if first else (1, rest) for first, rest in zip(won, order, strict=True)]
    is_tie = len(teams) > 1 and (all(won) or (any(order) and True not in marks))
    if not teams or (len(marks) > 1 if co_op else len(set(keys)) == 1 and not is_tie):
        raise NoMatch(_("This game has no opponent, or no clear result."))
    for side, team in enumerate(teams):
        for each in team:
            yield {
                Kind.DATE: play["playDate"],
                Kind.GAME: _label(game["name"]),
                Kind.MAP: _label(play.get("board")),
                Kind.NOTE: (play.get("comments") or "")[: limits.NOTE_LENGTH],
                Kind.CO_OP: ("won" if True in marks else "lost") if co_op else None,
                Kind.PLAYER: each["name"],
                Kind.TEAM: side + 1,
                Kind.PLACE: None if co_op else sorted(keys).index(keys[side]) + 1,
                Kind.SCORE: totals[side] if totals else None,
                Kind.PLAYER_SCORE: each["score"] if len(set(scores[side])) > 1 else None,
                Kind.PLAYED_AS: _label(each.get("role")),
            }


def _label(text: object) -> str:
    return " ".join(to_text(text).split())[: limits.NAME_LENGTH].strip()


def _read_score(typed: object) -> float | None:
    terms = TERM.findall(text := to_text(typed).replace(" ", ""))
    return sum(map(float, terms)) if terms and "".join(terms) == text else None


def read_bgg(text: str) -> Sheet:
    check_at_most(text.count("<") + text.count("="), limits.FILE_CELLS, _(TOO_MANY))
    try:  # the site gives a hundred plays at a time, newest first, so pages are pasted together
        pages = fromstring("<pages>" + re.sub(r"<\?xml[^<>]*>", "", text) + "</pages>")
    except ParseError as error:
        message = _("This XML is damaged or cut short at line %(line)s.")
        raise Refusal(message % {"line": error.position[0]}) from None
    numbered = enumerate(pages.findall("plays/play"), start=1)
    by_age = {(p.get("date", ""), p.get("id", str(n)).zfill(20)): (n, p) for n, p in numbered}
    plays = [by_age[key] for key in sorted(by_age)]
    # The XML does not say which games are co-operative, but in those nobody ever beats anybody.
    mixed = (p for _n, p in plays if len({each.get("win") for each in p.iter("player")}) > 1)
    contested = {item.get("name") for play in mixed for item in play.iter("item")}
    return _sheet(_("Plays from BoardGameGeek"), plays, lambda p: _seat_bgg(p, contested))


def _seat_bgg(play: Any, contested: set[str]) -> Seats:
    players = [dict(each.attrib) for each in play.findall("players/player")]
    # One field holds a team, a colour or a role. Players share a team, and its result.
    fates = {(each.get("color", "").casefold(), each.get("win")) for each in players}
    in_teams = "" not in dict(fates) and 1 < len(fates) == len(dict(fates)) < len(players)
    for each in players:
        name, colour = each.get("name") or each.get("username", ""), each.get("color", "")
        each |= {"name": name, "isAnonymous": name.casefold() in ("", "anonymous player")}
        each |= {"winner": each.get("win") == "1", "team": colour.casefold()}
        each["role"] = "" if in_teams else colour
    scores = {(_read_score(each.get("score")) or 0, each["winner"]) for each in players}
    if int(play.get("quantity") or 1) > 1:
        raise NoMatch(_("This entry stands for several plays, and does not say who won each."))
    title = play.find("item").get("name")
    if play.get("incomplete") == "1" or len(scores) < (1 if title in contested else 2):
        raise NoMatch(_("This game has no opponent, or no clear result."))
    game = {"name": title, "highestWins": max(scores)[1] >= min(scores)[1]}
    day, ignored = play.get("date", "").replace("0000-00-00", ""), play.get("nowinstats") == "1"
    details = {"playDate": day, "ignored": ignored, "comments": play.findtext("comments")}
    for seat in _seat_play(details | {"usesTeams": in_teams}, game, players):
        # With no winner marked, the league or the owner says whether the low score wins.
        yield seat if any(won for _score, won in scores) else seat | {Kind.PLACE: None}


def read_eloelo(game: str, entries: list[Any]) -> Sheet:
    def read(entry: Any) -> Seats:
        for team, result in (("winner", "won"), ("loser", "lost")):
            for name in entry[team].copy():  # a list, and not one name's letters
                yield {
                    Kind.DATE: entry["timestamp"],
                    Kind.GAME: _label(game),
                    Kind.MARGIN: ELOELO_MARGINS[entry.get("scale", "").lower()],
                    Kind.ASSUMED: entry.get("fake"),
                    Kind.WIN_PROBABILITY: entry.get("win_probability"),
                    Kind.PLAYER: name.strip(),
                    Kind.TEAM: team,
                    Kind.RESULT: result,
                }

    return _sheet(_("A history of EloElo"), enumerate(entries, start=1), read)


def read_pgn(text: str) -> Sheet:
    check_at_most(sum(map(text.count, "[{;%")), limits.FILE_CELLS, _(TOO_MANY))
    games, ended = list[dict[str, str]](), True
    for name, value, moves in (token.groups() for token in PGN_TOKEN.finditer(text)):
        if name:
            if ended or name in games[-1]:
                games.append({})
            games[-1][name] = "" if value == "?" else re.sub(r"\\(.)", r"\1", value)
        ended = bool(moves) or (ended and not name)
    return _sheet(_("Chess games in PGN"), enumerate(games, start=1), _seat_chess)


def _seat_chess(tags: dict[str, str]) -> Seats:
    results = PGN_RESULTS.get(tags.get("Result", "").replace("½", "1/2"))
    if not (results and tags.get("White") and tags.get("Black")):
        raise NoMatch(_("This game has no opponent, or no clear result."))
    when = tags.get("Date") or tags.get("UTCDate", "")
    if tags.get("UTCDate") and tags.get("UTCTime"):
        when = f"{tags['UTCDate']} {tags['UTCTime']}Z"
    day = "" if "?" in when else re.sub("[./]", "-", when)
    for colour, result in zip(("White", "Black"), results, strict=True):
        seat = {Kind.PLAYER: tags[colour], Kind.SIDE_NAME: colour, Kind.RESULT: result}
        yield seat | {Kind.DATE: day, Kind.NOTE: tags.get("Event", "")}
