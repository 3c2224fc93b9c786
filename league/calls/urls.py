from django.urls import path

from league.calls import views
from league.core.places import in_both_places

INVITE = "play/calls/invites/<int:invite_id>"

urlpatterns = [
    path("calls/", views.banner, name="calls"),
    path("calls/on-my-way/", views.on_my_way, name="call-answer"),
    path("play/calls/ready/", views.ready, name="call-ready"),
    path(f"{INVITE}/accept/", views.answer_invite, {"accept": True}, "invite-accept"),
    path(f"{INVITE}/decline/", views.answer_invite, {"accept": False}, "invite-decline"),
    *in_both_places([path("missing/<slug:key>/", views.missing, name="call-missing")]),
]
