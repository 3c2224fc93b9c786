from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from league.access import Role, allow
from league.api import events, games, history, matches, players, seasons, tournaments

router = SimpleRouter(use_regex_path=False)
router.register("games", games.Games, "api-game")
router.register("players", players.Players, "api-player")
router.register("events", events.Events, "api-event")
router.register("matches", matches.Matches, "api-match")
router.register("rating-history", history.RatingHistory, "api-move")
router.register("tournaments", tournaments.Tournaments, "api-tournament")
router.register("seasons", seasons.Seasons, "api-season")

# They describe the program, not the league, so a private league shows them too.
public = allow(Role.ANYONE)
docs = SpectacularSwaggerSplitView.as_view(template_name="api/docs.html")

urlpatterns = [
    path("v1/", include(router.urls)),
    path("schema/", public(SpectacularJSONAPIView.as_view()), name="schema"),
    path("docs/", public(docs), name="api-docs"),
]
