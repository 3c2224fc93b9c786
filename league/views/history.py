from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from league.access import Request, Role, allow


@allow(Role.VISITOR)
def page(request: Request, **_: object) -> HttpResponse:
    return render(request, "base.html")


urlpatterns = [
    path("", page, name="home"),
    path("games/<slug:slug>/", page, name="game"),
    path("players/<slug:slug>/", page, name="player"),
    path("matches/<int:match_id>/", page, name="match"),
]
