"""Which trophies the results call for. The recap and the tournament's page decide that."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from league.dashboard.queries.awards import Awards, give_awards
from league.dashboard.queries.summary import end_of, summarise
from league.models import Event, Game, Match, Player
from league.models.tournaments import Tournament
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State
from ratings.models import Prizegiving, Progress, Trophy

Kind = Trophy.Kind


class Won(NamedTuple):
    kind: str
    players: list[Player]
    game: Game | None = None
    place: int | None = None


class Count(NamedTuple):
    at: datetime
    won: list[Won]


def events_to_count() -> QuerySet[Event]:
    """The latest first. One whose ratings are being updated waits, and keeps what it has."""
    counted = Prizegiving.objects.filter(event=OuterRef("pk"), tournament=None, stale=False)
    due = Event.objects.exclude(closed_at=None).exclude(Exists(counted))
    if stale := list(Progress.objects.filter(stale=True).values_list("game", flat=True)):
        return due.exclude(Exists(Match.objects.filter(event=OuterRef("pk"), game__in=stale)))
    return due


def tournaments_to_count() -> QuerySet[Tournament]:
    return Tournament.objects.exclude(started_at=None).exclude(prizegiving__stale=False)


def count_event(event_id: int) -> Count | None:
    """None if it cannot be told now."""
    event = events_to_count().filter(pk=event_id).first()
    if event is None or (summary := summarise(event)).is_behind:
        return None
    return Count(end_of(event), list(won_in(give_awards(summary))))


def won_in(awards: Awards) -> Iterator[Won]:
    for row in awards.podium:
        yield Won(Kind.EVENT, [row.player], place=row.place)
    for winners in awards.game_winners:
        yield Won(Kind.GAME, winners.players, winners.game)
    for game, lines in awards.top_scorers:
        yield Won(Kind.SCORER, [line.player for line in lines], game)
    for gain in awards.most_improved:
        yield Won(Kind.IMPROVED, [gain.player], gain.game)
    if awards.upset:
        yield Won(Kind.UPSET, awards.upset.players, awards.upset.game)
    for kind, feat in (
        (Kind.BEST_PLAYER, awards.best_players),
        (Kind.DUO, awards.best_duo),
        (Kind.STREAK, awards.longest_streak),
        (Kind.MOST_MATCHES, awards.most_games),
    ):
        if feat:
            yield Won(kind, feat.players)


def count_tournament(tournament_id: int) -> Count | None:
    """Until it is finished, nobody has won anything."""
    if not tournaments_to_count().filter(pk=tournament_id).exists():
        return None
    state = State(tournament_id)
    tournament = state.tournament
    times = [match.played_at for match in state.matches.values() if match.played_at]
    won = [
        Won(Kind.TOURNAMENT, competitor.players, tournament.game, place)
        for place, competitor in TournamentBoard(state).podium
    ]
    return Count(max(times, default=tournament.created_at), won)
