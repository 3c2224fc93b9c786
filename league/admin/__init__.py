"""Django's admin, arranged around the organiser's jobs. Importing a module registers its pages."""

from django.contrib import admin

from league.admin import accounts, changes, events, games, league, matches, players, tournaments

__all__ = ["accounts", "changes", "events", "games", "league", "matches", "players", "tournaments"]

admin.site.index_title = "Organise"
admin.site.empty_value_display = "–"
