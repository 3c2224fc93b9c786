import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Pulse
from league.models.tournaments import Tournament
from league.party.actions.events import close_event
from league.tournaments.actions.setup import rename_team
from league.tournaments.engine.plan import Format
from league.tournaments.urls import routes
from tests.factories import join, party
from tests.tournaments.cups import begin, board_of, called, play_game, play_out, prepare, team_of

FOR_GUESTS = [
    "join/",
    "leave/",
    "draw/",
    "teams/",
    "fixtures/{fixture}/result/",
    "teams/{team}/name/",
    "fixtures/{fixture}/start/",
    "fixtures/{fixture}/substitute/",
]
FOR_ORGANISERS = [
    *("../create/", "rebalance/", "arrange/", "rules/1/drop/", "start/", "adjust/", "delete/"),
    *("redraw/", "resolve/", "teams/{team}/withdraw/"),
    *("fixtures/{fixture}/walkover/{team}/", "fixtures/{fixture}/reopen/"),
]
PAGES = ["", "print/", "schedule.csv", "standings.csv", "fixtures/{fixture}/", "../"]


def address(tournament, route):
    pairing = next((each for each in tournament.pairings.all() if each.teams[1:]), None)
    url = tournament.get_absolute_url() + route.format(
        team=pairing and pairing.teams[0], fixture=pairing.pk if pairing else 0
    )
    return url.replace(f"{tournament.pk}/../", "")


def test_every_route_is_in_one_of_these_lists():
    organiser_pages = ["../new/", "format/"]
    assert len(routes) == len(FOR_GUESTS + FOR_ORGANISERS + PAGES + organiser_pages)


@pytest.mark.slow
@pytest.mark.parametrize("route", FOR_GUESTS + FOR_ORGANISERS)
def test_who_may_write(route, event, client, guest, organiser):
    url = address(begin(event), route)
    stranger = join(party(event.game, name="Other LAN"), "Fox")
    turned_away = [client, stranger, *([guest] if route in FOR_ORGANISERS else [])]
    version = Pulse.read()
    assert [each.post(url).status_code for each in turned_away] == [403] * len(turned_away)
    assert Pulse.read() == version
    assert organiser.get(url).status_code == 405
    assert (guest if route in FOR_GUESTS else organiser).post(url).status_code in (302, 400)


def test_a_guest_cannot_replace_a_player_for_good_or_play_in_a_closed_event(event, guest):
    tournament = begin(event)
    board = board_of(tournament)
    change = {"leaving": board.queue[0].players[0].slug, "reserve": board.reserves[0].slug}
    url = address(tournament, "fixtures/{fixture}/substitute/")
    assert guest.post(url, change | {"for_good": "on"}).status_code == 403
    assert guest.post(url, change).status_code == 302
    close_event(event)
    assert guest.post(address(tournament, "fixtures/{fixture}/start/")).status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize("format", Format)
def test_every_page_shows_from_the_first_round_to_the_last(format, event, client, organiser):
    tournament = begin(event, format, players=11, rounds=1, qualifiers=3, third_place=True)
    player = join(event, "P00")
    for _ in range(2):
        for reader in (client, player, organiser):
            for route in PAGES:
                assert reader.get(address(tournament, route)).status_code == 200
        play_out(tournament)
    assert "Podium of Cup" in client.get(tournament.get_absolute_url()).text


def test_the_format_page_gives_each_length_or_what_stands_in_its_way(event, organiser):
    url = address(prepare(event, 14, 1), "format/")
    page = organiser.get(url, {"format": "swiss", "best_of": 1, "stations": 7, "rounds": 14}).text
    assert "13 rounds · 91 matches · lasts as long as 13 matches" in page
    assert "all have met after round 13" in page


@pytest.mark.parametrize(
    "roster",
    [
        {"pasted": "Ibis, 1\nKite, 2\nRook, 3\nZoë, 4"},
        {"pasted": "Ibis\t1\nKite\t2\nRook\t3\nZoë\t4"},
        {"file": "Sign-ups\n\nPlayer;MMR\nIbis;0,1\nKite;0,2\nRook;0,3\nZoë;0,4\n"},
    ],
)
def test_a_roster_is_pasted_or_uploaded(roster, event, organiser):
    if "file" in roster:
        roster = {"file": SimpleUploadedFile("cup.csv", roster["file"].encode("utf-16"))}
    form = {"name": "Cup", "game": "arena", "team_size": 2}
    organiser.post(f"/events/{event.slug}/tournaments/create/", form | roster)
    teams = board_of(Tournament.objects.get()).teams
    assert {"+".join(map(str, team.players)) for team in teams} == {"Ibis+Zoë", "Kite+Rook"}


def test_a_bad_roster_is_refused_with_its_row(event, organiser):
    form = {"name": "Cup", "game": "arena", "team_size": 1, "pasted": "Ibis,1\nKite,x\nRook,3"}
    reply = organiser.post(f"/events/{event.slug}/tournaments/create/", form)
    assert reply.status_code == 400
    assert "Row 2" in reply.text


def test_names_stay_text_in_pages_and_spreadsheets(event, client):
    tournament = begin(event, Format.ROUND_ROBIN)
    pairing = called(tournament)[0]
    rename_team(team_of(pairing, 0), "=<b>x")
    play_game(pairing, scores=(10, 7))
    assert "=<b>x" not in client.get(tournament.get_absolute_url()).text

    def first_row(route):
        text = client.get(address(tournament, route)).content.decode("utf-8-sig")
        return next(csv.DictReader(io.StringIO(text)))

    fixture, leader = first_row("schedule.csv"), first_row("standings.csv")
    assert (fixture["winner"], fixture["scores"]) == ("'=<b>x", "10 to 7")
    assert (leader["name"], leader["points"]) == ("'=<b>x", "3")


def test_more_results_cost_no_more_queries(event, client):
    tournament = begin(event, Format.ROUND_ROBIN)
    counts = []
    for _ in range(2):
        for pairing in called(tournament):
            play_game(pairing)
        client.get(tournament.get_absolute_url())  # brings the ratings up to date
        with CaptureQueriesContext(connection) as queries:
            client.get(tournament.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_typed_name_that_is_already_entered_is_asked_about(organiser, event):
    url = f"{prepare(event).get_absolute_url()}join/"
    assert "P01 is already on the list" in organiser.post(url, {"name": "p01"}).text
    assert organiser.post(url, {"name": "P01 K"}).status_code == 302
