"""Replays a game's matches in batches, and stores nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils import timezone

from league.models import Game
from league.models.matches import RATED
from ratings.engine.state import Move
from ratings.inputs import Entry, day_of, empty_state, history
from ratings.marks import BEGINNING, Place
from ratings.models import Checkpoint

# Fewer matches than this take a few tenths of a second, which a request can wait for.
SHORT_REPLAY = 250
# Seats stored in one transaction. Each commit rewrites a page of the indexes for every player, so
# it pays to make few, and this many keep a writer waiting for a few tenths of a second.
BATCH_SIZE = 12_000
CHECKPOINT_STRIDES = (1, 8, 64, 512, 4096, 32768)


@dataclass
class Batch:
    start: int  # how many matches came before it
    moves: list[tuple[Entry, list[Move]]] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    is_last: bool = False


class Replay:
    def __init__(self, game: Game, from_nothing: bool = False) -> None:
        self.game, self.state = game, empty_state(game)
        self.today = day_of(timezone.now())
        self.position = 0
        self.place: Place = BEGINNING  # of the last match taken in
        trusted = Checkpoint.objects.filter(game=game)
        if self.state.system.resumable and not from_nothing and (checkpoint := latest(trusted)):
            self.state.restore(bytes(checkpoint.state))
            self.position = checkpoint.position
            self.place = checkpoint.played_at, checkpoint.match_id
        self.start = self.position
        self.remaining = matches_after(game, self.place)

    def batches(self) -> Iterator[Batch]:
        system = self.state.system
        entries = history(self.game, self.place)
        wanted = checkpoint_positions(self.start + self.remaining) if system.resumable else set()
        if not system.resumable:
            listed = list(entries)
            system.prefit([entry.result for entry in listed])
            entries = iter(listed)
        while True:
            batch, seats = Batch(self.position), 0
            for entry in entries:
                batch.moves.append((entry, self.state.apply(entry.result)))
                self.position, self.place = self.position + 1, (entry.played_at, entry.match_id)
                if self.position in wanted:
                    batch.checkpoints.append(self.checkpoint())
                if (seats := seats + sum(map(len, entry.result.teams))) >= BATCH_SIZE:
                    break
            batch.is_last = seats < BATCH_SIZE
            if batch.is_last and wanted and self.position not in {self.start, *wanted}:
                batch.checkpoints.append(self.checkpoint())
            if batch.is_last:
                # After the checkpoints, since a late result can still come before a season's start.
                self.state.start_seasons(self.today)
            yield batch
            if batch.is_last:
                return

    def checkpoint(self) -> Checkpoint:
        played_at, match_id = self.place
        return Checkpoint(
            game=self.game,
            position=self.position,
            played_at=played_at,
            match_id=match_id,
            state=self.state.save(),
        )


def matches_after(game: Game, place: Place) -> int:
    time, match_id = place
    later = game.matches.filter(RATED, played_at__gte=time)
    return later.exclude(played_at=time, id__lte=match_id).count()


def checkpoint_positions(total: int) -> set[int]:
    """The last two multiples of each stride, so an edit costs about as much as it is old."""
    return {(total // step - back) * step for step in CHECKPOINT_STRIDES for back in (0, 1)}


def latest(checkpoints: QuerySet[Checkpoint]) -> Checkpoint | None:
    # In two steps, because sorting the rows themselves would read every state.
    last = checkpoints.order_by("-position", "-id").values("pk")[:1]
    return checkpoints.filter(pk__in=last).first()
