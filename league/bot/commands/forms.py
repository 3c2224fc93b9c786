"""Buttons that ask for text first. The filled-in form then comes back with the button's id."""

from collections.abc import Callable, Mapping
from typing import Any

import discord

from league.bot.commands.answering import Interaction, is_admitted
from league.bot.faults import trying_to
from league.core import limits
from league.core.discord_text import shorten
from league.core.translation import gettext as _

LABEL_LENGTH = 45  # the most that Discord allows in a form
Form = tuple[str, list[discord.ui.Label[Any]]]  # its title and fields


def field(name: str, label: str, length: int, required: bool = True) -> discord.ui.Label[Any]:
    text: Any = discord.ui.TextInput(custom_id=name, max_length=length, required=required)
    return discord.ui.Label(text=shorten(label, LABEL_LENGTH), component=text)


def dispute_form() -> Form:
    return _("Dispute a result"), [field("reason", _("What is wrong?"), limits.REASON_LENGTH)]


def host_form() -> Form:
    return _("Save, with me as the host"), [
        field("server", _("Server"), limits.URL_LENGTH, required=False),
        field("password", _("Password"), limits.NAME_LENGTH, required=False),
    ]


FORMS: dict[str, Callable[[], Form]] = {"dispute": dispute_form, "rehost": host_form}


async def open_form(interaction: Interaction, action: str, custom_id: str) -> None:
    """Discord takes a form only as the first answer, so the site is not asked before it."""
    title, fields = FORMS[action]()
    form = discord.ui.Modal(title=shorten(title, LABEL_LENGTH), custom_id=custom_id)
    for each in fields:
        form.add_item(each)
    form.stop()  # so that no handler is held in memory
    with trying_to("open a form"):
        if await is_admitted(interaction):
            await interaction.response.send_modal(form)


def typed_in(data: Mapping[str, Any]) -> dict[str, Any]:
    fields = [label["component"] for label in data.get("components", [])]
    return {each["custom_id"]: each.get("value") or "" for each in fields}
