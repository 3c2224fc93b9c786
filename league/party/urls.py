from django.urls import path

from league.core.places import in_both_places
from league.party.views import attendance, details, entry, join, play, setup

MATCH = "matches/<int:match_id>"

playing = [
    path(f"{MATCH}/result/", play.report, name="report"),
    path(f"{MATCH}/disagreement/", play.disagreement, name="disagreement"),
    path(f"{MATCH}/margin/", play.margin, name="margin"),
    path(f"{MATCH}/details/", details.details, name="details"),
    path(f"{MATCH}/abandon/", play.abandon, name="abandon"),
    path(f"{MATCH}/undo/", play.undo, name="undo"),
    path(f"{MATCH}/rematch/", play.rematch, name="rematch"),
    path("enter/", entry.enter_at_event, name="enter"),
    path("games/<slug:game>/positions/", setup.positions, name="positions"),
]

urlpatterns = [
    path("events/new/", setup.setup, name="setup"),
    path("events/<slug:slug>/again/", setup.same_again, name="same-again"),
    path("events/<slug:slug>/levels/", setup.levels, name="levels"),
    path("events/<slug:slug>/games/new/", setup.new_game, name="new-game"),
    path("events/<slug:slug>/games/<slug:game>/", setup.choose_game, name="choose-game"),
    path("j/", join.join, name="join"),
    path("j/<str:code>/", join.join_by_link, name="join-by-code"),
    path("j/<str:code>/<str:given_pass>/", join.join_by_link, name="join-by-link"),
    path("events/<slug:slug>/me/", join.pick_name, name="pick-name"),
    path("events/<slug:slug>/invite/", join.invite, name="invite"),
    path("events/<slug:slug>/people/", attendance.add_people, name="add-people"),
    path("events/<slug:slug>/people/<slug:player>/", attendance.mark, name="mark"),
    path("events/<slug:slug>/yesterday/", attendance.bring_back, name="bring-back"),
    path("events/<slug:slug>/prepare/", play.prepare, name="prepare"),
    *in_both_places(playing),
    path("matches/new/", entry.enter_outside_events, name="enter-outside-events"),
]
