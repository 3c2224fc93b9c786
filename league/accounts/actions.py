import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.accounts.sign_in import counted_names, organiser_called
from league.core.actions import action
from league.core.refusal import Refusal
from league.models import ApiToken, Attendance, Event, Invite, Player
from league.models.accounts import PersonalLink, digest, new_link_secret

INVITE_LASTS = timedelta(days=7)


def someone_can_sign_in() -> bool:
    """An organiser that `evenside token` made has no password, and does not count."""
    organisers = User.objects.filter(is_staff=True, is_active=True)
    return any(user.has_usable_password() for user in organisers)


@action()
def invite_organiser(invited_by: User | None = None) -> str:
    """The secret of a one-time link. With no inviter it replaces the last such link."""
    if invited_by is None:
        Invite.objects.filter(invited_by=None).delete()
    secret = secrets.token_urlsafe(16)
    Invite.objects.create(digest=digest(secret), invited_by=invited_by)
    return secret


def open_invites(secret: str) -> QuerySet[Invite]:
    """An invitation is only as good as the organiser who made it."""
    valid = Q(invited_by__is_active=True, invited_by__is_staff=True)
    if not someone_can_sign_in():
        valid |= Q(invited_by=None)
    since = timezone.now() - INVITE_LASTS
    return Invite.objects.filter(valid, digest=digest(secret), created_at__gte=since)


@action(guests=True)
def accept_invite(secret: str, name: str, password: str) -> User:
    """Whoever holds the secret may do this."""
    if not open_invites(secret).delete()[0]:
        raise Refusal(_("This link has been used or has expired."))
    user = find_or_add_organiser(name)
    if user.has_usable_password() or not user.is_active:
        raise Refusal(_("There is already an organiser called %(name)s.") % {"name": name}, "name")
    user.set_password(password)
    user.save()
    return user


@action()
def find_or_add_organiser(name: str) -> User:
    """A new one has no password, so cannot sign in until one is set."""
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError:
        raise Refusal(
            _("An organiser's name is up to 150 letters, digits and @ . + - _, with no spaces."),
            "name",
        ) from None
    return organiser_called(name) or User.objects.create_superuser(name)


@action()
def issue_token(organiser: User, **fields: Any) -> str:
    """The token itself, which cannot be looked up again. `fields` are those of ApiToken."""
    secret = secrets.token_hex(20)
    token = ApiToken(digest=digest(secret), organiser=organiser, **fields)
    try:
        token.validate_constraints()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    token.save()
    return secret


@action()
def reset_password(organiser: User, password: str) -> None:
    """Also lets them back in after too many wrong tries, or after they were switched off."""
    try:
        validate_password(password, organiser)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), "password") from None
    organiser.set_password(password)
    organiser.is_active = True
    organiser.save()
    AccessAttempt.objects.filter(username__in=counted_names(organiser.username)).delete()


@action()
def issue_personal_links(event: Event | None, players: Iterable[Player]) -> None:
    """Those who have one keep it. All are on the event's list afterwards, ready to check in."""
    ids = dict.fromkeys(player.pk for player in players)
    linked = set(PersonalLink.objects.filter(event=event).values_list("player", flat=True))
    PersonalLink.objects.bulk_create(
        PersonalLink(event=event, player_id=pk) for pk in ids if pk not in linked
    )
    if event:
        away = (Attendance(event=event, player_id=pk, status=Attendance.Status.AWAY) for pk in ids)
        Attendance.objects.bulk_create(away, ignore_conflicts=True)


@action()
def replace_personal_link(link: PersonalLink) -> None:
    """Every browser that came in by the old one is signed out."""
    link.secret = new_link_secret()
    link.save(update_fields=["secret"])


@action()
def revoke_personal_link(link: PersonalLink) -> None:
    link.delete()
