"""Until its result, a match looks the same whoever has which role."""

import re
from collections import Counter
from random import Random

import pytest
from django.db import transaction

from league.core.caches import shared
from league.core.records import draw_lots
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.games.actions import add_game, change_game, set_levels
from league.matches.actions import play
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.starting import start_match
from league.matches.actions.writer import current_document
from league.models import Change, Match, Player
from league.models.webhooks import Delivery, Webhook
from league.queues.actions.joining import join_queue
from league.teams.actions.drafts import begin_draft
from league.teams.engine.draft import Order
from league.tournaments.actions.setup import create_tournament
from league.webhooks.bodies import body_of
from tests.conftest import client_with_token
from tests.factories import NAMES, TESTER, ids, player

TABLE = NAMES[:8]
CHANGING = re.compile(
    r"(data-(csrf|live|now|clock|moment|minutes|lasts|stamp)"
    r'|name="(csrfmiddlewaretoken|key|confirmed)" value)="[^"]*"'
    r'|"(played_at|timestamp)": ?"[^"]*"|\d\d:\d\d(:\d\d)?'
    # PostgreSQL does not give an id twice.
    r'|(matches/|match/|change/|Match |match_id=|from=|"id": ?|field-id">|action" value=")\d+'
    r"|(more|scores?|errors|winner|match)-\d+|\d+ min"
)


def start(event, *mafia):
    teams = [ids([name for name in TABLE if name not in mafia]), ids(mafia)]
    seats = [[SeatRecord(teams[1][0], played_as="Don")]]
    return start_match(event, event.game, teams, TESTER, keep_roles=True, seats=seats)


def mafia_of(match):
    return frozenset(current_document(match.pk).teams[1])


@pytest.mark.parametrize("abandoned", [False, True])
def test_nothing_differs_with_the_roles(event, client, guest, organiser, reporter, abandoned):
    set_levels(event.game, {player("Fox"): 5, player("Moth"): 5, player("Crow"): 1})
    for number, kind in enumerate(Webhook.Format.values):
        Webhook.objects.create(url=f"http://127.0.0.1/{number}", format=kind)
    split = "-".join(".".join(map(str, ids(team))) for team in (TABLE[2:], TABLE[:2]))

    def everything_shown(*mafia):
        with transaction.atomic():
            match = start(event, *mafia)
            if abandoned:
                abandon_match(match.pk, TESTER)
            change = Change.objects.first()
            at = event.get_absolute_url()
            pages = ["/", at, f"{at}tv/", f"{at}prepare/", f"{at}teams/?from={match.pk}"]
            pages += [f"{at}matches/{match.pk}/details/", f"/matches/{match.pk}/", "/players/fox/"]
            pages += [f"{at}matches/{match.pk}/disagreement/?place=1&place=2", "/api/v1/matches/"]
            admin = [
                "match/",
                f"match/{match.pk}/delete/",
                "change/",
                f"change/{change.pk}/change/",
            ]
            admin += [] if abandoned else [f"match/{match.pk}/change/"]
            replies = [who.get(url) for who in (client, guest, organiser) for url in pages]
            replies += [organiser.get(f"/admin/league/{url}", follow=True) for url in admin]
            replies += [reporter.get(f"/api/v1/matches/{match.pk}/")]
            replies += [guest.post(f"{at}teams/adjust/", {"game": event.game.pk, "split": split})]
            texts = [each.text for each in replies] + list(map(body_of, Delivery.objects.all()))
            transaction.set_rollback(True)
        shared.clear()
        return [CHANGING.sub("", text) for text in texts]

    first, second = everything_shown("Fox", "Moth"), everything_shown("Hare", "Crow")
    assert "Town ×6 · Mafia ×2" in first[6]
    for one, other in zip(first, second, strict=True):
        assert one == other


def test_only_an_organisers_token_gets_the_teams_before_the_result(event, api, reporter, client):
    url = f"/api/v1/matches/{start(event, 'Fox', 'Moth').pk}/"
    assert api.get(url).json()["teams"][1] == ["Fox", "Moth"]
    seen = client.get(url).json()
    assert (seen["teams"], seen["played_as"], seen["win_chances"]) == (None, None, [])
    assert (seen["players"], seen["sides"]) == (sorted(TABLE), ["Town", "Mafia"])
    finished = reporter.post(f"{url}finish/", {"ranks": [2, 1]}, format="json").json()
    assert (finished["teams"][1], finished["played_as"][1]) == (["Fox", "Moth"], ["Don", None])


