from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.games import Game
from league.models.players import Player
from league.models.tracked import Tracked


class Ranking(Tracked):
    """One person's private order of the players at a game. Only a `Verdict` has any effect.

    A later one replaces it. It stays stored if a verdict may rest on it, and that goes with it.
    """

    game = models.ForeignKey(Game, models.CASCADE, verbose_name=_("game"), related_name="rankings")
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("given by"), related_name="rankings"
    )
    given_at = models.DateTimeField(_("time"))
    order = models.JSONField(editable=False)  # lists of tied player ids, best first
    unknown = models.JSONField(default=list, editable=False)  # ids that were offered and left out
    # A digest of the browser that gave it, which alone may see it again.
    device = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        ordering = ["given_at", "id"]
        verbose_name = _("ranking")
        verbose_name_plural = _("rankings")

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"


class Verdict(Tracked):
    """How three people together have placed one player among some others.

    It is stored, as one that was worked out afresh after a discard or a merge could have other
    judges, and the difference would give them away. See `league/rankings/engine.py`.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="verdicts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    given_at = models.DateTimeField()
    # Lists of player ids.
    judges = models.JSONField()
    better_than = models.JSONField(default=list)
    as_good_as = models.JSONField(default=list)

    class Meta:
        ordering = ["given_at", "id"]

    def __str__(self) -> str:
        return f"{self.player}, {self.game}"
