import io
from itertools import chain

import pytest

from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.core.refusal import Refusal
from league.games.actions import add_game, change_game
from league.heroes.actions import choose_hero, reroll_hand
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.play import describe_seats, finish_match, undo_result
from league.matches.actions.starting import start_match, start_rematch
from league.matches.actions.writer import amend_match
from league.matches.api.bodies import bodies_of
from league.models import Event, Game
from league.models.heroes import Hand
from league.models.webhooks import Delivery, Webhook
from league.players.actions.anonymising import anonymise_player
from league.substitutes.actions import substitute_player
from tests.admin_forms import page_of, submit
from tests.counting import assert_same_count, counted, names
from tests.factories import TESTER, ids, member, play, player

POOL = [f"Hero {number}" for number in range(30)]
EVENT = "/events/winter-lan/"


@pytest.fixture
def game(db):
    return add_game("Arena", played_as_label="Hero", hand_size=3, heroes=POOL)


@pytest.fixture
def match(game, event):
    return start(game, event)


def start(game, event, *teams):
    return start_match(event, game, list(map(ids, teams or ("Fox Moth", "Pike Wren"))), TESTER)


def hands(match, field="heroes"):
    return {hand["player"]: hand[field] for hand in bodies_of([match.pk])[0]["hands"]}


def are_apart(match):
    held = list(chain(*hands(match).values()))
    return len(held) == len(set(held))


def test_it_is_out_of_sight_until_a_game_turns_it_on(game, event, guest, organiser):
    change_game(game, hand_size=None)
    assert hands(start(game, event)) == {}
    assert "All hands" not in guest.get(EVENT).text
    assert "hand_size" in organiser.get(page_of(game)).text
    for plain in add_game("Chess"), add_game("Wolves", "hidden-roles", played_as_label="Role"):
        assert "hand_size" not in organiser.get(page_of(plain)).text


def test_one_phone_chooses_for_all_and_can_take_a_choice_back(match, guest):
    hero, address = hands(match)["Pike"][1], f"{EVENT}matches/{match.pk}/hands/pike/"
    guest.post(address, {"hero": hero.upper()})
    assert match.seats.get(player__name="Pike").played_as == hero
    assert "1 of 4 chosen" in guest.get(EVENT).text
    assert "not in the hand" in guest.post(address, {"hero": hands(match)["Fox"][0]}).text
    assert "chosen already" in guest.post(address, {"reroll": 1}).text
    guest.post(address, {"hero": ""})
    assert hands(match, "chosen")["Pike"] == ""


def test_where_names_are_proved_each_plays_their_own_hand(game, event, guest, match):
    Event.objects.update(personal_links_only=True)
    assert guest.post(f"{EVENT}matches/{match.pk}/hands/pike/", {"reroll": 1}).status_code == 403
    at_home, owl = start(game, None, "Owl", "Bat"), member("Owl")
    for name in ("owl", "bat"):
        owl.post(f"/play/matches/{at_home.pk}/hands/{name}/", {"reroll": 1})
    assert hands(at_home, "rerolls_left") == {"Owl": 0, "Bat": 1}
    assert hands(at_home)["Owl"][0] in owl.get("/play/").text


def test_rerolls_are_counted_and_a_second_tap_is_none(game, match):
    change_game(game, rerolls=2)
    seen = set(chain(*hands(match).values()))
    for left in (2, 1):
        reroll_hand(match.pk, player("Fox"), left)
        new = hands(match)["Fox"]
        reroll_hand(match.pk, player("Fox"), left)
        assert hands(match)["Fox"] == new
        assert not seen.intersection(new)
        seen.update(new)
    with pytest.raises(Refusal, match="no re-roll left"):
        reroll_hand(match.pk, player("Fox"))


def test_a_reroll_that_can_give_nothing_is_not_spent(game, event):
    change_game(game, heroes=POOL[:8])
    match = start(game, event)
    with pytest.raises(Refusal, match="nothing else left"):
        reroll_hand(match.pk, player("Fox"))
    assert (len(hands(match)["Fox"]), hands(match, "rerolls_left")["Fox"]) == (2, 1)


def test_a_hand_stays_until_it_has_been_played(game, event, match):
    reroll_hand(match.pk, player("Fox"))
    dealt = hands(match)
    assert hands(start(game, event)) == dealt
    finish_match(match.pk, [1, 2], TESTER)
    undo_result(match.pk, TESTER)
    assert hands(match) == dealt
    abandon_match(match.pk, TESTER)
    other = start(game, None, "Fox Pike", "Moth Lynx")
    assert hands(other, "rerolls_left") == {"Fox": 0, "Pike": 1, "Moth": 1, "Lynx": 1}
    assert all(hands(other)[name] == dealt[name] for name in ("Fox", "Pike", "Moth"))
    assert are_apart(other)


def test_a_rematch_deals_anew_with_no_repeat_of_the_last_matches(game, match):
    seen = []
    for _match in range(4):
        assert hands(match, "chosen")["Fox"] == ""
        seen += hands(match)["Fox"]
        choose_hero(match.pk, player("Fox"), seen[-1], TESTER)
        match = start_rematch(finish_match(match.pk, [1, 2], TESTER), TESTER)
    assert len(set(seen)) == 12


