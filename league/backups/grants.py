"""Everything that lets someone in or tells them something, read as JSON and set from it again.

Each has a key that is the same in every backup that holds it. Setting one to None revokes it.
"""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import User

from league.accounts.sign_in import organiser_called
from league.core.refusal import Refusal
from league.discipline.actions import set_moderator
from league.models import ApiToken, Attendance, Event, Game, Invite, League, Player
from league.models.accounts import PersonalLink, Revocation, digest
from league.models.discipline import Moderator
from league.models.players import FormerSlug
from league.models.queues import QueueEntry
from league.models.servers import GameServer
from league.models.webhooks import Webhook
from league.party.actions.events import close_event, replace_join_code
from league.roster.actions import set_discord_id

Row = TypeVar("Row", Player, Event, Game)


def mark(pk: int | None, slug: str) -> str:
    """Tells a row without its name. A copy of the league may reuse an id alone."""
    return f"{pk}-{digest(slug)[:16]}"


def marked(model: type[Row], wanted: str) -> Row | None:
    row = model.objects.filter(pk=wanted.split("-")[0]).first()
    return row if row and mark(row.pk, row.slug) == wanted else None


def key_of(organiser: User) -> str:
    return organiser.date_joined.isoformat()


def organiser_with(key: str | None) -> User | None:
    return User.objects.filter(date_joined=key).first() if key else None


def read_organisers() -> dict[str, Any]:
    return {key_of(user): [user.username, user.password] for user in User.objects.all()}


def set_organiser(key: str, value: list[str] | None) -> None:
    user = organiser_with(key)
    if value is None:
        User.objects.filter(date_joined=key).delete()
        return
    name, password = value
    is_free = organiser_called(name) in (None, user)
    if user is None and is_free:
        user = User.objects.create_superuser(name, date_joined=key)
    if user:
        user.username, user.password = name if is_free else user.username, password
        user.save()


def read_sign_ins() -> dict[str, Any]:
    return {key_of(user): user.is_active for user in User.objects.all()}


def set_sign_in(key: str, value: bool | None) -> None:
    User.objects.filter(date_joined=key).update(is_active=bool(value))


def read_tokens() -> dict[str, Any]:
    fields = ("label", "results_only", "for_bot")
    return {
        token.digest: [
            key_of(token.organiser),
            {name: getattr(token, name) for name in fields}
            | {"created_at": token.created_at.isoformat()},
        ]
        for token in ApiToken.objects.select_related("organiser")
    }


def set_token(key: str, value: list[Any] | None) -> None:
    if value and (organiser := organiser_with(value[0])):
        ApiToken.objects.update_or_create(digest=key, defaults=value[1] | {"organiser": organiser})
    else:
        ApiToken.objects.filter(digest=key).delete()


def read_invites() -> dict[str, Any]:
    return {
        invite.digest: [invite.invited_by and key_of(invite.invited_by), str(invite.created_at)]
        for invite in Invite.objects.select_related("invited_by")
    }


def set_invite(key: str, value: list[Any] | None) -> None:
    Invite.objects.filter(digest=key).delete()
    if value and (sender := organiser_with(value[0])):
        Invite.objects.create(digest=key, invited_by=sender, created_at=value[1])


def read_links() -> dict[str, Any]:
    rows = PersonalLink.objects.values_list(
        "secret", "player", "player__slug", "event", "event__slug"
    )
    return {
        secret: [mark(player, player_slug), event and mark(event, event_slug)]
        for secret, player, player_slug, event, event_slug in rows
    }


def set_link(key: str, value: list[Any] | None) -> None:
    """One that the backup has keeps its player, so that going back before a merge parts them."""
    if value is None:
        QueueEntry.objects.filter(player__personal_links__secret=key).delete()
        PersonalLink.objects.filter(secret=key).delete()
        return
    player, event = marked(Player, value[0]), value[1] and marked(Event, value[1])
    if player and (event or not value[1]):
        PersonalLink.objects.get_or_create(secret=key, defaults={"player": player, "event": event})


def read_league_link() -> dict[str, Any]:
    return dict(League.objects.exclude(secret="").values_list("secret", "admission"))


def set_league_link(key: str, value: str | None) -> None:
    if value:
        League.objects.update_or_create(defaults={"secret": key, "admission": value})
    else:
        League.objects.filter(secret=key).update(secret="", admission=League.Admission.LINKS)


def read_discord_ids() -> dict[str, Any]:
    """With each, its player and then the records that were merged into them."""
    linked = Player.objects.exclude(discord_id=None)
    former = defaultdict(list)
    for each in FormerSlug.objects.filter(player__in=linked).exclude(former_id=None).order_by("pk"):
        former[each.player_id].append(mark(each.former_id, each.slug))
    return {str(each.discord_id): [mark(each.pk, each.slug), *former[each.pk]] for each in linked}


