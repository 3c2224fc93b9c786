"""Starting a match, and what its players can do while it runs."""

from league.bot.commands.answering import Interaction, ask_site, change_match, own_name
from league.bot.faults import trying_to
from league.bot.match_texts import (
    UNCONFIRMED,
    match_post,
    players_now,
    status_line,
    substitution_lines,
    vote_lines,
)
from league.bot.panels import host_post, match_panel
from league.bot.results import running_matches
from league.bot.texts import Post, names, offer_post, role_post
from league.bot.voice import members_in
from league.core.refusal import Refusal
from league.core.translation import gettext as _

OFFERS_KEPT = 50


async def suggest_teams(interaction: Interaction, game: str | None = None) -> Post:
    bot, voice = interaction.client, getattr(interaction.user, "voice", None)
    if not voice or not voice.channel:
        raise Refusal(_("Join a voice channel first."))
    people = [member for member in await members_in(voice.channel) if not member.bot]
    chosen, linked = await bot.site.game(game), await bot.site.names(each.id for each in people)
    if strangers := [each.display_name for each in people if each.id not in linked]:
        raise Refusal(
            _("These people need to use /link first: %(names)s.") % {"names": ", ".join(strangers)}
        )
    room = {"players": list(linked.values())}
    offers = await ask_site(interaction, f"games/{chosen['slug']}/proposals/", room)
    best, number = offers["proposals"][0], str(interaction.id)
    start = {name: best[name] for name in ("teams", "handicaps", "positions")}
    bot.memory.offers = dict(list(bot.memory.offers.items())[-OFFERS_KEPT:])
    bot.memory.offers[number] = start | {"game": chosen["slug"], "map": offers["map"]}
    return offer_post(chosen, best, number)


async def start(interaction: Interaction, number: str) -> Post:
    bot = interaction.client
    async with bot.turn:
        if number not in bot.memory.offers:
            raise Refusal(
                _("These teams have been used, or are too old. Make new ones with /teams.")
            )
        match = await ask_site(interaction, "matches/start/", bot.memory.offers[number])
        del bot.memory.offers[number]
        shown = bot.follow_new_match(match["id"], interaction.channel_id or 0)
        with trying_to(f"show match {match['id']}"):
            if not await bot.show_match(match, shown):  # an answer needs no permission
                return match_post(match)
    return Post(_("Match %(number)s has started.") % {"number": match["id"]})


async def own_match(interaction: Interaction, missing: str = "") -> Post:
    """Also one that was started or entered on the site, for which the channel has no message."""
    site, me = interaction.client.site, await own_name(interaction)
    found = [match for match in await running_matches(site, me) if me in players_now(match)]
    if missing and not found:
        raise Refusal(_("You are not in a running match."))
    if missing:
        return await say_absent(interaction, found[0]["id"], (await site.player(missing))["name"])
    for status in UNCONFIRMED:
        found += await site.every("matches/", status=status, player=me)
    if not found:
        raise Refusal(_("You have no running match, and no result that has yet to count."))
    panel = match_panel(found[0], me)
    others = {f"match:{m['id']}": _("Match %(number)s") % {"number": m["id"]} for m in found[1:]}
    return Post(panel.text, {**panel.buttons, **others})


async def show_panel(interaction: Interaction, number: int | str) -> Post:
    site, me = interaction.client.site, await own_name(interaction)
    return match_panel(await site.match(number), me, await site.is_moderator(interaction.user.id))


async def own_role(interaction: Interaction, number: str) -> Post:
    return role_post(await ask_site(interaction, f"matches/{int(number)}/role/"))


async def show_host(interaction: Interaction, number: str) -> Post:
    path = f"matches/{int(number)}/host/"
    return host_post(number, await interaction.client.site.get(path, user=interaction.user.id))


async def change_host(interaction: Interaction, number: str, **typed: str) -> Post:
    """A form cannot show what is stored, so a field that is left empty keeps it."""
    path = f"matches/{int(number)}/host/"
    hosting = await interaction.client.site.get(path, user=interaction.user.id)
    hosting |= {name: text for name, text in typed.items() if text}
    return host_post(number, await ask_site(interaction, path, hosting, "PUT"))


async def vote(interaction: Interaction, number: str, step: str, **body: object) -> Post:
    match = await change_match(interaction, number, step, **body)
    if match["status"] != "playing":
        return Post(status_line(match))
    return Post("\n".join([_("Your answer is in."), *vote_lines(match)]))


async def cancel(interaction: Interaction, number: str) -> Post:
    """From a moderator who does not play in it, the site would take this as a decision."""
    if await own_name(interaction) not in players_now(await interaction.client.site.match(number)):
        raise Refusal(_("Only the players of a match outside events have a vote in it."))
    return await vote(interaction, number, "abandon")


async def keep(interaction: Interaction, number: str) -> Post:
    return await vote(interaction, number, "keep")


# A name comes last in a button's id, since it can have colons of its own.
async def say_absent(interaction: Interaction, number: str, *name: str) -> Post:
    return await vote(interaction, number, "ask-for-substitute", out=":".join(name))


async def say_present(interaction: Interaction, number: str, *name: str) -> Post:
    return await vote(interaction, number, "ask-for-substitute", out=":".join(name), take_back=True)


async def take_seat(interaction: Interaction, number: str, *name: str) -> Post:
    swap = {"out": ":".join(name), "in": await own_name(interaction)}
    match = await change_match(interaction, number, "substitute", **swap)
    return match_panel(match, swap["in"])._replace(text=list(substitution_lines(match))[-1])


async def call(interaction: Interaction, player: str = "") -> Post:
    chosen = [(await interaction.client.site.player(player))["name"]] if player else []
    return await send_call(interaction, {"players": chosen})


async def call_to(interaction: Interaction, number: str) -> Post:
    return await send_call(interaction, {"match": int(number)})


async def send_call(interaction: Interaction, body: dict[str, object]) -> Post:
    async with interaction.client.turn:
        made = await ask_site(interaction, "calls/", body)
        if made["match"]:
            interaction.client.follow_match(made["match"], interaction.channel_id)
    return Post(_("You have called %(players)s.") % {"players": names(made["players"])})


async def say_coming(interaction: Interaction) -> Post:
    await ask_site(interaction, "calls/answer/")
    return Post(_("Your answer is in."))
