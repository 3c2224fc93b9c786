"""Every rule of the room, against every way to a match.

Each way is first taken with no rule. The rule is then made so that those teams would break it.
"""

from contextlib import contextmanager, suppress
from string import ascii_uppercase
from types import SimpleNamespace

import pytest
from django.db import transaction

from league.core.caches import shared
from league.core.refusal import Refusal
from league.games.actions import change_game, set_positions
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.models import Match, Player
from league.models.documents import load_document
from league.party.actions.events import remember_choices, set_attendance
from league.queues.actions.joining import join_queue
from league.roster.actions import set_retired
from league.teams.actions.picking import save_rule
from league.tournaments.actions.setup import create_tournament, start_tournament
from league.tournaments.engine.plan import Format, Plan
from tests.admin_forms import submit
from tests.factories import NAMES, TESTER, ids, join, party

EVENT = "/events/winter-lan/"
GIVEN = [NAMES[:4], NAMES[4:8]]

# "ok": a match starts, and keeps the rule. "no": none starts. "-": the rule is not for that way.
TABLE = """
                gone  skipping  away  retired  apart  together  keeper  sizes  map
suggested       ok    ok        ok    ok       ok     ok        ok      ok     ok
stale_page      no    no        no    no       no     no        no      -      ok
draft           ok    ok        ok    ok       ok     ok        ok      ok     ok
rematch         ok    ok        ok    ok       ok     ok        ok      -      ok
adjust          ok    -         ok    ok       ok     ok        ok      ok     -
next_race       ok    ok        ok    ok       -      -         -       ok     ok
queue           -     -         -     no       -      -         ok      -      -
tournament      ok    ok        ok    ok       ok     ok        ok      -      ok
drawn_cup       no    no        no    no       -      -         -       -      ok
reshuffle       ok    ok        ok    ok       -      -         -       -      ok
api_proposal    ok    ok        ok    ok       ok     ok        ok      ok     ok
api_start       no    no        no    no       no     no        no      -      ok
api_post        no    no        no    no       no     no        no      -      -
admin           no    no        no    no       no     no        no      -      -
"""
COLUMNS, *ROWS = map(str.split, TABLE.strip().splitlines())


# A way yields at the point where the rule is made.


def start_card(room, card, **more):
    sent = {"game": room.game.pk, "split": card.split, "key": card.key}
    room.guest.post(EVENT + "teams/start/", sent | {"replaces": card.replaces or ""} | more)


def offered(room, page):
    shown = page.context["maps"][:1]
    return page.context["cards"][0], {"map": shown, "offered_map": shown}


def suggested(room):
    yield
    card, played_on = offered(room, room.guest.get(EVENT + "teams/"))
    start_card(room, card, **played_on)


def stale_page(room):
    card, played_on = offered(room, room.guest.get(EVENT + "teams/"))
    yield
    start_card(room, card, **played_on)


def draft(room):
    yield
    captains = room.guest.get(EVENT + "draft/new/").context["form"].initial
    first, second = captains["first"].pk, captains["second"].pk
    room.guest.post(EVENT + "draft/new/", {"first": first, "second": second, "order": "1-2-2"})
    for version, step in enumerate(["finish", "start"]):
        room.guest.post(f"{EVENT}draft/{room.event.drafts.get().pk}/{step}/", {"version": version})


def running_match(room, teams=GIVEN):
    return start_match(room.event, room.game, list(map(ids, teams)), TESTER, map="Dust")


def rematch(room):
    match = finish_match(running_match(room).pk, [1, 2], TESTER)
    yield
    page = room.guest.post(
        f"{EVENT}matches/{match.pk}/rematch/", {"break_rules": "no"}, follow=True
    )
    if page.resolver_match.url_name == "picker":
        card, played_on = offered(room, page)
        start_card(room, card, **played_on)


def adjust(room):
    match = running_match(room)
    yield
    start_card(room, room.guest.get(f"{EVENT}teams/?from={match.pk}").context["cards"][0])


def next_race(room):
    change_game(room.game, shape="free-for-all", allow_many_sides=True, max_team_size=1)
    finish_match(running_match(room, [[name] for name in NAMES[:3]]).pk, [1, 2, 3], TESTER)
    yield
    context = room.guest.get(EVENT).context
    shown = context["next_maps"]
    start_card(room, context["next_race"], map=shown, offered_map=shown)


def queue(room):
    change_game(room.game, queue_size=8, ready_seconds=0)
    *early, last = Player.objects.order_by("pk")
    for player in early:
        join_queue(room.game, player)
    yield
    join_queue(room.game, Player.objects.get(pk=last.pk))


def draw(room, team_size, format, **options):
    cup = create_tournament(room.event, room.game, "Cup", team_size, seed=1)
    start_tournament(cup, Plan(format, stations=1, **options), seed=1)
    return f"/api/v1/tournaments/{cup.pk}/"


