from django.urls import path

from league.history.views import games, lists, match_page, players

urlpatterns = [
    path("", lists.home_page, name="home"),
    path("games/", lists.game_list, name="games"),
    path("games/<slug:slug>/", games.game_page, name="game"),
    path("events/", lists.event_list, name="events"),
    path("players/", lists.player_list, name="players"),
    path("players/compare/", players.compare_page, name="compare"),
    path("players/<slug:slug>/", players.player_page, name="player"),
    path("matches/", lists.match_list, name="matches"),
    path("matches/<int:match_id>/", match_page.match_page, name="match"),
]
