"""What the picker page writes: rules, assumed matches, and the start of the teams it offered."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import limits, policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal, check_at_most
from league.core.seats import SeatRecord
from league.games.queries import positions_of
from league.matches.actions.play import Start, start_matches
from league.matches.actions.writer import (
    amend_match,
    current_document,
    delete_match,
    record_match,
    time_now,
)
from league.models import Event, Game, Match, Player
from league.models.documents import MatchDocument
from league.models.picking import TeamRule
from league.party.actions.bench import amend_bench
from league.party.actions.events import PRESENT
from league.teams.engine.positions import Positions
from league.teams.engine.rules import Teams, list_names
from league.teams.queries.lineups import ids_of, make_rule, rules_by_id, side_names


def check_rule(kind: str, players: Sequence[Player]) -> None:
    if kind == TeamRule.Kind.PIN and not players:
        raise Refusal(_("Choose who should stay in that team."), "players")
    if kind != TeamRule.Kind.PIN and len(set(players)) < 2:
        raise Refusal(_("Choose two or more players for this rule."), "players")


@action(guests=True)
def save_rule(event: Event, kind: str, players: Sequence[Player], team: int = 0) -> None:
    """The same rule again is saved once."""
    policy.check_guest(event.pk)
    check_rule(kind, players)
    saved = rules_by_id(event).values()
    if make_rule(kind, sorted(players, key=lambda player: player.key), team) in saved:
        return
    message = _("An event can have %(limit)s rules at most. Remove one first.")
    check_at_most(len(saved) + 1, limits.TEAM_RULES, message)
    TeamRule.objects.create(event=event, kind=kind, team=team).players.set(players)


@action(guests=True)
def drop_rule(event: Event, rule_id: int) -> None:
    policy.check_guest(event.pk)
    event.team_rules.filter(pk=rule_id).delete()


@action(guests=True)
def start_teams(
    event: Event | None,
    game: Game,
    matches: Sequence[Teams[Player]],
    actor: Actor,
    key: str = "",
    *,
    map: str = "",
    handicaps: Mapping[int, str] | None = None,
) -> list[Match]:
    """Starts every match, or none. Each player with a position is noted as playing it."""
    policy.check_may_play(event.pk if event else None)
    check_still_here(event, tuple(team for teams in matches for team in teams))
    positions, starts = Positions(game.positions, positions_of(game)), []
    for number, teams in enumerate(matches):
        ids = ids_of(teams)
        roles = {player: name for team in ids for player, name in positions.assign(team).items()}
        seats = [
            [
                SeatRecord(pk, position=roles.get(pk, ""), handicap=(handicaps or {}).get(pk, ""))
                for pk in team
            ]
            for team in ids
        ]
        sides = side_names(game, len(teams))
        starts.append(Start(ids, sides, key=key and f"{key}-{number}", seats=seats, map=map))
    return start_matches(event, game, starts, actor)


@action(guests=True)
def change_running_teams(event: Event, match: Match, teams: Teams[Player], actor: Actor) -> None:
    policy.check_guest(event.pk)
    before = current_document(match.pk)
    if before.status != Match.Status.PLAYING:
        raise Refusal(_("That match has ended. Make new teams instead."))
    match.game.check_sides_are_open()
    check_still_here(event, teams)
    amend_match(match.pk, actor, "re-balanced", teams=ids_of(teams))
    amend_bench(match, before.players)


@action(guests=True)
def assume_winner(
    event: Event, game: Game, teams: Teams[Player], winner: int, actor: Actor, key: str = ""
) -> None:
    """Stores "this side would win" as a match that informs the ratings and nothing else."""
    policy.check_guest(event.pk)
    if winner not in range(len(teams)):
        raise Refusal(_("Say which of the teams would win."), "winner")
    document = MatchDocument(
        ids_of(teams),
        ranks=[1 if position == winner else 2 for position in range(len(teams))],
        scores=None,
        sides=side_names(game, len(teams)),
        game_id=game.pk,
        event_id=event.pk,
        played_at=time_now(game),
        assumed=True,
        idempotency_key=key or None,
    )
    record_match(document, actor)


@action(guests=True)
def remove_assumed(event: Event, match_id: int, actor: Actor) -> None:
    policy.check_guest(event.pk)
    if event.matches.filter(pk=match_id, assumed=True).exists():
        delete_match(match_id, actor)


def check_still_here(event: Event | None, teams: Teams[Player], advice: str = "") -> None:
    if event is None:
        return
    present = set(event.attendance.filter(status__in=PRESENT).values_list("player", flat=True))
    if gone := [player for team in teams for player in team if player.pk not in present]:
        cause = ngettext(
            "%(players)s is no longer here.", "%(players)s are no longer here.", len(gone)
        )
        advice = advice or _("Adjust the teams first.")
        raise Refusal(f"{cause % {'players': list_names(gone)}} {advice}")
