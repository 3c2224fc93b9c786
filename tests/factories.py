"""Small leagues for tests, made through the same actions as real ones."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

from django.test import Client

from league.accounts.actions import issue_personal_links
from league.core.actions import Actor
from league.core.guest_cookie import pass_for
from league.matches.actions.writer import record_match, time_now
from league.models.discipline import Moderator
from league.models.documents import MatchDocument
from league.party.actions.events import open_event, set_attendance
from league.roster.actions import find_or_add_players
from ratings.replay import catch_up

TESTER = Actor("tester")
NAMES = "Fox Moth Pike Wren Lynx Crow Newt Hare Toad Seal Wasp Mole".split()  # noqa: SIM905


def at(minutes):
    return datetime(2025, 3, 1, 12, tzinfo=UTC) + timedelta(minutes=minutes)


def ids(names):
    """Player ids for "Fox Moth" or a list of names; players are added as needed."""
    names = names.split() if isinstance(names, str) else names
    return [player.pk for player in find_or_add_players(names)]


def document(game, *teams, ranks=None, scores=None, sides=None, event=None, **columns):
    """The teams finish in the order given, unless `ranks` says otherwise."""
    columns.setdefault("played_at", time_now(game))
    ranks = ranks or range(1, len(teams) + 1)
    return MatchDocument(
        [ids(team) for team in teams],
        ranks,
        scores,
        sides,
        game_id=game.pk,
        event_id=event and event.pk,
        **columns,
    )


def play(game, *teams, **details):
    """Records a match, as in `play(game, "Fox Moth", "Pike Wren")`, and rates it."""
    match, _ = record_match(document(game, *teams, **details), TESTER)
    catch_up()  # a test's transaction never commits, so nothing else would
    return match


def party(game, names=NAMES[:11], name="Winter LAN"):
    event = open_event(name, game)
    set_attendance(event, find_or_add_players(names), "here")
    return event


def join(event, name=None):
    """A test client that has joined the event, and picked that name if one is given."""
    client = Client()
    client.get(f"/j/{event.code}/{pass_for(event)}/")
    if name:
        client.post(f"/events/{event.slug}/me/", {"name": name})
    return client


def player(name):
    return find_or_add_players([name])[0]


def member(name):
    """A test client that has opened that player's personal link for the whole league."""
    issue_personal_links(None, [player(name)])
    client = Client()
    client.get(f"/me/{player(name).personal_links.get(event=None).secret}/")
    return client


def moderator(name):
    Moderator.objects.get_or_create(player=player(name))
    return member(name)


def work(*features):
    """One round of the worker's jobs of these features."""
    for feature in features:
        for job in import_module(f"league.{feature}.jobs").JOBS:
            job()
    catch_up()
