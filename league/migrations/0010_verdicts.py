from collections import defaultdict

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from league.rankings.engine import Gate, by_player


def pass_rankings_through_the_gate(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    rankings, verdict = apps.get_model("league.Ranking").objects, apps.get_model("league.Verdict")
    gates: dict[int, Gate] = defaultdict(Gate)
    rows = []
    for turn, each in enumerate(rankings.using(editor.connection.alias).order_by("given_at", "id")):
        gates[each.game_id].hear(each.player_id, turn, each.order)
        rows += [
            verdict(game_id=each.game_id, given_at=each.given_at, **fields)
            for fields in by_player(gates[each.game_id].decide(each.player_id))
        ]
    verdict.objects.using(editor.connection.alias).bulk_create(rows)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0009_who_can_read"),
    ]

    operations = [
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("given_at", models.DateTimeField()),
                ("judges", models.JSONField()),
                ("better_than", models.JSONField(default=list)),
                ("as_good_as", models.JSONField(default=list)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="league.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["given_at", "id"],
            },
        ),
        migrations.RunPython(pass_rankings_through_the_gate, migrations.RunPython.noop),
    ]
