import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="progress",
                        serialize=False,
                        to="league.game",
                    ),
                ),
                ("stale", models.BooleanField(default=True)),
                ("revision", models.CharField(max_length=16)),
                ("fingerprint", models.CharField(max_length=64)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("insights", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                ("match_id", models.BigIntegerField()),
                ("state", models.BinaryField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rating", models.FloatField()),
                ("uncertainty", models.FloatField()),
                ("division", models.PositiveSmallIntegerField(null=True)),
                ("steps", models.PositiveIntegerField()),
                ("matches", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                ("draws", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                ("peak", models.FloatField(null=True)),
                ("last_played_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="league.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "player"), name="one_rating")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingSnapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                ("step", models.PositiveIntegerField()),
                ("outcome", models.CharField(blank=True, max_length=4)),
                ("score", models.FloatField()),
                ("expected", models.FloatField()),
                ("win_chance", models.FloatField()),
                ("rating_before", models.FloatField()),
                ("rating_after", models.FloatField()),
                ("uncertainty_before", models.FloatField()),
                ("uncertainty_after", models.FloatField()),
                ("division_before", models.PositiveSmallIntegerField(null=True)),
                ("division_after", models.PositiveSmallIntegerField(null=True)),
                ("wins", models.PositiveIntegerField()),
                ("draws", models.PositiveIntegerField()),
                ("losses", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.game",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="league.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["game", "position"], name="ratings_rat_game_id_b37121_idx"
                    ),
                    models.Index(
                        fields=["player", "game", "step"], name="ratings_rat_player__4fda68_idx"
                    ),
                    models.Index(
                        fields=["player", "game", "played_at", "step"],
                        name="ratings_rat_player__9a4407_idx",
                    ),
                ],
            },
        ),
    ]
