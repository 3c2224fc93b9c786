"""Every action against every role, on real objects."""

import copy
import inspect
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from league.accounts import actions as accounts
from league.calls import actions as calls
from league.core.policy import acting_as
from league.core.refusal import NotAllowed, Refusal, TooMany
from league.core.viewer import Viewer
from league.discipline import actions as discipline
from league.faces import actions as faces
from league.games import actions as games
from league.heroes import actions as heroes
from league.hosts import actions as hosts
from league.joining import actions as joining
from league.matches.actions import cancelling, confirming, corrections, entering, starting, writer
from league.matches.actions import play as playing
from league.matches.actions.disputing import Claim
from league.members import actions as members
from league.models import Event, League, Match, Pulse
from league.models.pictures import Picture
from league.party.actions import events, setup
from league.pictures import actions as pictures
from league.pictures.engine.board import Board
from league.players.actions import anonymising, merging, unmerging
from league.queues.actions import filling
from league.queues.actions import joining as queues
from league.rankings import actions as rankings
from league.roles import actions as roles
from league.roster import actions as roster
from league.seasons import actions as seasons
from league.servers.actions import results as server_results
from league.servers.actions import setup as servers
from league.substitutes import actions as substitutes
from league.teams.actions import drafts, picking
from league.teams.engine.draft import Order
from league.tournaments.actions import people, rounds
from league.tournaments.actions import play as cup_play
from league.tournaments.actions import setup as cup_setup
from league.tournaments.engine.plan import Format
from league.votes import actions as votes
from league.webhooks import actions as webhooks
from tests.factories import TESTER, at, document, ids, party, play, player
from tests.servers.reports import logged, send
from tests.tournaments import cups

MODULES = [
    *(
        accounts,
        games,
        confirming,
        corrections,
        playing,
        starting,
        writer,
        events,
        setup,
        anonymising,
        merging,
        unmerging,
    ),
    *(queues, rankings, roster, seasons, drafts, picking, people, cup_play, rounds, cup_setup),
    *(joining, members, pictures, roles, server_results, servers, votes, webhooks),
    *(calls, cancelling, discipline, entering, faces, filling, heroes, hosts, substitutes),
]
# Fox and Crow are at the event. Fox plays in its running match and its cup, and Crow in neither.
ANY_GUEST = {"fox", "crow", "nameless", "elsewhere"}
HERE = {"fox", "crow", "nameless"}
MEMBER = {"member"}
MODERATOR = {"moderator"}  # a member too, who plays in nothing


def marked_actions():
    for module in MODULES:
        for name, function in vars(module).items():
            if getattr(function, "__module__", "") == module.__name__ and hasattr(
                function, "__wrapped__"
            ):
                source = inspect.getsource(function)
                if "@action(" in source:
                    yield name, function, "@action(guests=True)" in source


def begun_draft(w):
    return drafts.begin_draft(w.event, w.game, [player("Pike"), player("Wren")], Order.SNAKE)


def full_draft(w):
    drafts.take_step(draft := begun_draft(w), 0, "finish", TESTER)
    return draft


def picked_draft(w):
    drafts.take_step(draft := begun_draft(w), 0, "pick", TESTER, player("Lynx").pk)
    return draft


def finished(w):
    return playing.finish_match(w.running.pk, [1, 2], TESTER)


def preparing(w):
    return cup_setup.create_tournament(w.event, w.game, "Open", 2)


def with_fox(w):
    people.join_tournament(cup := preparing(w), "Fox")
    return cup


def pictured(w):
    return Picture.objects.create(match=w.running, board=Board().as_json())


def voting(w):
    votes.open_vote(w.event, on_maps=True)
    return w.event


def waiting(w):
    League.objects.create(confirm_hours=1)
    match = document(w.game, "Moth", "Fox", status="waiting")
    return writer.record_match(match, TESTER._replace(player=player("Moth")))[0]


def disputed(w):
    """Fox has reported it."""
    match = document(w.game, "Fox", "Moth", status="disputed")
    return writer.record_match(match, TESTER._replace(player=w.fox))[0]


