"""Who is drawn against whom. Results are not stored here: they are read from the matches."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.names import clean_name
from league.models.events import Event
from league.models.games import Game
from league.models.matches import Match
from league.models.players import Player
from league.tournaments.engine.plan import Format, Plan


def format_choices() -> list[tuple[str, str]]:
    return [(each.value, each.label) for each in Format]


class Tournament(models.Model):
    event = models.ForeignKey(
        Event, models.CASCADE, verbose_name=_("event"), related_name="tournaments"
    )
    game = models.ForeignKey(
        Game, models.PROTECT, verbose_name=_("game"), related_name="tournaments"
    )
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    team_size = models.PositiveSmallIntegerField(_("team size"))
    own_teams = models.BooleanField(default=False)  # they sign up as teams, and are not balanced
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)

    format = models.CharField(
        _("format"), max_length=20, choices=format_choices, default=Format.ROUND_ROBIN.value
    )
    options = models.JSONField(default=dict)  # the rest of the `Plan`

    class Meta:
        ordering = ["-id"]
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.event.slug, self.pk])

    @property
    def plan(self) -> Plan:
        return Plan.of({**self.options, "format": self.format})

    @property
    def is_solo(self) -> bool:
        return self.team_size == 1

    @property
    def is_reshuffle(self) -> bool:
        return self.format == Format.RESHUFFLE

    def clean(self) -> None:
        clean_name(self.name)


class Entrant(models.Model):
    """Someone who signed up. Those in no team are the reserves."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    has_left = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="enter_once")]

    def __str__(self) -> str:
        return _("%(player)s in %(tournament)s") % {
            "player": self.player,
            "tournament": self.tournament,
        }


class Team(models.Model):
    """In a reshuffle a team lasts one round, and those who sit that round out are a team too."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    seed = models.PositiveSmallIntegerField(default=0)
    players = models.ManyToManyField(Player, related_name="+")
    withdrawn = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("team")
        verbose_name_plural = _("teams")
        ordering = ["seed", "id"]

    def __str__(self) -> str:
        return self.name or ", ".join(player.name for player in self.players.all())


class Pairing(models.Model):
    """What is stored of a `Fixture`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    stage = models.PositiveSmallIntegerField(default=0)
    knockout = models.BooleanField(default=False)  # it cannot end in a draw
    best_of = models.PositiveSmallIntegerField(default=0)  # 0 for the tournament's
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField(default=0)
    teams = models.JSONField(default=list)  # their ids. One alone has a bye
    basis = models.CharField(max_length=50, blank=True)
    station = models.PositiveSmallIntegerField(null=True, blank=True)
    # The teams that concede it: by not turning up, and by having withdrawn from the tournament.
    walkovers = models.JSONField(default=list)
    withdrawals = models.JSONField(default=list)
    # Played, then drawn anew after a correction. Its matches stay in the history and ratings.
    set_aside = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("scheduled match")
        verbose_name_plural = _("scheduled matches")
        ordering = ["stage", "round", "slot", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "stage", "round", "slot"],
                condition=Q(set_aside=False),
                name="one_pairing_per_slot",
            )
        ]

    def __str__(self) -> str:
        return " – ".join(map(str, Team.objects.filter(pk__in=self.teams)))


class Leg(models.Model):
    """Makes a match one game of a pairing's series."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="legs")
    # Outlives a deleted match, which the change log can bring back under the same id.
    match = models.OneToOneField(Match, models.DO_NOTHING, db_constraint=False, related_name="leg")

    class Meta:
        ordering = ["match_id"]

    def __str__(self) -> str:
        return _("Match %(number)s") % {"number": self.match_id}


class Appearance(models.Model):
    """For which team a player began a game. The match says who played, and this says for whom."""

    leg = models.ForeignKey(Leg, models.CASCADE, related_name="appearances")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]  # as the sides were listed at the start

    def __str__(self) -> str:
        return f"{self.player} ({self.team})"


def teams_by_side(sides: Sequence[Sequence[int]], began_for: Mapping[int, int]) -> list[int | None]:
    """The team on each side of a game, however its sides have been reordered or edited since.

    `began_for` has its appearances. A side with none of those players takes a team that is left.
    """
    shared = Counter(
        (n, began_for[p]) for n, side in enumerate(sides) for p in side if p in began_for
    )
    found: dict[int, int] = {}
    # After an even swap of players, a team is still on the side where it began.
    began = list(dict.fromkeys(began_for.values()))
    for side, team in sorted(shared, key=lambda on: (-shared[on], began.index(on[1]) != on[0])):
        if team not in found.values():
            found.setdefault(side, team)
    left = (team for team in began if team not in found.values())
    return [found.get(side) or next(left, None) for side in range(len(sides))]


class StandIn(models.Model):
    """A reserve who takes a team member's seat for one pairing."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="stand_ins")
    absent = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reserve = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return _("%(reserve)s for %(absent)s") % {"reserve": self.reserve, "absent": self.absent}
