from collections.abc import Iterable
from typing import Any

from django.db import migrations

from league.core.names import name_key


def move_positions(apps: Any, schema_editor: Any) -> None:
    """Only what the match's own game calls a position. A secret role of that name stays a role."""

    def rows(model: str) -> Any:
        return apps.get_model("league", model)._base_manager.using(schema_editor.connection.alias)

    games = rows("Game").exclude(shape="hidden-roles").values_list("pk", "positions")
    positions = {pk: {name_key(name): name for name in names} for pk, names in games if names}
    if not positions:
        return

    for game, known in positions.items():
        seats = rows("Seat").filter(match__game=game)
        for name in set(seats.values_list("played_as", flat=True)):
            if position := known.get(name_key(name)):
                seats.filter(played_as=name).update(played_as="", position=position)

    def move_in(versions: Iterable[Any]) -> bool:
        moved = False
        for version in filter(None, versions):
            known = positions.get(version["game_id"], {})
            for seat in (seat for team in version.get("seats", ()) for seat in team):
                if position := known.get(name_key(seat["played_as"])):
                    seat.update(played_as="", position=position)
                    moved = True
        return moved

    # A revert, or the undoing of a merge, writes these versions again.
    changes = [each for each in rows("Change").iterator() if move_in([each.before, each.after])]
    rows("Change").bulk_update(changes, ["before", "after"], batch_size=200)
    merges = [each for each in rows("Merge") if move_in(each.journal["versions"].values())]
    rows("Merge").bulk_update(merges, ["journal"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("league", "0013_seat_positions")]

    operations = [migrations.RunPython(move_positions)]