def set_discord(key: str, value: list[str] | None) -> None:
    holder = Player.objects.filter(discord_id=key).first()
    if holder and mark(holder.pk, holder.slug) in (value or ()):
        return
    if holder:
        holder.queue_entries.all().delete()
        set_discord_id(holder, None)
    if value and (player := marked(Player, value[0])):
        set_discord_id(player, key)


def read_revocations() -> dict[str, Any]:
    rows = Revocation.objects.values_list("at", "player", "player__slug", "discord_digest")
    return {
        f"{at.isoformat()} {pk}": [at.isoformat(), pk and mark(pk, slug), account]
        for at, pk, slug, account in rows
    }


def set_revocation(key: str, value: list[Any] | None) -> None:
    if value:
        at, player, account = value
        fields = {"at": at, "player": player and marked(Player, player), "discord_digest": account}
        if not Revocation.objects.filter(**fields).exists():
            whose = Revocation.objects.create(**fields).player_id
            QueueEntry.objects.filter(player=whose).delete()
            here = Attendance.objects.filter(player=whose, event__closed_at=None)
            here.update(status=Attendance.Status.GONE)


def read_moderators() -> dict[str, Any]:
    return {mark(*each): True for each in Moderator.objects.values_list("player", "player__slug")}


def set_post(key: str, value: bool | None) -> None:
    if (player := marked(Player, key)) and not (value and player.retired):
        set_moderator(player, bool(value))


def read_events() -> dict[str, Any]:
    return {
        mark(event.pk, event.slug): [
            event.code,
            event.personal_links_only,
            event.closed_at and event.closed_at.isoformat(),
        ]
        for event in Event.objects.all()
    }


def set_event(key: str, value: list[Any] | None) -> None:
    """One that was deleted, or that cannot be closed again, gets a code that nobody knows."""
    event = marked(Event, key)
    if event is None:
        return
    if value is None or Event.objects.filter(code=value[0]).exclude(pk=event.pk).exists():
        replace_join_code(event)
        return
    event.code, links_only, closed_at = value
    event.personal_links_only |= links_only
    event.save()
    if closed_at and event.is_open:
        try:
            close_event(event, datetime.fromisoformat(closed_at))
        except Refusal:
            replace_join_code(event)


def read_webhooks() -> dict[str, Any]:
    rows = Webhook.objects.values("secret", "url", "format", "events")
    return {row["secret"]: dict(row) for row in rows}


def set_webhook(key: str, value: dict[str, Any] | None) -> None:
    if value:
        Webhook.objects.update_or_create(secret=key, defaults=value)
    else:
        Webhook.objects.filter(secret=key).delete()


def read_webhook_switches() -> dict[str, Any]:
    return dict(Webhook.objects.values_list("secret", "active"))


def set_webhook_switch(key: str, value: bool | None) -> None:
    Webhook.objects.filter(secret=key).update(active=bool(value))


def read_servers() -> dict[str, Any]:
    fields = ("name", "address", "password")
    return {
        each.secret: [mark(each.game_id, each.game.slug), {f: getattr(each, f) for f in fields}]
        for each in GameServer.objects.select_related("game")
    }


def set_server(key: str, value: list[Any] | None) -> None:
    if value and (game := marked(Game, value[0])):
        GameServer.objects.update_or_create(secret=key, defaults=value[1] | {"game": game})
    else:
        GameServer.objects.filter(secret=key).delete()


class Kind(NamedTuple):
    read: Callable[[], dict[str, Any]]
    set: Callable[[str, Any], None]
    # Whether its keys are random, so that two backups that share one are of the same league.
    tells_league: bool = False


# In the order in which they are set.
KINDS = {
    "organiser": Kind(read_organisers, set_organiser, tells_league=True),
    "sign-in": Kind(read_sign_ins, set_sign_in),
    "token": Kind(read_tokens, set_token, tells_league=True),
    "invite": Kind(read_invites, set_invite, tells_league=True),
    "link": Kind(read_links, set_link, tells_league=True),
    "league-link": Kind(read_league_link, set_league_link, tells_league=True),
    "discord": Kind(read_discord_ids, set_discord),
    "revocation": Kind(read_revocations, set_revocation),
    "moderator": Kind(read_moderators, set_post),
    "event": Kind(read_events, set_event),
    "webhook": Kind(read_webhooks, set_webhook, tells_league=True),
    "webhook-on": Kind(read_webhook_switches, set_webhook_switch),
    "server": Kind(read_servers, set_server, tells_league=True),
}


def read_grants() -> dict[tuple[str, str], Any]:
    return {
        (name, key): value for name, kind in KINDS.items() for key, value in kind.read().items()
    }


def read_privacy() -> dict[str, Any] | None:
    """The league's settings that hide it. None while nobody has chosen who can read it."""
    league = League.load()
    if league.private is None:
        return None
    hiding = {"private": True, "indexed": False}
    return {name: value for name, value in hiding.items() if getattr(league, name) == value}


def set_privacy(hiding: dict[str, Any]) -> None:
    if hiding:
        League.objects.update_or_create(defaults=hiding)