def test_the_tv_shows_the_roles_with_the_result(event, client):
    play.finish_match(start(event, "Fox", "Moth").pk, [2, 1], TESTER)
    moment = client.get(f"/events/{event.slug}/tv/").text.split("data-moment=")[1]
    assert re.search(r"<span>Mafia</span> won.*Town.*Pike.*Mafia.*Fox.*Moth", moment, re.S)


def test_every_player_is_as_likely_to_draw_a_role():
    rng = Random(0)
    drawn = Counter(each for _ in range(4000) for each in draw_lots(["abcdef", "gh"], rng)[1])
    assert len(drawn) == 8
    assert all(900 < count < 1100 for count in drawn.values())


@pytest.mark.parametrize("way", ["page", "rematch", "queue", "proposals"])
def test_no_way_to_a_match_gives_roles_that_could_be_foreseen(event, guest, api, way, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.getrandbits", Random(0).getrandbits)
    game, at = event.game, event.get_absolute_url()
    game.queue_size = 8
    game.save()
    earlier = start(event, "Fox", "Moth")
    abandon_match(earlier.pk, TESTER)
    split = "-".join(".".join(map(str, team)) for team in current_document(earlier.pk).teams)

    def drawn():
        if way == "proposals":
            reply = api.post("/api/v1/games/wolves/proposals/", {"players": TABLE}, format="json")
            return frozenset(reply.json()["proposals"][0]["teams"][1])
        if way == "page":
            guest.post(f"{at}teams/start/", {"game": game.pk, "split": split})
        elif way == "rematch":
            guest.post(f"{at}matches/{earlier.pk}/rematch/")
        else:
            for name in TABLE:
                join_queue(game, player(name))
        match = Match.objects.get(status="playing")
        abandon_match(match.pk, TESTER)
        return mafia_of(match)

    deals = {drawn() for _ in range(4)}
    assert len(deals) > 1
    assert set(map(len, deals)) == {2}


def test_a_right_guess_fares_as_a_wrong_one(event, guest):
    match, at = start(event, "Fox", "Moth"), event.get_absolute_url()

    def guess(*mafia):
        teams = [name for name in TABLE if name not in mafia], mafia
        split = "-".join(".".join(map(str, ids(team))) for team in teams)
        entry = {"game": "wolves", "team": list(map("\n".join, teams)), "winner": 0}
        replies = [
            guest.post(f"{at}teams/start/", {"game": event.game.pk, "split": split}),
            guest.post(f"{at}enter/", entry),
            guest.post(
                f"{at}teams/start/", {"game": event.game.pk, "split": split, "replaces": match.pk}
            ),
        ]
        return [reply.status_code for reply in replies]

    assert guess("Fox", "Moth") == guess("Hare", "Crow") == [302, 400, 400]
    assert (Match.objects.get(), mafia_of(match)) == (match, {*ids("Fox Moth")})


def test_no_draft_tournament_or_other_game_shows_them(event, organiser):
    with pytest.raises(Refusal, match="are secret"):
        begin_draft(event, event.game, [player("Fox"), player("Moth")], Order.SNAKE)
    with pytest.raises(Refusal, match="are secret"):
        create_tournament(event, event.game, "Cup", 2)
    moving = {"action": "move_to_game", "game": add_game("Arena").pk}
    moving["_selected_action"] = start(event, "Fox", "Moth").pk
    preview = organiser.post("/admin/league/match/", moving).text
    assert "are secret" in preview
    assert "Fox" not in preview
    with pytest.raises(Refusal, match="are secret"):
        change_game(event.game, shape="teams")


def test_only_an_organisers_token_sets_the_roles_of_a_running_match(event, api):
    Player.objects.filter(name="Fox").update(discord_id="7")
    line = {"game": "wolves", "teams": [TABLE[2:], TABLE[:2]], "status": "playing"}
    bot = client_with_token(for_bot=True)
    assert bot.post("/api/v1/matches/", line, HTTP_DISCORD_USER="7").status_code == 403
    assert api.post("/api/v1/matches/", line).status_code == 201
