"""One optional screen for a match: what there is to say of each player, and its map."""

from collections import defaultdict
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.core.access import FORM, Role, allow_in_event
from league.core.actions import action
from league.core.forms import bind, cleaned
from league.core.places import home_of
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.games.actions import name_the_score
from league.matches.actions.play import describe_seats
from league.matches.queries.cards import match_cards
from league.matches.queries.hands import hand_cards
from league.matches.queries.running import matches_with_open_sides
from league.models import Event, Game, Seat
from league.models.matches import REPORTED
from league.party.forms.details import DetailsForm, SeatDetailsForm
from league.party.views.play import match_at

RECENT_SEATS, RECENT_CHOICES = 200, 4


def recent_choices(game: Game) -> tuple[dict[int, list[str]], list[str]]:
    """What each player has played as, the latest first, and what anyone has."""
    known = matches_with_open_sides(game)
    latest = known.order_by("-played_at", "-id").values_list("pk", flat=True)[:RECENT_SEATS]
    seats = Seat.objects.filter(match__in=list(latest)).exclude(played_as="").order_by("-match_id")
    own: dict[int, dict[str, None]] = defaultdict(dict)
    for player, name in seats.values_list("player", "played_as"):
        own[player][name] = None
    pool = game.heroes if game.hand_size else ()
    everyone = sorted({name for names in own.values() for name in names}.union(pool))
    return {player: list(names)[:RECENT_CHOICES] for player, names in own.items()}, everyone


@allow_in_event(Role.GUEST, FORM)
def details(request: Request, event: Event | None, match_id: int) -> HttpResponse:
    [card] = match_cards([match_at(event, match_id)])
    if card.table:
        raise Refusal(_("Details can be added once the result has shown the roles."))
    game, is_over = card.game, card.match.status in REPORTED
    best = next((seat.player.pk for side in card.sides for seat in side.seats if seat.best), None)
    form = bind(request, DetailsForm, initial={"map": card.match.map, "best": best})
    form.fields["map"].label = game.map_label
    own, everyone = recent_choices(game)
    own |= {hand.player.pk: list(hand.heroes) for hand in hand_cards([card.match]).values()}
    seat_form = partial(bind, request, SeatDetailsForm, game, is_over, bool(everyone))
    sides = [(side, [seat_form(seat) for seat in side.seats]) for side in card.sides]
    if request.method != "POST":
        rows = [
            (side, [(each, own.get(each.seat.player.pk, ())) for each in seats])
            for side, seats in sides
        ]
        context = {
            "event": event,
            "card": card,
            "form": form,
            "sides": rows,
            "known": everyone,
            "is_over": is_over,
        }
        return render(request, "party/play/details.html", context)
    sent = cleaned(form)
    changes = {each.seat.player.pk: each.changes() for _side, seats in sides for each in seats}
    if "best" in form.changed_data:
        for player, change in changes.items():
            change["best"] = player == sent["best"]
    with action(guests=True):
        more = {"map": sent["map"]} if "map" in form.data and "map" in form.changed_data else {}
        describe_seats(match_id, request.viewer.actor, changes, **more)
        if sent["label"]:
            name_the_score(game, sent["label"])
    return redirect(home_of(event))
