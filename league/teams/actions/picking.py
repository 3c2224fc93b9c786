"""What the picker page writes: rules, assumed matches, and the start of the teams it offered."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal, check_at_most
from league.core.seats import SeatRecord
from league.games.queries import positions_of
from league.matches.actions.gate import Waive
from league.matches.actions.play import check_teams_are
from league.matches.actions.starting import Start, start_matches, with_positions
from league.matches.actions.writer import (
    current_document,
    delete_match,
    record_match,
    time_now,
    write_match,
)
from league.matches.queries.lobby import make_rule, rules_by_id, side_names
from league.models import Event, Game, Match, Player
from league.models.documents import MatchDocument
from league.models.picking import TeamRule
from league.party.actions.bench import amend_bench
from league.teams.engine.positions import Positions
from league.teams.engine.rules import Teams
from league.teams.queries.lineups import ids_of


@action(guests=True)
def save_rule(event: Event, kind: str, players: Sequence[Player], team: int = 0) -> None:
    """The same rule again is saved once."""
    policy.check_guest(event.pk)
    if kind == TeamRule.Kind.PIN and not players:
        raise Refusal(_("Choose who should stay in that team."), "players")
    if kind != TeamRule.Kind.PIN and len(set(players)) < 2:
        raise Refusal(_("Choose two or more players for this rule."), "players")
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
    handicaps: Mapping[int, str] | None = None,
    waive: Waive = Waive.NOTHING,
    **details: Any,
) -> list[Match]:
    """Starts every match, or none, on the game's own sides. `details` are fields of Start."""
    policy.check_may_play(event.pk if event else None)
    seats = [[SeatRecord(pk, handicap=name) for pk, name in (handicaps or {}).items()]]
    starts = [
        Start(
            ids_of(teams),
            side_names(game, len(teams)),
            key=key and f"{key}-{number}",
            seats=seats,
            **details,
        )
        for number, teams in enumerate(matches)
    ]
    return start_matches(event, game, starts, actor, waive)


@action(guests=True)
def change_running_teams(
    event: Event,
    match: Match,
    teams: Teams[Player],
    actor: Actor,
    waive: Waive = Waive.NOTHING,
    stamp: str = "",
) -> None:
    """`stamp` is of the teams that were adjusted."""
    policy.check_guest(event.pk)
    before = current_document(match.pk)
    if before.status != Match.Status.PLAYING:
        raise Refusal(_("That match has ended. Make new teams instead."))
    match.game.check_sides_are_open()
    check_teams_are(before, stamp)
    after = replace(before, teams=ids_of(teams))
    # A position stays with its team: whoever changes team plays what the new one needs.
    pairs = zip(before.teams, after.teams, strict=False)
    stays = {pk for old, new in pairs for pk in old if pk in new}
    seats = tuple(
        tuple(seat if seat.player in stays else seat._replace(position="") for seat in team)
        for team in after.seats
    )
    positions = Positions(match.game.positions, positions_of(match.game))
    after = replace(after, seats=with_positions(positions, seats))
    write_match(after, actor, "re-balanced", match.pk, waive)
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
