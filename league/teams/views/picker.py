"""The "Make teams" page, its options and its rules."""

import secrets
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from league.core import limits
from league.core.access import FORM, POST, Role, allow_in_event
from league.core.forms import bind, cleaned
from league.core.places import url_at
from league.core.rate_limits import count_against_limit
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.games.actions import guess_levels
from league.matches.queries.cards import match_cards, team_name
from league.matches.queries.lobby import Lobby, TeamOptions
from league.matches.queries.running import busy_player_ids
from league.models import Event, Game, Match
from league.party.actions.events import remember_choices
from league.party.queries import players_free, players_here
from league.teams.actions.picking import drop_rule, save_rule
from league.teams.engine.stations import most_matches, plan_matches
from league.teams.forms import PickerForm, RuleForm, read_split, write_team
from league.teams.queries.adjusting import adjust_match, players_for
from league.teams.queries.cards import SplitCard
from league.teams.queries.lineups import load_room
from league.teams.queries.offers import likeliest_players, list_offers, map_choice

SPLITS_AT_A_TIME = 3
ASSUMED_SHOWN = 10
OPTIONS = ("teams", "at_once", "lean", "sizes")
NO_OFFER = {"cards": (), "plan": None, "more": None, "full_matches": 1, "can_draft": False}


def current_game(event: Event) -> Game:
    if event.game is None:
        raise Refusal(_("Choose a game on the event's page first."))
    return event.game


def read_earlier_match(request: Request, event: Event) -> Match | None:
    """The match named by `from`, whose teams are to be re-balanced."""
    text = request.GET.get("from", "")
    if not text:
        return None
    match_id = int(text) if text.isdecimal() and len(text) < 10 else 0
    return get_object_or_404(event.matches.select_related("game"), pk=match_id)


@allow_in_event(Role.GUEST)
def picker(request: Request, event: Event) -> HttpResponse:
    if not request.viewer.organiser:
        count_against_limit(f"picker:{request.viewer.device}", limits.PICKER_VIEWS)
    earlier = read_earlier_match(request, event)
    game = earlier.game if earlier else current_game(event)
    earlier = None if game.co_op else earlier  # there is only one team to be in
    if game.hides_roles:
        return redirect(url_at(event, "deal", game.slug))
    asked = cleaned(PickerForm(request.GET))
    options = TeamOptions.of(asked) if any(name in request.GET for name in OPTIONS) else None
    lobby = Lobby(game, players_for(event, earlier), event, options)
    sides = lobby.sides or [""] * lobby.shape.team_count
    replaces = earlier.pk if earlier and earlier.status == Match.Status.PLAYING else None
    assumed = event.matches.filter(game=game, assumed=True).select_related("game")
    context: dict[str, Any] = {
        "event": event,
        "game": game,
        "earlier": earlier,
        "players": sorted(lobby.players, key=lambda player: player.key),
        "seen": write_team(lobby.players),
        "form": options_form(game, initial=options_as_typed(lobby.options)),
        **({"maps": []} if replaces else map_choice(game, event, earlier.map if earlier else "")),
        "team_names": [team_name(position, [], side) for position, side in enumerate(sides)],
        "rules": lobby.saved_rules if lobby.has_teams else None,
        "assumed": match_cards(assumed.order_by("-id")[:ASSUMED_SHOWN]),
        "key": secrets.token_hex(12),
        "problem": "",
        **NO_OFFER,
    }
    try:
        if earlier:
            [card] = match_cards([earlier])
            context["cards"] = [
                SplitCard(game, proposal, number, replaces, card.stamp)
                for number, proposal in enumerate(adjust_match(lobby, card))
            ]
        else:
            context |= offer(lobby, asked["show"] or SPLITS_AT_A_TIME)
    except Refusal as refusal:  # shown beside the options and rules that caused it
        context["problem"] = str(refusal)
        others = players_here(event).exclude(pk__in=[player.pk for player in lobby.players])
        context["busy"] = others.filter(pk__in=busy_player_ids()).count()
    return render(request, "teams/picker.html", context)


def options_as_typed(options: TeamOptions) -> dict[str, Any]:
    at_once = options.at_once if options.at_once > 1 else None
    sizes = "v".join(map(str, options.sizes))
    return {**vars(options), "lean": options.lean.value, "at_once": at_once, "sizes": sizes}


