import json
import random
import re
from datetime import UTC, datetime
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from league.games.actions import change_game
from league.matches.actions.play import finish_match, set_margin, undo_result
from league.matches.actions.starting import start_match
from league.party.actions.events import close_event, describe_event
from league.roster.actions import find_or_add_players
from league.teams.actions.drafts import begin_draft
from league.teams.engine.draft import Order
from league.tournaments.engine.plan import Format
from tests.factories import NAMES, TESTER, ids, party, play
from tests.processes import evenside, serving
from tests.tournaments import cups

SLIDE_MS, MOMENT_MS = 10_000, 6_000
LONG_NAMES = [
    f"{n} Sleepy Salamander of the Wandering Woolly Mammoths"[: 12 + n] for n in range(60)
]

NO_TIME_ZONES = """
  const refuse = function () { throw new RangeError("Invalid time zone specified"); };
  Intl.DateTimeFormat = Date.prototype.toLocaleString = refuse;
  Date.prototype.toLocaleTimeString = Date.prototype.toLocaleDateString = refuse;
"""

# What is wrong with each slide in turn: scrolling, content cut off, or small print.
FAULTS = """([smallest, turns]) => {
  const faults = new Set();
  const overflows = (box) =>
    box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  for (let turn = 0; turn < turns; turn++) {
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    if (overflows(document.documentElement)) faults.add("scrolls");
    for (const slide of document.querySelectorAll(".showing")) {
      const name = slide.dataset.slide ?? slide.dataset.moment;
      const box = slide.querySelector(".tv-body") ?? slide;
      if (overflows(box)) faults.add(`${name} is cut off`);
      const size = parseFloat(getComputedStyle(box).fontSize) / innerHeight;
      if (size < smallest) faults.add(`${name} has text of ${size.toFixed(3)} screens`);
    }
  }
  return [...faults];
}"""
SMALLEST_TEXT = 0.026  # of the screen's height: 18 mm on a 55-inch TV


def open_tv(page, event):
    page.clock.install()
    page.goto(f"{event.get_absolute_url()}tv/")
    return page


def test_the_tv_follows_teams_a_result_and_a_promotion(game, event, visitor_page):
    settings = {"step": "flat", "flat_points": 100}
    change_game(game, rating_system="elo", rating_settings=settings, placement_matches=0)
    tv = open_tv(visitor_page("tv"), event)
    news, now = tv.locator(".tv-moment:visible"), tv.locator(".tv-now .showing")
    expect(now).to_contain_text("Waiting for the first match")

    match = start_match(event, game, [ids("Fox Moth"), ids("Pike Wren")], TESTER)
    expect(news).to_contain_text("New teams")
    tv.clock.fast_forward(MOMENT_MS)
    expect(news).to_have_count(0)
    expect(now).to_contain_text(re.compile(r"0 min.*Fox.*Wren.*50%", re.S))

    finish_match(match.pk, [2, 1], TESTER)
    expect(news).to_contain_text(re.compile(r"Orange won.*Pike\s*\+100", re.S))
    tv.clock.fast_forward(MOMENT_MS)
    expect(news).to_contain_text(re.compile(r"Promoted.*Diamond\s*Pike", re.S))
    tv.clock.fast_forward(MOMENT_MS)
    expect(news).to_have_count(0)

    set_margin(match.pk, "even", TESTER)
    expect(now).to_contain_text("Even")
    expect(news).to_have_count(0)  # the same result is not news twice
    expect(tv.locator("[data-slide=table-1] tbody tr").first).to_contain_text("Pike")


def test_the_tv_needs_no_time_zones_and_follows_a_change_of_the_clocks(
    event, visitor_page, monkeypatch
):
    describe_event(event, event.name, "Europe/Kyiv")
    before_the_change = datetime(2026, 10, 25, 0, 57, 10, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: before_the_change)
    tv = visitor_page("tv")
    tv.clock.install()
    tv.add_init_script(NO_TIME_ZONES)
    tv.goto(f"{event.get_absolute_url()}tv/")
    expect(tv.locator(".tv-now .showing")).to_contain_text("Waiting for the first match")
    expect(tv.locator(".tv-clock")).to_have_text("03:57")

    tv.context.set_offline(True)
    tv.clock.fast_forward("04:00")
    expect(tv.locator(".tv-clock")).to_have_text("03:01")


def test_an_undone_result_leaves_the_screen(game, event, visitor_page):
    match = start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    tv = open_tv(visitor_page("tv"), event)
    finish_match(match.pk, [1, 2], TESTER)
    expect(tv.locator(".tv-moment:visible")).to_contain_text("Fox won")

    undo_result(match.pk, TESTER)

    expect(tv.locator(".tv-now .showing")).to_contain_text("Now playing")
    assert tv.locator(".tv-moment:visible").count() == 0


