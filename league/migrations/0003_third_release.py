from typing import Any

from django.db import migrations, models

import league.models.fields

PLAN_COLUMNS = (
    "best_of", "stations", "groups", "qualifiers", "rounds", "finals", "third_place", "reset",
    "late_best_of", "late_rounds", "win_points", "draw_points", "tie_breaks", "heat_size",
)  # fmt: skip


def gather_options(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("league", "Tournament").objects
    tournaments = tournaments.using(schema_editor.connection.alias)
    for options in list(tournaments.values("pk", *PLAN_COLUMNS)):
        tournaments.filter(pk=options.pop("pk")).update(options=options)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0002_second_release"),
    ]

    operations = [
        migrations.AlterField(
            model_name="delivery",
            name="data",
            field=league.models.fields.OrderedJSONField(),
        ),
        migrations.AlterField(
            model_name="game",
            name="earlier_settings",
            field=league.models.fields.OrderedJSONField(default=dict, editable=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="handicaps",
            field=league.models.fields.OrderedJSONField(
                blank=True, default=dict, verbose_name="handicaps"
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="positions",
            field=league.models.fields.OrderedJSONField(
                blank=True, default=dict, verbose_name="positions"
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="rating_settings",
            field=league.models.fields.OrderedJSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="options",
            field=models.JSONField(default=dict),
        ),
        migrations.RunPython(gather_options),
        *(migrations.RemoveField(model_name="tournament", name=name) for name in PLAN_COLUMNS),
    ]
