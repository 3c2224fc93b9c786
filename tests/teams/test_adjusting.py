import re

import pytest
from django.urls import reverse

from league.core.records import line_up
from league.games.actions import add_game, change_game, set_positions
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match
from league.models import Match
from league.models.documents import load_document
from league.party.actions.events import check_in_by_name, set_attendance
from tests.factories import NAMES, TESTER, ids, join, party, player

EVENT = "/events/winter-lan/"


def start(event, *teams):
    return start_match(event, event.game, list(map(ids, teams)), TESTER)


def adjusted(client, match):
    return client.get(f"{EVENT}teams/?from={match.pk}").context["cards"][0]


@pytest.mark.parametrize(("here", "sizes"), [(8, [4, 5]), (9, [5, 5]), (11, [4, 4])])
def test_teams_grow_with_an_arrival_unless_their_size_was_a_choice(game, here, sizes):
    event = party(game, NAMES[:here])
    match = start(event, NAMES[:4], NAMES[4:8])
    check_in_by_name(event, ["Mole"])
    assert sorted(map(len, adjusted(join(event), match).proposal.teams)) == sizes


def test_a_race_that_left_people_out_keeps_its_size_and_its_racers(db):
    event = party(add_game("Karts", "free-for-all"))
    match = start(event, "Fox", "Moth", "Pike", "Wren")
    set_attendance(event, [player("Fox")], "gone")
    racers = [racer.name for [racer] in adjusted(join(event), match).proposal.teams]
    assert (len(racers), set(racers) & set(NAMES[:4])) == (4, {"Moth", "Pike", "Wren"})


def test_a_keeper_who_leaves_is_replaced_by_one_from_the_bench(guest, event, game):
    change_game(game, positions={"keeper": 1})
    set_positions(game, {player(name): ["keeper"] for name in ("Fox", "Pike", "Seal")})
    match = start(event, "Fox Moth", "Pike Wren")
    set_attendance(event, [player("Fox")], "gone")
    sent = {"game": game.pk, "split": adjusted(guest, match).split, "replaces": match.pk}
    guest.post(EVENT + "teams/start/", sent)
    keepers = [s.player for team in load_document(match.pk).seats for s in team if s.position]
    assert sorted(keepers) == sorted(ids("Pike Seal"))


def test_a_late_arrival_is_offered_a_seat_and_the_others_are_told(game):
    event = party(game, NAMES[:4])
    fox = join(event, "Fox")
    start(event, "Fox Moth", "Pike Wren")
    assert "Now here" not in fox.get(EVENT).text
    mole, refresh = join(event, "Mole"), {"Live-Part": "1"}
    assert "Now here: <b>Mole</b>." in fox.get(EVENT, headers=refresh).text
    assert "Join the match" in mole.get(EVENT, headers=refresh).text


def test_no_seat_is_offered_in_a_full_match(event):
    start(event, "Fox Moth", "Pike Wren")
    assert "Join the match" not in join(event, "Mole").get(EVENT).text


@pytest.mark.parametrize("teams", [["Fox Moth", "Pike Wren"], ["Fox", "Moth", "Pike"]])
def test_a_phone_that_shows_the_old_teams_cannot_report(guest, event, teams):
    match = start(event, *teams)

    def stamps():
        return set(re.findall('name="stamp" value="(.+?)"', guest.get(EVENT).text))

    def report(stamp):
        sent = {"place": range(1, len(teams) + 1), "stamp": stamp}
        return guest.post(f"{EVENT}matches/{match.pk}/result/", sent)

    [old] = stamps()
    amend_match(match.pk, TESTER, teams=list(map(ids, reversed(teams))))
    assert "The teams have changed" in report(old).text
    assert Match.objects.get().status == "playing"
    report(*stamps())
    assert Match.objects.get().status == "finished"


def test_the_api_refuses_a_result_for_other_teams(api, event):
    route = f"/api/v1/matches/{start(event, 'Fox Moth', 'Pike Wren').pk}/finish/"
    for teams, status in (
        ([["Fox", "Pike"], ["Moth", "Wren"]], 400),
        (
            [["moth", "Fox"], ["Pike", "Wren"]],
            200,
        ),
    ):
        sent = {"ranks": [1, 2], "teams": teams}
        assert api.post(route, sent, format="json").status_code == status


def test_whoever_will_sit_out_the_next_game_stays_in_this_one(guest, event):
    match = start(event, "Fox Moth", "Pike Wren")
    set_attendance(event, [player("Fox")], "skipping")
    assert "No longer here" not in guest.get(EVENT).text
    assert adjusted(guest, match).proposal.teams[0][0].name == "Fox"


def test_larger_teams_come_second_and_picking_ones_name_is_no_arrival(game):
    event = party(game, NAMES[:10])
    match = start(event, NAMES[:4], NAMES[4:8])
    seal = join(event, "Seal")
    assert "Join the match" not in seal.get(EVENT).text
    cards = seal.get(f"{EVENT}teams/?from={match.pk}").context["cards"]
    assert [list(map(len, card.proposal.teams)) for card in cards] == [[4, 4], [5, 5]]


def test_an_old_adjustment_cannot_throw_out_someone_who_has_joined_since(game):
    event = party(game, NAMES[:4])
    match, cards = start(event, "Fox Moth", "Pike Wren"), []
    for name in ("Lynx", "Crow"):
        phone = join(event, name)
        cards.insert(0, adjusted(phone, match))
    for card in cards:
        sent = {"game": game.pk, "split": card.split, "replaces": match.pk, "stamp": card.stamp}
        page = phone.post(EVENT + "teams/start/", sent, follow=True)
    assert "The teams have changed" in page.text
    assert match.seats.count() == 6


def test_four_at_a_side_table_take_turns_as_partners(guest, event):
    game, partners = add_game("Foosball"), []
    for _ in range(6):
        sent = {"game": game.pk, "players": ids("Fox Moth Pike Wren")}
        guest.post(reverse("side-table", args=[event.slug]), sent)
        match = finish_match(Match.objects.latest("id").pk, [1, 1], TESTER)
        partners.append(line_up(load_document(match.pk).teams))
    assert len(set(partners[:3])) == len(set(partners[3:])) == 3
