import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from league.actions.base import action
from league.models import ApiToken, Invite
from league.models.accounts import digest
from league.refusal import Refusal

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
    invites = Invite.objects.filter(
        digest=digest(secret), created_at__gte=timezone.now() - INVITE_LASTS
    )
    return invites.exclude(invited_by=None) if someone_can_sign_in() else invites


@action()
def accept_invite(secret: str, name: str, password: str) -> User:
    if not open_invites(secret).delete()[0]:
        raise Refusal("This link has been used or has expired.")
    user = find_or_add_organiser(name)
    if user.has_usable_password() or not user.is_active:
        raise Refusal(f"There is already an organiser called {name}.", "name")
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
            "An organiser's name is up to 150 letters, digits and @ . + - _, with no spaces.",
            "name",
        ) from None
    return User.objects.filter(username__iexact=name).first() or User.objects.create_superuser(name)


@action()
def issue_token(organiser: User, label: str = "", results_only: bool = False) -> str:
    """The token itself, which cannot be looked up again."""
    secret = secrets.token_hex(20)
    ApiToken.objects.create(
        digest=digest(secret), organiser=organiser, label=label, results_only=results_only
    )
    return secret
