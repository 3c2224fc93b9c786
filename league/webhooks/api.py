from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.access import Organisers
from league.core.api.conventions import SavedByAction
from league.models.webhooks import EVENTS, Webhook
from league.webhooks.actions import delete_webhook, save_webhook, send_test


class WebhookSerializer(SavedByAction):
    save_row = staticmethod(save_webhook)
    events = serializers.ListField(
        child=serializers.ChoiceField(list(EVENTS)), max_length=len(EVENTS)
    )

    class Meta:
        model = Webhook
        fields = ["id", "url", "format", "events", "active"]


class NewWebhookSerializer(WebhookSerializer):
    class Meta:
        model = Webhook
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class Webhooks(viewsets.ModelViewSet[Webhook]):
    """The secret is in the reply to a POST, and in no other."""

    queryset = Webhook.objects.all()
    permission_classes = [Organisers]
    lookup_value_converter = "int"

    def get_serializer_class(self) -> type[WebhookSerializer]:
        return NewWebhookSerializer if self.action == "create" else WebhookSerializer

    def perform_destroy(self, instance: Webhook) -> None:
        delete_webhook(instance)

    @extend_schema(request=None, responses={202: None})
    @action(["POST"], detail=True)
    def test(self, request: Request, pk: int) -> Response:
        """Sends a message of the type `test`."""
        send_test(self.get_object())
        return Response(status=202)


ROUTES = {"webhooks": Webhooks}
