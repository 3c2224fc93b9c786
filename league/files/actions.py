"""Stores a file's new matches, and takes them out again: all of them or none.

The work is done in short transactions, so that the site stays alive. Until the last one, the
matches are hidden. What a killed import leaves behind is cleared by the worker.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import DatabaseError, connection, transaction
from django.db.models import Max
from django.utils import timezone
from filelock import Timeout

from league.backups.automatic import Occasion, back_up_before
from league.core import limits, policy
from league.core.actions import COMMAND_LINE, action
from league.core.locks import exclusive
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.seats import laid_over, with_positions_apart
from league.core.viewer import Actor
from league.files.parsing.fingerprints import UNDATED_MARK
from league.files.parsing.options import Reading
from league.files.queries.imports import (
    SLUG,
    ImportChoices,
    ImportPlan,
    events_by_key,
    first_left_out,
    plan_import,
)
from league.files.queries.kinds import has_kind, kind_given_to
from league.files.queries.remembered import with_causes
from league.files.queries.rows import ImportRow
from league.files.queries.undo import going_with, live_batch
from league.games.actions import add_game, change_game
from league.matches.actions.corrections import plan_revert
from league.matches.actions.writer import insert_matches, write_matches
from league.models import Alias, Change, Event, Game, ImportBatch, League, Match, Player
from league.models.documents import MatchDocument, load_document, load_documents
from league.models.imports import FILE_NAME_LENGTH
from league.models.matches import HIDDEN, UNDATED
from league.models.naming import free_slug
from league.models.players import InGameName, taken_slugs
from league.models.seasons import mark_tables_with
from league.models.tracked import in_parts, rows_touched

MATCHES_AT_A_TIME = 500
# SQLite's waiting writers look again every tenth of a second, and must find it free sometimes.
WORK_SECONDS, PAUSE_SECONDS = 0.3, 0.11
ONE_AT_A_TIME = "import"  # a lock, which also tells a dead import from a running one


def in_short_transactions(count: int) -> Iterator[slice]:
    """Slices of that many things. The caller's work on each is one transaction."""
    rested_at = time.monotonic()
    for start in range(0, count, MATCHES_AT_A_TIME):
        yield slice(start, start + MATCHES_AT_A_TIME)
        if time.monotonic() > rested_at + WORK_SECONDS and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
            rested_at = time.monotonic()


def import_matches(
    reading: Reading,
    choices: ImportChoices,
    file_name: str,
    actor: Actor,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    on_done: Callable[[ImportPlan], None] = lambda plan: None,
) -> tuple[ImportPlan, ImportBatch | None]:
    """`on_done` runs in the transaction that shows the matches.

    The plan is made under the imports' lock, so a second tap finds nothing new to store.
    """
    policy.check_organiser()
    with exclusive(ONE_AT_A_TIME):
        _clear_unfinished()
        plan = plan_import(reading, choices)
        if not plan.to_store:
            on_done(plan)
            return plan, None
        back_up_before(Occasion.IMPORT)
        try:
            with action() if len(plan.new) <= MATCHES_AT_A_TIME else nullcontext():
                batch, corrected = _store(plan, choices, file_name, actor, on_progress)
                with action():
                    _widen_games(plan, batch)
                    batch.exact_times = _find_exact_times(plan, choices, batch)
                    batch.created["change"] = _correct(corrected, actor)
                    _set_status(batch, Match.Status.FINISHED)
                    batch.in_progress = False
                    batch.save()
                    on_done(plan)
                return plan, batch
        except BaseException:
            with suppress(DatabaseError):  # on a full disk, the worker does it later
                _clear_unfinished()
            raise


def _store(
    plan: ImportPlan,
    choices: ImportChoices,
    file_name: str,
    actor: Actor,
    on_progress: Callable[[int, int], None],
) -> tuple[ImportBatch, dict[int, MatchDocument]]:
    """Stores the new matches hidden. Also returns what the rows say of the matches to correct."""
    batch, ids, game_ids = _begin(plan, choices, file_name, actor)
    event_ids, now = events_by_key(), timezone.now()
    default_event = choices.event.pk if choices.event else None
    games = Game.objects.exclude(shape=Game.Shape.HIDDEN_ROLES)
    positions = dict(games.values_list("pk", "positions"))

    def document(row: ImportRow) -> MatchDocument:
        record, game_id = row.record, game_ids[row.game_index]
        if positions.get(game_id):
            record = replace(record, seats=with_positions_apart(record.seats, positions[game_id]))
        return MatchDocument.from_record(
            record,
            [[ids[plan.people.identify(name)] for name in team] for team in record.teams],
            game_id=game_id,
            event_id=event_ids.get(name_key(record.event)) if record.event else default_event,
            played_at=min(row.played_at, now),
            status=HIDDEN,
            batch_id=batch.pk,
            fingerprint=row.fingerprint,
        )

    for part in in_short_transactions(len(plan.new)):
        documents = list(map(document, plan.new[part]))
        with transaction.atomic():
            insert_matches(documents)
        on_progress(part.start + len(documents), len(plan.new))
    return batch, {each.match_id: document(each.row) for each in plan.corrections}


