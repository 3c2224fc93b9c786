from typing import Any

from django.db import migrations


def drop_guesses(apps: Any, schema_editor: Any) -> None:
    """They were made with no sign that the games go together, so none can be trusted.

    Those of people who have played since go too: such a rating would keep its head start, and
    could never count towards showing a link. A whole level stays, as the site's own guesses were less
    than a level from the middle: an organiser typed it.
    """

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model)._base_manager.using(schema_editor.connection.alias)

    guesses = rows("league", "StartingLevel").filter(guessed=True).exclude(level__in=range(1, 6))
    rows("ratings", "Progress").filter(game__in=guesses.values("game")).update(fingerprint="")
    guesses.delete()


class Migration(migrations.Migration):
    dependencies = [("league", "0023_seat_stats"), ("ratings", "0003_third_release")]

    operations = [migrations.RunPython(drop_guesses, migrations.RunPython.noop)]
