"""The one check before anyone is seated in a running match. The writer makes it, for every way."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import policy
from league.core.refusal import Question, Refusal
from league.core.wording import list_names
from league.discipline.queries import check_not_banned
from league.matches.queries.changes import Names
from league.matches.queries.lobby import Lobby
from league.matches.queries.running import drafting_player_ids
from league.models import Attendance, Match, Player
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


def check_starts(
    running: Iterable[tuple[MatchDocument | None, MatchDocument]], known: Names, waive: Waive
) -> None:
    """Takes each match as it was and as it is to be, and holds it only to what changes."""

    @cache
    def lobby_of(game_id: int, event_id: int | None) -> Lobby:
        players = list(known.players.values())
        return Lobby(known.games[game_id], players, known.events.get(event_id or 0))

    def faults_of(match: MatchDocument) -> list[str]:
        teams = tuple(tuple(known.players[pk] for pk in team) for team in match.teams)
        return lobby_of(match.game_id, match.event_id).faults(teams)

    for before, after in running:
        if waive == Waive.EVERYTHING or (before and before.teams == after.teams):
            continue
        seated = before.players if before else []
        new = [known.players[pk] for pk in after.players if pk not in seated]
        check_can_play(lobby_of(after.game_id, after.event_id), new, after.side_table)
        if after.side_table:
            check_not_drafting(new)
        if waive == Waive.NOTHING:
            accepted = faults_of(before) if before else []
            if faults := [fault for fault in faults_of(after) if fault not in accepted]:
                raise BreaksRules(faults)


def check_bans(changes: Iterable[tuple[MatchDocument | None, MatchDocument]]) -> None:
    """Outside events a banned player starts no match, and members enter none with them."""
    is_by_member = bool((viewer := policy.limited_viewer()) and viewer.is_member)
    check_not_banned(
        [
            player
            for before, after in changes
            if after.event_id is None and (is_by_member or after.status == Match.Status.PLAYING)
            for player in after.players
            if not (before and player in before.players)
        ]
    )


def check_not_drafting(players: list[Player]) -> None:
    """Seating them would call off the draft, which only the room's own match may do."""
    drafting = drafting_player_ids()
    if player := next((each for each in players if each.pk in drafting), None):
        raise Refusal(_("%(player)s is in a draft. Call it off first.") % {"player": player})


def check_can_play(lobby: Lobby, players: Iterable[Player], side_table: bool = False) -> None:
    """Whoever sits out one of the room's games is free for a side table."""
    players = sorted(players, key=lambda player: player.key)  # the order could tell secret roles
    out = {p: lobby.checked_out[p.pk] for p in players if p.pk in lobby.checked_out}
    resting = [player for player in out if out[player] == Attendance.Status.SKIPPING]
    advice = _("Check them in again, or make other teams.")
    if named := [player for player in players if player.retired]:
        advice = _("Make other teams, or ask an organiser to bring them back.")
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
    raise NotPlaying(f"{cause % {'players': list_names(named)}} {advice}", "teams")
