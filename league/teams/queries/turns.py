"""Whose turn it is to play, from the rounds that were noted."""

from league.models import Event, Match, Player
from league.models.documents import MatchDocument
from league.models.picking import BenchRound
from league.party.queries import players_free
from league.teams.engine.bench import Round, Turns, count_turns

RECENT_ROUNDS = 100  # a long weekend: older turns are forgotten


def next_off_bench(event: Event) -> list[Player]:
    """Those who sat out the last round and are still waiting, whoever sat out most first."""
    rounds = _noted_rounds(event)
    latest = max((pk for pk, each in rounds.items() if each.playing), default=None)
    if latest is None:
        return []
    waiting = [player for player in players_free(event) if player.pk in rounds[latest].benched]
    turns = count_turns(_in_order(rounds), [player.pk for player in waiting])
    return sorted(waiting, key=lambda player: -turns[player.pk].sat_out)


def turns_taken(
    event: Event | None, today: dict[int, MatchDocument], present: list[int]
) -> dict[int, Turns]:
    """Where nobody noted the bench, as for a bot's results, those who did not play sat out."""
    rounds = {
        pk: Round(match.players, set(present).difference(match.players))
        for pk, match in today.items()
        if event is None or match.event_id == event.pk
    }
    return count_turns(_in_order(rounds | (_noted_rounds(event) if event else {})), present)


def _noted_rounds(event: Event) -> dict[int, Round[int]]:
    """A round is noted with its first match, and counts unless all its matches are abandoned."""
    noted = BenchRound.objects.filter(match__event=event).order_by("-match_id")
    rows = noted.values_list("match", "match__status", "playing", "benched")[:RECENT_ROUNDS]
    rounds: dict[int, Round[int]] = {}
    uncounted = Round[int]((), ())
    for match_id, status, playing, benched in reversed(rows):
        if playing:
            uncounted = Round(playing, benched)
        if status != Match.Status.ABANDONED:
            rounds[match_id], uncounted = uncounted, Round((), ())
    return rounds


def _in_order(rounds: dict[int, Round[int]]) -> list[Round[int]]:
    return [rounds[match_id] for match_id in sorted(rounds) if rounds[match_id].playing]
