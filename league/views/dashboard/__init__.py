"""An event's own page, which becomes its recap, and its TV."""

from django.urls import path

from league.views.dashboard.event import event_page
from league.views.dashboard.tv import tv_page

urlpatterns = [
    path("events/<slug:slug>/", event_page, name="event"),
    path("events/<slug:slug>/tv/", tv_page, name="tv"),
]
