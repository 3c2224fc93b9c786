"""The one-time link that makes an organiser."""

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods

from league.access import Request, Role, allow
from league.actions.accounts import accept_invite, open_invites
from league.forms.base import cleaned
from league.forms.setup import AccountForm
from league.models import Event
from league.refusal import Refusal


@allow(Role.ANYONE)
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: Request, secret: str) -> HttpResponse:
    if not open_invites(secret).exists():
        raise Refusal("This link has been used or has expired. Sign in, or ask for a new one.")
    if request.method != "POST":
        return render(request, "setup/welcome.html")
    organiser = accept_invite(secret, **cleaned(AccountForm(request.POST)))
    login(request, organiser, "django.contrib.auth.backends.ModelBackend")
    return redirect("home" if Event.objects.exists() else "setup")


urlpatterns = [path("welcome/<str:secret>/", welcome, name="welcome")]
