import pytest

from league.games.actions import add_game, change_game
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.matches.queries.lobby import Lobby
from league.models import Match, Player
from league.models.documents import load_document
from league.models.drafts import Draft
from league.party.actions.events import remember_choices, set_attendance
from league.party.queries import players_free
from league.teams.actions.drafts import begin_draft
from league.teams.actions.picking import save_rule
from league.teams.engine.draft import Order
from league.teams.queries.lineups import load_room
from league.teams.queries.playing_next import playing_next
from tests.factories import NAMES, TESTER, ids, join, party, player

EVENT = "/events/winter-lan/"
URL = EVENT + "side-table/"


@pytest.fixture
def chess(db):
    return add_game("Chess", "duel")


def sit_down(phone, game, names, **more):
    return phone.post(URL, {"game": game.pk, "players": ids(names), **more})


def latest():
    return Match.objects.latest("id")


def turns(event):
    return load_room(Lobby(event.game, list(Player.objects.all()), event)).turns


@pytest.mark.parametrize("same_game", [False, True])
def test_a_side_table_and_its_rematch_leave_the_room_alone(guest, event, game, chess, same_game):
    change_game(game, maps=["Bay", "Pit"])
    first = start_match(event, game, [ids("Pike Wren"), ids("Lynx Crow")], TESTER)
    remember_choices(event, game, {"sizes": [2, 2]}, next_map="Pit")
    set_attendance(event, [player("Moth")], "skipping")

    def room():
        event.refresh_from_db()
        choices = list(event.game_choices.values())
        return event.game, choices, turns(event), list(event.attendance.values().order_by("pk"))

    before = room()
    sit_down(guest, game if same_game else chess, "Fox Moth")
    assert player("Fox") not in [*players_free(event), *playing_next(event)]
    guest.post(f"{EVENT}matches/{latest().pk}/result/", {"winner": 0})
    guest.post(f"{EVENT}matches/{latest().pk}/rematch/")
    finish_match(latest().pk, [1, 2], TESTER)
    sides = Match.objects.exclude(pk=first.pk).values_list("side_table", "status", "map")
    assert list(sides) == [(True, "finished", "Bay" if same_game else "")] * 2
    assert room() == before


def test_they_keep_their_wait_through_a_round_that_starts_without_them(guest, event, game, chess):
    finish_match(start_match(event, game, [ids("Pike"), ids("Wren")], TESTER).pk, [1, 2], TESTER)
    sit_down(guest, chess, "Fox Moth")
    start_match(event, game, [ids("Lynx"), ids("Crow")], TESTER)
    assert [turns(event)[player(name)].waited for name in ("Fox", "Newt", "Lynx")] == [1, 2, 0]


def test_a_draft_goes_on_and_keeps_its_players(guest, event, game, chess):
    change_game(game, max_team_size=4)
    draft = begin_draft(event, game, [player("Fox"), player("Moth")], Order.SNAKE)
    left_out = [each.name for each in guest.get(URL).context["people"]]
    assert len(left_out) == 3
    assert "Fox is in a draft." in sit_down(guest, chess, ["Fox", left_out[0]]).text
    assert sit_down(guest, chess, left_out[:2]).status_code == 302
    assert Draft.objects.get(live=True) == draft


@pytest.mark.parametrize(
    ("shape", "sizes"), [("teams", [2, 2]), ("free-for-all", [1] * 4), ("co-op", [4])]
)
def test_four_play_any_game_that_allows_their_number(guest, shape, sizes):
    sit_down(guest, add_game("Other", shape), NAMES[:4])
    assert list(map(len, load_document(latest().pk).teams)) == sizes


def test_adjusting_a_side_table_takes_in_nobody_from_the_room(guest):
    sit_down(guest, add_game("Foosball"), NAMES[:4])
    [card] = guest.get(f"{EVENT}teams/?from={latest().pk}").context["cards"]
    assert {each.name for team in card.proposal.teams for each in team} == set(NAMES[:4])


@pytest.mark.parametrize(
    ("names", "words"),
    [("Fox", "at least 2 players"), ("Fox Moth Pike", "seats for only 2 of these 3 players")],
)
def test_a_number_that_the_game_does_not_allow_is_refused(guest, chess, names, words):
    assert words in sit_down(guest, chess, names).text
    assert not Match.objects.exists()


def test_a_rule_that_cannot_hold_among_them_is_asked_about(guest, event, game):
    save_rule(event, "apart", list(map(player, NAMES[:3])))
    assert "Play anyway" in sit_down(guest, game, NAMES[:4]).text
    assert sit_down(guest, game, NAMES[:4], break_rules="yes").status_code == 302


def test_the_last_game_is_chosen_and_a_new_one_does_not_switch_the_room(guest, event, game, chess):
    assert guest.get(URL).context["chosen"] == chess
    sent = {"game": "Darts", "shape": "duel"}
    darts = guest.post(f"{EVENT}games/new/?side-table", sent, follow=True).context["chosen"]
    sit_down(guest, darts, "Fox Moth")
    sit_down(join(event, "Pike"), chess, "Pike Wren")
    event.refresh_from_db()
    assert (guest.get(URL).context["chosen"].name, event.game) == ("Darts", game)


def test_the_page_the_tv_and_the_api_say_which_game_it_is(api, guest, event, chess):
    body = {"game": "chess", "event": event.slug, "teams": [["Fox"], ["Moth"]], "side_table": True}
    assert api.post("/api/v1/matches/start/", body, format="json").data["side_table"]
    assert "<b>Chess</b> · Side table" in guest.get(EVENT).text
    assert "Chess · Side table" in guest.get(EVENT + "tv/").text


def test_the_room_is_still_offered_its_next_race(chess):
    event = party(karts := add_game("Karts", "free-for-all", seats=4))
    race = start_match(event, karts, [ids(name) for name in NAMES[2:6]], TESTER)
    finish_match(race.pk, [1, 2, 3, 4], TESTER)
    sit_down(phone := join(event), chess, "Fox Moth")
    assert "Start the next race" in phone.get(EVENT).text
    finish_match(latest().pk, [1, 2], TESTER)
    assert "Start the next race" in phone.get(EVENT).text


def test_it_is_offered_only_where_it_is_of_use(guest, event, game):
    def is_offered():
        return URL in guest.get(EVENT).text

    add_game("Rugby", min_team_size=5)
    assert not is_offered()
    match = start_match(event, game, [ids(NAMES[:4]), ids(NAMES[4:8])], TESTER)
    assert is_offered()
    set_attendance(event, map(player, NAMES[8:10]), "gone")
    add_game("Chess", "duel")
    assert not is_offered()
    finish_match(match.pk, [1, 2], TESTER)
    assert is_offered()
    set_attendance(event, map(player, NAMES[2:11]), "gone")
    assert not is_offered()
