from django.urls import path

from league.moderation import views

urlpatterns = [
    path("moderate/", views.overview, name="moderate"),
    path("moderate/bans/", views.ban, name="ban"),
    path("moderate/bans/<int:ban_id>/lift/", views.lift, name="lift-ban"),
    path("moderate/misses/<int:miss_id>/forgive/", views.forgive, name="forgive"),
    path("moderate/matches/<int:match_id>/", views.decide, name="decide"),
    path("moderate/matches/<int:match_id>/substitute/", views.substitute, name="bring-in"),
]
