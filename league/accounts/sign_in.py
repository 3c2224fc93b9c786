"""Signing in: a name is the same in any letter case, and wrong passwords are counted."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from league.core.names import name_key

KNOWN_COOKIE = "evenside_known"
SIGN_IN_ROUTES = ("admin:login", "welcome")


def organiser_called(name: str) -> User | None:
    return next(
        (user for user in User.objects.all() if name_key(user.username) == name_key(name)), None
    )


class AnyLetterCase(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: Any = None, password: Any = None, **_: Any
    ) -> Any:
        user = organiser_called(username or "")
        if user is None or user.username == username:  # Django's own backend has tried that
            return None
        return super().authenticate(request, user.username, password)


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What wrong passwords are counted under.

    Browsers that have signed in before have a count of their own, which a prankster behind the
    same address cannot use up.
    """
    name = (credentials or request.POST).get("username") or ""
    user, cookie = organiser_called(name), request.COOKIES.get(KNOWN_COOKIE, "")
    is_known = user and constant_time_compare(cookie, proof_of_sign_in(user))
    return counted_names(name)[bool(is_known)]


def counted_names(name: str) -> tuple[str, str]:
    """For strangers, and for known browsers. A typed name has no capitals left."""
    key = name_key(name)[:150]
    return key, f"KNOWN {key}"


def proof_of_sign_in(user: User) -> str:
    """A new password makes every browser a stranger again."""
    return salted_hmac(KNOWN_COOKIE, user.password, algorithm="sha256").hexdigest()


def remember_browsers(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, route = get_response(request), request.resolver_match
        is_sign_in = request.method == "POST" and route and route.view_name in SIGN_IN_ROUTES
        if is_sign_in and isinstance(request.user, User):
            response.set_cookie(
                KNOWN_COOKIE,
                proof_of_sign_in(request.user),
                max_age=timedelta(days=365),
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
