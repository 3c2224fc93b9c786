from collections import Counter
from typing import NamedTuple

from django.db.models import QuerySet

from league.core.policy import allows, check_referee
from league.discipline.queries import recent_misses
from league.matches.queries.changes import Names
from league.models import Match
from league.models.discipline import Miss
from league.models.documents import load_documents
from league.models.running import MatchVote

LISTED = 30


class Line(NamedTuple):
    match: Match
    result: str
    has_votes: bool
    can_decide: bool


def match_lines(matches: QuerySet[Match]) -> list[Line]:
    listed = list(matches.select_related("game")[:LISTED])
    documents = load_documents(Match.objects.filter(pk__in=[match.pk for match in listed]))
    known = Names.load(documents.values())
    voted = set(MatchVote.objects.filter(match__in=listed).values_list("match", flat=True))
    return [
        Line(
            match,
            known.result(document),
            match.pk in voted,
            allows(check_referee, match.pk, document),
        )
        for match in listed
        if (document := documents.get(match.pk))
    ]


def latest_misses() -> list[tuple[Miss, int]]:
    """Each with how many its player has that still count."""
    counts = Counter(recent_misses().values_list("player", flat=True))
    latest = recent_misses().select_related("game").prefetch_related("player__moderator_posts")
    return [(miss, counts[miss.player_id]) for miss in latest[:LISTED]]