def _widen_games(plan: ImportPlan, batch: ImportBatch) -> None:
    for index, kind in plan.kinds.items():
        if game_id := plan.games[index].pk:
            change_game(Game.objects.get(pk=game_id), **kind)
            batch.created["kind"][str(game_id)] = kind


def _find_exact_times(
    plan: ImportPlan, choices: ImportChoices, batch: ImportBatch
) -> list[list[int]]:
    """Those written with an offset, taken from an event, or brought back to the present."""

    def is_exact(row: ImportRow) -> bool:
        if not row.record.played_at and not choices.day:
            return True
        return not isinstance(row.played_at.tzinfo, ZoneInfo) or row.played_at > batch.imported_at

    stored = Match._base_manager.filter(batch=batch).order_by("pk").values_list("pk", flat=True)
    rows = dict(zip(stored, plan.new, strict=True))
    rows |= {each.match_id: each.row for each in plan.corrections if each.row.record.played_at}
    runs: list[list[int]] = []
    for match_id in sorted(pk for pk, row in rows.items() if is_exact(row)):
        if runs and runs[-1][1] == match_id - 1:
            runs[-1][1] = match_id
        else:
            runs.append([match_id, match_id])
    return runs


def _correct(rows: dict[int, MatchDocument], actor: Actor) -> list[int]:
    """A match keeps what only the site knows of it. Returns the entries in the change log."""
    if not rows:
        return []
    edits = [
        (
            match_id,
            replace(
                match,
                teams=(row := rows[match_id]).teams,
                ranks=row.ranks,
                scores=row.scores,
                sides=row.sides,
                seats=laid_over(row.seats, match.seats),
                played_at=(match if row.fingerprint.startswith(UNDATED_MARK) else row).played_at,
                assumed=row.assumed,
                margin=row.margin,
                win_probability=row.win_probability,
                note=row.note or match.note,
                map=row.map or match.map,
                fingerprint=row.fingerprint,
            ),
        )
        for match_id, match in load_documents(Match.objects.filter(pk__in=rows)).items()
    ]
    last = Change.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    write_matches(edits, actor, "corrected")
    return list(Change.objects.filter(pk__gt=last, match_id__in=rows).values_list("pk", flat=True))


@action()
def _begin(
    plan: ImportPlan, choices: ImportChoices, file_name: str, actor: Actor
) -> tuple[ImportBatch, dict[int | str, int], list[int]]:
    """Adds all but the matches. Also returns the id of each person, and of each game."""
    added = {
        index: add_game(game.name, high_score_wins=game.high_score_wins, **plan.kinds[index]).pk
        for index, game in enumerate(plan.games)
        if not game.pk
    }
    game_ids = [game.pk or added[index] for index, game in enumerate(plan.games)]
    players, events = _add_players(plan), _add_events(plan)
    ids: dict[int | str, int] = {pk: pk for pk in plan.people.names}
    ids |= {player.key: player.pk for player in players}
    aliases = [
        Alias.objects.create(
            name=plan.people.spellings[key], player_id=ids[plan.people.identify(key)]
        )
        for key in plan.people.same
        if plan.people.identify(key) in ids
    ]
    in_game_names = InGameName.objects.bulk_create(
        InGameName(
            game_id=game_ids[0],
            player_id=ids[who],
            name=in_game,
            key=name_key(in_game),
            account=account,
        )
        for account, in_game, name in plan.accounts
        if (who := plan.people.identify(name)) in ids
    )
    batch = ImportBatch.objects.create(
        game_id=game_ids[0] if len(game_ids) == 1 else None,
        header=choices.header,
        choices=with_causes(choices.remembered, plan.left_out),
        file_name="".join(filter(str.isprintable, file_name))[:FILE_NAME_LENGTH],
        imported_by=actor.name,
        sheets=plan.sheets,
        left_out=first_left_out(plan.left_out),
        left_out_count=len(plan.left_out),
        time_zone=League.load().time_zone,
        in_progress=True,
        match_count=len(plan.new),
        created={
            "alias": [alias.pk for alias in aliases],
            "ingamename": [each.pk for each in in_game_names],
            "player": [player.pk for player in players],
            "event": [event.pk for event in events],
            "game": list(added.values()),
            "kind": {str(game_id): plan.kinds[index] for index, game_id in added.items()},
        },
    )
    return batch, ids, game_ids


