"""A whole party on phones, from the first run on."""

import re

import pytest
from playwright.sync_api import expect

from league.accounts.actions import invite_organiser
from league.games.actions import add_game, change_game, set_levels
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.models import Event, League, Match
from league.models.documents import load_document
from league.models.rankings import Ranking
from league.party.actions.events import check_in_by_name, switch_game
from tests.factories import NAMES, TESTER, ids, play, player


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def first_run(page):
    page.goto(f"/welcome/{invite_organiser()}/")
    page.get_by_label("Your name").fill("host")
    page.get_by_label("Password").fill("a long password")
    tap(page, "Go on")
    page.get_by_label("League name").fill("Basement League")
    page.get_by_label("Time zone").select_option("Europe/Warsaw")
    page.locator("[name=game]").fill("Arena")
    page.get_by_label("Largest team").fill("6")
    page.get_by_label("Who is here?").fill("\n".join(NAMES[:10]))
    tap(page, "Open the event")
    for number, name in enumerate(NAMES[:10]):
        page.get_by_role("radiogroup", name=name).get_by_label(str(1 + number % 5)).check()
    tap(page, "Save levels")


def test_first_run_to_second_result_on_two_phones(visitor_page):
    host, friend = visitor_page(), visitor_page()
    first_run(host)
    tap(host, "Invite", "link")
    code = host.locator(".code").inner_text()
    tap(host, "To the event", "link")
    assert League.load().time_zone == "Europe/Warsaw"

    friend.goto("/j")
    friend.get_by_label("The event's code").fill(code.lower())
    tap(friend, "Join")
    friend.get_by_label("Type your name").fill("Żółć")
    tap(friend, "That's me")
    expect(host.get_by_role("heading", name="Here · 11")).to_be_visible()

    tap(host, "Make teams", "link")
    tap(host, "Not now")
    tap(host, re.compile("^Start"))
    running = friend.get_by_role("region", name="Running match")
    expect(running.get_by_role("listitem")).to_have_count(11)
    assert sorted(map(len, load_document(Match.objects.get().pk).teams)) == [5, 6]

    tap(host, "Blue won")
    result = friend.get_by_role("region", name="Last result")
    expect(result.get_by_role("heading")).to_have_text("Blue won")
    expect(result.locator(".delta")).to_have_count(11)
    tap(host, "Undo")
    expect(running).to_be_visible()

    tap(friend, "Orange won")
    tap(friend, "One-sided")
    pressed = host.get_by_role("button", name="One-sided", pressed=True)
    expect(pressed).to_be_visible()
    match = load_document(Match.objects.get().pk)
    assert (match.ranks, match.margin) == ((2, 1), "one-sided")


def test_a_refresh_keeps_what_is_being_typed(guest_page, event):
    start_match(event, event.game, [ids("Fox"), ids("Moth")], TESTER)
    typist, other = guest_page(event, "Fox"), guest_page(event, "Moth")
    typist.get_by_text("Draw, scores or abandoned").click()
    typist.get_by_label("Score of Fox").fill("12")

    other.get_by_text("Check people in or out").click()
    other.get_by_label("Names to check in").fill("Mole")
    tap(other, "Add")
    expect(other.get_by_label("Names to check in")).to_have_value("")
    other.get_by_role("form", name="Pike").get_by_role("button", name="Left").click()
    other.get_by_role("form", name="Wren").get_by_role("button", name="Back later").click()

    expect(typist.get_by_role("heading", name="Here · 10")).to_be_visible()
    typist.keyboard.type("3")
    expect(typist.get_by_label("Score of Fox")).to_have_value("123")


