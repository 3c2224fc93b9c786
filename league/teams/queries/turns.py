"""Whose turn it is to play, from the rounds that were noted."""

from league.models import Event, Match
from league.models.documents import MatchDocument
from league.models.picking import BenchRound
from league.teams.engine.bench import Round, Turns, count_turns, draw_lots

RECENT_ROUNDS = 100  # a long weekend: older turns are forgotten


def turns_taken(
    event: Event | None, today: dict[int, MatchDocument], present: list[int]
) -> dict[int, Turns]:
    """Where nobody noted the bench, as for a typed result, those who did not play sat out.

    Once an event has had a round, lots decide between equals, so that the next can be announced.
    """
    rounds = {
        pk: Round(match.players, set(present).difference(match.players))
        for pk, match in today.items()
        if event is None or (match.event_id == event.pk and not match.started)
    }
    rounds |= _noted_rounds(event) if event else {}
    played = [pk for pk in sorted(rounds) if rounds[pk].playing]
    turns = count_turns((rounds[pk] for pk in played), present)
    return draw_lots(turns, played[-1]) if event and played else turns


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
