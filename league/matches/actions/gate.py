"""The one check before anyone is seated in a running match. The writer makes it, for every way."""

from enum import IntEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.refusal import Question, Refusal
from league.core.wording import list_names
from league.matches.queries.changes import Names
from league.matches.queries.lobby import Lobby, checked_out
from league.matches.queries.running import drafting_player_ids
from league.models import Attendance, Event, Player
from league.models.documents import MatchDocument


class Waive(IntEnum):
    NOTHING = 0
    RULES = 1  # people may overrule their own rules, once they have been shown what they break
    EVERYTHING = 2  # the match is over, and its result follows at once


class NotPlaying(Refusal):
    """Someone in the teams has retired, has left or is sitting out."""


class BreaksRules(Question):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(say_broken(faults), "break_rules", {"yes": _("Play anyway")})


def say_broken(faults: list[str]) -> str:
    message = ngettext(
        "These teams break a rule: %(rules)s.", "These teams break rules: %(rules)s.", len(faults)
    )
    return message % {"rules": "; ".join(faults)}


def check_start(
    before: MatchDocument | None, after: MatchDocument, known: Names, waive: Waive
) -> None:
    """A match that has begun is held to it only in what changes."""
    if waive == Waive.EVERYTHING or (before and before.teams == after.teams):
        return
    event, seated = known.events.get(after.event_id or 0), before.players if before else []
    new = [known.players[pk] for pk in after.players if pk not in seated]
    check_can_play(event, new, after.side_table)
    if after.side_table:
        check_not_drafting(new)
    if waive == Waive.NOTHING:
        accepted = faults_of(before, known) if before else []
        if faults := [fault for fault in faults_of(after, known) if fault not in accepted]:
            raise BreaksRules(faults)


def faults_of(match: MatchDocument, known: Names) -> list[str]:
    teams = tuple(tuple(known.players[pk] for pk in team) for team in match.teams)
    players = [player for team in teams for player in team]
    lobby = Lobby(known.games[match.game_id], players, known.events.get(match.event_id or 0))
    return lobby.in_teams(len(teams)).faults(teams)


def check_not_drafting(players: list[Player]) -> None:
    """Seating them would call off the draft, which only the room's own match may do."""
    drafting = drafting_player_ids()
    if player := next((each for each in players if each.pk in drafting), None):
        raise Refusal(_("%(player)s is in a draft. Call it off first.") % {"player": player})


def check_can_play(event: Event | None, players: list[Player], side_table: bool = False) -> None:
    """Whoever sits out one of the room's games is free for a side table."""
    players = sorted(players, key=lambda player: player.key)  # the order could tell secret roles
    out = checked_out(event, players) if event else {}
    resting = [player for player in out if out[player] == Attendance.Status.SKIPPING]
    if named := [player for player in players if player.retired]:
        cause = ngettext("%(players)s has retired.", "%(players)s have retired.", len(named))
    elif named := [player for player in out if player not in resting]:
        cause = ngettext(
            "%(players)s is no longer here.", "%(players)s are no longer here.", len(named)
        )
    elif not side_table and (named := resting):
        cause = ngettext(
            "%(players)s is sitting out this game.",
            "%(players)s are sitting out this game.",
            len(named),
        )
    else:
        return
    advice = _("Change the teams, or check them in again.")
    raise NotPlaying(f"{cause % {'players': list_names(named)}} {advice}", "teams")
