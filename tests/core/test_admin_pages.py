import re
from html import unescape

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.accounts.actions import find_or_add_organiser, invite_organiser, issue_token
from league.games.actions import set_levels
from league.models import Change, ImportBatch, Player, Pulse, Season
from ratings.models import Rating
from ratings.replay import catch_up
from tests.admin_forms import act_on, page_of, submit
from tests.factories import play
from tests.replayed import assert_ratings_are_fresh
from tests.tournaments.cups import begin


def list_of(model):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


@pytest.mark.slow
def test_every_page_opens_with_nothing_inline(organiser, game, event):
    match = play(game, "Fox", "Moth", event=event)
    begin(event, players=4)
    set_levels(game, {match.seats.first().player: 4})
    Season.objects.create(name="Winter", first_day="2025-01-01")
    ImportBatch.objects.create(game=game, file_name="old.csv")
    catch_up()
    host = find_or_add_organiser("host")
    invite_organiser(host)
    issue_token(host)
    pages = set(re.findall(r'href="(/[^"]*)"', organiser.get("/admin/").text))
    pages.add("/admin/league/")
    for model in admin.site._registry:
        assert list_of(model) in pages, f"The index has no link to {model}"
        pages |= {f"{list_of(model)}?q=fox&o=2"}
        if row := model.objects.last():
            page = organiser.get(page_of(row), follow=True)
            pages |= {page_of(row), *re.findall(r'href="(/admin/[^"]*)"', page.text)}
        pages |= set(re.findall(r'href="(/admin/[^"]*add/)"', organiser.get(list_of(model)).text))
    for address in sorted(page for page in pages if page.startswith("/admin/")):
        page = organiser.get(address, follow=True)
        assert page.status_code == 200, address
        assert not re.search(r"<style|\sstyle=|<script(?![^>]*\ssrc=)", page.text), address


def test_a_new_league_has_every_list(organiser):
    for model in admin.site._registry:
        assert organiser.get(list_of(model), follow=True).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("key", ["9" * 30, "%00", "²"])
def test_an_address_of_nothing_is_no_fault(organiser, key):
    for model in admin.site._registry:
        for what in ("change", "delete", "history"):
            assert organiser.get(f"{list_of(model)}{key}/{what}/").status_code < 500
    for query in ("player", "game__id__exact", "played_at__gte", "p", "q"):
        assert organiser.get(f"/admin/league/match/?{query}={key}", follow=True).status_code < 500


@pytest.mark.slow
def test_only_organisers_get_in(guest, client, game, event):
    match = play(game, "Fox", "Moth")
    fox = Player.objects.get(name="Fox")
    addresses = [
        *(page_of(match, what) for what in ("change", "delete")),
        *(page_of(event, what) for what in ("close", "reopen", "new-code", "links")),
        page_of(fox, "anonymise"),
        page_of(game, "rebuild"),
        page_of(Change.objects.get()),
        "/admin/league/player/merge/",
        "/admin/league/player/merge/1/undo/",
        "/admin/league/game/export/",
        *(f"{list_of(model)}{rest}" for model in admin.site._registry for rest in ("", "add/")),
    ]
    version = Pulse.read()
    for address in addresses:
        for outsider in (guest, client):
            assert outsider.get(address).url.startswith("/admin/login/")
            assert outsider.post(address).url.startswith("/admin/login/")
    assert Pulse.read() == version


@pytest.mark.slow
def test_lists_take_as_many_queries_however_long(organiser, game, event):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for model in admin.site._registry:
                organiser.get(list_of(model))
        return len(captured)

    play(game, "Fox", "Moth", event=event)
    few = queries()
    for number in range(8):
        play(game, f"Fox A{number}", f"B{number}", event=event)
    assert queries() == few


def test_ratings_can_be_rebuilt_but_not_edited(organiser, game):
    play(game, "Fox", "Moth")
    rating = Rating.objects.first()
    assert organiser.post(page_of(rating), {"rating": 5}).status_code == 403
    assert organiser.post(page_of(rating, "delete"), {"post": "yes"}).status_code == 403
    for rebuild in (
        lambda: submit(organiser, "/admin/league/game/rebuild/"),
        lambda: act_on(organiser, "game", "rebuild_ratings", [game]),
        lambda: organiser.post(
            list_of(Rating), {"action": "rebuild", "_selected_action": rating.pk}
        ),
    ):
        Rating.objects.update(rating=5)
        rebuild()
        assert_ratings_are_fresh()


def test_each_link_on_the_front_page_names_the_page_that_it_opens(organiser):
    for address, label in re.findall(
        r'<li><a href="([^"]*)">([^<]*)', organiser.get("/admin/").text
    ):
        heading = re.search(r"<h1>(.*?)</h1>", organiser.get(address, follow=True).text)[1]
        assert unescape(heading).lower().startswith(label.strip().removeprefix("All ").lower())


def test_an_organiser_is_never_called_a_user(organiser, client):
    other = find_or_add_organiser("other")
    pages = [submit(organiser, page_of(other), username=name) for name in ("host", "a b", "third")]
    pages += [organiser.get(page_of(other, what)) for what in ("change", "delete", "history")]
    pages += [organiser.get(list_of(type(other))), client.get("/admin/login/")]
    for page in pages:
        assert not re.search(r"(?i)\buser", re.sub("<[^>]*>", " ", page.text))
