"""Organisers, their invitations and API tokens. A secret is shown once, when it is made."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as django_pages  # noqa: F401
from django.contrib.auth.models import Group, User
from django.db.models import Field, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.accounts.actions import INVITE_LASTS, invite_organiser, issue_token
from league.accounts.forms import SignInForm
from league.accounts.sign_in import organiser_called
from league.core.admin.base import (
    LeagueAdmin,
    Tool,
    admin_url,
    redirect_to_secret,
    show_page,
    show_secret,
)
from league.core.formatting import when
from league.core.network import site_addresses
from league.core.refusal import Refusal
from league.models import ApiToken, Invite

# Importing Django's pages registered them. Every organiser may do everything, so they have no use.
admin.site.unregister([User, Group])
admin.site.login_form = SignInForm
# Django builds its headings, actions and messages from these names.
User._meta.verbose_name, User._meta.verbose_name_plural = _("organiser"), _("organisers")
cast(Field, User._meta.get_field("username")).verbose_name = _("name")


class OrganiserForm(forms.ModelForm):
    is_active = forms.BooleanField(
        label=_("Can sign in"),
        required=False,
        help_text=_("Turning this off stops their tokens too."),
    )

    class Meta:
        help_texts = {"username": _("One word, to sign in with.")}
        error_messages = {
            "username": {
                "invalid": _("Use one word, of letters, digits and @ . + - _ only."),
                "unique": _("Another organiser has this name."),
            }
        }


@admin.register(User)
class OrganiserAdmin(LeagueAdmin):
    intro = _("Every organiser can do everything. Adding one makes a link to send to them.")
    form = OrganiserForm
    fields = ["username", "is_active"]
    list_display = ["username", "access", "last_login"]
    ordering = ["username"]

    @admin.display(description=_("May"))
    def access(self, user: User) -> object:
        if not user.is_active:
            return _("Switched off")
        return _("Signs in") if user.has_usable_password() else _("Tokens only")

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        return redirect(admin_url("invite_add"))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # So there is always one who can sign in.
        if obj == request.user and not obj.is_active:
            raise Refusal(_("You cannot switch yourself off. Ask another organiser."), "is_active")
        if organiser_called(obj.username) not in (None, obj):
            raise Refusal(
                _("There is already an organiser called %(name)s.") % {"name": obj.username},
                "username",
            )
        obj.save()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        if any(user == request.user for user in queryset):
            raise Refusal(_("You cannot delete yourself. Ask another organiser."))
        super().delete_queryset(request, queryset)

    def tools(self, obj: User) -> list[Tool]:
        return [Tool(_("API tokens"), admin_url("apitoken_changelist"))]


@admin.register(Invite)
class InviteAdmin(LeagueAdmin):
    intro = _("Links to become an organiser that have not been used. Delete one to withdraw it.")
    list_display = ["__str__", "invited_by", "expires"]
    readonly_fields = ["invited_by", "expires"]
    ordering = ["-id"]
    forbidden = ["change"]

    def expires(self, invite: Invite) -> object:
        end = invite.created_at + INVITE_LASTS
        return when(end) if end > timezone.now() else _("Expired")

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        text = _(
            "Whoever opens the link chooses a name and a password, and can then "
            "do all that you can. It works once, within %(days)s days."
        ) % {"days": INVITE_LASTS.days}
        context = {"text": text, "back": admin_url("invite_changelist"), "opts": self.opts}
        if "made" in request.GET:
            return show_secret(request, _("Send this link"), **context)
        if request.method != "POST":
            context |= {"form": forms.Form(), "button": _("Make the link")}
            return show_page(request, "confirm", _("Invite an organiser"), **context)
        path = reverse("welcome", args=[invite_organiser(cast(User, request.user))])
        return redirect_to_secret(request, site_addresses(request)[0] + path)


@admin.register(ApiToken)
class TokenAdmin(LeagueAdmin):
    intro = _("A token lets a bot or a game server use the API. Deleting one revokes it at once.")
    list_display = ["__str__", "organiser", "may", "created_at"]
    fields = ["label", "results_only", "for_bot"]
    ordering = ["-id"]

    @admin.display(description=_("May"), ordering="results_only")
    def may(self, token: ApiToken) -> object:
        if token.for_bot:
            return str(_("Act for members on Discord"))
        return str(_("Report results") if token.results_only else _("Do everything"))

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        form = self.get_form(request)(request.POST or None)
        context = {"back": admin_url("apitoken_changelist"), "opts": self.opts}
        if "made" in request.GET:
            text = _("Send it with each request, in the header “Authorization: Token …”.")
            return show_secret(request, _("Your new token"), text=text, **context)
        if not form.is_valid():
            context |= {"form": form, "text": "", "button": _("Issue the token")}
            return show_page(request, "confirm", _("Issue an API token"), **context)
        secret = issue_token(cast(User, request.user), **form.cleaned_data)
        return redirect_to_secret(request, secret)

    def advice_on_deleting(self, obj: ApiToken) -> object:
        return _("Programs that use this token are refused from now on.")
