"""Sends the messages that are due, in the worker. A receiver may get one twice.

Its notes on each try change nothing that a screen shows, so they are not actions.
"""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import httpx
import standardwebhooks
from django.db import close_old_connections
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.admin.lookups import as_id
from league.models.webhooks import Delivery, Webhook
from league.webhooks.addresses import NotPublic, resolve
from league.webhooks.bodies import body_of

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
ADDRESSES_TRIED = 2
RETRY_SECONDS = (5, 30, 120, 600, 1_800, 7_200, 21_600, 86_400)
KEPT_FOR = timedelta(days=14)
FAILURES = {
    "not-public": gettext_lazy("The address is not public."),
    "timeout": gettext_lazy("The receiver did not answer in time."),
    "unreachable": gettext_lazy("The receiver could not be reached."),
}

_senders = ThreadPoolExecutor(limits.WEBHOOKS)
_sending: dict[int, Future[None]] = {}


def due_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(webhook__active=True, due_at__lte=timezone.now()).order_by("id")


def send_due() -> None:
    """Each receiver has a thread, so that a slow one holds up no other."""
    for webhook_id in due_deliveries().order_by().values_list("webhook", flat=True).distinct():
        if webhook_id not in _sending or _sending[webhook_id].done():
            _sending[webhook_id] = _senders.submit(send_to, webhook_id)


def send_to(webhook_id: int) -> None:
    due = due_deliveries().filter(webhook=webhook_id).select_related("webhook")
    try:
        while (delivery := due.first()) and send(delivery):
            pass  # after a failure, the others wait for the next round
    except Exception:
        logger.exception("A message to webhook %s failed, and will be tried again.", webhook_id)
    finally:
        close_old_connections()


def forget_old() -> None:
    old = Delivery.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()


def send(delivery: Delivery) -> bool:
    """Tells whether it arrived. It is claimed by setting its next try, which a crash leaves."""
    stored = Delivery.objects.filter(pk=delivery.pk)
    wait = RETRY_SECONDS[min(delivery.tries, len(RETRY_SECONDS) - 1)]
    if not stored.filter(due_at=delivery.due_at).update(due_at=in_seconds(wait)):
        return False
    body = body_of(delivery)
    close_old_connections()  # a pool has too few to hold one for each slow receiver
    failure, asked_wait = attempt(delivery, body)
    due_at = None
    if failure and delivery.tries < len(RETRY_SECONDS):
        due_at = in_seconds(min(max(wait, asked_wait), RETRY_SECONDS[-1]))
    stored.update(due_at=due_at, tries=delivery.tries + 1, failure=failure)
    if failure == str(httpx.codes.GONE):  # by which a receiver asks for no more
        Webhook.objects.filter(pk=delivery.webhook_id).update(active=False)
    return not failure


def in_seconds(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def attempt(delivery: Delivery, body: str) -> tuple[str, int]:
    """The failure if there is one, and the seconds that the receiver asks to be left alone."""
    try:
        reply = post(delivery, body)
    except NotPublic:
        return "not-public", 0
    except httpx.TimeoutException:
        return "timeout", 0
    except (httpx.HTTPError, OSError, UnicodeError):
        return "unreachable", 0
    wait = reply.headers.get("Retry-After", "")
    return "" if reply.is_success else str(reply.status_code), as_id(wait)


def post(delivery: Delivery, body: str) -> httpx.Response:
    """To a checked address, with no proxy and no redirect. The reply's body is not read."""
    url, now = httpx.URL(delivery.webhook.url), timezone.now()
    signer = standardwebhooks.Webhook(delivery.webhook.secret)
    headers = {
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "User-Agent": "Evenside",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(delivery.message_id, now, body),
    }
    options: dict[str, Any] = {
        "content": body,
        "headers": headers,
        "extensions": {"sni_hostname": url.host},
    }
    *others, last = resolve(url)[:ADDRESSES_TRIED]
    with httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=False) as client:
        for address in others:
            with (
                suppress(httpx.ConnectError),
                client.stream("POST", url.copy_with(host=address), **options) as reply,
            ):
                return reply
        with client.stream("POST", url.copy_with(host=last), **options) as reply:
            return reply
