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
from league.models import Event, Game, Match, Player
from league.party.actions.events import remember_choices
from league.party.queries import players_free, players_here
from league.teams.actions.picking import check_rule, drop_rule, save_rule
from league.teams.engine.picker import propose
from league.teams.engine.rebalance import rebalance
from league.teams.engine.room import Room
from league.teams.engine.rules import Rules, Teams
from league.teams.engine.stations import most_matches, plan_matches
from league.teams.forms import PickerForm, RuleForm, read_rules, read_split, write_rule, write_team
from league.teams.queries.cards import SplitCard
from league.teams.queries.lineups import load_room, rules_by_id, side_names
from league.teams.queries.offers import (
    TeamOptions,
    likeliest_players,
    map_choice,
    most_racers,
    remembered_options,
)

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


def list_available(event: Event, match: Match | None) -> list[Player]:
    """Those who are free, and those in a running match that is being re-balanced."""
    players = players_free(event)
    if match and match.status == Match.Status.PLAYING:
        players += players_here(event).filter(seats__match=match)
    return players


@allow_in_event(Role.GUEST)
def picker(request: Request, event: Event) -> HttpResponse:
    if not request.viewer.organiser:
        count_against_limit(f"picker:{request.viewer.device}", limits.PICKER_VIEWS)
    earlier = read_earlier_match(request, event)
    game = earlier.game if earlier else current_game(event)
    if game.hides_roles:
        return redirect(url_at(event, "deal", game.slug))
    players = list_available(event, earlier)
    asked = cleaned(PickerForm(request.GET))
    options = remembered_options(event, game, len(players))
    if any(name in request.GET for name in OPTIONS):
        options = TeamOptions.of(asked)
    before = starting_point(game, teams_of(earlier), players) if earlier else ()
    team_count = len(before) or options.team_count(game, len(players))
    unsaved = read_rules(event, request.GET.getlist("rule"))
    sides = side_names(game, team_count) or [""] * team_count
    assumed = event.matches.filter(game=game, assumed=True).select_related("game")
    context: dict[str, Any] = {
        "event": event,
        "game": game,
        "earlier": earlier,
        "players": sorted(players, key=lambda player: player.key),
        "seen": write_team(players),
        "form": options_form(game, initial=options_as_typed(options)),
        **({"maps": []} if earlier else map_choice(game, event)),
        "team_names": [team_name(position, [], side) for position, side in enumerate(sides)],
        "saved_rules": rules_by_id(event),
        "unsaved_rules": [
            (text, rule, [other for other in unsaved if other != text])
            for text, rule in unsaved.items()
        ],
        "assumed": match_cards(assumed.order_by("-id")[:ASSUMED_SHOWN]),
        "key": secrets.token_hex(12),
        "problem": "",
        **NO_OFFER,
    }
    try:
        room = load_room(game, players, event, team_count, sum(unsaved.values(), Rules[Player]()))
        if earlier:
            replaces = earlier.pk if earlier.status == Match.Status.PLAYING else None
            context["cards"] = [SplitCard(game, rebalance(room, before), 0, replaces)]
        else:
            context |= offer(room, game, options, asked["show"] or SPLITS_AT_A_TIME)
    except Refusal as refusal:  # shown beside the options and rules that caused it
        context["problem"] = str(refusal)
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
    game, players = current_game(event), players_free(event)
    sent = cleaned(bind(request, options_form, game))
    options = TeamOptions.of(sent)
    offer(load_room(game, players, event, options.team_count(game, len(players))), game, options, 1)
    remember_choices(event, game, {name: sent[name] for name in OPTIONS})
    return redirect(url_at(event, "picker", query={"rule": request.GET.getlist("rule")}))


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
            room = load_room(chosen, players, None, TeamOptions().team_count(chosen, len(players)))
            context |= offer(room, chosen, TeamOptions()) | map_choice(chosen, None)
        except Refusal as refusal:
            context["problem"] = str(refusal)
    return render(request, "teams/members_picker.html", context)


def teams_of(match: Match) -> Teams[Player]:
    [card] = match_cards([match])
    return tuple(tuple(seat.player for seat in side.seats) for side in card.sides)


def starting_point(game: Game, teams: Teams[Player], players: list[Player]) -> Teams[Player]:
    """The teams to re-balance. A free-for-all just gains and loses sides with its players."""
    if game.is_race and len(players) > 1:
        racing_first = sorted(players, key=lambda player: (player,) not in teams)
        return tuple((player,) for player in racing_first[: most_racers(game)])
    return teams


def offer(
    room: Room[Player], game: Game, options: TeamOptions, count: int = SPLITS_AT_A_TIME
) -> dict[str, Any]:
    if options.at_once > 1 and not game.co_op:
        if options.sizes:
            raise Refusal(_("Team sizes can be set for one match at a time only."), "sizes")
        plan = plan_matches(room, options.at_once, options.lean)
        cards = [SplitCard(game, match, number) for number, match in enumerate(plan.matches)]
        return {"cards": cards, "plan": plan}
    proposals = propose(room, count, options.lean, options.sizes)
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
    now = list_available(event, read_earlier_match(request, event))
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
    rule, query = cleaned(RuleForm(request.POST)), request.GET.copy()
    players = read_split(event, ".".join(request.POST.getlist("players")))[0]
    check_rule(rule["kind"], players)
    if rule["save"]:
        save_rule(event, rule["kind"], players, rule["team"] or 0)
    else:
        query.appendlist("rule", write_rule(rule["kind"], players, rule["team"] or 0))
    return redirect(url_at(event, "picker", query=query))


@allow_in_event(Role.GUEST, POST)
def remove_rule(request: Request, event: Event, rule_id: int) -> HttpResponse:
    drop_rule(event, rule_id)
    return redirect(url_at(event, "picker", query=request.GET))
