import pytest

from league.games.actions import change_game
from league.matches.actions.starting import start_match
from league.models.rankings import Ranking
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.players.actions.unmerging import undo_merge
from league.rankings.actions import give_ranking
from league.roster.actions import delete_players
from ratings.current import current_state, forecast_now
from ratings.inputs import knowledge_of
from tests.factories import NAMES, TESTER, ids, join, member, play, player
from tests.replayed import assert_ratings_are_fresh

PAGE = "/events/winter-lan/games/arena/rank/"
THREE = ("Fox", "Crow", "Newt")
API = "/api/v1/games/arena/rankings/"


def rank(api, by="Fox", order=("Moth", ["Pike", "Wren"], "Lynx")):
    return api.post(API, {"by": by, "order": list(order)})


def moth_beats_lynx(game):
    return forecast_now(game, [ids("Moth"), ids("Lynx")])[0]


def everything_known(game):
    """What forecasts, teams, captains, seeds, standings and the lab are all made from."""
    return knowledge_of(game), current_state(game).system.belief(ids(NAMES), 1).means.tolist()


def test_two_rankings_have_no_effect_and_the_third_has(api, event, game):
    play(game, "Moth", "Pike")
    before = everything_known(game)
    assert list(rank(api).data["rankings"][0]) == ["by", "given_at"]
    assert rank(api, "Crow").data["needed"] == rank(api, "Crow").data["needed"] == 1
    assert everything_known(game) == before
    assert rank(api, "Newt").data["needed"] == 0
    assert everything_known(game) != before
    assert_ratings_are_fresh()


def test_a_changed_ranking_counts_once_all_three_have_ranked_again(api, event, game):
    for name in THREE:
        rank(api, name)
    first = moth_beats_lynx(game)
    for name in THREE:
        assert moth_beats_lynx(game) == first > 0.55
        rank(api, name, order=["Lynx", "Pike", "Moth"])
    assert moth_beats_lynx(game) < 0.45


@pytest.mark.parametrize("way", ["api", "admin", "deleted", "merged"])
def test_nobody_takes_the_seat_of_a_judge_who_goes(api, organiser, event, game, way):
    """The new verdict beside the old one would give both of them away."""
    for name in ("Dodo", "Crow", "Newt", "Fox"):
        give_ranking(game, player(name), [[player("Moth")], [player("Lynx")]])
    play(game, "Moth", "Pike")
    match way:
        case "api":
            api.delete(f"{API}?by=Dodo")
        case "admin":
            pk = player("Dodo").rankings.get().pk
            organiser.post(f"/admin/league/ranking/{pk}/delete/", {"post": "yes"})
        case "deleted":
            delete_players([player("Dodo")])
        case "merged":
            merge_players(player("Dodo"), player("Crow"))
    for name in ("Crow", "Newt", "Fox"):
        assert not knowledge_of(game).verdicts
        assert_ratings_are_fresh()
        give_ranking(game, player(name), [[player("Moth")], [player("Lynx")]])
    assert not knowledge_of(game).verdicts


def test_a_discarded_ranking_can_be_given_anew(api, event, game):
    for name in THREE:
        rank(api, name)
    api.delete(f"{API}?by=Fox")
    for name in THREE:
        assert moth_beats_lynx(game) == pytest.approx(0.5)
        rank(api, name)
    assert moth_beats_lynx(game) > 0.55


def test_a_judge_who_turns_out_to_be_the_player_does_not_count(api, event, game):
    for name in (player("Mothy").name, "Crow", "Newt"):
        rank(api, name, ["Moth", "Lynx"])
    merge_players(player("Mothy"), player("Moth"))
    assert moth_beats_lynx(game) == pytest.approx(0.5)


def test_a_ranking_needs_two_others(api, event):
    assert "besides yourself" in rank(api, "Fox", ["Fox", "Moth"]).text


def test_the_screens_say_how_many_are_still_needed(api, guest, event):
    saved = guest.post(PAGE, {"player": ids("Wren Moth Hare")}, follow=True).text
    assert "not count yet: at least 2 more people" in saved
    assert "At least 2 more rankings are needed" in saved
    rank(api, "Crow")
    assert "at least 1 more person" in guest.get(PAGE).text
    assert "At least 1 more ranking is needed" in guest.get("/events/winter-lan/tv/").text
    rank(api, "Newt")
    assert "The rest waits for at least 2 more rankings." in guest.get(PAGE).text
    assert "before any counts" not in guest.get(event.get_absolute_url()).text
    rank(api, "Crow", ["Wren", "Moth", "Hare"]), rank(api, "Newt", ["Wren", "Moth", "Hare"])
    assert "It counts, together" in guest.get(PAGE).text
    api.delete(f"{API}?by=Crow")
    assert "all three of you" in guest.get(PAGE).text
    assert "all three of you" in guest.post(PAGE, {"player": ids("Hare Wren")}, follow=True).text
    change_game(event.game, rating_system="elo")
    assert "uses no rankings" in guest.get(PAGE).text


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
    for name in ("Crow", "Newt"):
        give_ranking(game, player(name), [[player("Mothy")], [player("Lynx")]])
    before = forecast_now(game, [ids("Mothy"), ids("Lynx")])[0]
    merge_players(player("Mothy"), player("Moth"))
    merge_players(player("Foxy"), player("Fox"))
    assert player("Fox").rankings.get().order[0] == ids("Moth")
    anonymise_player(player("Fox"))
    assert moth_beats_lynx(game) == before > 0.55


def test_ranking_is_offered_where_the_game_learns_from_it(event, game, guest):
    pages = [
        (guest, event.get_absolute_url(), f'quiet" href="{PAGE}">Rank your friends'),
        (member("Moth"), "/play/", 'href="/play/games/arena/rank/">Rank your friends'),
    ]
    assert [link in client.get(url).text for client, url, link in pages] == [True, True]
    change_game(game, rating_system="elo")
    assert [link in client.get(url).text for client, url, link in pages] == [False, False]


def test_undoing_a_merge_gives_back_a_ranking_and_its_verdicts(api, event, game):
    rank(api, player("Foxx").name)
    merge = merge_players(player("Foxx"), player("Fox"))
    rank(api, "Fox")
    undo_merge(merge)
    assert sorted(each.player.name for each in Ranking.objects.all()) == ["Fox", "Foxx"]
    Ranking.objects.filter(player=player("Fox")).delete()
    merge = merge_players(player("Foxx"), player("Fox"))
    rank(api, "Crow"), rank(api, "Newt")
    undo_merge(merge)
    assert moth_beats_lynx(game) > 0.55
    assert_ratings_are_fresh()
