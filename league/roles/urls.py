from django.urls import path

from league.core.places import in_both_places
from league.roles import views

urlpatterns = in_both_places(
    [
        path("games/<slug:game>/deal/", views.deal, name="deal"),
        path("matches/<int:match_id>/roles/", views.roles, name="roles"),
        path("matches/<int:match_id>/roles/open/", views.open_role, name="open-role"),
    ]
)
