from django.urls import path

from league.core.places import in_both_places
from league.heroes import views

urlpatterns = in_both_places(
    [path("matches/<int:match_id>/hands/<slug:player>/", views.play_hand, name="hand")]
)
