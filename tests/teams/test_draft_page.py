import pytest

from league.games.actions import change_game, set_positions
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.models import Match, Player
from league.models.documents import load_document
from league.party.actions.events import check_in_by_name, set_attendance
from league.queues.actions.joining import join_queue
from league.teams.queries.drafts import find_live_draft
from tests.factories import TESTER, ids, join, player

URL = "/events/winter-lan/draft/"


def begin(client, captains=None, **more):
    first, second = captains or ids("Fox Moth")
    return client.post(URL + "new/", {"first": first, "second": second, "order": "1-2-2", **more})


@pytest.fixture
def step(event):
    def send(client, name, **fields):
        draft = event.drafts.latest("id")
        return client.post(f"{URL}{draft.pk}/{name}/", {"version": draft.version, **fields})

    return send


def teams(event):
    return [" ".join(map(str, team)) for team in find_live_draft(event).board.teams]


def test_two_taps_at_once_make_one_pick_and_undo_takes_it_back(guest, event, step):
    begin(guest)
    pike, wren, lynx = ids("Pike Wren Lynx")
    step(guest, "pick", player=pike)
    step(guest, "pick", player=wren, version=1)
    step(guest, "pick", player=lynx, version=1)
    assert teams(event) == ["Fox Pike", "Moth Wren"]
    assert step(guest, "pick", player=pike).status_code == 400
    step(guest, "undo", version=2)
    step(guest, "undo", version=2)
    assert teams(event) == ["Fox Pike", "Moth"]


def test_finish_for_us_follows_the_hint_and_ends_in_a_started_match(guest, client, event, step):
    begin(guest)
    assert step(guest, "start").status_code == 400
    hint = guest.get(URL).context["hint"]
    assert client.get(URL).context["hint"] is None
    step(guest, "finish")
    board = find_live_draft(event).board
    assert board.picks[0] == hint
    for _ in range(2):
        step(guest, "start")
    match = load_document(Match.objects.get(status="playing").pk)
    assert match.teams == tuple(tuple(player.pk for player in team) for team in board.teams)
    assert client.get(URL).url == event.get_absolute_url()


def test_on_their_own_phones_only_the_captain_picks(guest, organiser, event, step):
    begin(guest, own_phones="on")
    moth, pike = join(event, "Moth"), join(event, "Pike")
    lynx, crow = ids("Lynx Crow")
    assert step(moth, "pick", player=lynx).status_code == 403
    assert step(guest, "pick", player=lynx).status_code == 302
    assert step(pike, "undo").status_code == step(pike, "finish").status_code == 403
    step(organiser, "pick", player=crow)
    assert teams(event) == ["Fox Lynx", "Moth Crow"]
    step(pike, "call-off")
    assert find_live_draft(event) is None


def test_captains_rotate_and_the_bench_is_left_out(guest, game, event, step):
    change_game(game, max_team_size=5)
    led = []
    for _ in range(3):
        form = guest.get(URL + "new/").context["form"]
        captains = [int(form[name].value()) for name in ("first", "second")]
        begin(guest, captains)
        assert len(find_live_draft(event).board.players) == 10
        step(guest, "finish")
        step(guest, "start")
        finish_match(Match.objects.latest("id").pk, [1, 2], TESTER)
        led += captains
    assert len(set(led)) == 6


def test_a_draft_needs_two_captains_who_are_here_and_no_other_draft(guest, event):
    assert b"two different captains" in begin(guest, ids("Fox") * 2).content
    assert b"Owl is away" in begin(guest, ids("Fox Owl")).content
    assert begin(guest).status_code == begin(guest).status_code == 302
    assert b"already running" in begin(guest, ids("Pike Wren")).content
    assert event.drafts.count() == 1


def test_a_draft_names_who_sits_out_and_does_not_start_with_a_leaver(guest, event, step):
    begin(guest)
    check_in_by_name(event, ["Mole"])
    assert "Sitting out: Mole<" in guest.get(URL).text
    step(guest, "finish")
    pike = Player.objects.get(name="Pike")
    set_attendance(event, [pike], "gone")
    assert "Pike is no longer here" in step(guest, "start").text
    assert not Match.objects.exists()
    set_attendance(event, [pike], "here")
    step(guest, "start")
    assert Match.objects.get().seats.count() == 11


def test_starting_other_teams_with_its_players_calls_the_draft_off(guest, event):
    begin(guest)
    mole, tick = ids("Mole Tick")
    start_match(event, event.game, [[mole], [tick]], TESTER)
    assert find_live_draft(event)
    start_match(event, event.game, [ids("Pike"), ids("Wren")], TESTER)
    assert not event.drafts.exists()


def test_a_pick_that_leaves_a_team_no_keeper_is_asked_about(guest, game):
    change_game(game, positions={"keeper": 1})
    set_positions(game, {player(name): ["keeper"] for name in ("Fox", "Pike")})
    begin(guest)
    asked = {each.name: rules for each, _, rules in guest.get(URL).context["pool"] if rules}
    assert asked == {"Pike": ["every team needs the position “keeper”"]}


def test_a_queues_draft_that_loses_a_player_goes_back_into_the_queue(game):
    change_game(game, queue_size=4, queue_drafts=True, ready_seconds=0)
    for name in ("Fox", "Moth", "Pike", "Wren"):
        join_queue(game, player(name))
    start_match(None, game, [ids("Fox"), ids("Lynx")], TESTER)
    assert [entry.player.name for entry in game.queue.all()] == ["Moth", "Pike", "Wren"]
