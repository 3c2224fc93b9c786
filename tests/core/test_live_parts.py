"""A refresh is shared between viewers, and must still show each what a whole page would."""

import gzip
from html.parser import HTMLParser

import pytest
from django.test import Client
from django.urls import reverse

from league.core.actions import action
from league.core.caches import worker_results
from league.models import League
from ratings import replay
from tests.factories import NAMES, ids, join, member, play

REFRESH = {"Live-Part": "1", "HX-Request": "true", "HX-Target": "live"}


class LivePart(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.depth, self.pieces = 0, []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if self.depth or ("id", "live") in attributes:
            self.depth += tag in ("div", "main")
            self.pieces.append(self.get_starttag_text())

    def handle_endtag(self, tag):
        self.depth -= self.depth and tag in ("div", "main")

    def handle_data(self, data):
        self.pieces += data.split() if self.depth else []


def test_each_viewer_gets_the_live_part_of_their_own_page(event, game, guest, organiser, api):
    match = play(game, "Fox Moth", "Pike Wren", event=event)
    new = {"event": event.slug, "game": game.slug, "name": "Cup", "team_size": 2}
    cup = api.post("/api/v1/tournaments/", new | {"players": NAMES[:8]}, format="json").data["id"]
    api.post(f"/api/v1/tournaments/{cup}/start/", {"format": "knockout"})
    viewers = [organiser, guest, join(event, "Moth"), join(event), member("Pike"), Client()]
    own = {"game": "arena", "team": ["Pike", "Wren"], "place": [1, 2]}
    assert viewers[4].post("/play/enter/", own).status_code == 302
    here = event.get_absolute_url()
    pages = ["/", "/games/arena/", "/players/fox/", f"/matches/{match.pk}/", here]
    outside = game.matches.get(event=None).get_absolute_url()
    for page in [*pages, outside, f"{here}tournaments/{cup}/"]:
        for viewer in viewers:
            part = viewer.get(page, headers=REFRESH)
            assert "<html" not in part.text
            assert part["Cache-Control"] == "no-store"
            whole = LivePart(viewer.get(page).text).pieces
            assert LivePart(part.text).pieces == whole != [], page


@pytest.mark.parametrize(("page", "queries"), [("/games/arena/", 2), ("/events/winter-lan/", 3)])
def test_a_further_phone_reads_only_what_is_its_own(
    event, game, guest, page, queries, django_assert_max_num_queries
):
    play(game, "Fox Moth", "Pike Wren", event=event)
    further = join(event, "Moth")
    guest.get(page, headers=REFRESH)
    with django_assert_max_num_queries(queries + 1):  # the tests' own look for unrated results
        reply = further.get(page, headers=REFRESH | {"Accept-Encoding": "gzip"})
    assert b"Wren" in gzip.decompress(reply.content)


def test_a_shared_part_of_a_private_league_is_not_shown_to_a_visitor(event, guest, client):
    assert client.get("/games/arena/", headers=REFRESH).status_code == 200
    with action():
        League.objects.update_or_create(defaults={"private": True})
    assert guest.get("/games/arena/", headers=REFRESH).status_code == 200
    assert client.get("/games/arena/", headers=REFRESH).status_code == 403


def test_a_page_that_is_not_live_says_when_the_ratings_are_ready(event, guest):
    page, ready = f"{event.get_absolute_url()}teams/", "The ratings are ready."
    assert ready in guest.get(page, headers=REFRESH | {"HX-Target": "ratings-behind"}).text
    assert ready not in guest.get(page).text + guest.get("/", headers=REFRESH).text


def test_a_result_of_the_worker_that_is_cut_short_counts_as_missing(settings):
    worker_results().set("totals", list(range(100)))
    [file] = (settings.DATA_FOLDER / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:-10])
    assert worker_results().get("totals", "missing") == "missing"


def test_screens_hear_of_a_result_once_it_is_rated(game, client, monkeypatch):
    poll, heard = f"/pulse/?v={client.get('/pulse/').text}", []
    play(game, "Fox", "Moth")

    def replay_meanwhile(*_, **__):
        heard.append(client.get(poll).status_code)
        return True

    monkeypatch.setattr(replay, "RATING_SECONDS", 600)
    monkeypatch.setattr(replay, "replay_until_fresh", replay_meanwhile)
    replay.refresh_if_short(game.pk)
    assert [*heard, client.get(poll).status_code] == [204, 200]


def test_only_those_who_have_not_ranked_are_asked_to(event, game, guest):
    page, other = event.get_absolute_url(), join(event, "Moth")
    order = {"player": ids("Fox Moth Pike Wren")}
    assert guest.post(f"{page}games/arena/rank/", order).status_code == 302
    asked = [
        "make the teams fair" in each.get(page, headers=REFRESH).text for each in (guest, other)
    ]
    assert asked == [False, True]


def test_a_download_that_is_asked_for_as_a_live_part_comes_as_it_is(game, organiser):
    headers = REFRESH | {"Accept-Encoding": "gzip"}
    assert organiser.get(reverse("backup-download"), headers=headers).getvalue().startswith(b"PK")
