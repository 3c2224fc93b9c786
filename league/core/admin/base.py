"""What all admin pages share: writes are actions, and a Refusal shows where it was caused."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from league.core.actions import Actor, action
from league.core.admin.fields import DayInput, MomentField, PlayerField
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.core.wording import number_text
from league.models import Player, Seat
from league.models.accounts import digest
from league.models.players import players_like
from league.models.references import references_to

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as StrOrPromise

SECRET_COOKIE = "evenside_secret"
# As `search_fields`: finds rows by any name of their player.
BY_PLAYER = ["player__key"]


class Tool(NamedTuple):
    """A link above a form, to something else that can be done with its subject."""

    label: "StrOrPromise"
    url: str


def admin_url(name: str, *arguments: object) -> str:
    return reverse(f"admin:league_{name}", args=arguments)


def route(pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
    return path(pattern, admin.site.admin_view(view), name=f"league_{name}")


def list_title(opts: Any) -> str:
    heading = getattr(admin.site.get_model_admin(opts.model), "heading", "")
    return str(heading or opts.verbose_name_plural)


def actor_of(request: HttpRequest) -> Actor:
    return cast(Request, request).viewer.actor


def show_page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    shared = admin.site.each_context(request) | {"title": title, "opts": None}
    return TemplateResponse(request, f"admin/{template}.html", shared | context)


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


def confirm(
    request: HttpRequest,
    title: object,
    text: object,
    button: object,
    back: str,
    do: Callable[[], str],
) -> HttpResponse:
    """Asks first. `do` returns what to tell the organiser afterwards."""
    form = forms.Form(request.POST)
    if request.method == "POST":
        with refusals_shown_in(form):
            messages.success(request, do())
            return redirect(back)
    return show_page(request, "confirm", title, form=form, text=text, button=button, back=back)


def redirect_to_secret(request: HttpRequest, secret: str) -> HttpResponse:
    """Shown in answer to the POST itself, a reload would make a second one."""
    response = redirect(f"{request.path}?made")
    options: dict[str, Any] = {"secure": request.is_secure(), "httponly": True, "samesite": "Lax"}
    response.set_signed_cookie(SECRET_COOKIE, secret, max_age=60, path=request.path, **options)
    return response


def show_secret(request: HttpRequest, title: object, back: Any, **context: Any) -> HttpResponse:
    secret = request.get_signed_cookie(SECRET_COOKIE, None)
    if secret is None:
        messages.info(
            request, _("It was shown once. If you did not copy it, delete it and make another.")
        )
        return redirect(back)
    response = show_page(request, "secret", title, secret=secret, back=back, **context)
    response.delete_cookie(SECRET_COOKIE, request.path, samesite="Lax")
    return response


def version_of(form: forms.BaseForm) -> str:
    """Changes when any stored value that the form shows does."""
    return digest(
        repr([form.get_initial_for_field(field, name) for name, field in form.fields.items()])
    )


class LeagueAdmin(admin.ModelAdmin):
    heading: "StrOrPromise" = ""  # of the list, where its link does not use the model's name
    intro: "StrOrPromise" = ""  # shown above the list
    forbidden: Collection[str] = ()  # of "add", "change" and "delete"
    pages: Sequence[URLPattern] = ()  # its own, beside Django's
    list_per_page = 50
    # Each of these would count the whole table again.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    formfield_overrides = {
        models.DateTimeField: {"form_class": MomentField, "widget": MomentField.widget},
        models.DateField: {"widget": DayInput},
    }

    def title_of(self, obj: Any) -> str:
        return str(obj)

    def tools(self, obj: Any) -> list[Tool]:
        return []

    def advice_on_deleting(self, obj: Any) -> object:
        return ""

    def get_urls(self) -> list[URLPattern]:
        return [*self.pages, *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return "add" not in self.forbidden and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return "change" not in self.forbidden and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return "delete" not in self.forbidden and super().has_delete_permission(request, obj)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.related_model is Player:
            return PlayerField(label=capfirst(db_field.verbose_name), required=not db_field.blank)
        if db_field.many_to_one:
            return db_field.formfield(**options)  # without the pop-up buttons
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if search_term and self.search_fields == BY_PLAYER:
            return queryset.filter(player__in=players_like(search_term)), False
        if not (key := name_key(search_term)):
            return queryset, False
        # In Python, because SQLite knows the letter case of ASCII only. These tables are small.
        rows = queryset.values_list("pk", *self.search_fields)
        found = [pk for pk, *texts in rows if any(key in name_key(text) for text in texts)]
        return queryset.filter(pk__in=found), False

    def get_action_choices(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        return super().get_action_choices(request, [("", str(_("With the selected…")))])

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method == "POST":
            try:
                with action():
                    return super().changeform_view(request, *args, **options)
            except Refusal as refusal:
                # All is rolled back. Going through the form again shows it as it was typed.
                request.refusal = refusal  # type: ignore[attr-defined]
        return super().changeform_view(request, *args, **options)

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        form_class: Any = super().get_form(request, *args, **options)

        class Form(form_class):
            def full_clean(self) -> None:
                with refusals_shown_in(self):  # of the model's `clean`, or of the attempt to save
                    super().full_clean()
                    if refusal := getattr(request, "refusal", None):
                        raise refusal

        return Form

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        if change and request.POST.get("version", version_of(form)) != version_of(form):
            raise Refusal(
                _("This changed after you opened the form. Nothing was saved: open it again.")
            )
        return super().save_form(request, form, change)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if obj := context["original"]:
            version = request.POST.get("version") or version_of(context["adminform"].form)
            context |= {"title": self.title_of(obj), "tools": self.tools(obj), "version": version}
        return super().render_change_form(request, context, *args, **options)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = list_title(self.opts)
        try:
            return super().changelist_view(request, {"title": title, "intro": self.intro})
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts what depends on them. Django would list each of a game's 100,000 matches."""
        going, blocking = count_dependants(self.model, [obj.pk for obj in objs])
        protected = [f"{kind}: {number_text(count, ',')}" for kind, count in blocking.items()]
        return [str(obj) for obj in objs], going, set(), protected

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
        obj = context["object"]
        title = (
            _("%(name)s cannot be deleted") % {"name": obj}
            if context["protected"]
            else _("Delete %(name)s?") % {"name": obj}
        )
        context |= {"title": title, "advice": self.advice_on_deleting(obj)}
        return super().render_delete_form(request, context)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **options)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        with action():
            queryset.delete()


def count_dependants(
    model: type[models.Model], ids: Sequence[int]
) -> tuple[Counter[str], Counter[str]]:
    """By kind: the rows that would be deleted too, and the rows that forbid it."""
    going, blocking = Counter[str](), Counter[str]()
    for field in references_to(model):
        other = field.model._meta
        if other.auto_created:  # the table behind a many-to-many field has no name for people
            continue
        count = field.model._default_manager.filter(**{f"{field.name}__in": ids}).count()
        kind = str(_("matches played") if field.model is Seat else other.verbose_name_plural)
        if field.remote_field.on_delete is models.CASCADE:
            going[kind] += count
        elif field.remote_field.on_delete is models.PROTECT:
            blocking[kind] += count
    return +going, +blocking
