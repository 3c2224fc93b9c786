"""One POST to a checked address, within one time limit from the look-up to the last header."""

import asyncio
import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import httpx

from league.webhooks.addresses import resolve

TIMEOUT_SECONDS = 10
# For each of several addresses, so that a dead one leaves time for the next.
CONNECT_SECONDS = 2


@cache
def trusted_certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context(trust_env=False)


def call(url: httpx.URL, headers: dict[str, str], body: str) -> httpx.Response:
    """With no proxy and no redirect. The reply's body is not read. Raises TimeoutError."""
    # httpx's own limits start again with every byte, and only asyncio can cut a call short.
    return asyncio.run(asyncio.wait_for(_call(url, headers, body), TIMEOUT_SECONDS))


async def _call(url: httpx.URL, headers: dict[str, str], body: str) -> httpx.Response:
    addresses = await _look_up(url)
    async with httpx.AsyncClient(verify=trusted_certificates(), trust_env=False) as client:

        async def post_to(address: str, seconds: float | None) -> httpx.Response:
            async with client.stream(
                "POST",
                url.copy_with(host=address),
                content=body,
                headers=headers | {"Host": url.netloc.decode()},
                timeout=httpx.Timeout(None, connect=seconds),
                extensions={"sni_hostname": url.host},
            ) as reply:
                return reply

        silent: list[str] = []
        for address in addresses:
            is_last_hope = address == addresses[-1] and not silent
            try:
                return await post_to(address, None if is_last_hope else CONNECT_SECONDS)
            except httpx.ConnectTimeout:
                silent.append(address)
            except httpx.ConnectError:
                if is_last_hope:
                    raise
        return await post_to(silent[0], None)  # it may only be slow


async def _look_up(url: httpx.URL) -> list[str]:
    """In a thread that nobody waits for, as `asyncio.run` would for one of its own."""
    thread = ThreadPoolExecutor(1)
    found = thread.submit(resolve, url)
    thread.shutdown(wait=False)
    return await asyncio.wrap_future(found)
