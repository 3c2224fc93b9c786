from collections.abc import Callable, Sequence
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.core import limits, looks
from league.core.default_names import local_division, local_divisions, local_name
from league.core.names import clean_name, distinct_names, name_key
from league.core.rating_errors import refusing_bad_input
from league.core.refusal import Refusal
from league.models.fields import OrderedJSONField
from league.models.game_settings import check_settings
from league.models.naming import SLUG_LENGTH, free_slug
from league.models.tracked import Tracked
from ratings.engine import divisions
from ratings.engine.protocol import Levels, RatingSystem
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS, create_system


def system_choices() -> list[tuple[str, str]]:
    return [(name, str(_(system.title))) for name, system in SYSTEMS.items()]


def colour_choices() -> list[tuple[str, str]]:
    return [(name, str(_(label))) for name, (label, _code) in looks.COLOURS.items()]


def emblem_choices() -> list[tuple[str, str]]:
    return [(name, str(_(label))) for name, (label, _path) in looks.EMBLEMS.items()]


def default_division_names() -> list[str]:
    return list(divisions.DEFAULT_NAMES)


def default_division_floors() -> list[float]:
    return list(divisions.DEFAULT_FLOORS)


class Game(Tracked):
    class Shape(models.TextChoices):
        TEAMS = "teams", _("Teams")
        DUEL = "duel", _("1v1")
        FREE_FOR_ALL = "free-for-all", _("Race or free-for-all")
        CO_OP = "co-op", _("Co-op")
        HIDDEN_ROLES = "hidden-roles", _("Hidden roles")

    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    key = models.TextField(unique=True, editable=False)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, editable=False)
    shape = models.CharField(_("kind of game"), max_length=20, choices=Shape, default=Shape.TEAMS)
    colour = models.CharField(
        _("colour"),
        max_length=20,
        blank=True,
        choices=colour_choices,
        help_text=_("If none is chosen, games take the colours in turn."),
    )
    emblem = models.CharField(
        _("emblem"),
        max_length=20,
        blank=True,
        choices=emblem_choices,
        help_text=_("If none is chosen, it follows the kind of game."),
    )

    min_team_size = models.PositiveSmallIntegerField(
        _("smallest team"), default=1, validators=[MinValueValidator(1)]
    )
    max_team_size = models.PositiveSmallIntegerField(
        _("largest team"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Leave it empty if there is no limit."),
    )
    seats = models.PositiveSmallIntegerField(
        _("seats"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_(
            "The most who play at once, such as 4 for four controllers. Others take turns."
        ),
    )
    allow_uneven = models.BooleanField(_("allow uneven teams"), default=True)
    allow_draws = models.BooleanField(_("allow draws"), default=True)
    allow_many_sides = models.BooleanField(_("allow more than two sides"), default=True)
    side_names = models.JSONField(_("names of the sides"), default=list, blank=True)
    partners_known = models.BooleanField(
        _("secret roles know their partners"),
        default=True,
        help_text=_("Those on the first side, such as the Town, never know each other."),
    )
    high_score_wins = models.BooleanField(
        _("a high score is good"), default=True, help_text=_("Turn off for golf and lap times.")
    )
    # Names. In a co-op game they are its scenarios or difficulties.
    maps = models.JSONField(_("maps"), default=list, blank=True)
    # How many of each position every team needs, such as {"keeper": 1}.
    positions = OrderedJSONField(_("positions"), default=dict, blank=True)
    played_as_label = models.CharField(
        _("what players choose"),
        max_length=limits.NAME_LENGTH,
        blank=True,
        help_text=_("Such as Hero, Deck or Faction. Players can then say which one they played."),
    )
    hand_size = models.PositiveSmallIntegerField(
        _("dealt to each player"),
        null=True,
        blank=True,
        help_text=_("How many each gets to choose from, such as 3. Leave it empty to deal none."),
    )
    heroes = models.JSONField(_("pool"), default=list, blank=True)
    rerolls = models.PositiveSmallIntegerField(_("re-rolls for each player and match"), default=1)
    matches_without_repeat = models.PositiveSmallIntegerField(
        _("matches without a repeat"),
        default=3,
        help_text=_("The deal avoids what a player had in this many of their last matches."),
    )

    score_label = models.CharField(
        _("what a player's score counts"),
        max_length=limits.NAME_LENGTH,
        blank=True,
        help_text=_("Such as Kills, Goals or Points."),
    )
    # Of seats' `stats`, in the order in which a player's page lists them.
    stat_names = models.JSONField(default=list, blank=True)
    # What each column of a picture of its end screen counts as: a `ColumnUse` each.
    picture_columns = models.JSONField(default=list, blank=True)
    # The first guess at the size of each, such as {"pistols only": "large"}.
    handicaps = OrderedJSONField(_("handicaps"), default=dict, blank=True)

    queue_size = models.PositiveSmallIntegerField(
        _("players that fill the queue"),
        null=True,
        blank=True,
        help_text=_("Leave it empty for no queue."),
    )
    other_queue_sizes = models.JSONField(_("further queues"), default=list, blank=True)
    ready_seconds = models.PositiveSmallIntegerField(
        _("seconds to say “ready”"),
        null=True,
        blank=True,
        help_text=_("Leave it empty to start as soon as the queue is full."),
    )
    queue_minutes = models.PositiveSmallIntegerField(
        _("minutes that a place in the queue lasts"),
        default=120,
        validators=[MinValueValidator(1)],
    )
    queue_drafts = models.BooleanField(_("captains pick the queue's teams"), default=False)
    queue_by_skill = models.BooleanField(
        _("match players who are near in rating"),
        default=False,
        help_text=_("The longer someone waits, the wider the range of their match can be."),
    )
    names_host = models.BooleanField(
        _("give each match a host and a password"),
        default=False,
        help_text=_("For online matches outside events. Only their players see them."),
    )
    usual_server = models.CharField(
        _("usual server"),
        max_length=limits.URL_LENGTH,
        blank=True,
        help_text=_("It is shown with the password, and the host can give another."),
    )

    rating_system = models.CharField(
        _("rating system"), max_length=20, choices=system_choices, default=DEFAULT_SYSTEM
    )
    rating_settings = OrderedJSONField(default=dict, blank=True)
    # By system: the settings that it comes back with, while the game uses another.
    earlier_settings = OrderedJSONField(default=dict, editable=False)
    division_names = models.JSONField(default=default_division_names)
    # On the standard scale whatever the system: `divisions` has them as players see them.
    division_floors = models.JSONField(default=default_division_floors)
    placement_matches = models.PositiveSmallIntegerField(
        _("matches before a division"),
        default=divisions.DEFAULT_PLACEMENT_MATCHES,
        help_text=_("A player gets a division once they have played this many matches."),
    )
    hide_ratings = models.BooleanField(
        _("show divisions only"), default=False, help_text=_("Hides the numbers on every page.")
    )

    class Meta:
        ordering = ["key"]
        verbose_name = _("game")
        verbose_name_plural = _("games")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.name = clean_name(self.name)
        self.key = name_key(self.name)
        self.maps = distinct_names(self.maps, "maps")
        self.heroes = distinct_names(self.heroes, "heroes")
        self.stat_names = distinct_names(self.stat_names, "stat_names")
        self.division_names = distinct_names(self.division_names, "division_names")
        self.positions = {clean_name(name): count for name, count in self.positions.items()}
        self.handicaps = {clean_name(name): size for name, size in self.handicaps.items()}
        self.slug = self.slug or free_slug(
            self.name, "game", lambda slug: Game.objects.filter(slug=slug).exists()
        )
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def hue(self) -> int:
        in_turn = ((self.pk or 1) - 1) % len(looks.HUES)
        return list(looks.COLOURS).index(self.colour) if self.colour else in_turn

    @property
    def emblem_path(self) -> str:
        usual = looks.EMBLEM_OF_KIND.get(self.shape)
        plain = looks.PLAIN_EMBLEMS[self.hue % len(looks.PLAIN_EMBLEMS)]
        return looks.EMBLEMS[self.emblem or usual or plain][1]

    @property
    def co_op(self) -> bool:
        return self.shape == self.Shape.CO_OP

    @property
    def map_label(self) -> str:
        return str(_("Difficulty") if self.co_op else _("Map"))

    @property
    def score_heading(self) -> str:
        return local_name(self.score_label or "Score")

    @property
    def played_as_heading(self) -> str:
        return local_name(self.played_as_label) or str(
            _("Hero") if self.hand_size else _("Played as")
        )

    @property
    def hides_roles(self) -> bool:
        return self.shape == self.Shape.HIDDEN_ROLES

    def keeps_secret(self, has_result: bool) -> bool:
        """Whether nothing may show who is on which side of a match."""
        return self.hides_roles and not has_result

    def hero_speller(self) -> Callable[[str], str]:
        """Gives a name in the pool's spelling, or as it is if the pool lacks it."""
        known = {name_key(hero): hero for hero in self.heroes}
        return lambda name: known.get(name_key(name), name)

    @property
    def is_race(self) -> bool:
        """Everyone is a side of their own, however many play."""
        return self.shape == self.Shape.FREE_FOR_ALL and self.allow_many_sides

    @property
    def fewest_players(self) -> int:
        team = max(self.min_team_size, sum(self.positions.values()))
        if self.co_op:
            return team
        return max(2 * team, 3 if self.hides_roles else 2)

    @property
    def most_players(self) -> int | None:
        """In a usual match, or None if there is no limit."""
        sides = 1 if self.co_op else 2
        in_teams = None if self.is_race else self.max_team_size and sides * self.max_team_size
        return min(filter(None, (self.seats, in_teams)), default=None)

    @property
    def system(self) -> type[RatingSystem]:
        return SYSTEMS[self.rating_system]

    @refusing_bad_input()
    def create_system(self, levels: Levels | None = None) -> RatingSystem:
        return create_system(self.rating_system, self.rating_settings, levels)

    @property
    def takes_rankings(self) -> bool:
        """They are asked for to make teams fair, which neither co-op nor a deal by lot does."""
        return self.system.uses_evidence and not (self.co_op or self.hides_roles)

    def settings_of(self, system: str) -> dict[str, Any]:
        in_use = system == self.rating_system
        return dict(self.rating_settings if in_use else self.earlier_settings.get(system, {}))

    @property
    def divisions(self) -> divisions.Divisions:
        return divisions.Divisions.for_system(
            self.system, self.division_names, self.division_floors, self.placement_matches
        )

    @property
    def local_division_names(self) -> list[str]:
        return local_divisions(self.division_names)

    def local_division_name(self, division: int | None) -> str | None:
        """For people to read. The API and exports have `division_name`."""
        name = self.division_name(division)
        return name and local_division(name, self.division_names)

    def division_name(self, division: int | None) -> str | None:
        if division is None:
            return None
        # After divisions were taken away, ratings can point past the top until the replay ends.
        return str(self.division_names[min(division, len(self.division_names) - 1)])

    def shows_rating(self, division: int | None) -> bool:
        """Whether pages may show the number of a player who is in that division, or in none."""
        qualifying = division is None and self.system.hides_placement
        return not (self.hide_ratings or qualifying)

    def clean(self) -> None:
        check_settings(self)

    def check_teams(self, teams: Sequence[Sequence[object]]) -> None:
        sizes = [len(team) for team in teams]
        if self.co_op and len(sizes) != 1:
            problem = _("A co-op match has one team.")
        elif not self.co_op and len(sizes) < 2:
            problem = _("A match needs at least two sides.")
        elif len(sizes) > 2 and not self.allow_many_sides:
            problem = _("%(game)s is played with two sides, not %(sides)d.")
        elif self.max_team_size and max(sizes) > self.max_team_size:
            problem = _("A team in %(game)s has at most %(largest)d.")
        elif min(sizes) < self.min_team_size:
            problem = _("A team in %(game)s has at least %(smallest)d.")
        elif len(set(sizes)) > 1 and not self.allow_uneven:
            problem = _("%(game)s is played with teams of equal size.")
        elif self.seats and sum(sizes) > self.seats:
            problem = _("At most %(seats)d can play %(game)s at once.")
        else:
            return
        values = {"game": self, "sides": len(sizes), "seats": self.seats}
        values |= {"smallest": self.min_team_size, "largest": self.max_team_size}
        raise Refusal(problem % values, "teams")

    def check_sides_are_open(self) -> None:
        """For teams that are chosen in the open, as in a draft or a tournament."""
        if self.hides_roles:
            message = _("The roles in %(game)s are secret, and this would show them to everyone.")
            raise Refusal(message % {"game": self}, "game")

    def position_named(self, name: str) -> str:
        """In the game's own spelling."""
        for position in self.positions:
            if name_key(position) == name_key(name):
                return str(position)
        message = _("%(game)s has no position called %(name)s.")
        raise Refusal(message % {"game": self, "name": clean_name(name, "positions")}, "positions")

    def check_ranks(self, ranks: Sequence[int]) -> None:
        if ranks.count(min(ranks)) > 1 and not self.allow_draws:
            raise Refusal(_("%(game)s cannot end in a draw.") % {"game": self}, "ranks")


def find_game(name: str) -> Game | None:
    """By its name in any letter case, or by its slug."""
    key = name_key(clean_name(name, "game"))
    return Game.objects.filter(key=key).first() or Game.objects.filter(slug=key).first()
