from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits
from league.core.actions import action
from league.core.refusal import Refusal, check_at_most
from league.models.bulk import UPDATES_AT_ONCE
from league.models.webhooks import EVENTS, Delivery, Webhook, new_message_id
from league.webhooks.addresses import check_url


@action()
def save_webhook(webhook: Webhook) -> None:
    check_url(webhook.url)
    if not webhook.events or not set(webhook.events) <= EVENTS.keys():
        raise Refusal(
            _("Choose one or more of %(events)s.") % {"events": ", ".join(EVENTS)}, "events"
        )
    message = _("A league can have at most %(limit)s webhooks.")
    check_at_most(Webhook.objects.exclude(pk=webhook.pk).count() + 1, limits.WEBHOOKS, message)
    if not Webhook.objects.filter(pk=webhook.pk, url=webhook.url).exists():
        webhook.held_until = None  # which another receiver asked for
    webhook.save()
    end_waiting(webhook)


def end_waiting(webhook: Webhook) -> None:
    """An organiser who has mended something need not wait for the next try."""
    webhook.deliveries.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())


@action()
def delete_webhook(webhook: Webhook) -> None:
    webhook.delete()


@action()
def send_test(webhook: Webhook) -> Delivery:
    end_waiting(webhook)
    return webhook.deliveries.create(type="test", data={})


@action()
def send_again(deliveries: QuerySet[Delivery]) -> None:
    """Later news of the same match or division follows again, so that it has the last word."""
    chosen = set(deliveries.values_list("pk", flat=True))
    reopened, overtaken = set(), []
    since = Delivery.objects.filter(
        pk__gte=min(chosen, default=0), webhook__in=deliveries.values("webhook")
    )
    for delivery in since.order_by("pk"):
        subject = delivery.webhook_id, subject_of(delivery)
        if subject in reopened and delivery.due_at is None:
            # As a new message, which the receiver cannot take for one that it already has.
            delivery.message_id, delivery.due_at, delivery.tries = (
                new_message_id(),
                timezone.now(),
                0,
            )
            overtaken.append(delivery)
        if delivery.pk in chosen:
            reopened.add(subject)
    deliveries.update(due_at=timezone.now(), tries=0)
    Delivery.objects.bulk_update(overtaken, ["message_id", "due_at", "tries"], UPDATES_AT_ONCE)


def subject_of(delivery: Delivery) -> object:
    if delivery.type == "division.changed":
        return delivery.data["game"], delivery.data["player"]
    return delivery.data["id"] if delivery.type.startswith("match.") else delivery.message_id


def announce(
    kind: str, make_data: Callable[[], Iterable[dict[str, Any]]], *, to_people: bool = True
) -> None:
    """Call it inside the transaction of the change. The data is made only if someone listens."""
    listening = [
        each
        for each in Webhook.objects.filter(active=True)
        if kind in each.events and (to_people or each.format != Webhook.Format.DISCORD)
    ]
    Delivery.objects.bulk_create(
        Delivery(webhook=webhook, type=kind, data=data)
        for data in (make_data() if listening else ())
        for webhook in listening
    )
