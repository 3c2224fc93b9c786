"""The one description of a room. Teams are offered for it, and every start is checked by it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils import timezone

from league.core import limits
from league.core.clock import party_day_span
from league.games.queries import positions_of
from league.models import Attendance, Event, Game, Match, Player
from league.models.events import GameChoices
from league.models.picking import TeamRule
from league.teams.engine.faults import list_faults
from league.teams.engine.picker import Lean
from league.teams.engine.positions import Positions
from league.teams.engine.room import Shape
from league.teams.engine.rules import Rules, Teams

TRAITORS_SHARE = 0.25  # the usual deal in Mafia and Werewolf


@dataclass(frozen=True)
class TeamOptions:
    """Empty ones follow the game and the head count."""

    teams: int | None = None
    sizes: Sequence[int] = ()
    at_once: int = 1
    lean: Lean = Lean.BALANCED

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "TeamOptions":
        lean = Lean.BALANCED if values.get("lean") is None else Lean(values["lean"])
        return cls(
            values.get("teams"), tuple(values.get("sizes", ())), values.get("at_once") or 1, lean
        )

    def team_count(self, game: Game, player_count: int) -> int:
        if game.co_op:
            return 1
        if chosen := len(self.sizes) or self.teams:
            return chosen
        if not game.is_race:
            return 2
        most = min(game.seats or limits.SIDES_PER_MATCH, limits.SIDES_PER_MATCH)
        return min(max(player_count // self.at_once, 2), most)

    def fits(self, game: Game, player_count: int) -> bool:
        seats = sum(self.sizes) or self.team_count(game, player_count) * game.min_team_size
        return seats * self.at_once <= player_count


@dataclass(frozen=True)
class Lobby:
    """Who can play a game, in what sizes, under which rules, in which positions, on which map."""

    game: Game
    players: Sequence[Player]
    event: Event | None = None
    asked: TeamOptions | None = None  # in place of the options that the event has chosen
    more_rules: Rules[Player] = field(default_factory=Rules)

    @cached_property
    def choices(self) -> GameChoices:
        return choices_of(self.event, self.game)

    @cached_property
    def options(self) -> TeamOptions:
        """While too few are here for the chosen sizes, the usual ones stand in."""
        if self.asked:
            return self.asked
        chosen = TeamOptions.of(self.choices.options)
        fits = chosen.fits(self.game, len(self.players))
        return chosen if fits else TeamOptions(lean=chosen.lean)

    def in_teams(self, count: int) -> "Lobby":
        """For one match of that many teams. Chosen sizes hold if they are for as many."""
        sizes = self.options.sizes if len(self.options.sizes) == count else ()
        return replace(self, asked=TeamOptions(count, sizes, lean=self.options.lean))

    @cached_property
    def shape(self) -> Shape:
        game, count = self.game, self.options.team_count(self.game, len(self.players))
        return Shape(
            count, game.min_team_size, game.max_team_size, game.allow_uneven, seats=game.seats
        )

    @property
    def sizes(self) -> tuple[int, ...]:
        """As chosen, or a few traitors among many. Empty stands for near-equal teams."""
        count = min(len(self.players), self.game.seats or len(self.players))
        dealt = count - usual_traitors(count), usual_traitors(count)
        hidden = self.game.hides_roles and self.shape.team_count == 2 and self.shape.allows(dealt)
        return tuple(self.options.sizes) or (dealt if hidden else ())

    @property
    def sides(self) -> list[str] | None:
        return side_names(self.game, self.shape.team_count)

    @property
    def has_teams(self) -> bool:
        """Whether people choose who plays with whom, so that rules have something to bind."""
        return not (self.game.co_op or self.game.hides_roles or self.game.max_team_size == 1)

    @cached_property
    def checked_out(self) -> dict[int, str]:
        """The status, by id, of those who are marked as not playing.

        Time alone sets everyone to away, at a new party day or when a check-in runs out. That says
        nothing against someone who is named for a match, so only a recent "Back later" counts.
        """
        if (event := self.event) is None:
            return {}
        since, _evening = party_day_span(event.attendance_day, event.zone)
        if event.check_in_hours:
            since = timezone.now() - timedelta(hours=event.check_in_hours)
        long_ago = Q(changed_at__lt=since) | Q(here_yesterday=True)
        marked = event.attendance.exclude(status=Attendance.Status.HERE)
        marked = marked.exclude(long_ago, status=Attendance.Status.AWAY)
        return dict(marked.values_list("player", "status"))

    @cached_property
    def saved_rules(self) -> dict[int, Rules[Player]]:
        """An event's rules are for all its games, so there are none where they mean nothing."""
        return rules_by_id(self.event) if self.event and self.has_teams else {}

    def rules_for(self, team_count: int) -> Rules[Player]:
        rules = sum(self.saved_rules.values(), self.more_rules)
        return replace(rules, pinned=tuple(pin for pin in rules.pinned if pin[1] < team_count))

    @property
    def rules(self) -> Rules[Player]:
        return self.rules_for(self.shape.team_count)

    @cached_property
    def positions(self) -> Positions[Player]:
        able = positions_of(self.game)
        return Positions(self.game.positions, {p: able[p.pk] for p in self.players if p.pk in able})

    def faults(self, teams: Teams[Player], pool: Sequence[Player] = ()) -> list[str]:
        """The rules that these teams break, however those in `pool` are still shared out."""
        rules = self.rules_for(len(teams))
        return list_faults(rules, self.positions, teams, pool) if self.has_teams else []

    @cached_property
    def maps(self) -> list[str]:
        return maps_in_turn(self.game, self.event)

    @property
    def voted_map(self) -> str:
        return self.choices.next_map if self.choices.next_map in self.game.maps else ""


def choices_of(event: Event | None, game: Game) -> GameChoices:
    stored = event.game_choices.filter(game=game).first() if event else None
    return stored or GameChoices(game=game)


def maps_in_turn(game: Game, event: Event | None) -> list[str]:
    """The winner of a vote, and then the game's maps from the one that was played longest ago."""
    if not game.maps:
        return []
    latest = game.matches.exclude(status=Match.Status.ABANDONED).order_by("-played_at", "-id")
    played = list(latest.values_list("map", flat=True)[: 2 * limits.MAPS])
    voted = choices_of(event, game).next_map
    ages = {name: played.index(name) if name in played else len(played) for name in game.maps}
    return sorted(game.maps, key=lambda name: (name != voted, -ages[name]))


def side_names(game: Game, team_count: int) -> list[str] | None:
    return game.side_names[:team_count] if len(game.side_names) >= team_count else None


def usual_traitors(player_count: int) -> int:
    return max(1, round(TRAITORS_SHARE * player_count))


def rules_by_id(event: Event) -> dict[int, Rules[Player]]:
    stored = event.team_rules.prefetch_related("players")
    return {rule.pk: make_rule(rule.kind, rule.players.all(), rule.team) for rule in stored}


def make_rule(kind: str, players: Iterable[Player], team: int) -> Rules[Player]:
    if kind == TeamRule.Kind.PIN:
        return Rules(pinned=tuple((player, team) for player in players))
    groups = (tuple(players),)
    return Rules(together=groups) if kind == TeamRule.Kind.TOGETHER else Rules(apart=groups)
