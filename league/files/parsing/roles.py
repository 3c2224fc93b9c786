"""What a column of a match file can mean. A layout is no more than a set of these."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.files.parsing.problems import Answer, quote

ANYWHERE = gettext_noop("Any layout")
BY_MATCH = gettext_noop("A row for each match")
BY_PLAYER = gettext_noop("A row for each player or side")
BY_COLUMN = gettext_noop("A column for each player")
GROUPS = (ANYWHERE, BY_MATCH, BY_PLAYER, BY_COLUMN)


class Kind(Enum):
    """The code is the word used in `--column`, and in the preview's form."""

    IGNORE = "ignore", ANYWHERE, gettext_noop("Not used")
    DATE = "date", ANYWHERE, gettext_noop("Date")
    TIME = "time", ANYWHERE, gettext_noop("Time")
    GAME = "game", ANYWHERE, gettext_noop("Game")
    MAP = "map", ANYWHERE, gettext_noop("Map")
    NOTE = "note", ANYWHERE, gettext_noop("Note")
    EVENT = "event", ANYWHERE, gettext_noop("Event")
    MARGIN = "margin", ANYWHERE, gettext_noop("How close it was")
    BEST = "best-player", ANYWHERE, gettext_noop("Best player")
    CO_OP = "co-op-result", ANYWHERE, gettext_noop("Won or lost against the game")
    RATED = "rated", ANYWHERE, gettext_noop("Counts for ratings")
    ASSUMED = "assumed", ANYWHERE, gettext_noop("Judged, not played")
    WIN_PROBABILITY = "win-probability", ANYWHERE, gettext_noop("Chance to win")
    WINNER = "winner", BY_MATCH, gettext_noop("Names the winning side")
    LOSER = "loser", BY_MATCH, gettext_noop("Names the losing side")
    SCORELINE = "scoreline", BY_MATCH, gettext_noop("Both scores, as 10-7")
    TIE_BREAK = "tie-break", BY_MATCH, gettext_noop("Decides a level match, as 4-3")
    DRAW = "draw", BY_MATCH, gettext_noop("Marks a draw")
    ORDER = "order", BY_MATCH, gettext_noop("Players in finishing order")
    FINISHER = "finisher", BY_MATCH, gettext_noop("In place %(number)s")
    MATCH = "match", BY_PLAYER, gettext_noop("Match number")
    PLAYER = "player", BY_PLAYER, gettext_noop("Player")
    PLAYERS = "players", BY_PLAYER, gettext_noop("Players")
    TEAM = "team", BY_PLAYER, gettext_noop("Team")
    RESULT = "result", BY_PLAYER, gettext_noop("Won or lost")
    PLACE = "place", BY_PLAYER, gettext_noop("Place")
    SCORE = "score", BY_PLAYER, gettext_noop("Score")
    DECIDER = "tie-break-score", BY_PLAYER, gettext_noop("Score that decides a level match")
    SIDE_NAME = "side-name", BY_PLAYER, gettext_noop("Name of the side")
    PLAYER_SCORE = "player-score", BY_PLAYER, gettext_noop("Score of one player")
    STAT = "stat", BY_PLAYER, gettext_noop("Further number, such as deaths")
    PLAYED_AS = "played-as", BY_PLAYER, gettext_noop("Played as")
    POSITION = "position", BY_PLAYER, gettext_noop("Position, such as keeper")
    HANDICAP = "handicap", BY_PLAYER, gettext_noop("Handicap")
    OWN_RESULT = "own-result", BY_COLUMN, gettext_noop("This player won or lost")
    OWN_PLACE = "own-place", BY_COLUMN, gettext_noop("This player's place")
    OWN_SCORE = "own-score", BY_COLUMN, gettext_noop("This player's score")
    OWN_TEAM = "own-team", BY_COLUMN, gettext_noop("This player's team")
    OWN_PLAYED_AS = "own-played-as", BY_COLUMN, gettext_noop("What this player played as")

    def __init__(self, code: str, group: str, label: str) -> None:
        self.code, self.group, self.label = code, group, label


LINEUPS = (Kind.PLAYERS, Kind.FINISHER, Kind.ORDER)
OF_A_SIDE = (Kind.TEAM, Kind.RESULT, Kind.PLACE, Kind.SCORE, Kind.DECIDER, Kind.SIDE_NAME)
OF_A_PLAYER = (Kind.PLAYER_SCORE, Kind.PLAYED_AS, Kind.HANDICAP, Kind.POSITION)
NUMBERED = (Kind.FINISHER, Kind.PLAYERS, *OF_A_SIDE[1:], Kind.PLAYED_AS, Kind.PLAYER_SCORE)
# Under a player's name, and what each is in their seat.
OWN = {kind: Kind[kind.name[4:]] for kind in Kind if kind.name.startswith("OWN_")}
PEOPLE = (Kind.PLAYER, *LINEUPS, *OWN)
# The roles that any number of columns can have.
SEVERAL = (*LINEUPS, *OWN, Kind.MATCH, Kind.SCORELINE, Kind.STAT, Kind.NOTE, Kind.IGNORE)
STATED = (Kind.WINNER, Kind.LOSER, Kind.RESULT, Kind.PLACE, Kind.FINISHER, Kind.CO_OP)
RESULTS = (Kind.WINNER, Kind.LOSER, Kind.RESULT, Kind.PLACE, Kind.CO_OP, Kind.SCORE, Kind.SCORELINE)
VERDICTS = (*RESULTS, Kind.FINISHER, Kind.ORDER, Kind.OWN_RESULT, Kind.OWN_PLACE, Kind.OWN_SCORE)
FINISHERS = {1: "winners", 2: "losers"}


@dataclass(frozen=True)
class ColumnRole:
    kind: Kind
    side: int = 0  # from 1; 0 where the column is not about a numbered side

    @property
    def code(self) -> str:
        if self.kind is Kind.FINISHER and self.side in FINISHERS:
            return FINISHERS[self.side]
        return f"{self.kind.code}-{self.side}" if self.side else self.kind.code

    @property
    def group(self) -> str:
        return _(BY_MATCH if self.side else self.kind.group)

    @property
    def label(self) -> str:
        label = _(self.kind.label)
        if self.kind is Kind.FINISHER:
            named = {1: _("Winners"), 2: _("Losers, or second place")}
            return named.get(self.side) or label % {"number": self.side}
        if self.side:
            return _("Side %(number)s: %(role)s") % {"number": self.side, "role": label}
        return label


IGNORED = ColumnRole(Kind.IGNORE)


def offer_role(label: str, column: int, role: ColumnRole = IGNORED) -> Answer:
    return Answer(label, "column", f"{column + 1}={role.code}")


def list_roles(side_count: int) -> list[ColumnRole]:
    numbered = [ColumnRole(kind, side) for kind in NUMBERED for side in range(1, side_count + 1)]
    plain = [ColumnRole(kind) for kind in Kind if kind is not Kind.FINISHER]
    groups = list(map(_, GROUPS))
    return sorted(numbered + plain, key=lambda role: groups.index(role.group))


@cache
def _roles_by_code() -> dict[str, ColumnRole]:
    return {role.code: role for role in list_roles(limits.SIDES_PER_MATCH)}


def parse_role(code: str) -> ColumnRole:
    if role := _roles_by_code().get(code.strip().lower()):
        return role
    known = ", ".join(role.code for role in list_roles(2))
    raise Refusal(
        _("A column cannot be %(code)s. Choose from: %(known)s.")
        % {"code": quote(code), "known": known}
    )
