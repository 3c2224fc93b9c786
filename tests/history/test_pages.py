"""The home page, the lists, and the game, player, match and compare pages."""

import re
from datetime import date
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.games.actions import add_game
from league.models import Match, Player, Season
from league.models.matches import UNDATED
from league.models.players import FormerSlug
from league.party.actions.events import close_event
from league.roster.actions import add_player, rename_player
from ratings.engine.divisions import shown
from ratings.engine.registry import SYSTEMS
from ratings.models import RatingSnapshot
from tests.factories import NAMES, at, member, party, play


def html(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return response.content.decode()


def words(client, url):
    """What a reader or a screen reader gets, with the labels of a chart's points."""
    page = html(client, url)
    labels = re.findall(r'(?:aria|data)-label="([^"]*)"', page)
    return " ".join(unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels])).split())


def listed(client, url):
    return [row.card.match for row in client.get(url).context["rows"]]


def every_page(game, season):
    return [
        *("/", "/games/", "/players/", "/players/?q=o", "/events/", "/matches/"),
        game.get_absolute_url(),
        f"{game.get_absolute_url()}?season={season.pk}",
        *("/players/fox/", "/players/fox/?by=date", "/players/fox/?span=latest"),
        "/players/compare/?a=fox&b=moth",
        Match.objects.filter(game=game).last().get_absolute_url(),
    ]


@pytest.fixture
def season(db):
    return Season.objects.create(name="Always", first_day=date(2020, 1, 1))


def test_an_empty_league_sends_its_organiser_to_the_setup(client, organiser):
    assert organiser.get("/").url == "/events/new/"
    assert "When an organiser starts one" in words(client, "/")
    for url in ("/games/", "/players/", "/events/", "/matches/", "/players/compare/"):
        assert 'class="empty"' in html(client, url)


def test_home_leads_to_the_running_event_and_later_to_its_recap(client, organiser, event):
    assert "Winter LAN 11 here · Arena" in words(client, "/")
    assert 'href="/events/winter-lan/"' in html(organiser, "/")
    close_event(event)
    assert "Start an event Recap of Winter LAN" in words(organiser, "/")


def test_past_events_count_played_matches_only(client, game, event):
    for details in ({}, {"rated": False}, {"assumed": True}, {"status": "abandoned"}):
        play(game, "Fox", "Moth", event=event, **details)
    close_event(event)
    assert "Winter LAN 2 matches · 11 players" in words(client, "/events/")


@pytest.mark.parametrize(
    ("search", "found"),
    [(" ZOË ", ["Zoë"]), ("zoe", ["Zoë"]), ("vix", ["Reynard"]), ("%", []), ("李", ["李"])],
)
def test_search_ignores_case_and_accents_and_knows_old_names(client, db, search, found):
    add_player("Zoë")
    add_player("李")
    rename_player(add_player("Vixen"), "Reynard")
    players = client.get("/players/", {"q": search}).context["players"]
    assert [player.name for player, _ in players] == found


def test_an_accented_name_is_listed_under_its_letter(client, db):
    for name in ("Yak", "Émeu", "Fox", "Dodo"):
        add_player(name)
    players = client.get("/players/").context["players"]
    assert [player.name for player, _ in players] == ["Dodo", "Émeu", "Fox", "Yak"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("", "Wren Moth Fox"),
        ("nonsense", "Wren Moth Fox"),
        ("name", "Fox Moth Wren"),
        ("matches", "Fox Wren Moth"),
        ("-share", "Fox Moth Wren"),
    ],
)
def test_standings_sort_and_keep_their_ranks(client, db, sort, order):
    game = add_game("Elo", rating_system="elo", placement_matches=1)
    for teams in ["Wren Fox", "Wren Fox", "Wren Moth", "Moth Fox", "Moth Fox", "Wren Fox"]:
        play(game, *teams.split())
    ranked = client.get("/games/elo/", {"sort": sort}).context["table"].ranked
    assert [line.player.name for line in ranked] == order.split()
    assert {line.player.name: line.rank for line in ranked} == {"Wren": 1, "Moth": 2, "Fox": 3}


@pytest.fixture
def ladder(db, monkeypatch):
    """Two lines a page. Wren, Pike and Moth are ranked in that order, and Fox and Crow are new."""
    monkeypatch.setattr("league.history.views.games.LINES_PER_PAGE", 2)
    game = add_game("Elo", rating_system="elo", placement_matches=2)
    for teams in ["Wren Moth", "Wren Pike", "Pike Moth", "Fox Crow"]:
        play(game, *teams.split())
    return game


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ("", [(1, "Wren"), (2, "Pike")]),
        ("page=2", [(3, "Moth"), (None, "Fox")]),
        ("page=9", [(None, "Crow")]),
        ("sort=name", [(3, "Moth"), (2, "Pike")]),
        ("q=O", [(3, "Moth"), (None, "Fox")]),
        ("q=o&page=2", [(None, "Crow")]),
        ("q=nobody", []),
        ("player=fox", [(3, "Moth"), (None, "Fox")]),
        ("player=fox&page=1", [(1, "Wren"), (2, "Pike")]),
        ("player=wren&sort=name", [(1, "Wren"), (None, "Crow")]),
        ("period=week&q=moth", [(None, "Moth")]),
    ],
)
def test_ranks_stay_true_across_pages_and_in_a_search(client, ladder, query, lines):
    table = client.get(f"/games/elo/?{query}").context["table"]
    assert [(line.rank, line.player.name) for line in table.lines] == lines


