from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits
from league.core.actions import action
from league.core.refusal import Refusal, check_at_most
from league.models.webhooks import EVENTS, Delivery, Webhook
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
    webhook.save()


@action()
def delete_webhook(webhook: Webhook) -> None:
    webhook.delete()


@action()
def send_test(webhook: Webhook) -> Delivery:
    return webhook.deliveries.create(type="test", data={})


@action()
def send_again(deliveries: QuerySet[Delivery]) -> None:
    deliveries.update(due_at=timezone.now(), tries=0)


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
