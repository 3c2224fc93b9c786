"""Secrets that let people and programs in. Of an organiser's, only digests are stored."""

import hashlib
import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.events import Event
from league.models.players import Player


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Invite(models.Model):
    """A one-time link to become an organiser."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    # Empty for the link that `serve` prints.
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return _("Invitation of %(day)s") % {"day": self.created_at.date()}


class ApiToken(models.Model):
    digest = models.CharField(max_length=64, unique=True, editable=False)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("organiser")
    )
    label = models.CharField(_("what it is for"), max_length=limits.NAME_LENGTH, blank=True)
    results_only = models.BooleanField(
        _("results only"),
        default=False,
        help_text=_("Can report results, and otherwise only read as a visitor does."),
    )
    for_bot = models.BooleanField(
        _("for the Discord bot"),
        default=False,
        help_text=_("Can do for players with a Discord id what members can do, and nothing else."),
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(results_only=False) | models.Q(for_bot=False),
                name="token_of_one_kind",
                violation_error_message=_(
                    "A token is either for results only or for the Discord bot. Make one for each."
                ),
            )
        ]

    def __str__(self) -> str:
        return self.label or _("Token of %(organiser)s") % {"organiser": self.organiser}


def new_link_secret() -> str:
    return secrets.token_urlsafe(16)


class PersonalLink(models.Model):
    """Signs whoever opens it in as the player, and makes them a guest of its event, if it has one.

    After a merge, a player has the links of both records.
    """

    event = models.ForeignKey(
        Event, models.CASCADE, null=True, blank=True, related_name="personal_links"
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="personal_links")
    # Readable, like a join code, so that an organiser can send it again.
    secret = models.CharField(max_length=32, unique=True, default=new_link_secret, editable=False)

    class Meta:
        verbose_name = _("personal link")
        verbose_name_plural = _("personal links")

    def __str__(self) -> str:
        return str(self.player)

    @property
    def path(self) -> str:
        return reverse("personal-link", args=[self.secret])


class Revocation(models.Model):
    """An organiser ended a player's access. It shuts the ways in that have no secret to replace."""

    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="revocations")
    discord_digest = models.CharField(max_length=64, blank=True)  # of the account that they had
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player)