def test_find_me_is_for_those_in_a_long_table(client, ladder, monkeypatch):
    fox = member("Fox")
    assert 'href="?sort=name&amp;player=fox#found"' in html(fox, "/games/elo/?sort=name&q=w&page=2")
    assert "Find me" not in html(member("Newt"), "/games/elo/") + html(client, "/games/elo/")
    monkeypatch.setattr("league.history.views.games.LINES_PER_PAGE", 5)
    assert not re.search('Find me|type="search"|rel="next"', html(fox, "/games/elo/"))


def test_a_comparison_in_a_large_league_offers_the_chosen_and_the_found(
    client, ladder, monkeypatch
):
    assert 'type="search"' not in html(client, "/players/compare/")
    monkeypatch.setattr("league.core.limits.NAMES_TO_PICK_FROM", 2)
    assert 'type="search"' in html(client, "/players/compare/")
    for query, names in {"a=wren": "Crow Fox Wren", "a=wren&q=pi": "Pike Wren"}.items():
        offered = client.get(f"/players/compare/?{query}").context["offered"]
        assert [player.name for player in offered] == names.split()


def test_the_game_that_was_played_last_comes_first(client, db):
    add_game("Unplayed")
    for name, minute in {"Middle": 1, "Last": 2, "First": 0}.items():
        play(add_game(name), "Fox", "Moth", played_at=at(minute))
    tables = client.get("/games/").context["tables"]
    assert [game.name for game, _ in tables] == ["Last", "Middle", "First", "Unplayed"]


def test_a_player_page_shows_placement_and_then_the_way_to_the_next_division(client, db):
    game = add_game("Flat", rating_system="elo", rating_settings={"step": "flat"})
    play(game, "Fox", "Moth")
    assert "No division yet" in words(client, "/players/fox/")
    for _ in range(4):
        play(game, "Fox", "Moth")
    page = words(client, "/players/fox/")
    for part in (
        "Diamond 1100 ±",
        "151 points to Master",
        "Rank among 2 #1",
        "First division: Diamond",
    ):
        assert part in page


@pytest.mark.slow
def test_the_match_list_filters_and_pages(client, game, event):
    season = Season.objects.create(name="One", first_day=date(2025, 3, 2))
    early = [play(game, "Fox", "Moth", played_at=at(minute)) for minute in range(15)]
    at_event = play(game, "Fox", "Pike", event=event)
    other_game = play(add_game("Other"), "Moth", "Fox", rated=False)
    play(game, "Moth", "Pike")
    play(game, "Fox", "Pike", status="abandoned")
    assert listed(client, "/players/fox/")[:3] == [other_game, at_event, early[-1]]
    assert listed(client, "/players/fox/?page=2") == [early[1], early[0]]
    assert listed(client, "/players/fox/?game=other") == [other_game]
    assert listed(client, "/players/fox/?event=winter-lan") == [at_event]
    assert listed(client, f"/players/fox/?season={season.pk}&game=arena") == [at_event]
    assert "No match fits" in words(client, "/players/fox/?page=3")


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/players/nobody/", 404, "does not exist"),
        ("/games/nothing/", 404, "does not exist"),
        (f"/matches/{10**30}/", 404, "does not exist"),
        ("/players/fox/?game=nothing", 400, "no such game"),
        (f"/games/arena/?season={10**30}", 400, "no such season"),
        ("/games/arena/?season=x", 400, "no such season"),
        ("/games/arena/?player=nobody", 400, "no such player"),
        ("/matches/?page=0", 400, "Page:"),
        (f"/events/?page={10**30}", 400, "Page:"),
        ("/players/?q=%00", 400, "Search:"),
        ("/players/compare/?a=nobody", 400, "no such player"),
    ],
)
def test_a_wrong_address_names_the_cause(client, event, url, status, cause):
    response = client.get(url)
    assert response.status_code == status
    assert cause in response.content.decode()


def test_a_merged_players_old_addresses_still_work(client, game):
    play(game, "Fox", "Moth")
    FormerSlug.objects.create(player=Player.objects.get(name="Fox"), slug="foks")
    assert client.get("/players/foks/?by=date").url == "/players/fox/?by=date"
    assert "Fox and Moth" in words(client, "/players/compare/?a=foks&b=moth")


