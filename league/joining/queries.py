"""Who is asking to join, and what a moderator should know about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.core.names import name_key
from league.discipline.queries import bans_in_force
from league.files.parsing.writing import write_csv
from league.models import Game, Player
from league.models.accounts import PersonalLink, Revocation, digest
from league.models.discipline import Moderator
from league.models.joining import JoinRequest
from league.models.players import InGameName, find_players


def waiting_requests() -> QuerySet[JoinRequest]:
    """The oldest first."""
    return JoinRequest.objects.filter(status=JoinRequest.Status.WAITING)


def requests_from(browser: str = "", account: str = "") -> QuerySet[JoinRequest]:
    """Of the browser with that secret, or of that Discord account."""
    if browser:
        return JoinRequest.objects.filter(browser_digest=digest(browser))
    return JoinRequest.objects.filter(discord_id=account).exclude(discord_id="")


def link_of(request: JoinRequest) -> PersonalLink | None:
    """The one that its approval made, unless that has been replaced or revoked."""
    links = member_links().filter(player=request.player_id or 0)
    return next((link for link in links if digest(link.secret) == request.link_digest), None)


def member_links() -> QuerySet[PersonalLink]:
    return PersonalLink.objects.filter(event=None).select_related("player").order_by("player__key")


def links_as_csv(links: Iterable[PersonalLink], address: str) -> str:
    rows = ((link.player.name, address + link.path) for link in links)
    return write_csv([("player", "link"), *rows])


def revoked_players() -> QuerySet[Player]:
    """Those whose access was ended, and who have not been let back in."""
    revoked = Player.objects.filter(pk__in=Revocation.objects.values("player"), discord_id=None)
    return revoked.exclude(pk__in=member_links().values("player"))


def games_for_names() -> list[Game]:
    """Where a newcomer's in-game name holds: the games with a queue, or else all."""
    games = list(Game.objects.all())
    return [game for game in games if game.queue_size] or games


@dataclass(frozen=True)
class Person:
    player: Player
    has_link: bool
    is_moderator: bool
    warnings: list[str]


def describe_players(player_ids: Iterable[int | None]) -> dict[int | None, Person]:
    ids = set(filter(None, player_ids))
    players = Player.objects.filter(pk__in=ids).annotate(
        has_link=Exists(member_links().filter(player=OuterRef("pk"))),
        is_moderator=Exists(Moderator.objects.filter(player=OuterRef("pk"))),
        is_revoked=Exists(revoked_players().filter(pk=OuterRef("pk"))),
    )
    people: dict[int | None, Person] = {}
    for each in players:
        revoked = _("An organiser has ended the access of %(player)s.") % {"player": each}
        warnings = [revoked] if each.is_revoked else []
        people[each.pk] = Person(each, each.has_link, each.is_moderator, warnings)
    for ban in bans_in_force().filter(player__in=players):
        person, until = people[ban.player_id], timezone.localtime(ban.until)
        person.warnings.append(
            _("%(player)s is banned until %(time)s. The reason: %(reason)s")
            % {
                "player": person.player,
                "time": date_format(until, "j M Y, H:i"),
                "reason": ban.reason,
            }
        )
    return people


@dataclass(frozen=True)
class Applicant:
    request: JoinRequest
    known: Person | None  # who has the name that they gave
    earlier: Person | None  # who their browser or Discord account has been
    in_game_owner: Player | None  # who else has their in-game name
    account_was_revoked: bool
    was_refused: bool

    @property
    def warnings(self) -> list[str]:
        """Bans and revocations, which a moderator has to have seen."""
        found = [text for each in (self.known, self.earlier) if each for text in each.warnings]
        if self.account_was_revoked:
            found.append(_("An organiser has ended the access of this Discord account."))
        return list(dict.fromkeys(found))

    @property
    def needs_moderator(self) -> bool:
        return bool(self.known or self.in_game_owner or self.warnings)

    @property
    def notes(self) -> list[str]:
        """What else bears on the decision."""
        notes, known = [], self.known and self.known.player
        if self.known:
            notes.append(self.note_on_taking_over(self.known) % {"player": known})
        if self.earlier and self.request.discord_id:
            message = _("This Discord account was linked to %(player)s.")
            notes.append(message % {"player": self.earlier.player})
        elif self.earlier:
            notes.append(
                _("This browser has been used by %(player)s.") % {"player": self.earlier.player}
            )
        if self.in_game_owner:
            message = _("That in-game name belongs to %(player)s, who keeps it.")
            notes.append(message % {"player": self.in_game_owner})
        if self.was_refused:
            notes.append(_("They have been refused before."))
        return notes

    def note_on_taking_over(self, known: Person) -> str:
        if known.player.retired:
            return _("%(player)s has retired. An organiser can bring them back.")
        if known.is_moderator:
            return _("%(player)s is a moderator, so only an organiser can say that this is them.")
        if self.request.discord_id and known.player.discord_id:
            return _("%(player)s has another Discord account. If this is them, it is unlinked.")
        if not self.request.discord_id and known.has_link:
            return _("%(player)s already has a link. If this is them, it stops working.")
        return _("%(player)s is a known player. If this is them, they keep their matches.")


def owners_in_games(names: Sequence[str]) -> dict[str, Player]:
    """By `name_key`, whom a result with that name would go to."""
    taken = InGameName.objects.filter(game__in=games_for_names(), key__in=map(name_key, names))
    owners = {each.key: each.player for each in taken.select_related("player") if each.player}
    return find_players(names) | owners


def describe_requests(requests: Iterable[JoinRequest]) -> list[Applicant]:
    """As things stand now, which may not be as they stood when each was made."""
    requests = list(requests)
    holders = find_players(each.name for each in requests)
    owners = owners_in_games([each.in_game_name for each in requests if each.in_game_name])
    people = describe_players(
        [*(each.pk for each in holders.values()), *(each.earlier_id for each in requests)]
    )
    revoked = set(Revocation.objects.values_list("discord_digest", flat=True))
    refusals = JoinRequest.objects.filter(status=JoinRequest.Status.REFUSED)
    refused = set(refusals.values_list("browser_digest", "discord_id"))
    applicants = []
    for each in requests:
        holder, owner = holders.get(name_key(each.name)), owners.get(name_key(each.in_game_name))
        applicants.append(
            Applicant(
                each,
                known=people[holder.pk] if holder else None,
                earlier=people.get(each.earlier_id),
                in_game_owner=None if owner == holder else owner,
                account_was_revoked=digest(each.discord_id) in revoked,
                was_refused=(each.browser_digest, each.discord_id) in refused,
            )
        )
    return applicants
