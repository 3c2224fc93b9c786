from django.urls import path

from league.members import views

MATCH = "play/matches/<int:match_id>"

urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/games/<slug:game>/queue/", views.queue, name="queue"),
    path(f"{MATCH}/answer/", views.answer, name="answer"),
    path(f"{MATCH}/dispute/", views.dispute, name="dispute"),
    path(f"{MATCH}/absent/", views.absent, name="absent"),
    path(f"{MATCH}/take-seat/", views.take_seat, name="take-seat"),
    path(f"{MATCH}/host/", views.host, name="host"),
]
