"""What happened. Ratings, which are derived from it, are in the `ratings` app."""

from league.models import (
    calls,
    discipline,
    drafts,
    joining,
    picking,
    pictures,
    portraits,
    queues,
    rankings,
    roles,
    running,
    servers,
    tasks,
    tournaments,
    votes,
    webhooks,
)
from league.models.abilities import StartingLevel
from league.models.accounts import ApiToken, Invite
from league.models.changes import Change
from league.models.events import Attendance, Event
from league.models.games import Game
from league.models.imports import ImportBatch
from league.models.league import League, Pulse
from league.models.matches import Match, Seat, Side
from league.models.merges import Merge
from league.models.players import Alias, Player
from league.models.seasons import Season

__all__ = [
    "Alias",
    "ApiToken",
    "Attendance",
    "Change",
    "Event",
    "Game",
    "ImportBatch",
    "Invite",
    "League",
    "Match",
    "Merge",
    "Player",
    "Pulse",
    "Season",
    "Seat",
    "Side",
    "StartingLevel",
    "calls",
    "discipline",
    "drafts",
    "joining",
    "picking",
    "pictures",
    "portraits",
    "queues",
    "rankings",
    "roles",
    "running",
    "servers",
    "tasks",
    "tournaments",
    "votes",
    "webhooks",
]
