"""A draft as its screens show it, and who should be captain next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from django.db.models import QuerySet

from league.matches.queries.lobby import Lobby
from league.models import Event, Game, Player
from league.models.drafts import CAPTAINS, Draft, DraftSeat
from league.teams.engine.draft import (
    CaptainChoice,
    DraftBoard,
    Order,
    finish_fairly,
    project,
    suggest_captains,
)
from league.teams.engine.room import Room
from league.teams.queries.lineups import load_room

MAPS_TO_BAN_FROM = 7  # an odd number, so that both captains ban as many


@dataclass(frozen=True)
class LiveDraft:
    draft: Draft
    board: DraftBoard[Player]

    @cached_property
    def lobby(self) -> Lobby:
        return Lobby(self.draft.game, self.board.players, self.draft.event).in_teams(CAPTAINS)

    @cached_property
    def room(self) -> Room[Player]:
        return load_room(self.lobby)

    @property
    def captain(self) -> Player | None:
        """Whose turn it is."""
        return None if self.board.turn is None else self.board.captains[self.board.turn]

    @property
    def chances(self) -> list[float]:
        return list(project(self.room, self.board))

    @cached_property
    def maps(self) -> list[str]:
        return self.lobby.maps[:MAPS_TO_BAN_FROM]

    @property
    def maps_left(self) -> list[str]:
        """The match is played on the first."""
        return [name for name in self.maps if name not in self.draft.banned_maps]

    @property
    def banner(self) -> Player | None:
        """Whose turn it is to ban a map. Whoever picked second bans first."""
        if self.board.pool or len(self.maps_left) < 2:
            return None
        return self.board.captains[1 - len(self.draft.banned_maps) % CAPTAINS]

    def broken_rules(self, *next_picks: Player) -> list[str]:
        board = replace(self.board, picks=[*self.board.picks, *next_picks])
        return self.lobby.faults(board.teams, board.pool)

    def fairest_picks(self) -> list[Player]:
        return finish_fairly(self.room, self.board, self.lobby.options.lean)


def draft_players(
    lobby: Lobby, room: Room[Player], captains: Sequence[Player] = ()
) -> list[Player]:
    """As many as the chosen sizes have, or else as can play. The bench takes its turn."""
    others = [player for player in room.players if player not in captains]
    sizes = lobby.sizes or room.shape.sizes_for(len(room.players))
    return room.fill_seats(captains, others, sum(sizes), len(sizes), Random(0))


def find_live_draft(event: Event) -> LiveDraft | None:
    return first_live_draft(event.drafts.all())


def first_live_draft(drafts: QuerySet[Draft]) -> LiveDraft | None:
    draft = drafts.filter(live=True).select_related("game").order_by("-id").first()
    return load_draft(draft) if draft else None


def load_draft(draft: Draft) -> LiveDraft | None:
    seats = list(draft.seats.select_related("player").order_by("player__key"))
    places = {seat.place: seat.player for seat in seats if seat.place is not None}
    if not places.keys() >= set(range(CAPTAINS)):  # a captain's record has been deleted since
        return None
    first, second, *picks = (places[place] for place in sorted(places))
    players = [seat.player for seat in seats]
    board = DraftBoard(players, (first, second), Order(draft.order), picks, tuple(draft.sizes))
    return LiveDraft(draft, board)


def next_captains(
    event: Event | None,
    game: Game,
    room: Room[Player],
    players: list[Player],
    choice: CaptainChoice,
) -> tuple[Player, Player]:
    """Two of `players`, in rotation over the event's drafts."""
    played = dict(game.ratings.filter(player__in=players).values_list("player", "matches"))
    led = DraftSeat.objects.filter(draft__event=event, place__lt=CAPTAINS)
    times_captain = Counter(led.values_list("player", flat=True))
    return suggest_captains(
        room.strengths(players, len(players) / CAPTAINS),
        {player: played.get(player.pk, 0) for player in players},
        {player: times_captain[player.pk] for player in players},
        choice,
        seed=(event.pk if event else 0) + times_captain.total(),
        rules=room.rules,
    )