def test_a_lost_answer_says_so_keeps_the_form_and_stores_once(guest_page, event):
    Event.objects.update(game=add_game("Kart", "free-for-all"))
    page = guest_page(event, "Fox")
    tap(page, "Enter a match", "link")
    for name in ("Pike", "Fox", "Moth"):
        tap(page, name)
    page.get_by_label("Place").last.fill("2")
    page.get_by_label("Note").fill("Photo finish")

    page.route("**/enter/", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("No answer from the site")
    expect(page.get_by_label("Note")).to_have_value("Photo finish")
    tap(page, "Save")
    expect(page.get_by_role("heading", name="Pike won")).to_be_visible()
    assert load_document(Match.objects.get().pk).ranks == (1, 2, 2)

    tap(page, "Enter a match", "link")
    for name in ("Fox", "Moth", "Pike"):
        tap(page, name)
    tap(page, "Save")
    tap(page, "A rematch")
    expect(page.get_by_role("heading", name="Fox won")).to_be_visible()
    assert Match.objects.count() == 2


@pytest.mark.parametrize(
    ("high_wins", "typed_place", "ranks"),
    [(True, None, (2, 1)), (False, None, (1, 2)), (True, "3", (1, 2))],
)
def test_entered_scores_set_the_places_until_one_is_typed(
    guest_page, event, high_wins, typed_place, ranks
):
    change_game(event.game, high_score_wins=high_wins)
    page = guest_page(event, "Fox")
    tap(page, "Enter a match", "link")
    for name in ("Fox", "Side 2", "Moth"):
        tap(page, name)
    if typed_place:
        page.get_by_label("Place").last.fill(typed_place)
    page.get_by_label("Score").first.fill("3")
    page.get_by_label("Score").last.fill("10")
    tap(page, "Save")
    if typed_place:  # the winner has the lower score, which is asked about
        page.get_by_role("button", name="Keep them").click()
    expect(page.get_by_role("region", name="Last result")).to_be_visible()
    assert load_document(Match.objects.get().pk).ranks == ranks


def test_a_player_taken_out_of_an_entered_free_for_all_leaves_no_gap_or_tie(guest_page, event):
    Event.objects.update(game=add_game("Kart", "free-for-all"))
    page = guest_page(event, "Fox")
    tap(page, "Enter a match", "link")
    for name in ("Pike", "Fox", "Moth", "Fox", "Wren"):
        tap(page, name)
    tap(page, "Save")
    expect(page.get_by_role("heading", name="Pike won")).to_be_visible()
    match = load_document(Match.objects.get().pk)
    assert ([team[0] for team in match.teams], match.ranks) == (ids("Pike Moth Wren"), (1, 2, 3))


def test_a_place_taken_back_is_the_next_to_be_given(guest_page, event):
    teams = [ids("Fox"), ids("Moth"), ids("Pike"), ids("Wren")]
    match = start_match(event, add_game("Kart", "free-for-all"), teams, TESTER)
    page = guest_page(event, "Fox")
    for name in ("Fox", "Moth", "Pike", "Fox", "Wren", "Fox"):
        tap(page, re.compile(f"^{name}"))
    tap(page, "Save the result")
    expect(page.get_by_role("heading", name="Wren won")).to_be_visible()
    assert load_document(match.pk).ranks == (4, 2, 3, 1)


def test_the_second_half_of_a_double_tap_does_not_hit_the_next_page(guest_page, event):
    play(event.game, "Fox", "Moth", event=event)
    page = guest_page(event, "Fox")
    page.clock.install(time=0)
    page.clock.pause_at(1)  # so the site answers within the double tap, however busy it is
    tap(page, "Rematch")
    winner = page.get_by_role("button", name="Fox won")
    spot = winner.bounding_box()
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)

    page.clock.resume()
    tap(page, "Moth won")
    expect(page.get_by_role("heading", name="Moth won")).to_be_visible()
    assert len(posts) == 1


def test_the_list_of_people_stays_under_the_thumb(guest_page, event):
    page = guest_page(event, "Fox")
    page.get_by_text("Check people in or out").click()
    away = page.get_by_role("form", name="Hare").get_by_role("button", name="Back later")
    away.scroll_into_view_if_needed()
    before = away.bounding_box()["y"]
    away.click()
    expect(away).to_have_attribute("aria-pressed", "true")
    assert away.bounding_box()["y"] == pytest.approx(before, abs=1)


