"""Sends each webhook its messages in their order, in the worker. A receiver may get one twice.

Its notes on each try change nothing that a screen shows, so they are not actions.
"""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx
import standardwebhooks
from django.conf import settings
from django.db import DatabaseError, close_old_connections, transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from league.core import limits
from league.models.webhooks import Delivery, Webhook
from league.webhooks.addresses import NotPublic
from league.webhooks.bodies import body_of
from league.webhooks.calling import call

logger = logging.getLogger(__name__)

# The last stays short, since all later messages wait for it after the receiver is back.
RETRY_SECONDS = (5, 30, 120, 600)
TRIES = 200
TRIED_FOR = timedelta(hours=33)  # which those tries take
# These failures are of one message, which must not hold the others up for long.
REJECTIONS = ("400", "413", "422", "fault")
TRIES_IF_REJECTED = 3
LONGEST_HOLD_SECONDS = 86_400
KEPT_FOR = timedelta(days=14)
FAILURES = {
    "not-public": gettext_lazy("The address is not public."),
    "timeout": gettext_lazy("The receiver did not answer in time."),
    "unreachable": gettext_lazy("The receiver could not be reached."),
    "gone": gettext_lazy(
        "The receiver no longer has this address, so the webhook was switched off."
    ),
    "fault": gettext_lazy("The site could not make this message. Its log has the cause."),
}
# The answers by which a receiver asks for no more. Discord restricts those who go on after them.
GONE = {Webhook.Format.STANDARD.value: (410,), Webhook.Format.DISCORD.value: (401, 404, 410)}

_senders = ThreadPoolExecutor(limits.WEBHOOKS)
_sending: dict[int, Future[None]] = {}


def due_deliveries() -> QuerySet[Delivery]:
    """Of each webhook only the oldest that is on its way, and only when its time has come."""
    waiting, now = Delivery.objects.filter(due_at__isnull=False).order_by(), timezone.now()
    oldest = waiting.values("webhook").annotate(oldest=Min("pk")).values("oldest")
    due = Delivery.objects.filter(pk__in=oldest, due_at__lte=now, webhook__active=True)
    return due.exclude(webhook__held_until__gt=now)


def send_due() -> None:
    """Each receiver has a thread, so that a slow one holds up no other."""
    for webhook_id in due_deliveries().values_list("webhook", flat=True):
        if webhook_id not in _sending or _sending[webhook_id].done():
            _sending[webhook_id] = _senders.submit(send_to, webhook_id)


def send_to(webhook_id: int) -> None:
    try:
        while (
            delivery := due_deliveries()
            .filter(webhook=webhook_id)
            .select_related("webhook")
            .first()
        ):
            send(delivery)
    except Exception:
        logger.exception("A message to webhook %s failed, and will be tried again.", webhook_id)
    finally:
        close_old_connections()


def forget_old() -> None:
    is_over = Q(due_at=None) | Q(webhook__active=False)
    old = Delivery.objects.filter(is_over, created_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()


def send(delivery: Delivery) -> None:
    """It is claimed by setting its next try, which a crash leaves."""
    stored = Delivery.objects.filter(pk=delivery.pk)
    wait = RETRY_SECONDS[min(delivery.tries, len(RETRY_SECONDS) - 1)]
    if not stored.filter(due_at=delivery.due_at).update(due_at=in_seconds(wait)):
        return
    failure, hold = attempt(delivery)
    tries = delivery.tries + 1
    goes_on = failure and tries < (TRIES_IF_REJECTED if failure in REJECTIONS else TRIES)
    # An answer from an address that has been replaced meanwhile says nothing of the new one.
    webhook = Webhook.objects.filter(pk=delivery.webhook_id, url=delivery.webhook.url)
    with transaction.atomic():
        due_at = in_seconds(max(wait, hold)) if goes_on else None
        stored.update(due_at=due_at, tries=tries, failure=failure)
        if hold:
            webhook.update(held_until=in_seconds(hold))
        if failure == "gone":
            webhook.update(active=False)
        if failure and tries >= TRIES:  # or a dead receiver's queue would grow for ever
            as_old = delivery.webhook.deliveries.filter(created_at__lt=timezone.now() - TRIED_FOR)
            as_old.exclude(due_at=None).update(due_at=None, failure=failure)


def in_seconds(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def attempt(delivery: Delivery) -> tuple[str, float]:
    """The failure if there is one, and the seconds that the receiver asks to be left alone."""
    try:
        body = body_of(delivery)
        close_old_connections()  # a pool has too few to hold one for each slow receiver
        reply = post(delivery, body)
    except NotPublic:
        return "not-public", 0
    except (TimeoutError, httpx.TimeoutException):
        return "timeout", 0
    except (httpx.HTTPError, OSError, UnicodeError):
        return "unreachable", 0
    except DatabaseError:
        raise
    except Exception:
        logger.exception("A message to webhook %s could not be made.", delivery.webhook_id)
        return "fault", 0
    if reply.status_code in GONE[delivery.webhook.format]:
        return "gone", 0
    return "" if reply.is_success else str(reply.status_code), asked_hold(reply.headers)


def asked_hold(headers: httpx.Headers) -> float:
    """`Retry-After` is seconds or a date. Discord also tells when its allowance is used up."""
    text, seconds = headers.get("Retry-After", ""), 0.0
    if not text and headers.get("X-RateLimit-Remaining") == "0":
        text = headers.get("X-RateLimit-Reset-After", "")
    try:
        seconds = float(text)
    except ValueError:
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(text)
            seconds = (date.replace(tzinfo=date.tzinfo or UTC) - timezone.now()).total_seconds()
    return min(seconds, LONGEST_HOLD_SECONDS) if seconds > 0 else 0


def post(delivery: Delivery, body: str) -> httpx.Response:
    url, now = httpx.URL(delivery.webhook.url), timezone.now()
    headers = {"Content-Type": "application/json", "User-Agent": "Evenside"}
    if delivery.webhook.format == Webhook.Format.DISCORD:
        # Without `wait`, Discord answers before it knows whether the message could be saved.
        url = url.copy_set_param("wait", "true")
        site = httpx.URL(settings.PUBLIC_URL or "http://localhost")
        headers["User-Agent"] = f"DiscordBot ({site}, 1) Evenside"
    signer = standardwebhooks.Webhook(delivery.webhook.secret)
    headers |= {
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(delivery.message_id, now, body),
    }
    return call(url, headers, body)