def between_members(w):
    finished(w)
    games.change_game(w.game, names_host=True)
    return starting.start_match(None, w.game, [ids("Fox Moth"), ids("Pike Wren")], TESTER)


def dealing(w, event):
    finished(w)
    games.change_game(w.game, hand_size=1, heroes=["Imp", "Elf", "Ogre"])
    return starting.start_match(event, w.game, [ids("Fox"), ids("Moth")], TESTER).pk


def tomorrow():
    return timezone.now() + timedelta(days=1)


def given_ban(w):
    return w.fox.bans.create(until=tomorrow(), reason="Rude", moderator=player("Mink"))


def missed(w):
    return player("Pike").misses.create(game=w.game, kind="no-show")


def asking(w):
    joining.choose_admission("approval")
    return joining.ask_to_join("a browser", "Dodo", "xX_d0do")


def fixture(w):
    return cups.called(cups.begin(w.event))[0]


def reshuffle(w):
    cups.play_out(cup := cups.begin(w.event, Format.RESHUFFLE, rounds=2))
    return cup


def own_teams(w):
    return cup_setup.create_tournament(w.event, w.game, "Own", 2, own_teams=True)


# By action: who may besides organisers, and its arguments, which are made as an organiser.
def wolves():
    return games.add_game("Wolves", "hidden-roles")


def table():
    return [player(name) for name in ("Pike", "Wren", "Lynx")]