class Taps:
    """Counts them, and waits for the page after each."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def __call__(self, name, role="button"):
        self.count += 1
        tap(self.page, name, role)
        self.page.wait_for_load_state("networkidle")


def test_the_loop_is_four_taps_and_another_map_one_more(guest_page, event):
    change_game(event.game, maps=["Moat", "Keep"])
    set_levels(event.game, {player(name): 3 for name in NAMES})
    taps = Taps(page := guest_page(event, "Fox"))
    for name, role in [("Make teams", "link"), ("Start", "button"), ("Blue won", "button")]:
        taps(name, role)
    taps("Even")
    expect(page.get_by_role("button", name="Even", pressed=True)).to_be_visible()
    first = Match.objects.get()
    assert (taps.count, first.margin) == (4, "even")
    taps("New teams", "link")
    page.get_by_role("radio", name=first.map).check()
    taps("Start")
    expect(page.get_by_role("region", name="Running match")).to_contain_text(first.map)


def test_the_next_race_is_one_tap_and_the_finishing_order(guest_page, event):
    switch_game(event, race := add_game("Karts", "free-for-all", seats=4))
    start_match(event, race, [ids(name) for name in NAMES[:4]], TESTER)
    page = guest_page(event, "Fox")
    for name in ("Pike", "Fox", "Wren", "Moth"):
        tap(page, re.compile(f"^{name}"))
    tap(page, re.compile("^Start the next race"))
    expect(page.get_by_role("region", name="Running match")).to_be_visible()
    first, second = (load_document(match.pk) for match in Match.objects.order_by("id"))
    assert first.ranks == (2, 4, 1, 3)
    assert set(first.players).isdisjoint(second.players)


def test_a_duel_at_a_side_table_takes_three_taps(guest_page, event):
    add_game("Chess", "duel")
    page = guest_page(event, "Fox")
    tap(page, "Play at a side table", "link")
    tap(page, "Moth", "checkbox")
    tap(page, "Start")
    expect(page.get_by_role("region", name="Running match")).to_contain_text("Chess · Side table")
    assert sorted(load_document(Match.objects.get().pk).players) == ids("Fox Moth")


def test_friends_are_ranked_by_tapping_and_a_newcomer_takes_two_taps(guest_page, event):
    page = guest_page(event, "Fox")
    tap(page, "Rank your friends", "link")
    for name in ("Wren", "Moth", "Pike"):
        tap(page, name)
    page.get_by_label("Pike is as good as the one above").check()
    tap(page, "Save")
    expect(page.get_by_text("Your ranking is saved")).to_be_visible()
    check_in_by_name(event, ["Dodo"])
    tap(page, re.compile("^New here: Dodo"), "link")
    tap(page, "Dodo")
    tap(page, "Put here")
    tap(page, "Save")
    expect(page.get_by_text("Your ranking is saved")).to_be_visible()
    assert Ranking.objects.get().order == [ids("Dodo"), ids("Wren"), ids("Moth Pike")]


def test_a_tap_whose_answer_is_lost_stores_nothing_twice_even_in_an_old_browser(guest_page, event):
    page = guest_page(event, "Fox")
    page.add_init_script(
        "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit"
    )
    page.goto(f"/events/{event.slug}/teams/")
    page.route(
        "**/teams/start/", lambda route: route.fetch(max_redirects=0) and route.abort(), times=1
    )
    tap(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("No answer from the site")
    tap(page, "Start")
    expect(page.get_by_role("region", name="Running match")).to_be_visible()
    finish_match(Match.objects.get().pk, [1, 2], TESTER)
    expect(page.get_by_role("region", name="Last result")).to_be_visible()


def test_a_second_fox_gives_another_name(visitor_page, event):
    phone = visitor_page()
    phone.goto(f"/j/{event.code}/")
    phone.get_by_label("Type your name").fill("fox")
    tap(phone, "That's me")
    phone.get_by_label("If you are someone else").fill("Fox K")
    tap(phone, "Go on with this")
    phone.get_by_text("Check people in or out").click()
    phone.get_by_label("Names to check in").fill("moth")
    tap(phone, "Add")
    phone.get_by_label("For someone else").fill("Moth B")
    tap(phone, "Go on with this")
    expect(phone.locator(".here")).to_have_text(re.compile("Fox Fox K .*Moth Moth B"))
