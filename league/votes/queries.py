from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery

from league.matches.queries.lobby import maps_in_turn
from league.models import Event, Game, Player
from league.models.events import PRESENT
from league.models.votes import Poll


class Candidate(NamedTuple):
    choice: str  # a game's slug, or a map's name
    label: str
    voters: list[int]


@dataclass(frozen=True)
class Count:
    poll: Poll
    candidates: list[Candidate]

    @property
    def ranked(self) -> list[Candidate]:
        """Among equals, the one played longest ago comes first."""
        return sorted(self.candidates, key=lambda each: -len(each.voters))

    @property
    def winner(self) -> Candidate | None:
        return next((each for each in self.ranked if each.voters), None)


def games_that_fit(event: Event) -> list[Game]:
    """Those for which enough people are here, from the one played longest ago."""
    here = event.attendance.filter(status__in=PRESENT).count()
    played = event.matches.filter(game=OuterRef("pk")).order_by("-played_at").values("played_at")
    games = Game.objects.alias(last=Subquery(played[:1])).order_by(
        F("last").asc(nulls_first=True), "key"
    )
    return [game for game in games if game.fewest_players <= here]


def absentees(event: Event) -> QuerySet[Player]:
    """They have no say in what is played next. A vote of theirs counts again once they are back."""
    return Player.objects.filter(attendance__event=event, attendance__status__in=["away", "gone"])


def count_votes(event: Event) -> Count | None:
    poll = Poll.objects.filter(event=event).select_related("game").first()
    if poll is None:
        return None
    if poll.game:
        labels = {name: name for name in maps_in_turn(poll.game, None)}
    else:
        labels = {game.slug: game.name for game in games_that_fit(event)}
    counted = poll.votes.exclude(player__in=absentees(event)).filter(player__retired=False)
    votes = list(counted.values_list("player", "choice"))
    return Count(
        poll,
        [
            Candidate(choice, label, [player for player, voted in votes if voted == choice])
            for choice, label in labels.items()
        ],
    )
