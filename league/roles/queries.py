"""Who may see which role, and what they see."""

from random import Random
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.core.viewer import Viewer
from league.matches.queries.cards import team_name
from league.matches.queries.changes import Names
from league.matches.queries.lobby import Lobby
from league.models import Event, Game, Match, Player
from league.models.accounts import PersonalLink
from league.models.documents import MatchDocument
from league.models.roles import Deal, DealtRole
from league.party.queries import players_free
from league.teams.engine.bench import choose_players
from league.teams.queries.lineups import load_room


class Secret(NamedTuple):
    side: str
    players: list[str]  # for a player, the partners whom they know
    played_as: str = ""


def next_at_the_table(event: Event, game: Game) -> list[Player]:
    """Those who are free, by turns if there are too few seats."""
    free = players_free(event)
    if not game.seats or len(free) <= game.seats:
        return free
    return choose_players(free, game.seats, load_room(Lobby(game, free, event)).turns, Random(0))


def find_running_deal(match_id: int) -> Deal | None:
    deals = Deal.objects.filter(match=match_id, match__status=Match.Status.PLAYING)
    return deals.select_related("match__game", "narrator").first()


def running_deal(match_id: int) -> Deal:
    if deal := find_running_deal(match_id):
        return deal
    raise Refusal(_("This match has no secret roles any more."))


def players_with_proof(match: MatchDocument) -> set[int]:
    """Those with a personal link that holds there, or outside events a Discord account."""
    links = PersonalLink.objects.filter(Q(event=None) | Q(event=match.event_id))
    proof = Q(pk__in=links.values("player"))
    if match.event_id is None:
        proof |= Q(discord_id__isnull=False)
    return set(Player.objects.filter(proof, pk__in=match.players).values_list("pk", flat=True))


def is_own(role: DealtRole, viewer: Viewer) -> bool:
    """Anyone can pick a name, so it takes a personal link or the phone that the role went to."""
    is_proved = viewer.link or viewer.is_bot or (role.phone and role.phone == viewer.device)
    return viewer.player == role.player and bool(is_proved)


def has_dealt(deal: Deal, viewer: Viewer) -> bool:
    return bool(deal.phone) and deal.phone == viewer.phone


def can_pass_round(deal: Deal, viewer: Viewer) -> bool:
    return has_dealt(deal, viewer) or bool(viewer.organiser)


def narrates(deal: Deal, viewer: Viewer) -> bool:
    return deal.narrated and has_dealt(deal, viewer)


def all_secrets(match: MatchDocument) -> list[Secret]:
    known = Names.load([match]).players
    return [
        Secret(name or team_name(position, []), sorted(known[pk].name for pk in team))
        for position, (name, team) in enumerate(zip(names_of(match), match.teams, strict=True))
    ]


def names_of(match: MatchDocument) -> list[str]:
    return list(match.sides or [""] * len(match.teams))


def secret_of(player: Player, match: MatchDocument, game: Game) -> Secret:
    sides, names = all_secrets(match), names_of(match)
    [(position, seat)] = [
        (position, seat)
        for position, team in enumerate(match.seats)
        for seat in team
        if seat.player == player.pk
    ]
    # The crowd must not know each other, or they would know everyone.
    named = [side for side, name in enumerate(names) if name in game.side_names[:1]]
    crowd = max(named or range(len(sides)), key=lambda side: len(match.teams[side]))
    knows = game.partners_known and position != crowd
    partners = [name for name in sides[position].players if knows and name != player.name]
    return Secret(sides[position].side, partners, seat.played_as)
