"""The hall of fame, and each prize in words."""

from collections.abc import Callable, Hashable, Iterable
from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from league.core.access import Role, allow
from league.core.forms import cleaned
from league.core.viewer import Request
from league.dashboard.queries.honours import PLACES, award_of
from league.history.forms import StandingsForm
from league.models.seasons import TITLES
from league.trophies.queries import prizes
from league.trophies.queries.prizes import SEASON, Prize

OCCASIONS_PER_PAGE = 6


def symbol_of(prize: Prize) -> str:
    if prize.place is None:
        return award_of(prize.kind, prize.game)[0]
    return "laurel" if prize.kind == SEASON else "cup" if prize.place == 1 else "medal"


def name_of(prize: Prize) -> str:
    if prize.place is None:
        return award_of(prize.kind, prize.game)[1]
    return str(TITLES[prize.place].label if prize.kind == SEASON else PLACES[prize.place])


def headline_of(win: Prize) -> str:
    if win.kind == SEASON:
        return _("Champion of %(season)s") % {"season": win.occasion.name}
    return _("Winner of %(event)s") % {"event": win.occasion.name}


def grouped(won: Iterable[Prize], key: Callable[[Prize], Hashable]) -> list[list[Prize]]:
    return [list(alike) for _key, alike in groupby(won, key)]


def podiums_in(won: list[Prize]) -> list[list[list[Prize]]]:
    """A season has one for each game. Each is a list of steps, with all who share one."""
    by_game = grouped((prize for prize in won if prize.place), lambda prize: prize.game)
    return [grouped(podium, lambda prize: prize.place) for podium in by_game]


def awards_in(won: list[Prize]) -> list[list[Prize]]:
    return grouped((each for each in won if not each.place), lambda each: (each.kind, each.game))


@allow(Role.VISITOR)
def hall_of_fame(request: Request) -> HttpResponse:
    chosen = cleaned(StandingsForm(request.GET))
    player, number = chosen["player"], chosen["page"] or 1
    end = number * OCCASIONS_PER_PAGE
    occasions = prizes.latest_occasions(player, end + 1)
    shown = prizes.prizes_at(occasions[end - OCCASIONS_PER_PAGE : end], player)
    context = {
        "player": player,
        "page": {"number": number, "has_next": len(occasions) > end},
        "table": prizes.most_decorated(player) if number == 1 else [],
        "occasions": [(each, won, podiums_in(won), awards_in(won)) for each, won in shown.items()],
    }
    return render(request, "trophies/hall.html", context)
