"""Walks every route as every kind of viewer. A new route fails here until it has its rule."""

import re
import uuid

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from league.accounts.actions import find_or_add_organiser, issue_token
from league.models import League, Pulse
from league.party.actions.events import close_event
from tests.factories import join, moderator, party, play

EVERYONE = {"visitor", "guest", "other guest", "past guest", "moderator", "organiser"}
MODERATORS = {"moderator", "organiser"}
ROAMING = {"other guest", "moderator"}  # who may act, but not at this event
READERS = "readers"  # everyone, but in a private league not visitors

PAGE_RULES = [
    (
        EVERYONE,
        """pulse health welcome join join-by-code join-by-link personal-link balancer schema
        server-log api-docs admin:login set-language manifest join-league league-link calls""",
    ),
    (
        READERS,
        """home games game players player compare events event tv matches match draft lab accuracy
        recap-file poster-result poster-podium poster-tournament poster-part
        export-matches export-standings tournaments tournament tournament-print
        tournament-schedule tournament-standings fixture play portrait hall-of-fame""",
    ),
    (
        {"guest", "organiser"},
        """pick-name invite levels new-game choose-game add-people mark bring-back prepare report
        disagreement margin abandon undo rematch enter picker picker-news add-rule remove-rule
        adjust-split start-split assume remove-assumed side-table new-draft draft-pick draft-undo
        draft-finish draft-start draft-call-off tournament-join tournament-leave tournament-draw
        tournament-rename fixture-start fixture-substitute rename-player details
        portrait-send
        fixture-report tournament-enter-team
        positions picker-options draft-ban rank vote vote-open vote-end play-teams queue answer
        deal roles open-role picture-send picture picture-names picture-columns picture-save
        picture-discard picture-whole picture-strip server-results server-result-names
        server-result-answer dispute absent take-seat host hand""",
    ),
    (
        MODERATORS,
        """moderate ban lift-ban forgive decide bring-in moderate-people decide-request
        give-new-link""",
    ),
    ({"guest", "organiser"}, "call-missing call-ready invite-accept invite-decline"),
    ({"guest", "other guest", *MODERATORS}, "call-answer"),
    ({"guest", *MODERATORS}, "edit-player portrait-remove"),
    (
        {"organiser"},
        """setup-league same-again close-event
        setup enter-outside-events import import-preview import-undo backups backup-download
        backup-folder backup-restore backup-saved lab-apply-limits switch-system tournament-new
        tournament-create tournament-format tournament-rebalance tournament-arrange
        tournament-drop-rule tournament-start tournament-adjust tournament-delete
        tournament-redraw tournament-resolve tournament-withdraw walkover fixture-reopen""",
    ),
]
# A 405 for these: whose name it is only matters to the method that the page answers.
UNANSWERED = {
    ("edit-player", "POST"),
    *((name, "GET") for name in ("rename-player", "portrait-send", "portrait-remove")),
}
PAGES = {name: who for who, names in PAGE_RULES for name in names.split()}

# The API takes no cookie as leave to write. Otherwise readers GET and organisers' tokens write.
API_RESOURCES = {
    "games",
    "presets",
    "ingamenames",
    "gameteams",
    "matchroles",
    "matchpictures",
    "players",
    "portraits",
    "playeraccess",
    "playerlinks",
    "personallinks",
    "joinrequests",
    "leagueadmission",
    "events",
    "matches",
    "ratinghistory",
    "tournaments",
    "seasons",
    "titles",
    "trophies",
    "gamerankings",
    "gamequeue",
    "bans",
    "misses",
    "posts",
    "substitutes",
    "hosts",
    "hands",
    "queues",
    "gametables",
    "eventvotes",
    "drafts",
    "calls",
    "webhooks",
    "gameserverreports",
    "servers",
    "serverresults",
}
REPORTING = {
    ("api-gameserverreports-heartbeat", "POST"),
    ("api-gameserverreports-results", "POST"),
    ("api-matches-list", "POST"),
    ("api-matches-finish", "POST"),
    ("api-matchpictures-pictures", "POST"),
    *(("api-matchpictures-picture", method) for method in ("GET", "HEAD", "DELETE")),
}
ORGANISERS_READ = {
    "api-ingamenames-list",
    "api-ingamenames-detail",
    "api-joinrequests-list",
    "api-joinrequests-detail",
    "api-joinrequests-own",
    "api-leagueadmission-admission",
    "api-games-levels",
    "api-hosts-host",
    *(f"api-{name}-{kind}" for name in ("bans", "misses", "posts") for kind in ("list", "detail")),
    "api-matchpictures-picture",
    "api-gamerankings-rankings",
    "api-playeraccess-revoke",
    "api-servers-list",
    "api-servers-detail",
    "api-serverresults-list",
    "api-serverresults-detail",
    "api-webhooks-list",
    "api-webhooks-detail",
}