def options_form(game: Game, **values: Any) -> PickerForm:
    form = PickerForm(**values)
    if game.max_team_size == 1:
        form.fields["teams"].label = _("Players in a match")
    return form


@allow_in_event(Role.GUEST, POST)
def save_options(request: Request, event: Event) -> HttpResponse:
    """They hold for this game until they are changed, unless no teams can be made with them."""
    game = current_game(event)
    sent = cleaned(bind(request, options_form, game))
    offer(Lobby(game, players_free(event), event, TeamOptions.of(sent)), 1)
    remember_choices(event, game, {name: sent[name] for name in OPTIONS})
    return redirect(url_at(event, "picker"))


@allow_in_event(Role.GUEST, FORM)
def members_picker(request: Request, event: None, game: str) -> HttpResponse:
    """Outside events nobody is checked in, so a member ticks who plays."""
    chosen, me = get_object_or_404(Game, slug=game), request.viewer.player
    if chosen.hides_roles:
        return redirect(url_at(None, "deal", game))
    ticked = ".".join((request.POST or request.GET).getlist("players"))
    players = read_split(None, ticked)[0] if ticked else ()
    if request.method == "POST":
        guess_levels(chosen, players)
        return redirect(
            url_at(None, "play-teams", game, query={"players": [p.pk for p in players]})
        )
    people = likeliest_players(chosen, [*players, *([me] if me else [])])
    context: dict[str, Any] = {"event": None, "game": chosen, "ticked": players or [me], **NO_OFFER}
    context |= {"people": people, "problem": "", "maps": []}
    if players:
        count_against_limit(f"picker:{request.viewer.device}", limits.PICKER_VIEWS)
        try:
            context |= offer(Lobby(chosen, players)) | map_choice(chosen, None)
        except Refusal as refusal:
            context["problem"] = str(refusal)
    return render(request, "teams/members_picker.html", context)


def offer(lobby: Lobby, count: int = SPLITS_AT_A_TIME) -> dict[str, Any]:
    game, options, room = lobby.game, lobby.options, load_room(lobby)
    if options.at_once > 1 and not game.co_op:
        if options.sizes:
            raise Refusal(_("Team sizes can be set for one match at a time only."), "sizes")
        plan = plan_matches(room, options.at_once, options.lean)
        cards = [SplitCard(game, match, number) for number, match in enumerate(plan.matches)]
        return {"cards": cards, "plan": plan}
    proposals = list_offers(lobby, room, count)
    can_show_more = len(proposals) >= count and count + SPLITS_AT_A_TIME <= limits.PROPOSALS
    full = min(len(room.players) // sum(map(len, proposals[0].teams)), most_matches(room))
    return {
        "cards": [SplitCard(game, proposal, number) for number, proposal in enumerate(proposals)],
        "more": count + SPLITS_AT_A_TIME if can_show_more else None,
        "full_matches": 1 if game.seats or game.co_op else full,  # seats are all that the room has
        "can_draft": game.shape == Game.Shape.TEAMS and len(room.players) > 2,
    }


@allow_in_event(Role.GUEST)
def news(request: Request, event: Event) -> HttpResponse:
    """Who has come or gone since the page was made. The splits stay, with any changes by hand."""
    seen = request.GET.get("seen", "")
    before = read_split(event, seen)[0]
    now = players_for(event, read_earlier_match(request, event))
    missing = [player for player in before if player not in now]
    changes = {
        "arrived": [player for player in now if player not in before],
        "left": missing,
        "started": players_here(event).filter(pk__in=[player.pk for player in missing]).exists(),
    }
    context = {"event": event, "seen": seen, "changes": changes, "out_of_band": False}
    return render(request, "teams/news.html", context)


@allow_in_event(Role.GUEST, POST)
def add_rule(request: Request, event: Event) -> HttpResponse:
    rule = cleaned(RuleForm(request.POST))
    players = read_split(event, ".".join(request.POST.getlist("players")))[0]
    save_rule(event, rule["kind"], players, rule["team"] or 0)
    return redirect(url_at(event, "picker", query=request.GET))


@allow_in_event(Role.GUEST, POST)
def remove_rule(request: Request, event: Event, rule_id: int) -> HttpResponse:
    drop_rule(event, rule_id)
    return redirect(url_at(event, "picker", query=request.GET))
