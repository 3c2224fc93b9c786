from collections.abc import Iterable
from typing import Any

from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.core import limits, looks
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal
from league.models.naming import SLUG_LENGTH, free_slug
from league.models.tracked import in_parts


class Player(models.Model):
    """A person who plays. They need no account."""

    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    key = models.TextField(unique=True, editable=False)
    # Kept through a rename, so that bookmarks go on working.
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, editable=False)
    retired = models.BooleanField(
        _("retired"),
        default=False,
        help_text=_("Keeps their history, and leaves them out of lists to pick from."),
    )
    discord_id = models.CharField(
        _("Discord id"),
        max_length=20,
        null=True,
        blank=True,
        unique=True,
        validators=[RegexValidator(r"\A[0-9]+\Z", _("A Discord id has only digits."))],
        help_text=_("The bot acts as this player for that Discord account."),
    )
    # That of their `Portrait`, or empty. With it here, a face costs a page no query.
    portrait_digest = models.CharField(max_length=16, blank=True, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.name = clean_name(self.name)
        self.key = name_key(self.name)
        self.slug = self.slug or free_slug(self.name, "player", taken_slugs().__contains__)
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.slug])

    @property
    def initials(self) -> str:
        return looks.initials_of(self.name)

    @property
    def hue(self) -> int:
        return looks.hue_of(self.key)

    @property
    def portrait_url(self) -> str | None:
        digest = self.portrait_digest
        return reverse("portrait", args=[self.pk, digest]) if digest else None

    def clean(self) -> None:
        check_name_is_free(self.name, self)


class Alias(models.Model):
    """An old name or another spelling. It finds its player wherever a name is typed."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    key = models.TextField(unique=True, editable=False)

    class Meta:
        verbose_name = _("other name")
        verbose_name_plural = _("other names")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.name = clean_name(self.name)
        self.key = name_key(self.name)
        super().save(*args, **options)


class InGameName(models.Model):
    """Who a name on a game's screen or in its server's log is. With no player, it is left out."""

    game = models.ForeignKey(
        "league.Game", models.CASCADE, verbose_name=_("game"), related_name="in_game_names"
    )
    player = models.ForeignKey(
        Player,
        models.CASCADE,
        verbose_name=_("player"),
        null=True,
        blank=True,
        related_name="in_game_names",
    )
    name = models.CharField(_("name in the game"), max_length=limits.NAME_LENGTH)
    key = models.TextField(editable=False)
    # The game's own id of a person, after its kind, such as "steam:22202". It holds in every game.
    account = models.CharField(
        _("id in the game"), max_length=limits.ACCOUNT_LENGTH, blank=True, db_index=True
    )

    class Meta:
        verbose_name = _("in-game name")
        verbose_name_plural = _("in-game names")
        constraints = [
            models.UniqueConstraint(fields=["game", "key", "account"], name="one_owner_in_a_game")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.name = clean_name(self.name)
        self.key = name_key(self.name)
        super().save(*args, **options)


class FormerName(models.Model):
    """A spelling that a player has dropped. It finds nobody, but anonymising looks for it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        verbose_name = _("former name")
        verbose_name_plural = _("former names")
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="drop_name_once")]

    def __str__(self) -> str:
        return self.name


class FormerSlug(models.Model):
    """The address of a record that was merged into this player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_slugs")
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True)
    former_id = models.BigIntegerField(null=True)  # which that person's phone still remembers

    def __str__(self) -> str:
        return self.slug


def player_at(slug: str) -> Player | None:
    """Whom an address leads to. After a merge, their own slug is another."""
    found = Player.objects.filter(slug=slug).first()
    return found or Player.objects.filter(former_slugs__slug=slug).first()


def taken_slugs() -> set[str]:
    slugs = (model.objects.values_list("slug", flat=True) for model in (Player, FormerSlug))
    return set().union(*slugs)


def find_players(names: Iterable[str]) -> dict[str, Player]:
    """The players that these names or aliases stand for, by `name_key`. Others are left out."""
    keys = {name_key(clean_name(name)) for name in names}
    found: dict[str, Player] = {}
    for some in in_parts(keys):
        aliases = Alias.objects.filter(key__in=some).select_related("player")
        found |= {alias.key: alias.player for alias in aliases}
        found |= {player.key: player for player in Player.objects.filter(key__in=some)}
    return found


def find_player(name: str) -> Player | None:
    return find_players([name]).get(name_key(name))


def players_like(text: str) -> QuerySet[Player]:
    """By a part of a name or alias, in any case. The slug has no accents, so "zoe" finds Zoë."""
    key = name_key(text)
    aliased = Alias.objects.filter(key__contains=key).values("player")
    return Player.objects.filter(Q(key__contains=key) | Q(slug__contains=key) | Q(pk__in=aliased))


def players_named(names: Iterable[str], field: str = "players") -> list[Player]:
    """In the order given. Refuses a name that nobody has."""
    cleaned = [clean_name(name, field) for name in names]
    found = find_players(cleaned)
    if unknown := [name for name in cleaned if name_key(name) not in found]:
        raise Refusal(
            _("There is no player called %(name)s.") % {"name": ", ".join(unknown)}, field
        )
    return [found[name_key(name)] for name in cleaned]


def check_name_is_free(name: str, owner: Player | None = None) -> None:
    holder = find_player(name)
    if holder and holder != owner:
        raise Refusal(
            _("The name %(name)s is taken by %(holder)s.")
            % {"name": clean_name(name), "holder": holder},
            "name",
        )