def start_called(room, cup):
    [called] = (each for each in room.api.get(cup).data["fixtures"] if each["status"] == "called")
    room.api.post(f"{cup}fixtures/{called['id']}/start/")


def tournament(room):
    yield
    start_called(room, draw(room, 3, Format.KNOCKOUT))


def drawn_cup(room):
    cup = draw(room, 4, Format.KNOCKOUT)
    yield
    start_called(room, cup)


def reshuffle(room):
    cup = draw(room, 3, Format.RESHUFFLE, rounds=2)
    yield
    start_called(room, cup)


def post(room, route, **body):
    body |= {"game": room.game.slug, "event": room.event.slug}
    return room.api.post(f"/api/v1/{route}", body, format="json").data


def api_proposal(room):
    yield
    offers = post(room, "games/arena/proposals/")
    post(room, "matches/start/", teams=offers["proposals"][0]["teams"], map=offers["map"])


def api_start(room):
    yield
    post(room, "matches/start/", teams=GIVEN)


def api_post(room):
    yield
    post(room, "matches/", teams=GIVEN, status="playing")


def admin(room):
    yield
    sides = {f"players_{side}": "\n".join(team) for side, team in enumerate(GIVEN)}
    sent = {"event": room.event.pk, "status": "playing", "rank_0": "", "rank_1": ""}
    submit(room.organiser, "/admin/league/match/add/", **sent, **sides)


def make_rule(room, rule, teams):
    """Returns the test of whether a match keeps it."""
    one, *mates = [Player.objects.get(pk=pk) for pk in teams[0]]
    rival = Player.objects.get(pk=teams[1][0])

    def share_a_team(match, other):
        return any({one.pk, other.pk} <= set(team) for team in match.teams)

    match rule:
        case "gone" | "skipping" | "away":
            set_attendance(room.event, [one], rule)
        case "retired":
            set_retired([one], True)
        case "apart":
            save_rule(room.event, rule, [one, mates[0]])
            return lambda match: not share_a_team(match, mates[0])
        case "together":
            save_rule(room.event, rule, [one, rival])
            playing = {one.pk, rival.pk}
            return lambda match: share_a_team(match, rival) or not playing <= set(match.players)
        case "keeper":
            change_game(room.game, positions={"keeper": 1})
            set_positions(room.game, {one: ["keeper"], mates[0]: ["keeper"]})
            return lambda match: all(
                [seat.position for seat in team].count("keeper") == 1 for team in match.seats
            )
        case "sizes":
            sizes = [1, 1, 1] if room.game.is_race else [2, 5]
            remember_choices(room.event, room.game, {"sizes": sizes})
            return lambda match: list(map(len, match.teams)) == sizes
        case "map":
            remember_choices(room.event, room.game, next_map="Nuke")
            return lambda match: match.map == "Nuke"
    return lambda match: one.pk not in match.players


@contextmanager
def undone(room):
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    shared.clear()
    room.game.refresh_from_db()


def take(way, room, rule=None, teams=None):
    with undone(room):
        steps = way(room)
        next(steps)
        keeps = rule and make_rule(room, rule, teams)
        with suppress(Refusal):
            next(steps, None)
        running = Match.objects.filter(status="playing").first()
        return running and load_document(running.pk), keeps


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_every_rule_holds_on_every_way(game, api, organiser, row):
    change_game(game, maps=["Dust", "Inferno", "Nuke"])
    event = party(game, NAMES[:8])
    room = SimpleNamespace(game=game, event=event, guest=join(event), api=api, organiser=organiser)
    way, wanted = globals()[row[0]], dict(zip(COLUMNS, row[1:], strict=True))
    usual, _ = take(way, room)
    found = dict.fromkeys(COLUMNS, "-")
    for rule in (rule for rule in COLUMNS if wanted[rule] != "-"):
        match, keeps = take(way, room, rule, usual.teams)
        assert not keeps(usual)
        found[rule] = "no" if match is None else "ok" if keeps(match) else "broken"
    assert found == wanted


@pytest.mark.slow
@pytest.mark.parametrize("way", [row[0] for row in ROWS])
def test_every_way_deals_heroes(game, api, organiser, way):
    change_game(game, maps=["Dust"], hand_size=2, heroes=list(ascii_uppercase))
    event = party(game, NAMES[:8])
    room = SimpleNamespace(game=game, event=event, guest=join(event), api=api, organiser=organiser)
    list(globals()[way](room))
    match = Match.objects.filter(status="playing").first()
    hands = match.hands.filter(player__seats__match=match)
    assert len({hero for hand in hands for hero in hand.heroes}) == 2 * match.seats.count()
