from django.urls import path

from league.joining.views import asking, people, setup

urlpatterns = [
    path("join/", asking.join_league, name="join-league"),
    path("join/<slug:secret>/", asking.join_league, name="league-link"),
    path("moderate/people/", people.people, name="moderate-people"),
    path("moderate/requests/<int:request_id>/", people.decide, name="decide-request"),
    path("moderate/people/<slug:player>/link/", people.new_link, name="give-new-link"),
    path("setup/", setup.set_up_league, name="setup-league"),
]
