"""The room's vote on what to play next. It is deleted when it ends."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.events import Event
from league.models.games import Game
from league.models.naming import SLUG_LENGTH
from league.models.players import Player


class Poll(models.Model):
    event = models.OneToOneField(Event, models.CASCADE, related_name="poll")
    # With a game, the vote is on its next map. With none, it is on the next game.
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="polls")

    class Meta:
        verbose_name = _("vote")
        verbose_name_plural = _("votes")

    def __str__(self) -> str:
        return str(self.event)

    @property
    def question(self) -> str:
        if self.game is None:
            return str(_("What shall we play next?"))
        return str(_("Which difficulty next?") if self.game.co_op else _("Which map next?"))


class Vote(models.Model):
    poll = models.ForeignKey(Poll, models.CASCADE, related_name="votes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="votes")
    # A game's slug, or a map's name.
    choice = models.CharField(max_length=max(SLUG_LENGTH, limits.NAME_LENGTH))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["poll", "player"], name="vote_once")]

    def __str__(self) -> str:
        return f"{self.player}: {self.choice}"
