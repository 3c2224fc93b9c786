"""The short way to a match of a few, which leaves the room's game and turns alone."""

import secrets

from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.core.access import FORM, Role, allow_in_event
from league.core.actions import action
from league.core.forms import cleaned
from league.core.viewer import Request
from league.games.actions import guess_levels
from league.matches.actions.gate import Waive
from league.matches.queries.lobby import maps_in_turn
from league.models import Event, Game
from league.teams.actions.picking import start_teams
from league.teams.forms import SplitForm, read_split
from league.teams.queries.side_tables import (
    A_FEW,
    free_for_side_table,
    likeliest_game,
    side_table_games,
    side_table_teams,
)


@allow_in_event(Role.GUEST, FORM)
def side_table(request: Request, event: Event) -> HttpResponse:
    if request.method == "POST":
        return start(request, event)
    games, me = side_table_games(list(Game.objects.all()), A_FEW), request.viewer.player
    named = next((game for game in games if game.slug == request.GET.get("game")), None)
    context = {
        "event": event,
        "games": games,
        "chosen": named or (games and likeliest_game(event, games, me)),
        "people": sorted(free_for_side_table(event), key=lambda player: player != me),
        "key": secrets.token_hex(12),
    }
    return render(request, "teams/side_table.html", context)


def start(request: Request, event: Event) -> HttpResponse:
    sent = cleaned(SplitForm(request.POST))
    game, players = sent["game"], read_split(event, ".".join(request.POST.getlist("players")))[0]
    with action(guests=True):
        guess_levels(game, players)
        start_teams(
            event,
            game,
            [side_table_teams(event, game, players)],
            request.viewer.actor,
            sent["key"],
            waive=Waive.RULES if sent["break_rules"] else Waive.NOTHING,
            map=next(iter(maps_in_turn(game, None)), ""),
            side_table=True,
        )
    return redirect(event)
