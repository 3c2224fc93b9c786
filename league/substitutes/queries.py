from typing import NamedTuple

from django.utils import timezone

from league.matches.queries.changes import Names
from league.matches.queries.votes import load_votes
from league.models import Match, Player
from league.models.documents import load_documents
from league.models.running import MatchVote


class OpenSeat(NamedTuple):
    match: Match
    out: Player
    is_rated: bool  # whether a substitute who came now would be


def open_seats() -> list[OpenSeat]:
    asked = MatchVote.objects.exclude(replace=None).values("match")
    running = Match.objects.filter(pk__in=asked, status=Match.Status.PLAYING)
    matches = running.select_related("game").in_bulk()
    if not matches:
        return []
    documents = load_documents(Match.objects.filter(pk__in=matches))
    known = Names.load(documents.values())
    return [
        OpenSeat(
            matches[pk],
            (known.players | votes.substitutes)[out],
            votes.match.rated
            and votes.seat_goes_to_substitute(out, timezone.now() - votes.match.played_at),
        )
        for pk, votes in load_votes(documents, known).items()
        for out in votes.open_seats
    ]