def routes(patterns=None, prefix="", namespace=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, route, inner)
        elif pattern.name or not namespace:  # the admin's unnamed routes only redirect
            yield f"{namespace}{pattern.name}", route, pattern.callback


def address(name, route, match):
    slugs = {"games": "arena", "players": "fox", "events": "winter-lan"}
    values = {
        "slug": next((slug for kind, slug in slugs.items() if f"{kind}/" in route[:16]), ""),
        "game": "arena",
        "player": "fox",
        "match_id": 0 if route.startswith("moderate/") else match.pk,  # not an event's match
        "file_format": "csv",
        "upload_id": uuid.UUID(int=1),
        "picture_id": uuid.UUID(int=1),
        "app_label": "league",
    }
    arguments = re.findall(r"<(?:\w+:)?(\w+)>", route)
    return reverse(name, kwargs={argument: values.get(argument, 1) for argument in arguments})


def ask(client, method, url):
    """The reply, and whether it wrote anything. Nothing is kept."""
    with transaction.atomic():
        before = Pulse.read()
        reply = client.generic(method, url, headers={"HX-Request": "true"})
        wrote = Pulse.read() != before
        transaction.set_rollback(True)
    assert reply.status_code < 500, (method, url)
    sent_to_sign_in = reply.get("Location", "").startswith("/admin/login/")
    signing_out = url == "/admin/logout/" and reply.status_code == 302
    return reply.status_code not in (401, 403) and not (sent_to_sign_in or signing_out), wrote


@pytest.fixture
def match(event):
    return play(event.game, "Fox", "Moth", event=event)


@pytest.fixture(params=["public", "private"])
def private(request, db):
    return League.objects.create(private=request.param == "private").private


@pytest.fixture
def viewers(event, guest, organiser):
    past = party(event.game, ["Mole"], "Past")
    clients = {
        "visitor": Client(),
        "guest": guest,
        "other guest": join(party(event.game, ["Mole"], "Elsewhere"), "Mole"),
        "past guest": join(past, "Mole"),
        "moderator": moderator("Moth"),
        "organiser": organiser,
    }
    close_event(past)
    return clients


def test_every_route_states_its_rule():
    for name, _, view in routes():
        if name.startswith("api-") and name not in PAGES:
            assert name.split("-")[1] in API_RESOURCES, name
        elif not name.startswith("admin:"):
            assert name in PAGES, name
            assert hasattr(view, "role"), name


@pytest.mark.slow
@pytest.mark.parametrize("viewer", sorted(EVERYONE))
def test_pages(viewers, viewer, private, match):
    wrong = []
    for name, route, _ in routes():
        who = PAGES.get(name, {"organiser"} if name.startswith("admin:") else None)
        # For organisers the admin has rules of its own, such as that ratings are read-only.
        if who is None or (viewer == "organiser" and name.startswith("admin:")):
            continue
        only_reads = who is READERS
        if route.startswith("play/") and not only_reads:
            who = MODERATORS  # as any member, which tests/members covers
        if only_reads:
            who = EVERYONE - {"visitor"} if private else EVERYONE
        for method in ("GET", "POST"):
            let_in, wrote = ask(viewers[viewer], method, address(name, route, match))
            if (name, method) in UNANSWERED and viewer in ROAMING:
                continue
            # Any reader may ask the worker for that page's figures.
            may_write = let_in and (not only_reads or (name, method) == ("accuracy", "POST"))
            if let_in != (viewer in who) or (wrote and not may_write):
                wrong.append((method, name))
    assert wrong == []


def test_a_closed_event_lets_nobody_act(viewers, event, match):
    close_event(event)
    for name, route, _ in routes():
        if PAGES.get(name) == {"guest", "organiser"} and route.startswith("events/"):
            # An organiser can still put a match right.
            for viewer in ["guest"] if "<int:match_id>" in route else ["guest", "organiser"]:
                assert ask(viewers[viewer], "POST", address(name, route, match)) == (False, False)


@pytest.mark.slow
@pytest.mark.parametrize("viewer", [*sorted(EVERYONE), "token", "results token"])
def test_api(viewers, viewer, private, match):
    token = issue_token(find_or_add_organiser("bot"), results_only=viewer == "results token")
    client = viewers.get(viewer) or Client(headers={"Authorization": f"Token {token}"})
    reads = not private or viewer not in ("visitor", "results token")
    wrong = []
    for name, route, view in routes():
        for method in map(str.upper, list(getattr(view, "actions", ()))):
            allowed = (
                viewer == "token"
                or (method in ("GET", "HEAD") and reads and name not in ORGANISERS_READ)
                or (viewer == "results token" and (name, method) in REPORTING)
            )
            let_in, wrote = ask(client, method, address(name, route, match))
            if let_in != allowed or (wrote and not let_in):
                wrong.append((method, name))
    assert wrong == []