def test_a_guest_can_fix_their_own_name_only(client, guest):
    assert "Fix the spelling" in html(guest, "/players/fox/")
    assert "Fix the spelling" not in html(guest, "/players/moth/")
    assert guest.post("/players/moth/name/", {"name": "Mothra"}).status_code == 403
    assert client.post("/players/fox/name/", {"name": "Foxy"}).status_code == 403
    assert b"taken by Moth" in guest.post("/players/fox/name/", {"name": "moth"}).content
    assert guest.post("/players/fox/name/", {"name": "Föx"}).url == "/players/fox/"
    assert Player.objects.get(slug="fox").name == "Föx"


def test_only_organisers_see_links_to_edit(client, organiser, game):
    match = play(game, "Fox", "Moth")
    for url in (match.get_absolute_url(), "/games/arena/", "/players/fox/"):
        [link] = re.findall(r'href="(/admin/league/[^"]+)"', html(organiser, url))
        assert organiser.get(link).status_code == 200
        assert link not in html(client, url)


def test_compare_gives_both_records(client, db):
    game = add_game("Elo", rating_system="elo")
    play(game, "Fox Moth", "Pike Wren")
    play(game, "Moth", "Fox")
    page = words(client, "/players/compare/?a=fox&b=moth")
    assert "0 Fox 0 Draws 1 Moth Fox: That is 0.5 fewer wins than expected" in page
    assert "1 Wins 0 Draws 0 Losses That is 0.5 more wins than expected" in page
    assert "two different players" in words(client, "/players/compare/?a=fox&b=fox")


def test_an_undated_history_is_drawn_by_match(client, game):
    play(game, "Fox", "Moth", played_at=UNDATED)
    page = words(client, "/players/fox/?by=date")
    assert "Match 1 · undated" in page
    assert "By date" not in page


def test_names_stay_text(client, season):
    game = add_game("<i>Game", placement_matches=1)
    rename_player(add_player("Fox"), '"><i>Fox')
    play(game, "Fox", "Moth", event=party(game, name="<i>LAN"), note="<i>", sides=["<i>", "B"])
    for url in every_page(game, season):
        assert "<i>" not in html(client, url)


def ratings_ever_held():
    pairs = RatingSnapshot.objects.values_list("rating_before", "rating_after")
    return {str(shown(rating)) for pair in pairs for rating in pair}


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_rating_shows_nowhere(client, season, system):
    game = add_game("Quiz", rating_system=system, hide_ratings=True, placement_matches=2)
    for teams in ["Fox Moth", "Fox Moth", "Pike Fox", "Fox Moth"]:
        play(game, *teams.split())
    hidden = ratings_ever_held()
    for url in every_page(game, season):
        page = words(client, url)
        assert not hidden & set(re.findall(r"\d+", page)), url
        assert not re.search(r"±|Grade|points? to|(gained|dropped) \d|(Won|Lost) [+−]", page), url
    assert "<progress" not in html(client, "/players/fox/")
    assert "Division: Fox · Quiz" in words(client, "/players/fox/")


def test_mmr_hides_the_rating_until_qualified_and_then_shows_a_grade(client, season):
    game = add_game("Wars", rating_system="mmr", placement_matches=3)
    play(game, "Fox", "Moth")
    play(game, "Fox", "Moth")
    hidden = ratings_ever_held()
    for url in every_page(game, season):
        assert not hidden & set(re.findall(r"\d+", words(client, url))), url
    last = play(game, "Fox", "Moth").snapshots.get(player__name="Fox")
    page = words(client, "/players/fox/")
    assert f"★ {shown(last.rating_after) * 2 / 1000:.1f}" in page
    assert str(shown(last.rating_before)) not in page


def test_the_page_of_a_fitted_game_says_that_others_move_a_rating(client, db):
    play(add_game("Fitted", rating_system="fit"), "Fox", "Moth")
    assert "can move when others play" in words(client, "/games/fitted/")


@pytest.mark.slow
def test_query_counts_do_not_grow(guest, game, event, season):
    def count_queries():
        counts = []
        for url in every_page(game, season):
            with CaptureQueriesContext(connection) as queries:
                html(guest, url)
            counts.append(len(queries))
        return counts

    close_event(party(game, name="Past"))
    for _ in range(5):
        play(game, "Fox", "Moth", event=event)
    few = count_queries()
    close_event(party(game, name="Another"))
    for turn in range(20):
        play(add_game(f"Game {turn}") if turn < 3 else game, "Fox", "Moth", event=event)
        play(game, ["Fox", f"New {turn}"], ["Moth", *NAMES[2 : 3 + turn % 9]], event=event)
    assert count_queries() == few
