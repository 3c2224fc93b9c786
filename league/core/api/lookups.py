"""From the names and slugs in a request to what they stand for."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.records import check_teams
from league.core.refusal import Refusal, check_at_most
from league.models import Event, Game, Player, Season
from league.models.players import players_named

T = TypeVar("T")
M = TypeVar("M", Game, Event)


def by_slug(model: type[M], slug: Any) -> M:
    noun = model.__name__.lower()
    if not isinstance(slug, str) or not slug.isprintable():
        raise Refusal(_('Give "%(noun)s": its slug.') % {"noun": noun}, noun)
    found = model.objects.filter(slug=slug).first()
    if found is None:
        raise Refusal(
            _("There is no %(noun)s with the slug %(slug)s.")
            % {"noun": noun, "slug": f"{slug[:80]!r}"},
            noun,
        )
    return found


def season_named(name: str) -> Season:
    key = name_key(clean_name(name, "season"))
    # An earlier release allowed two seasons that differ in letter case only.
    exact_first = sorted(Season.objects.all(), key=lambda season: season.name != name)
    season = next((season for season in exact_first if name_key(season.name) == key), None)
    if season is None:
        raise Refusal(_("There is no season called %(name)s.") % {"name": name}, "season")
    return season


def team_ids(teams: Sequence[Sequence[str]]) -> list[list[int]]:
    check_teams(teams, co_op=len(teams) == 1)  # the game decides whether one team is enough
    players = iter(players_named([name for team in teams for name in team], "teams"))
    ids = [[next(players).pk for _ in team] for team in teams]
    if len({player for team in ids for player in team}) < sum(map(len, ids)):
        raise Refusal(_("Two of these names are the same player."), "teams")
    return ids


def by_player(values: Mapping[str, T]) -> dict[Player, T]:
    message = _("Name at most %(limit)s players at a time.")
    check_at_most(len(values), limits.PLAYERS_PER_REQUEST, message, "players")
    return dict(zip(players_named(values), values.values(), strict=True))
