"""A page offers only what the policy will allow."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from league.accounts.actions import issue_personal_links
from league.core.actions import action
from league.discipline.actions import ban_player
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match
from league.models import Match
from league.models.discipline import Miss
from tests.factories import TESTER, ids, join, member, moderator, player
from tests.tournaments.cups import begin, called, team_of

REFRESH = {"Live-Part": "1", "HX-Request": "true", "HX-Target": "live"}


def steps(client, match, **headers):
    page = client.get(match.event.get_absolute_url(), headers=headers).text
    every = ("result", "abandon", "undo", "margin", "details", "rematch")
    return {step for step in every if f"/matches/{match.pk}/{step}/" in page}


def with_link(event, name):
    event.personal_links_only = True
    event.save()
    issue_personal_links(event, [player(name)])
    client = Client()
    client.get(f"/me/{player(name).personal_links.get(event=event).secret}/")
    return client


@pytest.fixture
def match(event):
    return start_match(event, event.game, [ids("Fox"), ids("Moth")], TESTER)


@pytest.mark.parametrize("headers", [{}, REFRESH])
def test_after_a_ruling_only_an_organiser_can_undo(guest, organiser, match, headers):
    finish_match(match.pk, (1, 2), TESTER)
    everything = {"undo", "margin", "details", "rematch"}
    assert steps(guest, match, **headers) == everything
    with action():
        amend_match(match.pk, TESTER, "corrected", ranks=(2, 1))
    assert steps(organiser, match, **headers) == everything
    assert steps(guest, match, **headers) == {"rematch"}


@pytest.mark.parametrize("headers", [{}, REFRESH])
def test_where_names_are_proved_only_its_players_get_a_matchs_buttons(event, match, headers):
    nameless = join(event)
    fox, pike = with_link(event, "Fox"), with_link(event, "Pike")
    assert steps(fox, match, **headers) == {"result", "abandon"}
    assert steps(pike, match, **headers) == set()
    finish_match(match.pk, (1, 2), TESTER)
    assert "undo" in steps(fox, match, **headers)
    assert steps(pike, match, **headers) == {"rematch"}
    assert steps(nameless, match, **headers) == set()


def test_and_only_its_players_can_report_a_fixture(event):
    cup = begin(event, players=8)
    first, second = called(cup)
    client = with_link(event, team_of(first, 0).players.first().name)
    for pairing, is_own in ((first, True), (second, False)):
        page = client.get(f"{cup.get_absolute_url()}fixtures/{pairing.pk}/")
        assert (page.status_code, 'name="winner"' in page.text) == (200, is_own)
    assert "Someone joins" not in client.get(cup.get_absolute_url()).text


def test_a_member_cannot_undo_what_an_opponent_entered(game):
    fox, moth = member("Fox"), member("Moth")
    fox.post("/play/enter/", {"game": game.slug, "team": ["Fox", "Moth"], "place": [1, 2]})
    undo = f"/matches/{Match.objects.get().pk}/undo/"
    assert [undo in each.get("/play/").text for each in (fox, moth)] == [True, False]


def test_a_moderator_is_offered_nothing_that_is_for_others_to_decide(game, organiser):
    mink, _other = moderator("Mink"), moderator("Vole")
    start_match(None, game, [ids("Mink"), ids("Moth")], TESTER)
    Miss.objects.create(player=player("Vole"), game=game, kind=Miss.Kind.LEFT)
    ban_player(player("Fox"), timezone.now() + timedelta(days=1), "Rude")
    for label in (">Decide<", ">Forgive<", ">Lift<"):
        assert [label in each.get("/moderate/").text for each in (organiser, mink)] == [True, False]
