"""What the bot says about a queue."""

from collections.abc import Iterator, Mapping
from typing import Any

from league.bot.texts import Notice, Post, moment, names
from league.core.discord_text import escape
from league.core.records import stamp_of
from league.core.translation import gettext as _


def queue_key(queue: Mapping[str, Any]) -> str:
    return f"{queue['game']}:{queue['size']}"


def game_in(key: str) -> str:
    return key.partition(":")[0]


def inviter_stamp(invite: Mapping[str, Any]) -> str:
    """A name and a game's slug together could be too long for a button's id."""
    return stamp_of([[invite["player"]]])


def queue_post(queue: Mapping[str, Any], site_url: str) -> Post:
    key, groups = queue_key(queue), {name: group for group in queue["groups"] for name in group}
    waiting = dict.fromkeys(" + ".join(groups.get(name, [name])) for name in queue["waiting"])
    lines = [
        _("**%(game)s**: %(waiting)s of %(size)s in the queue")
        % {"game": escape(queue["name"]), "waiting": len(queue["waiting"]), "size": queue["size"]},
        names(waiting),
    ]
    buttons = {f"join:{key}": _("Join the queue"), f"leave:{key}": _("Leave the queue")}
    if queue["unready"]:
        unready = {"players": names(queue["unready"])}
        lines.append(_("Still to say that they are ready: %(players)s") % unready)
        buttons = {f"ready:{key}": _("I am ready"), **buttons}
    elif len(queue["waiting"]) >= queue["size"]:
        lines.append(_("They make no match yet: it waits for a friend, or for closer ratings."))
    if queue["drafts"]:
        lines.append(_("The captains are picking teams at %(url)s") % {"url": f"{site_url}/play/"})
    return Post("\n".join(filter(None, lines)), buttons)


def queue_notices(queue: Mapping[str, Any]) -> Iterator[tuple[str, Notice]]:
    key, name = queue_key(queue), escape(queue["name"])
    if queue["answer_by"]:
        text = _("The queue of %(game)s is full. Press “I am ready”. The check ends %(in_time)s.")
        text %= {"game": name, "in_time": moment(queue["answer_by"])}
        buttons = {f"ready:{key}": _("I am ready"), f"leave:{key}": _("Leave the queue")}
        yield f"ready {key} {queue['answer_by']}", Notice(text, queue["unready"], buttons)
    for invite in queue["invites"]:
        text = _("%(player)s asks %(friend)s to queue together for %(game)s. It ends %(in_time)s.")
        text %= {
            "player": escape(invite["player"]),
            "friend": escape(invite["friend"]),
            "game": name,
            "in_time": moment(invite["answer_by"]),
        }
        accept = f"accept:{key}:{inviter_stamp(invite)}"
        buttons = {accept: _("Queue together"), f"decline:{key}": _("No, thanks")}
        about = f"{accept} {invite['friend']} {invite['answer_by']}"
        yield about, Notice(text, [invite["friend"]], buttons)


def miss_notice(queue: Mapping[str, Any], miss: Mapping[str, Any]) -> Notice:
    text = _("%(player)s missed the ready check of %(game)s, and was taken out of the queue.")
    text %= {"player": escape(miss["player"]), "game": escape(queue["game_name"])}
    if miss["wait_until"]:
        wait = _("The wait before they can queue again ends %(in_time)s.")
        text += " " + wait % {"in_time": moment(miss["wait_until"])}
    return Notice(text, [miss["player"]], stays=True)
