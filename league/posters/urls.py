from django.urls import path

from league.posters import views

urlpatterns = [
    path("matches/<int:match_id>/poster/", views.result, name="poster-result"),
    path("events/<slug:slug>/posters/podium/", views.podium, name="poster-podium"),
    path("events/<slug:slug>/posters/part/", views.part, name="poster-part"),
    path(
        "events/<slug:slug>/tournaments/<int:pk>/poster/",
        views.tournament,
        name="poster-tournament",
    ),
]
