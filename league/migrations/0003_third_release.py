from typing import Any

from django.db import migrations, models

import league.models.fields

PLAN_COLUMNS = (
    "best_of", "stations", "groups", "qualifiers", "rounds", "finals", "third_place", "reset",
    "late_best_of", "late_rounds", "win_points", "draw_points", "tie_breaks", "heat_size",
)  # fmt: skip
ID_LISTS = (
    ("league.BenchRound", "playing"),
    ("league.BenchRound", "benched"),
    ("league.Leg", "home_player_ids"),
    ("league.Ranking", "unknown"),
)


def gather_options(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("league", "Tournament").objects
    tournaments = tournaments.using(schema_editor.connection.alias)
    for options in list(tournaments.values("pk", *PLAN_COLUMNS)):
        tournaments.filter(pk=options.pop("pk")).update(options=options)


def mend(groups: list[list[int]], living: set[int], heirs: dict[int, int]) -> list[list[int]]:
    """A merged player's id becomes the kept player's, and a deleted player's goes."""
    taken = living.intersection(pk for group in groups for pk in group)
    mended: list[list[int]] = [[] for _ in groups]
    for group, kept in zip(groups, mended, strict=True):
        for pk in group:
            if pk in living:
                kept.append(pk)
            elif pk in heirs and heirs[pk] not in taken:
                taken.add(heirs[pk])
                kept.append(heirs[pk])
    return mended


def mend_player_ids(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    living = set(rows("league.Player").values_list("pk", flat=True))
    heirs = dict(rows("league.FormerSlug").values_list("former_id", "player"))

    for model, field in ID_LISTS:
        for pk, ids in list(rows(model).values_list("pk", field)):
            if not living.issuperset(ids):
                rows(model).filter(pk=pk).update(**{field: mend([ids], living, heirs)[0]})
    for pk, game, order in list(rows("league.Ranking").values_list("pk", "game", "order")):
        if (mended := mend(order, living, heirs)) != order:
            rows("league.Ranking").filter(pk=pk).update(order=list(filter(None, mended)))
            rows("ratings.Checkpoint").filter(game=game).update(outdated=True)
            rows("ratings.Progress").filter(game=game).update(stale=True)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0002_second_release"),
        ("ratings", "0002_second_release"),
    ]

    operations = [
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=100)),
                ("title", models.TextField(blank=True)),
                ("arguments", models.JSONField(default=dict)),
                ("language", models.CharField(max_length=10)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("finished_at", models.DateTimeField(null=True)),
                ("outcome", models.TextField(blank=True)),
                ("failed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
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
        migrations.RunPython(mend_player_ids),
    ]
