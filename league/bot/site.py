"""The bot's calls to the site."""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlsplit

import httpx

from league.core.limits import PAGE_SIZE
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _

TIMEOUT_SECONDS = 10
MENTION = re.compile(r"<@!?([0-9]+)>")


class SiteDown(Exception):
    """Unlike a Refusal, it says nothing about the request, which can be sent again."""

    def __init__(self) -> None:
        super().__init__(_("The league's site is not answering. Try again in a moment."))


def causes_in(error: Any) -> str:
    """An error has a list of sentences for each field, and fields can be nested."""
    if isinstance(error, dict):
        return causes_in(list(error.values()))
    return " ".join(map(causes_in, error)) if isinstance(error, list) else str(error)


class Site:
    def __init__(self, url: str, token: str, language: str = "en") -> None:
        self.url = url.rstrip("/")
        self.client = httpx.AsyncClient(
            base_url=f"{self.url}/api/v1/",
            headers={"Authorization": f"Token {token}", "Accept-Language": language},
            timeout=TIMEOUT_SECONDS,
        )
        self.behind: list[str] = []  # the games whose ratings lag, as of the last reply

    async def call(
        self, method: str, path: str, body: Any = None, user: int | None = None, **query: Any
    ) -> Any:
        """`user` is the Discord account that the bot speaks for.

        The header is always sent, so that the site refuses a token that is not a bot's.
        """
        headers = {"Discord-User": str(user or "none")}
        try:
            reply = await self.client.request(
                method, path, json=body, params=query or None, headers=headers
            )
            answer = None if reply.status_code == httpx.codes.NO_CONTENT else reply.json()
        except (httpx.HTTPError, ValueError):
            raise SiteDown from None
        if reply.is_server_error or reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
            raise SiteDown
        if reply.is_error:
            raise Refusal(causes_in(answer))
        self.behind = reply.headers.get("Ratings-Behind", "").split(", ")
        return answer

    async def get(self, path: str, **query: Any) -> Any:
        return await self.call("GET", path, **query)

    async def every(self, path: str, **query: Any) -> list[dict[str, Any]]:
        page = await self.get(path, page_size=PAGE_SIZE, **query)
        rows: list[dict[str, Any]] = page["results"]
        while page["next"]:  # only its query, since the site may know itself by another address
            page = await self.get(f"{path}?{urlsplit(page['next']).query}", user=query.get("user"))
            rows += page["results"]
        return rows

    async def matches(self, numbers: Sequence[str]) -> dict[str, dict[str, Any]]:
        """By number. One that has been deleted is left out."""
        found = []
        for first in range(0, len(numbers), PAGE_SIZE):
            found += await self.every("matches/", id=",".join(numbers[first : first + PAGE_SIZE]))
        return {str(match["id"]): match for match in found}

    async def match(self, number: int | str) -> dict[str, Any]:
        for match in (await self.matches([str(number)])).values():
            return match
        raise Refusal(_("There is no match %(number)s.") % {"number": number})

    async def game(self, name: str | None) -> dict[str, Any]:
        """The name can be left out where only one game fits."""
        games = await self.every("games/")
        fitting = [
            g for g in games if not name or name_key(name) in (name_key(g["name"]), g["slug"])
        ]
        if len(fitting) != 1:
            raise Refusal(
                _("Name one of these games: %(games)s.")
                % {"games": ", ".join(g["name"] for g in games)}
            )
        return fitting[0]

    async def names(self, users: Iterable[int]) -> dict[int, str]:
        """Of those who are linked to a player."""
        players = await self.every("players/", discord_id=",".join(map(str, [0, *users])))
        return {int(player["discord_id"]): player["name"] for player in players}

    async def name(self, user: int) -> str:
        if name := (await self.names([user])).get(user):
            return name
        raise Refusal(_("This Discord account is not linked to a player yet. Use /link first."))

    async def player(self, text: str) -> dict[str, Any]:
        """By their name, or by a mention of their Discord account."""
        if mention := MENTION.fullmatch(text.strip()):
            for player in await self.every("players/", discord_id=mention[1]):
                return player
            raise Refusal(_("That Discord account is not linked to a player."))
        for player in await self.every("players/", search=text):
            if name_key(player["name"]) == name_key(text):
                return player
        raise Refusal(_("There is no player called %(name)s.") % {"name": text})

    async def is_moderator(self, user: int) -> bool:
        """Only to choose what to show. The site decides what they may do."""
        try:
            await self.get("bans/", user=user, page_size=1)
        except Refusal:
            return False
        return True

    async def accounts(self) -> dict[str, int]:
        players = await self.every("players/")
        return {each["name"]: int(each["discord_id"]) for each in players if each["discord_id"]}
