"""Notes who waits whenever a match starts, so that the bench can take turns."""

from collections.abc import Collection, Sequence

from league.matches.queries.running import busy_player_ids, running_seats
from league.models import Event, Match, Player, Seat
from league.models.picking import BenchRound
from league.party.queries import players_free, players_here, round_of


def note_bench(event: Event, match_ids: Sequence[int]) -> None:
    """For matches that start together."""
    seated = set(Seat.objects.filter(match__in=match_ids).values_list("player", flat=True))
    rounds = BenchRound.objects.filter(match__event=event).exclude(playing=[])
    last = rounds.select_related("match").order_by("-match_id").first()
    new = [BenchRound(match_id=match_id) for match_id in match_ids]
    if last and last.match.status == Match.Status.PLAYING and seated.isdisjoint(last.playing):
        # They were waiting for another match of the same round, and have not sat out.
        last.playing = sorted(seated.union(last.playing))
        last.benched = sorted(set(last.benched) - seated)
        last.save()
    else:
        here, busy = set(players_here(event).values_list("pk", flat=True)), busy_player_ids()
        aside = running_seats().filter(match__side_table=True)
        here -= set(aside.values_list("player", flat=True))  # they keep the wait that they had
        new[0].playing, new[0].benched = sorted(seated | (here & busy)), sorted(here - busy)
    BenchRound.objects.bulk_create(new)


def take_off_bench(match: Match, narrator: Player) -> None:
    """They have no seat, but are not waiting for one."""
    if noted := round_of(match):
        noted.playing = sorted({*noted.playing, narrator.pk})
        noted.benched = sorted(set(noted.benched) - {narrator.pk})
        noted.save()


def amend_bench(match: Match, seated_before: Collection[int]) -> None:
    """A running match has new players. Its round, which it may share, stays one round."""
    noted = round_of(match)
    if noted is None or match.event is None or match.side_table:
        return
    seated = set(match.seats.values_list("player", flat=True))
    playing = set(noted.playing).difference(seated_before) | seated
    free = {player.pk for player in players_free(match.event)}
    noted.playing, noted.benched = sorted(playing), sorted(free.union(noted.benched) - playing)
    noted.save()
