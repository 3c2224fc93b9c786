"""Joining an event: by its QR code or its short code, and then by picking a name."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from league.core import limits, rate_limits
from league.core.access import FORM, Role, allow, allow_in_event
from league.core.actions import action
from league.core.forms import bind, cleaned
from league.core.guest_cookie import device_of, pass_for, remember_guest
from league.core.name_lists import SAME_PERSON
from league.core.network import site_addresses
from league.core.refusal import Question, Refusal
from league.core.viewer import Request
from league.models import Event, League, Player
from league.models.players import find_player
from league.party.actions.events import take_name, welcome_back
from league.party.forms.setup import CodeForm, NameForm
from league.party.queries import join_details, listed_or_expected


def admit(request: Request, code: str, given_pass: str = "") -> HttpResponse:
    code = "".join(filter(str.isalnum, code)).upper()
    event = Event.objects.filter(code=code, closed_at=None).first()
    # A scanned link cannot be guessed, so it works even where a prankster has used up the tries.
    if not (event and constant_time_compare(given_pass, pass_for(event))):
        rate_limits.check_guess(request.viewer.address, is_right=event is not None)
        if event is None:
            raise Refusal(
                _("No open event has that code. Ask someone at the party for it."), "code"
            )
    viewer = request.viewer
    if viewer.player and viewer.event == event:
        return redirect(event)
    # With personal links, a name picked at another event proves nothing here.
    link = viewer.link if viewer.is_member else None
    known = None if event.personal_links_only and not link else viewer.player
    return remember_guest(request, redirect("pick-name", event.slug), event, known, link)


def has_use_for_codes(league: League) -> bool:
    if league.takes_requests:
        return Event.objects.filter(closed_at=None).exists()
    return Event.objects.exists() or not League.objects.exists()


@allow(Role.ANYONE, FORM)
def join(request: Request) -> HttpResponse:
    """Every “Join” leads here, and from here to the way in that the league has."""
    if request.method == "POST":
        return admit(request, cleaned(bind(request, CodeForm))["code"])
    if not has_use_for_codes(request.league):
        return redirect("join-league")
    return render(request, "party/join/code.html", {"form": CodeForm()})


@allow(Role.ANYONE)
def join_by_link(request: Request, code: str, given_pass: str = "") -> HttpResponse:
    return admit(request, code, given_pass)


def ask_if_taken(request: Request, event: Event, name: str) -> None:
    """Whoever types a name has not found theirs on the list, unless this phone has had it."""
    holder, viewer = find_player(name), request.viewer
    if holder in (None, viewer.player):
        return
    if not event.phones.filter(device=viewer.device, player=holder).exists():
        raise Question(
            _("Are you %(name)s, or someone else?") % {"name": holder},
            SAME_PERSON,
            {"yes": _("I am %(name)s") % {"name": holder}},
            ("name", _("If you are someone else, add an initial or choose another name")),
        )


@allow_in_event(Role.GUEST, FORM)
def pick_name(request: Request, event: Event) -> HttpResponse:
    viewer = request.viewer
    locked = event.personal_links_only and not viewer.organiser
    if request.method == "POST":
        sent = cleaned(bind(request, NameForm))
        name, answer = sent["name"], request.POST.get("playing_again")
        if sent["typed"] and SAME_PERSON not in request.POST:
            ask_if_taken(request, event, name)
        if answer == "no":
            return redirect("pick-name", event.slug)
        with action(guests=True):
            welcome_back(event, [name], confirmed=answer == "yes")
            player = take_name(event, name, device_of(request))
        link = viewer.link if player == viewer.player else None
        return remember_guest(request, redirect(event), event, player, link)
    players = Player.objects.filter(retired=False)
    expected = players.filter(listed_or_expected(event))
    context = {
        "event": event,
        "locked": locked,
        "form": NameForm(),
        "expected": expected,
        "others": players.exclude(pk__in=expected)[: limits.NAMES_TO_PICK_FROM],
    }
    return render(request, "party/join/name.html", context)


@allow_in_event(Role.GUEST)
def invite(request: Request, event: Event) -> HttpResponse:
    addresses = site_addresses(request)
    chosen = request.GET.get("address", "")
    chosen = chosen if chosen in addresses else addresses[0]
    context = {"event": event, "addresses": addresses, "chosen": chosen}
    return render(
        request, "party/join/invite.html", context | {"join": join_details(event, chosen)}
    )
