"""What a correction or a merge would do to the ratings.

The replay runs in memory and in no transaction, and a long one in a process of its own, so it
holds up no result and no page.
"""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from django.db.models import Q
from django.utils import timezone

from league.core.calculator import Calculator
from league.models import Game, Match, Player
from league.models.documents import MatchDocument, stream_documents
from league.models.matches import RATED
from ratings.compute import SHORT_REPLAY, latest
from ratings.engine.divisions import shown
from ratings.engine.protocol import Levels
from ratings.engine.state import RatingState
from ratings.inputs import (
    Entry,
    counting_verdicts,
    day_of,
    history,
    knowledge_of,
    levels_of,
    result_of,
    season_starts,
)
from ratings.marks import Place
from ratings.models import Checkpoint
from ratings.publish import rating_rows

# What each match is to become, by its id. None deletes it.
Edits = Mapping[int, MatchDocument | None]


@dataclass(frozen=True)
class RatingChange:
    """One player's shown rating and division. None is no rating, or no division yet."""

    player: Player
    before: int | None
    after: int | None
    division_before: int | None
    division_after: int | None

    @property
    def change(self) -> int:
        return 0 if self.before is None or self.after is None else self.after - self.before

    @property
    def changes_division(self) -> bool:
        return self.division_before != self.division_after


@dataclass(frozen=True)
class GamePreview:
    game: Game
    # Only those that a page would show, new divisions and big moves first.
    changes: list[RatingChange]

    @property
    def division_changes(self) -> int:
        return sum(change.changes_division for change in self.changes)


def preview_edits(edits: Edits) -> list[GamePreview]:
    stored = dict(stream_documents(Match.objects.filter(pk__in=list(edits))))
    versions = [match for match in (*stored.values(), *edits.values()) if match]
    previews = []
    for game in Game.objects.filter(pk__in={match.game_id for match in versions}):
        old, new = rated_entries(game, stored), rated_entries(game, edits)
        if old == new:
            continue
        state, entries = resume(game, levels_of(game), since=min(map(place_of, old + new)))
        kept = [entry for entry in entries if entry.match_id not in edits]
        previews.append(compare(game, state, sorted(kept + new, key=place_of)))
    return [preview for preview in previews if preview.changes]


def preview_merge(duplicate: Player, kept: Player) -> list[GamePreview]:
    def heir(player: int) -> int:
        return kept.pk if player == duplicate.pk else player

    theirs = Match.objects.filter(RATED, seats__player__in=[duplicate, kept])
    games = {*duplicate.ratings.values_list("game", flat=True)}
    games |= {*duplicate.levels.values_list("game", flat=True)}
    previews = []
    for game in Game.objects.filter(pk__in=games):
        first = theirs.filter(game=game).values_list("played_at", "id").first()
        if first is None:
            continue
        levels = levels_of(game)
        if duplicate.pk in levels:
            levels.setdefault(kept.pk, levels.pop(duplicate.pk))
        state, entries = resume(game, levels, since=first)
        state.knowledge = replace(state.knowledge, verdicts=counting_verdicts(game, heir))
        entries = [entry._replace(result=entry.result.renumbered(heir)) for entry in entries]
        previews.append(compare(game, state, entries))
    return [preview for preview in previews if preview.changes]


def place_of(entry: Entry) -> Place:
    return entry.played_at, entry.match_id


def rated_entries(game: Game, matches: Edits) -> list[Entry]:
    return [
        Entry(match.played_at, match_id, result)
        for match_id, match in sorted(matches.items())
        if match and match.game_id == game.pk
        if match.rated and match.status == Match.Status.FINISHED
        if (result := result_of(match, game))
    ]


def resume(game: Game, levels: Levels, since: Place) -> tuple[RatingState, list[Entry]]:
    """The rating state at the last checkpoint before that place, and the matches that follow it."""
    system = game.create_system(levels)
    state = RatingState(system, game.divisions, season_starts(), knowledge_of(game))
    time, match_id = since
    earlier = Q(played_at__lt=time) | Q(played_at=time, match_id__lt=match_id)
    checkpoint = latest(Checkpoint.objects.filter(earlier, game=game))
    if checkpoint is None or not system.resumable:
        return state, list(history(game))
    state.restore(bytes(checkpoint.state))
    return state, list(history(game, (checkpoint.played_at, checkpoint.match_id)))


def compare(game: Game, state: RatingState, entries: list[Entry]) -> GamePreview:
    replay = partial(state.after, [entry.result for entry in entries])
    if len(entries) < SHORT_REPLAY:
        state = replay()
    else:
        with closing(Calculator()) as calculator:
            state = calculator.run(replay)
    state.start_seasons(day_of(timezone.now()))
    before = {row.player_id: (shown(row.rating), row.division) for row in game.ratings.all()}
    after = {
        player: (shown(rating), division)
        for player, (rating, _, division, *_) in rating_rows(state).items()
    }
    moved = {player for player, _ in before.items() ^ after.items()}
    changes = []
    for player in Player.objects.in_bulk(moved).values():
        old, old_division = before.get(player.pk, (None, None))
        new, new_division = after.get(player.pk, (None, None))
        changes.append(RatingChange(player, old, new, old_division, new_division))
    changes.sort(key=lambda each: (not each.changes_division, -abs(each.change), each.player.key))
    return GamePreview(game, changes)
