from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.models.players import Player

# What is stored, and how it reads.
VERBS = {
    "started": pgettext_lazy("a match was", "started"),
    "finished": pgettext_lazy("a match was", "finished"),
    "recorded": pgettext_lazy("a match was", "entered"),
    "changed": pgettext_lazy("a match was", "changed"),
    "corrected": pgettext_lazy("a match was", "corrected"),
    "re-balanced": pgettext_lazy("a match was", "given new teams"),
    "abandoned": pgettext_lazy("a match was", "abandoned"),
    "undone": pgettext_lazy("a match was", "undone"),
    "confirmed": pgettext_lazy("a match was", "confirmed"),
    "disputed": pgettext_lazy("a match was", "disputed"),
    "conceded": pgettext_lazy("a match was", "conceded"),
    "decided": pgettext_lazy("a match was", "decided"),
    "cancelled": pgettext_lazy("a match was", "cancelled by a vote"),
    "substituted": pgettext_lazy("a match was", "given a substitute"),
    "voided": pgettext_lazy("a match was", "voided"),
    "restored": pgettext_lazy("a match was", "restored"),
    "moved": pgettext_lazy("a match was", "moved"),
    "reverted": pgettext_lazy("a match was", "reverted"),
    "deleted": pgettext_lazy("a match was", "deleted"),
}
# Stored in place of an account's name. None can be one, because those have no spaces.
A_GUEST = gettext_noop("a guest")
THE_SITE = gettext_noop("the site")
A_GAME_SERVER = gettext_noop("a game server")
THE_COMMAND_LINE = gettext_noop("command line")


class Change(models.Model):
    """Who changed a match and when, with the whole match before and after (`MatchDocument`)."""

    # Not a foreign key: the log outlives a deleted match, so that it can be brought back.
    match_id = models.BigIntegerField(db_index=True)
    verb = models.CharField(max_length=20)
    at = models.DateTimeField(_("time"), default=timezone.now)
    actor = models.CharField(max_length=150)
    # A guest is logged by reference, so that a new or anonymised name shows here too.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    # Kept here as well, so that a late retry cannot bring back a match that was undone.
    idempotency_key = models.CharField(max_length=limits.KEY_LENGTH, blank=True, db_index=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("change")
        verbose_name_plural = _("changes")

    def __str__(self) -> str:
        values = {"number": self.match_id, "verb": self.what, "who": self.who}
        return gettext("Match %(number)s: %(verb)s (%(who)s)") % values

    @property
    def what(self) -> str:
        return str(VERBS.get(self.verb, self.verb))

    @property
    def who(self) -> str:
        if self.player:
            return self.player.name
        return gettext(self.actor) if " " in self.actor else self.actor