def test_what_was_played_without_a_deal_counts_in_any_spelling(game, event):
    change_game(game, heroes=POOL[:4], hand_size=1)
    for hero in POOL[:4]:
        played = play(game, "Fox", "Moth")
        describe_seats(played.pk, TESTER, {player("Fox").pk: {"played_as": hero.lower()}})
    play(game, "Moth", "Pike")
    assert hands(start(game, event, "Fox", "Lynx"))["Fox"] == POOL[:1]


def test_whoever_comes_in_gets_a_hand_and_whoever_comes_back_their_own(match):
    dealt = hands(match)
    substitute_player(match.pk, player("Fox"), player("Lynx"), TESTER)
    assert hands(match).keys() == {"Lynx", "Moth", "Pike", "Wren"}
    assert all(hands(match)[name] == dealt[name] for name in ("Moth", "Pike", "Wren"))
    amend_match(match.pk, TESTER, teams=[ids("Fox Pike Lynx"), ids("Moth Wren")])
    assert len(hands(match)) == 5
    assert are_apart(match)
    amend_match(match.pk, TESTER, teams=[ids("Fox Pike"), ids("Moth Wren")])
    kept = hands(match)
    amend_match(match.pk, TESTER, teams=[ids("Pike"), ids("Moth Wren")])
    amend_match(match.pk, TESTER, teams=[ids("Fox Pike"), ids("Moth Wren")])
    assert hands(match) == kept


def test_the_api_deals_chooses_and_rerolls(game, api):
    Webhook.objects.create(url="https://example.invalid/", events=["match.started"])
    sent = {"game": "arena", "teams": [["Fox"], ["Moth"]], "played_as": [[None], ["hero 7"]]}
    ids("Fox Moth")
    body = api.post("/api/v1/matches/start/", sent, format="json").json()
    fox, moth = body["hands"]
    assert "Hero 7" in moth["heroes"]
    assert (moth["chosen"], moth["can_reroll"]) == ("Hero 7", False)
    assert fox["heroes"][0] in str(Delivery.objects.values().get())

    def post(step, **sent):
        return api.post(f"/api/v1/matches/{body['id']}/{step}/", sent, format="json")

    hero = post("reroll", player="Fox").json()["hands"][0]["heroes"][0]
    assert post("choose", player="Fox", hero=hero).json()["played_as"][0] == [hero]
    assert post("choose", hero=hero).status_code == 400
    assert "no hand" in post("choose", player=player("Owl").name, hero=hero).text
    assert post("finish", ranks=[1, 2]).json()["hands"] == []
    assert "has ended" in post("reroll", player="Moth").text


@pytest.mark.parametrize(
    ("pasted", "pool"),
    [
        ("Imp, Elf; imp,", ["Imp", "Elf"]),
        ("1. Imp, the Small\n- Elf", ["Imp, the Small", "Elf"]),
        ("", ["Bard", "Ogre"]),
    ],
)
def test_the_pool_is_pasted_or_else_what_has_been_played(game, organiser, pasted, pool):
    played = {
        pk: {"played_as": hero} for pk, hero in zip(ids("Fox Moth"), ["Ogre", "Bard"], strict=True)
    }
    describe_seats(play(game, "Fox Pike", "Moth").pk, TESTER, played)
    submit(organiser, page_of(game), heroes=pasted)
    assert Game.objects.get().heroes == pool


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"heroes": []}, "at least two"),
        ({"heroes": [*POOL, "x" * 61]}, "at most 60"),
        ({"hand_size": 11}, "10"),
        ({"rerolls": 11}, "10"),
        ({"shape": "hidden-roles"}, "secret roles"),
    ],
)
def test_bad_settings_are_refused(game, api, organiser, settings, cause):
    assert cause in api.patch("/api/v1/games/arena/", settings, format="json").text
    typed = settings | {"heroes": "\n".join(settings.get("heroes", POOL))}
    assert cause in submit(organiser, page_of(game), **typed).text
    assert Game.objects.filter(hand_size=3, rerolls=1, shape="teams").get().heroes == POOL


def test_the_tv_shows_the_hands_until_all_have_chosen(match, guest):
    for name, hand in hands(match).items():
        assert f"<span>{hand[1]}</span>" in guest.get(f"{EVENT}tv/").text
        choose_hero(match.pk, player(name), hand[0], TESTER)
    assert "tv-hands" not in guest.get(f"{EVENT}tv/").text


def test_the_details_offer_each_player_their_hand_also_after_the_match(match, guest):
    hand = hands(match)["Fox"]
    finish_match(match.pk, [1, 2], TESTER)
    page = guest.get(f"{EVENT}matches/{match.pk}/details/")
    assert page.context["sides"][0][1][0][1] == hand


def test_hands_cost_a_page_no_more_queries_for_more_matches(game, event, guest):
    def count_at(size):
        for name in names(size):
            start(game, event, [name], [f"{name}'s rival"])
        return counted(guest.get, EVENT)

    assert_same_count(count_at)


def test_a_hero_keeps_the_name_of_an_anonymised_player(game):
    change_game(game, heroes=["Fox", "Kirby", "Link"])
    anonymise_player(player("Fox"))
    game.refresh_from_db()
    assert game.heroes == ["Fox", "Kirby", "Link"]


def test_hands_outlast_anonymising_and_a_backup(game, match):
    dealt = hands(match)
    write_backup(backup := io.BytesIO())
    Hand.objects.all().delete()
    restore_league(backup)
    assert hands(match) == dealt
    anonymise_player(player("Fox"))
    assert "Fox" not in hands(match)
    assert dealt["Moth"] in hands(match).values()
