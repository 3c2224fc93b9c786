from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import NotAllowed, Refusal
from league.core.viewer import Viewer
from league.matches.actions.starting import start_match
from league.matches.actions.writer import current_document
from league.matches.queries.lobby import usual_traitors
from league.models import Event, Game, Match, Player
from league.models.documents import MatchDocument
from league.models.roles import Deal, DealtRole, Phone
from league.party.actions.bench import take_off_bench
from league.roles.queries import (
    Secret,
    all_secrets,
    can_pass_round,
    is_own,
    narrates,
    players_with_proof,
    running_deal,
    secret_of,
)


def acting_viewer() -> Viewer:
    return policy.current_viewer.get() or Viewer()


@action(guests=True)
def deal_roles(
    event: Event | None,
    game: Game,
    players: Sequence[Player],
    counts: Sequence[int | None],
    actor: Actor,
    *,
    narrated: bool = False,
    one_phone: bool = False,
    key: str = "",
    map: str = "",
    keep_map: bool = False,
) -> Match:
    """`counts` are for each side but the first, which takes everyone else. None is the usual."""
    viewer = acting_viewer()
    narrator = viewer.player if narrated else None
    ids = [player.pk for player in players if player != narrator]
    if event is None:
        policy.check_own(None, [*ids, *([narrator.pk] if narrator else [])])
        policy.check_may_start(game)
        policy.check_may_seat(ids)
    else:
        policy.check_guest(event.pk)
    if len(ids) < game.fewest_players:
        message = _("This needs at least %(needed)s players, not %(players)s.")
        raise Refusal(message % {"needed": game.fewest_players, "players": len(ids)}, "players")
    sizes = [usual_traitors(len(ids)) if counts[0] is None else counts[0]]
    sizes += [count or 0 for count in counts[1:]]
    if not 0 < sum(sizes) < len(ids):
        message = _("With %(players)s players, deal from 1 to %(most)s of these roles.")
        raise Refusal(message % {"players": len(ids), "most": len(ids) - 1}, "counts")
    sizes, seats = [len(ids) - sum(sizes), *sizes], iter(ids)
    teams = [list(islice(seats, size)) for size in sizes if size]
    sides = [name for name, size in zip(game.side_names, sizes, strict=False) if size]
    earlier = Deal.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    with policy.acting_as(None):  # a narrator takes part, but has no seat
        named = sides if len(sides) == len(teams) else None
        match = start_match(
            event, game, teams, actor, sides=named, key=key, map=map, keep_map=keep_map
        )
    # A second tap gets the match that is running, and must not make its phone the narrator.
    new = Deal.objects.filter(match=match, pk__gt=earlier)
    if new.update(phone=viewer.phone, narrated=narrated, narrator=narrator):
        if one_phone:
            DealtRole.objects.filter(deal__match=match).update(phone="", passed=True)
        if narrator:
            take_off_bench(match, narrator)
    return match


def hand_out(match_id: int, match: MatchDocument, is_new: bool) -> None:
    """A step of every write to a running match. Each role goes to its player's phone of now."""
    dealer = acting_viewer().phone if is_new else ""
    deal, _is_new = Deal.objects.get_or_create(match_id=match_id, defaults={"phone": dealer})
    picks_names = Event.objects.filter(pk=match.event_id or 0, personal_links_only=False).exists()
    phones = defaultdict(list)
    for phone in Phone.objects.filter(event=match.event_id) if picks_names else ():
        phones[phone.player_id].append(phone.device)
    proved = players_with_proof(match)

    def route(pk: int) -> dict[str, Any]:
        """A picked name counts for nothing against a link. Of two phones, the first may be lost."""
        if pk in proved:
            return {"passed": bool(phones[pk])}
        return {"phone": next(iter(phones[pk]), ""), "passed": len(phones[pk]) != 1}

    deal.roles.exclude(player__in=match.players).delete()
    roles = [DealtRole(deal=deal, player_id=pk, **route(pk)) for pk in sorted(match.players)]
    DealtRole.objects.bulk_create(roles, ignore_conflicts=True)


@action(guests=True)
def open_own_role(match_id: int) -> tuple[Secret, bool]:
    """Also says whether another phone was the first to show it."""
    deal, viewer = running_deal(match_id), acting_viewer()
    policy.check_may_play(deal.match.event_id)
    role = deal.roles.filter(player=viewer.player).first()
    if role is None or not is_own(role, viewer):
        raise NotAllowed(_("No role in this match has been dealt to this phone."))
    place = viewer.phone or "bot"
    return show(role, place), role.opened_on != place


@action(guests=True)
def open_passed_role(match_id: int, player_id: int, key: str) -> Secret:
    """Once only, so that the next to hold the phone cannot look. `key` allows a retry."""
    deal, viewer = running_deal(match_id), acting_viewer()
    policy.check_may_play(deal.match.event_id)
    role = deal.roles.filter(player=player_id, passed=True).first()
    if role is None or not can_pass_round(deal, viewer):
        raise NotAllowed(_("This phone cannot show that role."))
    place = f"{viewer.phone}:{key}"
    if role.opened_on not in ("", place):
        message = _("The role of %(player)s has been opened already. If not by them, deal again.")
        raise NotAllowed(message % {"player": role.player})
    return show(role, place)


def show(role: DealtRole, place: str) -> Secret:
    if not role.opened_on:
        role.opened_on = place
        role.save(update_fields=["opened_on"])
    return secret_of(role.player, current_document(role.deal.match_id), role.deal.match.game)


def read_all_roles(match_id: int) -> list[Secret]:
    if not narrates(running_deal(match_id), acting_viewer()):
        raise NotAllowed(_("Only the narrator sees every role."))
    return all_secrets(current_document(match_id))
