from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client
from django.utils import timezone

from league.accounts import actions as accounts
from league.backups import ledger
from league.backups.grants import read_grants
from league.backups.ledger import note_access
from league.backups.load import clear_tables
from league.core.refusal import Refusal
from league.joining.actions import choose_admission, replace_league_link
from league.matches.actions.writer import record_match
from league.members.actions import revoke_access
from league.models import ApiToken, Event, Invite, League, Match, Player
from league.models.accounts import PersonalLink
from league.models.servers import GameServer
from league.models.webhooks import Webhook
from league.party.actions.events import close_event, replace_join_code
from league.players.actions.merging import merge_players
from league.roster.actions import set_discord_id
from league.servers.actions.setup import replace_secret
from tests.backups.test_backups import back_up, restore, rewrite, with_manifest
from tests.factories import TESTER, document, member, play, player


@pytest.fixture
def league(event):
    """With one of every way in."""
    League.objects.create(private=False, indexed=True, admission="open")
    host, helper = map(accounts.find_or_add_organiser, ["host", "helper"])
    accounts.reset_password(helper, "the first password")
    accounts.issue_token(helper)
    accounts.invite_organiser(host)
    accounts.issue_personal_links(None, [player("Fox")])
    set_discord_id(player("Fox"), "7")
    Webhook.objects.create(url="https://hooks.example/", events=["match.finished"])
    GameServer.objects.create(name="Cellar", game=event.game, address="127.0.0.1", password="pw")


def helper():
    return User.objects.get(username="helper")


CHANGES = {
    "switched off": lambda: User.objects.filter(username="helper").update(is_active=False),
    "organiser deleted": lambda: helper().delete(),
    "password": lambda: accounts.reset_password(helper(), "the second password"),
    "token revoked": lambda: ApiToken.objects.all().delete(),
    "token narrowed": lambda: ApiToken.objects.update(results_only=True),
    "invitation": lambda: Invite.objects.all().delete(),
    "link replaced": lambda: accounts.replace_personal_link(PersonalLink.objects.get()),
    "link revoked": lambda: PersonalLink.objects.all().delete(),
    "league's link": replace_league_link,
    "approval needed": lambda: choose_admission("approval"),
    "all access": lambda: revoke_access(player("Pike")),
    "code": lambda: replace_join_code(Event.objects.get()),
    "closed": lambda: close_event(Event.objects.get()),
    "links only": lambda: Event.objects.update(personal_links_only=True),
    "unlinked": lambda: set_discord_id(player("Fox"), None),
    "relinked": lambda: set_discord_id(player("Moth"), "7"),
    "webhook deleted": lambda: Webhook.objects.all().delete(),
    "webhook off": lambda: Webhook.objects.update(active=False),
    "webhook moved": lambda: Webhook.objects.update(url="https://other.example/"),
    "server's secret": lambda: replace_secret(GameServer.objects.get()),
    "console off": lambda: GameServer.objects.update(password=""),
    "private": lambda: League.objects.update(private=True),
    "unlisted": lambda: League.objects.update(indexed=False),
    "added": lambda: accounts.issue_token(accounts.find_or_add_organiser("newcomer")),
}


def access():
    return read_grants(), League.load().private, League.load().indexed


def lose_database():
    clear_tables()
    MigrationRecorder.Migration.objects.update(applied=timezone.now())
    note_access()


def move_to_new_server():
    (settings.DATA_FOLDER / ledger.FILE).unlink(missing_ok=True)
    lose_database()


@pytest.mark.parametrize("change", CHANGES)
def test_a_restore_takes_back_the_results_and_not_the_access(league, game, change):
    note_access()
    data = back_up()
    play(game, "Fox", "Moth")
    CHANGES[change]()
    before = access()
    restore(data)
    assert (access(), Match.objects.count()) == (before, 0)


def change_much():
    for change in CHANGES:
        if change not in ("organiser deleted", "link revoked"):
            CHANGES[change]()


def test_also_for_a_backup_from_before_the_site_kept_track(league):
    data = back_up()
    change_much()
    before = access()
    for _ in range(2):
        restore(data)
        assert access() == before


def test_also_after_the_database_was_lost(league):
    note_access()
    data = back_up()
    change_much()
    note_access()
    before = access()
    lose_database()
    accounts.find_or_add_organiser("host")  # to sign in and upload the backup
    restore(data)
    assert access() == before


