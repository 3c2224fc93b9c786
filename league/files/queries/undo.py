"""What undoing an import takes out of the league."""

from django.contrib.admin.models import LogEntry
from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.refusal import Refusal
from league.core.wording import some_names
from league.files.queries.kinds import kind_given_to
from league.models import Alias, Change, Event, Game, ImportBatch, Match, Player, Seat
from league.models.players import InGameName
from league.models.references import references_to
from league.models.seasons import FinalLine, FinalTable

NAMES_SHOWN = 20


def live_batches() -> QuerySet[ImportBatch]:
    return ImportBatch.objects.filter(undone_at=None, in_progress=False)


def live_batch(batch_id: int) -> ImportBatch:
    batch = live_batches().filter(pk=batch_id).first()
    if batch is None:
        raise Refusal(
            _("There is no import %(number)s, or it has been undone.") % {"number": batch_id}
        )
    return batch


def going_with(batch: ImportBatch) -> dict[type[models.Model], list[int]]:
    """The ids of what it added, and nothing else has used or anyone edited since."""
    going: dict[type[models.Model], list[int]] = {}
    for model in (Alias, InGameName, Player, Event, Game):
        name = str(model._meta.model_name)
        edited = LogEntry.objects.filter(content_type__app_label="league", content_type__model=name)
        unused = set(batch.created.get(name, []))
        unused -= set(map(int, edited.values_list("object_id", flat=True)))
        for field in references_to(model) if unused else ():
            if field.model in (FinalTable, FinalLine):
                continue  # they only follow from matches
            others = field.model._base_manager.order_by()
            if field.model in (Match, Seat):
                others = others.exclude(
                    **{"batch" if field.model is Match else "match__batch": batch}
                )
            elif field.model is ImportBatch:
                others = others.filter(undone_at=None).exclude(pk=batch.pk)
            elif field.model in (Alias, InGameName):
                others = others.exclude(pk__in=going[field.model])
            unused -= set(others.values_list(field.attname, flat=True).distinct())
        going[model] = sorted(unused)
    going[Game] = [
        game.pk for game in Game.objects.filter(pk__in=going[Game]) if is_as_imported(game)
    ]
    return going


def is_as_imported(game: Game) -> bool:
    """An import sets a new game's name, kind, maps, handicaps and direction of scores."""
    set_by_import = {"id", "name", "key", "slug", "high_score_wins"}
    set_by_import |= {"maps", "handicaps", "stat_names"}
    fields = [field for field in Game._meta.concrete_fields if field.name not in set_by_import]
    # An earlier release noted no kind, and set only the shape.
    kind = kind_given_to(game) or {"shape": game.shape}
    usual = {field.name: field.get_default() for field in fields} | kind
    return all(getattr(game, name) == value for name, value in usual.items())


def describe_undo(batch: ImportBatch) -> list[str]:
    count = batch.matches.count()
    lines = [ngettext("%(count)s match", "%(count)s matches", count) % {"count": count}]
    changes = Change.objects.filter(match_id__in=batch.matches.values("pk"))
    if count := changes.order_by().values("match_id").distinct().count():
        lines.append(
            ngettext(
                "The corrections to %(count)s of them",
                "The corrections to %(count)s of them",
                count,
            )
            % {"count": count}
        )
    if count := len(batch.created.get("change", [])):
        message = ngettext(
            "Its correction of %(count)s earlier match, unless that was changed again",
            "Its corrections of %(count)s earlier matches, unless those were changed again",
            count,
        )
        lines.append(message % {"count": count})
    labels = {
        Alias: _("Other spellings: %(names)s"),
        InGameName: _("In-game names: %(names)s"),
        Player: _("Players with no other match: %(names)s"),
        Event: _("Events with no other match: %(names)s"),
        Game: _("Games with no other match: %(names)s"),
    }
    for model, ids in going_with(batch).items():
        names = list(map(str, model._default_manager.filter(pk__in=ids[:NAMES_SHOWN])))
        if names:
            lines.append(labels[model] % {"names": some_names(names, len(ids))})
    return lines
