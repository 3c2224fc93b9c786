"""Addresses that are told of changes, and the messages that are on their way to them."""

import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.fields import OrderedJSONField

EVENTS = {
    "match.started": _("A match starts"),
    "match.finished": _("A match is finished"),
    "match.corrected": _("A result is corrected or taken back"),
    "queue.filled": _("A queue is full"),
    "players.called": _("Someone calls the missing players"),
    "division.changed": _("A player changes division"),
}


def new_webhook_secret() -> str:
    return "whsec_" + b64encode(secrets.token_bytes(32)).decode()


def new_message_id() -> str:
    return "msg_" + secrets.token_hex(16)


class Webhook(models.Model):
    class Format(models.TextChoices):
        STANDARD = "standard", _("Signed JSON, for a program")
        DISCORD = "discord", _("Readable messages, for a Discord channel")

    url = models.CharField(_("address"), max_length=limits.URL_LENGTH)
    format = models.CharField(_("format"), max_length=10, choices=Format, default=Format.STANDARD)
    events = models.JSONField(_("send when"), default=list)
    active = models.BooleanField(_("switched on"), default=True)
    secret = models.CharField(max_length=64, default=new_webhook_secret, editable=False)
    # The receiver has asked to be sent nothing before this.
    held_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["id"]
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        """The rest of the address is often a secret."""
        return urlsplit(self.url).hostname or ""


class Delivery(models.Model):
    """Stored with the change that it tells of, so that neither exists without the other."""

    webhook = models.ForeignKey(
        Webhook, models.CASCADE, verbose_name=_("webhook"), related_name="deliveries"
    )
    message_id = models.CharField(max_length=40, default=new_message_id)
    type = models.CharField(_("kind"), max_length=30)
    data = OrderedJSONField()
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    # Empty once it has arrived, or has been given up.
    due_at = models.DateTimeField(_("next try"), null=True, default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(_("tries"), default=0)
    # Why the last try failed: an HTTP status, or a key of `league.webhooks.sending.FAILURES`.
    failure = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("webhook message")
        verbose_name_plural = _("webhook messages")

    def __str__(self) -> str:
        return f"{self.type}, {self.webhook}"