def _set_status(batch: ImportBatch, status: str) -> None:
    """In one statement, which is quick. The ratings are told once, and not for each row."""
    matches = Match._base_manager.filter(batch=batch)
    rows_touched.send(Match, rows=matches)
    matches.update(status=status)
    rows_touched.send(Match, rows=matches)


def _add_players(plan: ImportPlan) -> list[Player]:
    """In bulk: saved one by one, each name with no Latin letter would try every slug before it."""
    taken = taken_slugs()
    players = []
    for number, name in enumerate(plan.new_players, start=len(plan.people.names) + 1):
        slug = free_slug(name, f"player-{number}", taken.__contains__)
        taken.add(slug)
        players.append(Player(name=name, key=name_key(name), slug=slug))
    return Player.objects.bulk_create(players)


def _add_events(plan: ImportPlan) -> list[Event]:
    """Closed, and lasting from the first of their matches to the last."""
    now = timezone.now()
    times: dict[str, list[datetime]] = {name_key(name): [] for name in plan.new_events}
    for row in plan.new:
        if row.record.event and row.played_at != UNDATED:
            times.get(name_key(row.record.event), []).append(min(row.played_at, now))
    return [
        Event.objects.create(
            name=name[: limits.NAME_LENGTH],
            slug=name if SLUG.fullmatch(name) else "",
            opened_at=min(times[name_key(name)], default=now),
            closed_at=max(times[name_key(name)], default=now),
        )
        for name in plan.new_events
    ]


def undo_import(
    batch_id: int, on_done: Callable[[int], None] = lambda count: None, actor: Actor = COMMAND_LINE
) -> None:
    """Deletes its matches, corrected ones too. `on_done` is told how many, as they vanish."""
    policy.check_organiser()
    with exclusive(ONE_AT_A_TIME):
        batch = live_batch(batch_id)
        back_up_before(Occasion.UNDO)
        with action():
            on_done(batch.matches.count())
            _revert_corrections(batch, actor)
            last_match = batch.matches.aggregate(last=Max("pk", default=0))["last"]
            mark_tables_with(batch.matches.all())
            _set_status(batch, HIDDEN)
            batch.in_progress, batch.undone_at = True, timezone.now()
            batch.save()
            _narrow_games(batch, last_match)
        _clear_unfinished()


def _narrow_games(batch: ImportBatch, last_match: int) -> None:
    """Back to the kind that they had, unless it was changed or played with since."""
    kinds = batch.created.get("kind", {})
    widened = Game.objects.filter(pk__in=kinds).exclude(pk__in=batch.created.get("game", []))
    for game in widened.exclude(matches__pk__gt=last_match):
        if has_kind(game, kinds[str(game.pk)]):
            del kinds[str(game.pk)]
            batch.save()
            change_game(game, **kind_given_to(game))


def _revert_corrections(batch: ImportBatch, actor: Actor) -> None:
    """A match that was changed again since stays as it is, and so does one that cannot go back."""
    for change in Change.objects.filter(pk__in=batch.created.get("change", [])):
        if load_document(change.match_id) == MatchDocument.from_json(change.after or {}):
            with suppress(Refusal), action():
                write_matches(plan_revert(change).items(), actor, "reverted")


def clear_unfinished_imports() -> None:
    if ImportBatch.objects.filter(in_progress=True).exists():
        with suppress(Timeout), exclusive(ONE_AT_A_TIME, 0):
            _clear_unfinished()


def _clear_unfinished() -> None:
    for batch in ImportBatch.objects.filter(in_progress=True):
        matches = Match._base_manager.filter(batch=batch)
        match_ids = list(matches.values_list("pk", flat=True))
        for part in in_short_transactions(len(match_ids)):
            matches.filter(pk__in=match_ids[part]).delete()
        with action():
            going = going_with(batch)
            if batch.undone_at:
                ImportBatch.objects.filter(pk=batch.pk).update(in_progress=False)
            else:
                batch.delete()
            for model, ids in going.items():
                for some in in_parts(ids):
                    model._default_manager.filter(pk__in=some).delete()
