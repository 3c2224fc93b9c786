"""Secrets that let organisers and programs in. Only their digests are stored."""

import hashlib

from django.conf import settings
from django.db import models
from django.utils import timezone

from league import limits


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

    def __str__(self) -> str:
        return f"Invitation of {self.created_at:%Y-%m-%d}"


class ApiToken(models.Model):
    digest = models.CharField(max_length=64, unique=True, editable=False)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    label = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    results_only = models.BooleanField(
        default=False, help_text="Can report results, and otherwise only read as a visitor does."
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label or f"Token of {self.organiser}"
