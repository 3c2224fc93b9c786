"""A player's dealt heroes."""

from league.bot.commands.answering import Interaction, change_match, own_name
from league.bot.panels import hand_post
from league.bot.texts import Post


async def show_hand(interaction: Interaction, number: str) -> Post:
    return hand_post(await interaction.client.site.match(number), await own_name(interaction))


async def choose(interaction: Interaction, number: str, *name: str) -> Post:
    match = await change_match(interaction, number, "choose", hero=":".join(name))
    return hand_post(match, await own_name(interaction))


async def reroll(interaction: Interaction, number: str, left: str) -> Post:
    match = await change_match(interaction, number, "reroll", rerolls_left=int(left))
    return hand_post(match, await own_name(interaction))
