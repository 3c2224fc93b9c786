from django.urls import path

from league.dashboard.views.closing import close_page
from league.dashboard.views.event import event_page, recap_file
from league.dashboard.views.tv import tv_page

urlpatterns = [
    path("events/<slug:slug>/", event_page, name="event"),
    path("events/<slug:slug>/tv/", tv_page, name="tv"),
    path("events/<slug:slug>/close/", close_page, name="close-event"),
    path("events/<slug:slug>/recap.html", recap_file, name="recap-file"),
]
