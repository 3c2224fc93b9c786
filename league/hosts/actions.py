import secrets
from collections.abc import Mapping

from league.core import limits, policy
from league.core.actions import Actor, action
from league.core.names import clean_line
from league.hosts.queries import own_hosting
from league.models import Game
from league.models.documents import MatchDocument
from league.models.running import Hosting

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is read as another
PASSWORD_LENGTH = 6


def name_hosts(running: Mapping[int, MatchDocument]) -> None:
    """A step of an action. By lot, so that it is not always the same person's connection."""
    games = Game.objects.filter(names_host=True).in_bulk({m.game_id for m in running.values()})
    Hosting.objects.bulk_create(
        (
            Hosting(
                match_id=match_id,
                host_id=secrets.choice(match.players),
                server=games[match.game_id].usual_server,
                password="".join(secrets.choice(LETTERS) for _letter in range(PASSWORD_LENGTH)),
            )
            for match_id, match in running.items()
            if match.game_id in games
        ),
        ignore_conflicts=True,
    )


@action(guests=True)
def change_hosting(match_id: int, actor: Actor, server: str, password: str) -> None:
    """The player who gives a server is the host from then on."""
    policy.check_may_play(None)
    hosting = own_hosting(match_id)
    hosting.server = clean_line(server, limits.URL_LENGTH, "server")
    hosting.password = clean_line(password, limits.NAME_LENGTH, "password")
    if actor.player and policy.limited_viewer():
        hosting.host = actor.player
    hosting.save()
