"""The first run of a league that has no event."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.core.access import FORM, Role, allow
from league.core.actions import action
from league.core.admin.base import admin_url
from league.core.forms import bind, cleaned
from league.core.viewer import Request
from league.games.actions import change_game, find_or_add_game
from league.joining.actions import choose_admission
from league.joining.forms import NoEventForm
from league.models import Game, League
from league.party.actions.setup import choose_readers, name_league
from league.party.forms.setup import FirstRunForm, ReadersForm

STRANGERS_READY_SECONDS = 60


@allow(Role.ORGANISER, FORM)
def set_up_league(request: Request) -> HttpResponse:
    league_form, form = bind(request, FirstRunForm), bind(request, NoEventForm)
    league_form.fields["time_zone"].help_text = ""  # which is about parties
    readers_form = bind(request, ReadersForm) if request.league.has_to_choose_readers else None
    if request.method != "POST":
        if League.objects.exists():
            return redirect(admin_url("league_changelist"))
        forms = {"league_form": league_form, "readers_form": readers_form, "form": form}
        return render(request, "joining/setup.html", forms | {"games": Game.objects.all()})
    named, sent = cleaned(league_form), cleaned(form)
    with action():
        name_league(named["league"], named["time_zone"])
        if readers_form:
            choose_readers(cleaned(readers_form)["readers"])
        game = find_or_add_game(sent["game"], sent["shape"], sent["team_size"], sent["preset"])
        if sent["queue_size"]:
            change_game(game, queue_size=sent["queue_size"])
        league = choose_admission(sent["admission"])
        if league.takes_requests:
            change_game(game, ready_seconds=STRANGERS_READY_SECONDS)
    return redirect("moderate-people" if league.takes_requests else admin_url("member_links"))
