from django.db import models

from league.models.matches import Match
from league.models.players import Player


class Hand(models.Model):
    """The heroes that a player was dealt. Their choice is their seat's `played_as`.

    Until they have a result with it, it moves on with them to their next match of the game.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="hands", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="hands")
    heroes = models.JSONField(default=list)
    given_back = models.JSONField(default=list)  # in re-rolls
    rerolls = models.PositiveSmallIntegerField(default=0)  # that were used

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_hand_a_match")]

    def __str__(self) -> str:
        return ", ".join(self.heroes)