def test_slides_turn_by_themselves_and_by_keyboard(game, event, visitor_page):
    play(game, "Fox", "Moth", event=event)
    tv = open_tv(visitor_page("tv"), event)
    title = tv.locator(".tv-story .showing h2")
    expect(title).to_have_text("Standings")
    tv.clock.fast_forward(SLIDE_MS)
    expect(title).to_have_text("Rank your friends")

    tv.keyboard.press("Tab")
    tv.keyboard.press("Tab")
    expect(tv.get_by_role("button", name="Pause")).to_be_focused()
    tv.keyboard.press("Enter")
    tv.clock.fast_forward(SLIDE_MS)
    play(game, "Fox", "Moth", event=event)
    expect(tv.locator(".tv-counts")).to_contain_text("2 played")
    expect(title).to_have_text("Rank your friends")
    tv.keyboard.press("ArrowLeft")
    expect(title).to_have_text("Standings")


def test_nothing_moves_for_those_who_ask_for_less_motion(game, event, visitor_page):
    tv = open_tv(visitor_page("tv"), event)
    animation = "getComputedStyle(document.querySelector('.showing')).animationName"
    assert tv.evaluate(animation) == "enter"
    tv.emulate_media(reduced_motion="reduce")
    assert tv.evaluate(animation) == "none"


def test_the_tv_recovers_from_a_dropped_connection(game, event, visitor_page):
    tv = visitor_page("tv")
    tv.goto(f"{event.get_absolute_url()}tv/")

    tv.context.set_offline(True)
    expect(tv.get_by_text("Out of date")).to_be_visible()
    play(game, "Fox", "Moth", event=event)
    tv.context.set_offline(False)

    expect(tv.locator(".tv-now .showing")).to_contain_text("Last result")
    expect(tv.get_by_text("Out of date")).to_be_hidden()


def test_the_tv_recovers_from_a_restart_of_the_server(tmp_path, new_page):
    token = evenside(tmp_path, "token", "host").stdout.split()[-1]

    def post(server, route, **body):
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        request = Request(f"{server.url}/api/v1/{route}/", json.dumps(body).encode(), headers)
        with urlopen(request) as reply:
            return json.load(reply)

    with serving(tmp_path) as server:
        post(server, "games", name="Arena")
        post(server, "events", name="LAN")
        for name in ("Fox", "Moth"):
            post(server, "players", name=name)
        tv = new_page(server.url, "tv")
        tv.goto("/events/lan/tv/")
        expect(tv.get_by_text("Waiting for the first match")).to_be_visible()
    expect(tv.get_by_text("Out of date")).to_be_visible()

    with serving(tmp_path, port=urlsplit(server.url).port) as server:
        expect(tv.get_by_text("Out of date")).to_be_hidden()
        post(server, "matches", game="arena", event="lan", teams=[["Fox"], ["Moth"]], ranks=[1, 2])
        expect(tv.locator(".tv-moment:visible")).to_contain_text("Fox won")


def check_every_slide(tv, event):
    open_tv(tv, event)
    tv.emulate_media(reduced_motion="reduce")
    decks = tv.locator("[data-deck]").all()
    slides = max(deck.locator("[data-slide]").count() for deck in decks)
    for width, height in [(1920, 1080), (1280, 720)]:
        tv.set_viewport_size({"width": width, "height": height})
        assert tv.evaluate(FAULTS, [SMALLEST_TEXT, slides]) == []


def crowd(game, names, team_size):
    rng = random.Random(1)
    event = party(game, names, "The Twenty-Third Annual Midwinter Basement LAN Party Weekend")
    for _ in range(7):
        some = rng.sample(names, 2 * team_size)
        play(game, some[:team_size], some[team_size:], event=event)
    return event


@pytest.mark.parametrize(
    ("names", "team_size", "sides"),
    [
        pytest.param(NAMES[:6], 3, 2, id="six players"),
        pytest.param(LONG_NAMES, 5, 2, id="six matches"),
        pytest.param(LONG_NAMES, 1, 2, id="thirty duels"),
        pytest.param(LONG_NAMES, 30, 2, id="thirty a side"),
        pytest.param(LONG_NAMES, 1, 60, id="free-for-all"),
        pytest.param(LONG_NAMES, 4, 15, id="fifteen squads"),
    ],
)
def test_every_slide_fits(game, organiser_page, names, team_size, sides):
    event = crowd(game, names, team_size)
    teams = [ids(names[first : first + team_size]) for first in range(0, len(names), team_size)]
    matches = [
        start_match(event, game, teams[first : first + sides], TESTER)
        for first in range(0, len(teams), sides)
    ]
    tv = organiser_page("tv")
    check_every_slide(tv, event)

    finish_match(matches[0].pk, range(1, sides + 1), TESTER)
    expect(tv.locator(".tv-moment:visible")).to_contain_text("won")
    assert tv.evaluate(FAULTS, [SMALLEST_TEXT, 1]) == []


def test_a_draft_and_the_awards_fit(game, organiser_page):
    event = crowd(game, LONG_NAMES, 25)
    begin_draft(event, game, find_or_add_players(LONG_NAMES[-2:]), Order.SNAKE)
    check_every_slide(organiser_page("tv"), event)
    close_event(event)
    check_every_slide(organiser_page("tv"), event)


@pytest.mark.parametrize("format", [Format.KNOCKOUT, Format.ROUND_ROBIN])
def test_a_tournament_fits(event, organiser_page, format):
    cups.begin(event, format, players=16)
    check_every_slide(organiser_page("tv"), event)
