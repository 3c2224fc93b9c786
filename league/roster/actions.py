import re
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Q
from django.dispatch import Signal
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import action
from league.core.names import clean_name, name_key
from league.core.refusal import NotAllowed, Refusal, check_at_most
from league.models import Game, Player, Seat
from league.models.bulk import UPDATES_AT_ONCE
from league.models.naming import free_slug
from league.models.picking import TeamRule
from league.models.players import (
    InGameName,
    check_name_is_free,
    find_players,
    taken_slugs,
)
from league.models.rankings import Ranking
from league.models.tournaments import Team
from league.roster.queries import heirs_by_id, mend_ids, stale_lists

# Sent inside the transaction with `players`.
players_retired = Signal()

ACCOUNT = re.compile("[a-z0-9]+:[!-~]+")


@action()
def add_player(name: str) -> Player:
    check_name_is_free(name)
    return Player.objects.create(name=name)


@action()
def find_or_add_players(names: Iterable[str]) -> list[Player]:
    """In the order given. A known name or alias, in any letter case, gives the known player."""
    cleaned = [clean_name(name) for name in names]
    players = find_players(cleaned)
    new: dict[str, str] = {}
    for name in cleaned:
        if name_key(name) not in players:
            new.setdefault(name_key(name), name)
    policy.spend_quota("players", limits.NEW_PLAYERS, len(new))
    taken = taken_slugs() if new else set()
    for key, name in new.items():
        taken.add(slug := free_slug(name, "player", taken.__contains__))
        players[key] = Player(name=name, key=key, slug=slug)
    Player.objects.bulk_create(players[key] for key in new)
    return [players[name_key(name)] for name in cleaned]


@action(guests=True)
def rename_player(player: Player, name: str, keep_old_name: bool = True) -> None:
    """The old name stays as an alias, so that files and bots that use it still find them."""
    policy.check_own_name(player)
    player.refresh_from_db()
    check_name_is_free(name, player)
    old_name, new_key = player.name, name_key(name)
    player.aliases.filter(key=new_key).delete()
    if keep_old_name and player.key != new_key:
        message = _("A player can have at most %(limit)s other names.")
        check_at_most(player.aliases.count() + 1, limits.ALIASES, message, "name")
        player.aliases.create(name=old_name)
    elif player.key != new_key:
        player.former_names.get_or_create(name=old_name)
    player.name = name
    player.save()


@action()
def set_aliases(player: Player, names: Iterable[str]) -> None:
    wanted = {name_key(name): clean_name(name, "aliases") for name in names}
    wanted.pop(player.key, None)
    if len(wanted) > max(limits.ALIASES, player.aliases.count()):  # a merge may have left more
        raise Refusal(
            _("A player can have at most %(limit)s other names.") % {"limit": limits.ALIASES},
            "aliases",
        )
    for key, holder in find_players(wanted.values()).items():
        if holder != player:
            raise Refusal(
                _("The name %(name)s is taken by %(holder)s. If they are one person, merge them.")
                % {"name": wanted[key], "holder": holder},
                "aliases",
            )
    for dropped in player.aliases.exclude(key__in=wanted):
        player.former_names.get_or_create(name=dropped.name)
    player.aliases.all().delete()
    for name in wanted.values():
        player.aliases.create(name=name)


@action(guests=True)
def keep_in_game_name(
    game: Game, player: Player | None, name: str, account: str = ""
) -> InGameName:
    """With no player, whoever has that name or account is left out from now on."""
    policy.check_naming(player)
    name = clean_name(name)
    if account and not (ACCOUNT.fullmatch(account) and len(account) <= limits.ACCOUNT_LENGTH):
        message = _("An id looks like steam:22202, and has at most %(limit)d characters.")
        raise Refusal(message % {"limit": limits.ACCOUNT_LENGTH}, "account")
    same = Q(account=account) if account else Q(game=game, key=name_key(name), account="")
    earlier = InGameName.objects.filter(same)
    if policy.limited_viewer() and any(each.player != player for each in earlier):
        message = _("Someone has already said who %(name)s is. An organiser can change it.")
        raise NotAllowed(message % {"name": name})
    policy.spend_quota("in-game names", limits.NEW_PLAYERS)
    earlier.delete()
    if player:
        message = _("A player can have at most %(limit)s names in one game.")
        count = player.in_game_names.filter(game=game).count()
        check_at_most(count + 1, limits.IN_GAME_NAMES, message, "name")
    return InGameName.objects.create(game=game, player=player, name=name, account=account)


@action()
def set_discord_id(player: Player, account: str | None) -> None:
    """An account speaks for one player, so another who had it loses it."""
    if account and not re.fullmatch("[0-9]{1,20}", account):
        raise Refusal(_("A Discord id has only digits."), "discord_id")
    Player.objects.filter(discord_id=account or "").update(discord_id=None)
    player.discord_id = account or None
    player.save(update_fields=["discord_id"])


@action()
def set_retired(players: Iterable[Player], retired: bool) -> None:
    chosen = list(players)
    Player.objects.filter(pk__in=[player.pk for player in chosen]).update(retired=retired)
    for player in chosen:
        player.retired = retired
    if retired:
        players_retired.send(Player, players=chosen)


@action()
def delete_players(players: Iterable[Player]) -> None:
    """Only those who have never had a seat: the others' ratings rest on everyone who has."""
    chosen = Player.objects.filter(pk__in=[player.pk for player in players])
    if player := chosen.filter(Exists(Seat.objects.filter(player=OuterRef("pk")))).first():
        raise Refusal(
            _("%(player)s has matches. Retire, merge or anonymise them instead.")
            % {"player": player}
        )
    if player := chosen.filter(draft_seats__draft__live=True).first():
        raise Refusal(_("%(player)s is in a draft. Call it off first.") % {"player": player})
    if place := Team.players.through.objects.filter(player__in=chosen).first():
        raise Refusal(
            _("%(player)s is in a team of %(tournament)s. Take them out of it first.")
            % {"player": place.player, "tournament": place.team.tournament}
        )
    Ranking.objects.filter(player__in=chosen).delete()  # at once, where a cascade takes each alone
    chosen.delete()
    mend_id_lists()
    rules = TeamRule.objects.annotate(size=Count("players"))
    rules.filter(size__lt=2).exclude(size=1, kind=TeamRule.Kind.PIN).delete()


@action()
def mend_id_lists() -> None:
    """A merged player's id becomes the kept player's, and a deleted player's goes."""
    heirs = heirs_by_id()
    mended = defaultdict(list)
    for model, field, row_id, ids, dead_ids in stale_lists():
        value = mend_ids(field, ids, dead_ids, heirs)
        mended[model, field].append(model(pk=row_id, **{field: value}))
    for (model, field), rows in mended.items():
        model._default_manager.bulk_update(rows, [field], UPDATES_AT_ONCE)
