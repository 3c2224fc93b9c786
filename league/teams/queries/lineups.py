"""Loads what the picker needs to know. The event's pages and the API both make teams from it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits
from league.core.clock import party_day, party_day_span
from league.core.records import line_up
from league.core.refusal import Refusal, check_at_most
from league.matches.queries.lobby import Lobby
from league.matches.queries.running import matches_with_open_sides
from league.models import Game, League, Match, Player
from league.models.documents import MatchDocument, load_documents
from league.teams.engine.losing_runs import count_losing_runs
from league.teams.engine.room import Room
from league.teams.engine.rules import Teams
from league.teams.queries.turns import turns_taken
from ratings.current import current_state, forecast_from
from ratings.engine.protocol import win_chances
from ratings.inputs import day_of

RECENT_MATCHES = 100  # a long weekend: older line-ups count as new


def load_room(lobby: Lobby) -> Room[Player]:
    """The lobby, with what the ratings and the matches so far say of its players."""
    game, players, event = lobby.game, lobby.players, lobby.event
    _check_room(game, players, lobby.shape.team_count)
    present = {player.pk: player for player in sorted(players, key=lambda player: player.key)}
    zone = event.zone if event else League.load().zone
    morning, _ = party_day_span(party_day(timezone.now(), zone), zone)
    recent = load_documents(_latest(matches_with_open_sides(game)))
    today = {pk: match for pk, match in recent.items() if match.played_at >= morning}
    assumed = game.matches.filter(assumed=True, played_at__gte=morning).order_by("-played_at")
    disputed = load_documents(assumed[:RECENT_MATCHES]).values()

    def teams_of(match: MatchDocument) -> Teams[Player]:
        # Those who are not here only have to be told apart, so they need no query.
        return tuple(tuple(present.get(pk) or Player(pk=pk) for pk in team) for team in match.teams)

    turns = turns_taken(
        event, {pk: m for pk, m in today.items() if not m.side_table}, list(present)
    )
    state, sides = current_state(game), lobby.sides
    day = day_of(morning)  # not the minute, so that a reload offers the same teams

    def real(teams: Teams[Player], given: Mapping[Player, str]) -> list[float]:
        carried, now = {player.pk: name for player, name in given.items()}, day_of(timezone.now())
        return win_chances(state.system.forecast_with(carried, ids_of(teams), sides, now))

    def disguised(teams: Teams[Player], given: Mapping[Player, str]) -> list[float]:
        carried = {player.pk: name for player, name in given.items()}
        return forecast_from(state, ids_of(teams), sides, carried)

    return Room(
        players=list(present.values()),
        believe=lambda some, size: state.system.belief([player.pk for player in some], size, day),
        forecast=lambda teams: real(teams, {}),
        forecast_with=real,
        disguise=disguised if state.hides_any(present) else None,
        handicaps=list(game.handicaps) if game.system.uses_evidence else (),
        has_sides=bool(sides),
        positions=lobby.positions,
        shape=lobby.shape,
        rules=lobby.rules,
        recent=[teams_of(match) for match in recent.values()],
        disputed=frozenset(line_up(teams_of(match)) for match in disputed),
        played_today=len(today),
        losing_runs=count_losing_runs((teams_of(m), m.ranks) for m in recent.values() if m.ranks),
        turns={player: turns[pk] for pk, player in present.items()},
    )


def ids_of(teams: Teams[Player]) -> list[list[int]]:
    return [[player.pk for player in team] for team in teams]


def _check_room(game: Game, players: Sequence[Player], team_count: int) -> None:
    message = _("Teams are made of %(limit)s people at most.")
    check_at_most(len(players), limits.PLAYERS_PER_REQUEST, message, "players")
    if twice := [player for player, count in Counter(players).items() if count > 1]:
        raise Refusal(_("%(twice)s is listed twice.") % {"twice": twice[0]}, "players")
    if game.co_op != (team_count == 1) or not 1 <= team_count <= limits.SIDES_PER_MATCH:
        raise Refusal(
            _("A match has 2 to %(limit)s teams, or in co-op one.")
            % {"limit": limits.SIDES_PER_MATCH},
            "teams",
        )
    if team_count > 2 and not game.allow_many_sides:
        raise Refusal(
            _("%(game)s is played with two sides, not %(team_count)s.")
            % {"game": game, "team_count": team_count},
            "teams",
        )


def _latest(matches: QuerySet[Match]) -> QuerySet[Match]:
    real = matches.filter(assumed=False).exclude(status=Match.Status.ABANDONED)
    return real.order_by("-played_at", "-id")[:RECENT_MATCHES]
