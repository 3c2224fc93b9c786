import pytest

from league.games.actions import add_game
from league.models import Seat
from tests.bot.simulated import in_discord, labels, post, set_up, tap

pytestmark = pytest.mark.slow


def test_a_hand_is_shown_rerolled_and_chosen_from(new_bot):
    add_game("Brawl", queue_size=2, hand_size=2, heroes=[f"Mk: {letter}" for letter in "ABCDEF"])
    chosen = []

    @in_discord(new_bot())
    async def _(env):
        _guild, channel, (fox, moth, *_others) = await set_up(env)
        for person in fox, moth:
            await person.slash(channel, "queue", game="Brawl")
        match = post(channel, "Fox → Mk")
        first = await tap(fox, match, "Your hand")
        second = await tap(fox, first, "Re-roll (1)")
        assert not set(labels(first)).intersection(labels(second))
        chosen.append(labels(second)[0])
        assert "Take the choice back" in labels(await tap(fox, second, chosen[0]))

    assert [Seat.objects.get(player__name="Fox").played_as] == chosen
