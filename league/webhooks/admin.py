from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.base import (
    LeagueAdmin,
    Tool,
    admin_url,
    confirm,
    redirect_to_secret,
    route,
    show_secret,
)
from league.models.webhooks import EVENTS, Delivery, Webhook
from league.webhooks.actions import save_webhook, send_again, send_test
from league.webhooks.sending import FAILURES


class WebhookForm(forms.ModelForm):
    events = forms.MultipleChoiceField(
        label=gettext_lazy("Send when"),
        choices=list(EVENTS.items()),
        widget=forms.CheckboxSelectMultiple,
    )


def test_page(request: HttpRequest, webhook_id: int) -> HttpResponse:
    webhook = get_object_or_404(Webhook, pk=webhook_id)

    def test() -> str:
        send_test(webhook)
        return _("The test message is on its way. Reload this page to see how it went.")

    text = _("It goes to %(webhook)s, like any other message.") % {"webhook": webhook}
    return confirm(
        request, _("Send a test message?"), text, _("Send"), admin_url("delivery_changelist"), test
    )


@admin.register(Webhook)
class WebhookAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "A webhook tells another program, or a Discord channel, what happens in the league."
    )
    form = WebhookForm
    fields = ["url", "format", "events", "active"]
    list_display = ["__str__", "format", "active", "failing"]
    pages = [route("<int:webhook_id>/test/", test_page, "webhook_test")]

    @admin.display(description=gettext_lazy("Failed messages"))
    def failing(self, webhook: Webhook) -> int:
        return webhook.deliveries.exclude(failure="").count()

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        save_webhook(obj)

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if "made" not in request.GET:
            return super().add_view(request, *args, **options)
        text = _("The receiver checks each message's signature with it.")
        back = admin_url("webhook_changelist")
        return show_secret(request, _("The webhook's secret"), back, text=text, opts=self.opts)

    def response_add(self, request: HttpRequest, obj: Webhook, *args: Any) -> HttpResponse:
        if obj.format == Webhook.Format.DISCORD:  # which checks no signature
            return redirect(admin_url("webhook_change", obj.pk))
        return redirect_to_secret(request, obj.secret)

    def tools(self, obj: Webhook) -> list[Tool]:
        return [
            Tool(_("Send a test message"), admin_url("webhook_test", obj.pk)),
            Tool(
                _("Its messages"), f"{admin_url('delivery_changelist')}?webhook__id__exact={obj.pk}"
            ),
        ]


@admin.register(Delivery)
class DeliveryAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "The messages of the last two weeks. One that fails is tried again for over a day, "
        "and later ones wait for it."
    )
    list_display = fields = readonly_fields = (
        "type",
        "webhook",
        "created_at",
        "state",
        "tries",
        "due_at",
    )
    list_filter = ["webhook"]
    actions = ["retry"]
    forbidden = ["add"]

    @admin.display(description=gettext_lazy("State"), ordering="failure")
    def state(self, delivery: Delivery) -> str:
        if not delivery.failure:
            return _("On its way") if delivery.due_at else _("Arrived")
        return str(
            FAILURES.get(delivery.failure)
            or _("The receiver answered with the status %(status)s.") % {"status": delivery.failure}
        )

    @admin.action(description=gettext_lazy("Send again"))
    def retry(self, request: HttpRequest, deliveries: QuerySet[Delivery]) -> None:
        send_again(deliveries)