CASES = {
    "find_or_add_game": (ANY_GUEST | MEMBER | MODERATOR, lambda w: ("Darts", "teams")),
    "set_levels": (ANY_GUEST | MEMBER | MODERATOR, lambda w: (w.game, {w.fox: 4})),
    "set_positions": (HERE, lambda w: (w.game, {w.fox: ["keeper"]}, w.event)),
    "name_the_score": (ANY_GUEST | MEMBER | MODERATOR, lambda w: (w.game, "Goals")),
    "keep_in_game_name": (ANY_GUEST | MEMBER, lambda w: (w.game, w.fox, "xX_f0x")),
    "answer_result": (MEMBER | MODERATOR, lambda w: (waiting(w).pk, True, TESTER)),
    "concede": (MEMBER, lambda w: (disputed(w).pk, TESTER)),
    "decide_match": (MODERATOR, lambda w: (disputed(w).pk, Claim([2, 1]), TESTER)),
    "decide_match:at an event": (set(), lambda w: (w.running.pk, Claim([2, 1]), TESTER)),
    "void_match": (MODERATOR, lambda w: (play(w.game, "Fox", "Pike").pk, TESTER)),
    "void_match:their own": (set(), lambda w: (play(w.game, "Mink", "Pike").pk, TESTER)),
    "void_match:old": (set(), lambda w: (play(w.game, "Fox", "Pike", played_at=at(0)).pk, TESTER)),
    "abandon_match:ranked": (MEMBER | MODERATOR, lambda w: (between_members(w).pk, TESTER)),
    "substitute_player": (
        MODERATOR,
        lambda w: (between_members(w).pk, player("Moth"), player("Lynx"), TESTER),
    ),
    "change_hosting": (MEMBER, lambda w: (between_members(w).pk, TESTER, "10.0.0.5", "pass")),
    "ban_player": (MODERATOR, lambda w: (w.fox, tomorrow(), "Rude")),
    "ban_player:a moderator": (set(), lambda w: (player("Mink"), tomorrow(), "Rude")),
    "lift_ban": (MODERATOR, lambda w: (given_ban(w),)),
    "lift_ban:an organiser's": (set(), lambda w: (discipline.ban_player(w.fox, tomorrow(), "X"),)),
    "forgive_miss": (MODERATOR, lambda w: (missed(w),)),
    "answer_ready_check": (MEMBER, lambda w: (w.fox,)),
    "decline_invites": (MEMBER, lambda w: (w.game, w.fox)),
    "start_match": (HERE, lambda w: (w.event, w.game, [ids("Pike"), ids("Wren")], TESTER)),
    "finish_match": (HERE, lambda w: (w.running.pk, [1, 2], TESTER)),
    "abandon_match": (HERE, lambda w: (w.running.pk, TESTER)),
    "set_margin": (HERE, lambda w: (finished(w).pk, "even", TESTER)),
    "undo_result": (HERE, lambda w: (finished(w).pk, TESTER)),
    "enter_match": (MEMBER, lambda w: (document(w.game, "Fox", "Pike"), TESTER)),
    "describe_seats": (HERE, lambda w: (w.running.pk, TESTER, {w.fox.pk: {"played_as": "Imp"}})),
    "choose_hero": (HERE, lambda w: (dealing(w, w.event), w.fox, "", TESTER)),
    "choose_hero:a member's": (MEMBER, lambda w: (dealing(w, None), w.fox, "", TESTER)),
    "choose_hero:an opponent's": (set(), lambda w: (dealing(w, None), player("Moth"), "", TESTER)),
    "reroll_hand": (HERE, lambda w: (dealing(w, w.event), w.fox)),
    "reroll_hand:a member's": (MEMBER, lambda w: (dealing(w, None), w.fox)),
    "reroll_hand:an opponent's": (set(), lambda w: (dealing(w, None), player("Moth"))),
    "keep_picture": (HERE, lambda w: (w.running, b"")),
    "say_who_is_who": (HERE, lambda w: (pictured(w), [])),
    "say_which_columns_count": (HERE, lambda w: (pictured(w), [])),
    "save_picture": (HERE, lambda w: (pictured(w), {}, None, TESTER)),
    "drop_picture": (HERE, lambda w: (pictured(w),)),
    "start_rematch": (HERE, lambda w: (finished(w), TESTER)),
    "write_match": (
        HERE,
        lambda w: (document(w.game, "Pike", "Wren", event=w.event), TESTER, "recorded"),
    ),
    "record_match": (set(), lambda w: (document(w.game, "Pike", "Wren"), TESTER)),
    "amend_match": (
        HERE,
        lambda w: (play(w.game, "Fox", "Pike", event=w.event).pk, TESTER),
    ),
    "delete_match": (MEMBER, lambda w: (play(w.game, "Fox", "Pike", rated=False).pk, TESTER)),
    "delete_match:ranked": (set(), lambda w: (play(w.game, "Fox", "Pike").pk, TESTER)),
    "switch_game": (HERE, lambda w: (w.event, w.game)),
    "remember_choices": (HERE, lambda w: (w.event, w.game)),
    "set_attendance": (HERE, lambda w: (w.event, [player("Pike")], "away")),
    "check_in_by_name": (HERE, lambda w: (w.event, ["Dodo"])),
    "welcome_back": (HERE, lambda w: (w.event, ["Dodo"], True)),
    "take_name": (HERE, lambda w: (w.event, "Dodo", "phone")),
    "deal_roles": (HERE, lambda w: (w.event, wolves(), table(), [1], TESTER)),
    "bring_back_yesterday": (HERE, lambda w: (w.event,)),
    "join_queue": (MEMBER, lambda w: (finished(w).game, w.fox)),
    "leave_queue": (MEMBER, lambda w: (w.game, w.fox)),
    "give_ranking": (
        {"fox", "member"},
        lambda w: (w.game, w.fox, [[player("Moth")], [player("Pike")]]),
    ),
    # Fox has a link for the league, so picking that name at the event is not enough.
    "keep_portrait": (MEMBER, lambda w: (w.fox, b"webp")),
    "remove_portrait": (MEMBER | MODERATOR, lambda w: (w.fox,)),
    "remove_portrait:a moderator's": (MODERATOR, lambda w: (player("Mink"),)),
    "rename_player": ({"fox", "member"}, lambda w: (w.fox, "Foxy")),
    "ask_to_join": (
        ANY_GUEST | MEMBER | MODERATOR | {"visitor", "past", "bot"},
        lambda w: ("a browser", "Dodo", "", joining.choose_admission("open").secret),
    ),
    "approve_request": (MODERATOR, lambda w: (asking(w).pk,)),
    "refuse_request": (MODERATOR, lambda w: (asking(w).pk,)),
    "give_new_link": (MODERATOR, lambda w: (player("Pike"),)),
    "link_discord": ({"bot"}, lambda w: ("12", "", "Dodo")),
    "begin_draft": (
        HERE,
        lambda w: (w.event, w.game, [player("Pike"), player("Wren")], Order.SNAKE),
    ),
    "take_step:pick": (HERE, lambda w: (begun_draft(w), 0, "pick", TESTER, player("Lynx").pk)),
    "take_step:finish": (HERE, lambda w: (begun_draft(w), 0, "finish", TESTER)),
    "take_step:ban": (HERE, lambda w: (full_draft(w), 1, "ban", TESTER, None, "Moat")),
    "take_step:undo": (HERE, lambda w: (picked_draft(w), 1, "undo", TESTER)),
    "take_step:start": (HERE, lambda w: (full_draft(w), 1, "start", TESTER)),
    "call_off_draft": (HERE, lambda w: (begun_draft(w),)),
    "save_rule": (HERE, lambda w: (w.event, "apart", [w.fox, player("Pike")])),
    "drop_rule": (HERE, lambda w: (w.event, 1)),
    "start_teams": (
        HERE,
        lambda w: (w.event, w.game, [[[player("Pike")], [player("Wren")]]], TESTER),
    ),
    "change_running_teams": (
        HERE,
        lambda w: (w.event, w.running, [[w.fox], [player("Pike")]], TESTER),
    ),
    "assume_winner": (
        HERE,
        lambda w: (w.event, w.game, [[w.fox], [player("Pike")]], 0, TESTER, "k"),
    ),
    "remove_assumed": (
        HERE,
        lambda w: (
            w.event,
            play(w.game, "Fox", "Pike", event=w.event, assumed=True, reported_at=timezone.now()).pk,
            TESTER,
        ),
    ),
    "join_tournament": (HERE, lambda w: (preparing(w), "Dodo")),
    "enter_team": (HERE, lambda w: (own_teams(w), "Owls", ["Fox", "Dodo"])),
    "leave_tournament": (HERE, lambda w: (with_fox(w), w.fox)),
    "substitute": (
        HERE,
        lambda w: (
            (f := fixture(w)),
            cups.team_of(f, 0).players.first(),
            cups.board_of(f.tournament).reserves[0],
            TESTER,
        ),
    ),
    "start_game": (HERE, lambda w: (fixture(w), TESTER)),
    "call_off_if_short": (HERE, lambda w: (fixture(w),)),
    "report_game": (HERE, lambda w: ((f := fixture(w)), 1, {f.teams[0]: 1, f.teams[1]: 2}, TESTER)),
    "draw_next_round": (HERE, lambda w: (reshuffle(w), 2)),
    "rename_team": (HERE, lambda w: (cups.prepare(w.event).teams.first(), "Owls")),
    "add_first_server": (set(), lambda w: (w.game,)),
    "take_result": (set(), lambda w: (w.game, logged("Fox", "Moth"), *[timezone.now()] * 2)),
    "name_players": (
        ANY_GUEST | MEMBER,
        lambda w: (send(w.game, "Sniper", "Moth"), {0: w.fox}),
    ),
    "answer_for_result": (HERE, lambda w: (send(w.game, "Sniper", "Moth"), "ignore", TESTER)),
    "call_missing": (HERE | MODERATOR, lambda w: (f"match-{w.running.pk}", None)),
    "answer_calls": ({"fox", "member"}, lambda w: (w.fox,)),
    "open_vote": (HERE, lambda w: (w.event, True)),
    "cast_vote": ({"fox"}, lambda w: (voting(w), w.fox, "Moat")),
    "end_vote": (HERE, lambda w: (voting(w),)),
}