def test_a_new_server_gets_what_the_backup_has_and_learns_from_the_newest(league):
    old, at_first = back_up(), access()
    change_much()
    new, at_last = back_up(), access()
    for restores in (
        [(old, at_first), (new, at_last), (old, at_last)],
        [(new, at_last), (old, at_last)],
    ):
        move_to_new_server()
        accounts.issue_token(accounts.find_or_add_organiser("installer"))
        for data, expected in restores:
            restore(data)
            assert access() == expected


def test_a_league_that_comes_back_from_a_laptop_keeps_what_either_changed(league):
    note_access()
    taken, at_home = back_up(), (settings.DATA_FOLDER / ledger.FILE).read_bytes()
    CHANGES["password"]()
    CHANGES["added"]()
    CHANGES["webhook off"]()
    password, brought_back = helper().password, back_up()

    move_to_new_server()
    restore(taken)
    (settings.DATA_FOLDER / ledger.FILE).write_bytes(at_home)
    note_access()
    CHANGES["switched off"]()
    restore(brought_back)
    assert (helper().password, helper().is_active) == (password, False)
    assert (ApiToken.objects.count(), Webhook.objects.get().active) == (2, False)


def test_a_later_backup_from_a_laptop_locks_out_no_organiser_added_since(league):
    note_access()
    from_the_laptop = back_up()
    accounts.reset_password(accounts.find_or_add_organiser("successor"), "a third password")
    accounts.issue_token(User.objects.get(username="successor"))
    CHANGES["switched off"]()
    note_access()
    later = (timezone.now() + timedelta(minutes=1)).isoformat()
    replaced = restore(with_manifest(from_the_laptop, made_at=later))
    assert User.objects.get(username="successor").is_active
    assert not helper().is_active
    restore(replaced.read_bytes())
    assert ApiToken.objects.filter(organiser__username="successor").exists()


def test_a_revoked_player_is_not_back_in_the_queue(league, event):
    event.game.queue.create(player=player("Pike"))
    data = back_up()
    CHANGES["all access"]()
    restore(data)
    assert not event.game.queue.exists()
    assert event.attendance.get(player=player("Pike")).status == "gone"


def test_undoing_a_restore_brings_back_the_link_of_a_player_whom_it_took(league):
    data = back_up()
    newcomer = member("Newcomer")
    replaced = restore(data)
    note_access()
    restore(replaced.read_bytes())
    assert newcomer.get("/play/").context["viewer"].is_member


def test_going_back_before_a_merge_gives_each_their_own_link_and_account(league):
    data = back_up()
    merge_players(player("Fox"), player("Moth"))
    restore(data)
    assert PersonalLink.objects.get().player == Player.objects.get(discord_id="7") == player("Fox")


def test_an_event_that_cannot_stay_closed_or_deleted_gets_a_new_code(league, event):
    record_match(document(event.game, "Fox", "Moth", event=event), TESTER)
    Match.objects.update(status="playing")
    data = back_up()
    Match.objects.all().delete()
    for end in (close_event, Event.delete):
        end(Event.objects.get())
        restore(data)
        assert Event.objects.get(closed_at=None).code != event.code
        Match.objects.all().delete()


def test_a_league_that_was_private_only_for_a_while_comes_back_open(game):
    League.objects.create()
    data = back_up()
    for private in (True, None):
        League.objects.update(private=private)
        note_access()
    restore(data)
    assert League.load().private is None


def test_a_refused_restore_loses_no_track(league):
    note_access()
    data = back_up()
    with pytest.raises(Refusal):
        restore(rewrite(data, "tables/league_player.jsonl", lambda old: b""))
    CHANGES["token revoked"]()
    restore(data)
    assert not ApiToken.objects.exists()


def test_a_restore_signs_every_organiser_out(league, organiser):
    data = b"".join(organiser.get("/backups/download/").streaming_content)
    (other := Client()).force_login(helper(), "django.contrib.auth.backends.ModelBackend")
    restore(data)
    assert other.get("/backups/").status_code == 302


def test_the_ledger_names_no_player(league):
    note_access()
    file = settings.DATA_FOLDER / ledger.FILE
    assert '"fox' not in file.read_text().lower()
    assert not file.stat().st_mode & 0o077
