"""The one-time link that makes an organiser."""

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.accounts.actions import accept_invite, open_invites
from league.accounts.forms import AccountForm
from league.core.access import FORM, Role, allow
from league.core.forms import bind, cleaned
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Event


@allow(Role.ANYONE, FORM)
def welcome(request: Request, secret: str) -> HttpResponse:
    if not open_invites(secret).exists():
        raise Refusal(_("This link has been used or has expired. Sign in, or ask for a new one."))
    if request.method != "POST":
        return render(request, "accounts/welcome.html", {"form": AccountForm()})
    organiser = accept_invite(secret, **cleaned(bind(request, AccountForm)))
    login(request, organiser, "django.contrib.auth.backends.ModelBackend")
    return redirect("home" if Event.objects.exists() else "setup")
