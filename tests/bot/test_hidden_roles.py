import pytest

from league.bot.texts import offer_post
from league.games.actions import add_game
from league.models import Game, Match
from tests.bot.simulated import gather_in_voice, in_discord, said, set_up

pytestmark = pytest.mark.slow
EVERYONE = "Secret roles: \\*\\*Wren\\*\\*, @\u200beveryone, Fox, Moth"


@pytest.mark.parametrize("way", ["teams", "queue"])
def test_no_side_is_given_away_before_the_result(new_bot, way):
    add_game("Mafia", shape=Game.Shape.HIDDEN_ROLES, queue_size=4)

    @in_discord(new_bot())
    async def _(env):
        guild, channel, people = await set_up(env)
        lobby, _ = await gather_in_voice(guild, people)
        if way == "teams":
            offer = (await people[0].slash(channel, "teams", game="Mafia")).response
            assert offer.content == EVERYONE
            await people[0].click(offer.message, label="Start the match")
        else:
            for person in people:
                await person.slash(channel, "queue", game="Mafia")
        match = next(m for m in channel.history(viewer=guild.owner) if "started" in m.content)
        _, players = match.content.splitlines()
        assert players == EVERYONE
        labels = [button.label for button in match.components[0].children]
        assert labels[:3] == ["See your role", "Won: Town", "Won: Mafia"]
        answers = [(await each.click(match, label="See your role")).response for each in people]
        assert all(answer.ephemeral for answer in answers)
        roles = sorted(answer.content.splitlines()[0] for answer in answers)
        assert roles == ["**Mafia**", *["**Town**"] * 3]
        assert {state.channel_id for state in guild.voice_states().values()} == {lobby.id}

        refusal = await said(people[0].slash(channel, "result", outcome="won"))
        assert "does not know your side" in refusal
        assert await said(people[0].click(match, label="Won: Mafia")) == "Your result is in."

    winners = Match.objects.get().sides.get(rank=1)
    assert (winners.name, winners.seats.count()) == ("Mafia", 1)


def test_teams_are_offered_without_chances_where_the_site_gives_none():
    proposal = {"teams": [["Fox"], ["Moth"]], "bench": [], "win_chances": None}
    assert offer_post({"shape": "teams"}, proposal, "1").text == "• Fox\n• Moth"
