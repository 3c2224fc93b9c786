import pytest

from league.games.actions import add_game, change_game, set_levels
from league.matches.actions.play import start_match
from league.models.rankings import Ranking
from league.party.actions.events import switch_game
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.rankings.actions import give_ranking
from ratings.current import forecast_now
from tests.factories import TESTER, ids, join, member, play, player
from tests.replayed import assert_ratings_are_fresh

PAGE = "/events/winter-lan/games/arena/rank/"
API = "/api/v1/games/arena/rankings/"


def rank(api, by="Fox", order=("Moth", ["Pike", "Wren"], "Lynx")):
    return api.post(API, {"by": by, "order": list(order)})


def moth_beats_lynx(game):
    return forecast_now(game, [ids("Moth"), ids("Lynx")])[0]


def test_a_ranking_counts_until_it_is_replaced_or_discarded(api, event, game):
    assert list(rank(api).data["rankings"][0]) == ["by", "given_at"]
    assert moth_beats_lynx(game) == pytest.approx(0.5)  # or the order could be read off
    rank(api, "Crow"), rank(api, "Newt")
    assert moth_beats_lynx(game) > 0.55
    for name in ("Fox", "Crow", "Newt"):
        rank(api, name, order=["Lynx", "Pike", "Moth"])
    assert moth_beats_lynx(game) < 0.45
    api.delete(f"{API}?by=Fox")
    assert moth_beats_lynx(game) == pytest.approx(0.5)


def test_only_the_phone_that_gave_an_order_sees_it(guest, event, organiser):
    guest.post(PAGE, {"player": ids("Wren Moth Pike"), "tied": ids("Pike")})
    assert [(each.name, tied) for each, tied in guest.get(PAGE).context["rows"]] == [
        ("Wren", False),
        ("Moth", False),
        ("Pike", True),
    ]
    assert join(event, "Fox").get(PAGE).context["rows"] == []
    for url in ("", f"{Ranking.objects.get().pk}/change/", f"{Ranking.objects.get().pk}/delete/"):
        assert "Wren" not in organiser.get(f"/admin/league/ranking/{url}", follow=True).text


def test_the_event_invites_rankings_and_then_asks_about_a_newcomer(guest, event):
    assert "0 of 11 have ranked" in guest.get(event.get_absolute_url()).text
    guest.post(PAGE, {"player": ids("Wren Moth")})
    assert "1 of 11 has ranked" in guest.get("/events/winter-lan/tv/").text
    join(event, "Dodo")
    assert "New here: Dodo." in guest.get(event.get_absolute_url()).text


def test_a_later_ranking_changes_no_forecast_that_was_made(api, event, game):
    done = play(game, "Moth", "Lynx")
    running = start_match(event, game, [ids("Moth"), ids("Lynx")], TESTER)

    def chances():
        return [api.get(f"/api/v1/matches/{m.pk}/").data["win_chances"] for m in (done, running)]

    before = chances()
    for name in ("Fox", "Crow", "Newt"):
        rank(api, name)
    assert chances() == [pytest.approx(each) for each in before]
    assert_ratings_are_fresh()


def test_a_ranking_follows_a_merge_and_survives_anonymising(event, game):
    give_ranking(game, player("Foxy"), [[player("Mothy")], [player("Pike")], [player("Lynx")]])
    merge_players(player("Mothy"), player("Moth"))
    merge_players(player("Foxy"), player("Fox"))
    ranking = Ranking.objects.get()
    assert (ranking.player.name, ranking.order[0]) == ("Fox", ids("Moth"))
    for name in ("Crow", "Newt"):
        give_ranking(game, player(name), [[player("Moth")], [player("Lynx")]])
    before = moth_beats_lynx(game)
    anonymise_player(player("Fox"))
    assert moth_beats_lynx(game) == before > 0.55


def test_a_new_game_starts_from_the_others_as_a_guess_that_a_level_replaces(event, game):
    set_levels(game, {player("Moth"): 5, player("Lynx"): 1})
    switch_game(event, darts := add_game("Darts"))
    assert 0.5 < moth_beats_lynx(darts) < moth_beats_lynx(game)
    assert set(darts.levels.values_list("guessed", flat=True)) == {True}
    set_levels(darts, {player("Moth"): 1, player("Lynx"): 5})
    assert moth_beats_lynx(darts) < 0.5


def test_ranking_is_offered_where_the_game_learns_from_it(event, game, guest):
    pages = [
        (guest, event.get_absolute_url(), f'quiet" href="{PAGE}">Rank your friends'),
        (member("Moth"), "/play/", 'href="/play/games/arena/rank/">Rank your friends'),
    ]
    assert [link in client.get(url).text for client, url, link in pages] == [True, True]
    change_game(game, rating_system="elo")
    assert [link in client.get(url).text for client, url, link in pages] == [False, False]