@pytest.fixture
def world(game, event):
    games.change_game(game, maps=["Moat", "Keep"], positions={"keeper": 1}, queue_size=4)
    fox = player("Fox")
    accounts.issue_personal_links(None, [fox, mink := player("Mink")])
    discipline.set_moderator(mink, True)
    running = starting.start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    viewers = {
        "organiser": Viewer(organiser=accounts.find_or_add_organiser("host")),
        "visitor": Viewer(),
        "fox": Viewer(event=event, player=fox),
        "crow": Viewer(event=event, player=player("Crow")),
        "nameless": Viewer(event=event),
        "elsewhere": Viewer(event=party(game, ["Mole"], "Elsewhere"), player=player("Mole")),
        "past": Viewer(event=(past := party(game, ["Mole"], "Past")), player=player("Mole")),
        "member": Viewer(player=fox, link=fox.personal_links.get()),
        "moderator": Viewer(player=mink, link=mink.personal_links.get()),
        "bot": Viewer(is_bot=True),
    }
    events.close_event(past)
    return SimpleNamespace(game=game, event=event, fox=fox, running=running, viewers=viewers)


def who_may(world, function, *arguments, **options):
    """Any other refusal fails the test, so an allowed call has really been carried out."""
    allowed = set()
    for role, viewer in world.viewers.items():
        with transaction.atomic(), acting_as(viewer):
            before = Pulse.read()
            try:
                function(*copy.deepcopy(arguments), **options)
                allowed.add(role)
            except NotAllowed:
                assert Pulse.read() == before
            transaction.set_rollback(True)
    return allowed - {"organiser"} if "organiser" in allowed else None


