"""A few people who play something of their own while the room goes on."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.matches.queries.lobby import Lobby, TeamOptions
from league.matches.queries.running import busy_player_ids, drafting_player_ids
from league.models import Event, Game, Player
from league.models.events import PRESENT
from league.teams.engine.rules import RuleConflict, Teams
from league.teams.queries.lineups import load_room
from league.teams.queries.offers import list_offers

A_FEW = 4  # a game that needs more is one for the whole room


def free_for_side_table(event: Event) -> list[Player]:
    """Those too who sit out one of the room's games."""
    here = Player.objects.filter(attendance__event=event, attendance__status__in=PRESENT)
    return list(here.exclude(pk__in=busy_player_ids() | drafting_player_ids()))


def side_table_games(games: Sequence[Game], free: int) -> list[Game]:
    return [g for g in games if not g.hides_roles and g.fewest_players <= min(free, A_FEW)]


def has_use_for_side_table(
    event: Event, games: Sequence[Game], here: int, room_is_playing: bool
) -> bool:
    """Two people are the whole room, and the room's own game is for those who wait for it."""
    games = [game for game in games if room_is_playing or game.pk != event.game_id]
    if here <= 2 or not side_table_games(games, here):
        return False
    free = len(free_for_side_table(event))
    return free > 1 and bool(side_table_games(games, free))


def likeliest_game(event: Event, games: Sequence[Game], player: Player | None) -> Game:
    """Their own last at a side table, or anyone's, or else one that the room is not playing."""
    earlier = event.matches.filter(side_table=True, game__in=games).order_by("-id")
    if last := earlier.filter(seats__player=player).first() or earlier.first():
        return last.game
    return min(games, key=lambda game: (game.pk == event.game_id, game.max_team_size != 1))


def side_table_teams(event: Event, game: Game, players: Sequence[Player]) -> Teams[Player]:
    """Even teams of all of them, whatever sizes the room has chosen."""
    game.check_sides_are_open()
    lobby = Lobby(game, players, event, TeamOptions())
    if (seats := sum(lobby.shape.sizes_for(len(players)))) < len(players):
        message = _("%(game)s has seats for only %(seats)s of these %(count)s players.")
        raise Refusal(message % {"game": game, "seats": seats, "count": len(players)}, "players")
    try:
        return list_offers(lobby, load_room(lobby), 1)[0].teams
    except RuleConflict:  # the check at the start asks about the rule that these break
        lobby = Lobby(game, players)
        return list_offers(lobby, load_room(lobby), 1)[0].teams
