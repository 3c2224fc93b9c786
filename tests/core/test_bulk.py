"""Changing many players at once takes the queries that a few take."""

import pytest
from django.apps import apps

from league.accounts.actions import issue_personal_links
from league.games.actions import change_game, set_levels, set_positions
from league.models import Player
from league.models.rankings import Ranking
from league.models.webhooks import EVENTS, Webhook
from league.party.actions.events import check_in_by_name
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.queues.actions.joining import join_queue
from league.roster.actions import find_or_add_players
from tests.counting import assert_same_count, counted, names
from tests.factories import at, ids, play, player


@pytest.fixture
def webhook(db):
    return Webhook.objects.create(url="http://127.0.0.1:9/", events=list(EVENTS))


def test_new_names_get_addresses_of_their_own(db):
    player("Zoe")
    added = find_or_add_players(["Zoë", "zoë", "李", "王", "Compare", "ZOE"])
    assert [each.slug for each in added] == [
        "zoe-2",
        "zoe-2",
        "player",
        "player-2",
        "compare-2",
        "zoe",
    ]


def test_pasting_names(guest, event):
    url = f"{event.get_absolute_url()}people/"
    assert_same_count(lambda size: counted(guest.post, url, {"names": "\n".join(names(size))}))


@pytest.mark.parametrize(
    ("url", "values"),
    [
        ("events/winter-lan/attendance", ["here", "away"]),
        ("games/arena/levels", [2, None]),
        ("games/arena/positions", [["keeper"], []]),
    ],
)
def test_the_api_sets_a_value_for_many_players(api, game, event, url, values):
    change_game(game, positions={"keeper": 1})

    def count_at(size):
        ids(names(size))
        body = {name: values[number % 2] for number, name in enumerate(names(size))}
        queries = counted(api.put, f"/api/v1/{url}/", body, format="json")
        stored = api.get(f"/api/v1/{url}/").data
        assert {name: stored.get(name) for name in body} == {k: v or None for k, v in body.items()}
        return queries

    assert_same_count(count_at)


def test_issuing_personal_links(event):
    assert_same_count(
        lambda size: counted(issue_personal_links, event, find_or_add_players(names(size)))
    )


@pytest.mark.parametrize(
    "kind", ["player", "startinglevel", "playerposition", "attendance", "queueentry", "ranking"]
)
def test_deleting_many_in_the_admin(organiser, game, event, kind):
    change_game(game, positions={"keeper": 1}, queue_size=10)
    model = apps.get_model("league", kind)

    def count_at(size):
        players = check_in_by_name(event, names(size))
        set_levels(game, dict.fromkeys(players, 2))
        set_positions(game, {each: ["keeper"] for each in players})
        for each in players:
            join_queue(game, each)
            Ranking.objects.create(game=game, player=each, given_at=at(0), order=[ids(["Fox"])])
            Ranking.objects.create(
                game=game, player=player("Fox"), given_at=at(each.pk), order=[[each.pk]]
            )
        rows = model.objects.filter(
            **{"pk__in" if model is Player else "player__in": ids(names(size))}
        )
        form = {
            "action": "delete_selected",
            "post": "yes",
            "_selected_action": [row.pk for row in rows],
        }
        Ranking.objects.create(game=game, player=players[0], given_at=at(-1), order=[])
        queries = counted(organiser.post, f"/admin/league/{kind}/", form)
        assert not rows.all()
        return queries

    assert_same_count(count_at)


def test_merging_and_anonymising_rewrite_the_change_log_together(game, webhook):
    def count_at(size):
        for name in names(size):
            play(game, "Foxx", name, note="Fox was late")
        return counted(merge_players, player("Foxx"), player("Fox")), counted(
            anonymise_player, player("Fox")
        )

    assert_same_count(count_at)