def test_every_action_that_guests_can_reach_has_a_case():
    # Whoever holds an invitation's secret may accept it, which tests/party/test_setup.py covers.
    covered = {case.partition(":")[0] for case in CASES} | {"accept_invite"}
    covered |= {"open_own_role", "open_passed_role"}  # by phone, as tests/roles covers
    covered |= {"keep_match", "ask_for_substitute"}  # votes, which not even an organiser has
    assert {name for name, _, guests in marked_actions() if guests} == covered


def test_every_other_action_refuses_before_it_looks_at_its_arguments(world):
    for _, function, guests in marked_actions():
        for role, viewer in world.viewers.items():
            if not guests and role != "organiser":
                with acting_as(viewer), pytest.raises(NotAllowed):
                    function()


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_who_may(world, name):
    wanted, arguments = CASES[name]
    function = next(
        function for each, function, _ in marked_actions() if each == name.partition(":")[0]
    )
    assert who_may(world, function, *arguments(world)) == wanted


def test_with_personal_links_only_a_guest_changes_what_is_their_own(world):
    cup = with_fox(world)
    Event.objects.filter(pk=world.event.pk).update(personal_links_only=True)
    assert who_may(world, playing.finish_match, world.running.pk, [1, 2], TESTER) == {"fox"}
    assert who_may(world, people.leave_tournament, cup, world.fox) == {"fox"}


def test_what_an_organiser_has_ruled_on_is_closed_to_guests(world):
    with acting_as(world.viewers["fox"]):
        finished(world)
    with acting_as(world.viewers["organiser"]):
        writer.amend_match(world.running.pk, TESTER, status=Match.Status.ABANDONED)
    assert (
        who_may(world, playing.finish_match, world.running.pk, [2, 1], TESTER, correct=True)
        == set()
    )


def test_guests_act_within_their_events_dates(world):
    old = document(world.game, "Fox", "Pike", event=world.event, played_at=at(0))
    assert who_may(world, entering.enter_match, old, TESTER) == set()


def test_signing_up_spends_the_quota_on_new_players(world, monkeypatch):
    monkeypatch.setattr("league.core.limits.NEW_PLAYERS", 1)
    cup = preparing(world)
    with acting_as(world.viewers["fox"]):
        people.join_tournament(cup, "Dodo")
        with pytest.raises(TooMany):
            people.join_tournament(cup, "Quagga")


def test_a_guest_reads_a_private_league_for_two_weeks_after_their_event(world):
    viewer, league = world.viewers["past"], League(private=True)
    viewer.event.closed_at = timezone.now() - timedelta(days=13)
    assert viewer.can_read(league)
    viewer.event.closed_at -= timedelta(days=2)
    assert not viewer.can_read(league)


def test_an_invitation_dies_with_its_organisers_account(db):
    host = accounts.find_or_add_organiser("host")
    secret = accounts.invite_organiser(host)
    host.is_active = False
    host.save()
    with pytest.raises(Refusal, match="expired"):
        accounts.accept_invite(secret, "stranger", "a long password")
