"""Which phone may show which secret role. The roles themselves are the sides of the match."""

from django.db import models

from league.models.events import Event
from league.models.matches import Match
from league.models.players import Player

PHONE_LENGTH = 32


class Phone(models.Model):
    """The name that a browser has picked at an event. A lower id has had its name for longer."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="phones")
    device = models.CharField(max_length=PHONE_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, related_name="phones")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "device"], name="one_name_a_phone")]

    def __str__(self) -> str:
        return f"{self.player}, {self.event}"


class Deal(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, related_name="deal")
    # The one that dealt, which can be passed round. Empty if the site did.
    phone = models.CharField(max_length=PHONE_LENGTH, blank=True)
    narrated = models.BooleanField(default=False)  # that phone sees every role
    narrator = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    revealed = models.BooleanField(default=False)  # by a result, even if that was undone

    def __str__(self) -> str:
        return str(self.match)


class DealtRole(models.Model):
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="roles")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    phone = models.CharField(max_length=PHONE_LENGTH, blank=True)  # their own, at the deal
    passed = models.BooleanField(default=False)  # the phone that dealt can show it, once
    opened_on = models.CharField(max_length=2 * PHONE_LENGTH, blank=True)  # first

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="one_role_a_deal")]

    def __str__(self) -> str:
        return f"{self.player}, {self.deal}"
