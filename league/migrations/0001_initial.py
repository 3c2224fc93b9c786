import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.accounts
import league.models.events
import league.models.games


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("key", models.TextField(editable=False, unique=True)),
                ("slug", models.SlugField(editable=False, max_length=80, unique=True)),
                (
                    "shape",
                    models.CharField(
                        choices=[
                            ("teams", "Teams"),
                            ("duel", "1v1"),
                            ("free-for-all", "Free-for-all"),
                            ("hidden-roles", "Hidden roles"),
                        ],
                        default="teams",
                        max_length=20,
                    ),
                ),
                (
                    "min_team_size",
                    models.PositiveSmallIntegerField(
                        default=1, validators=[django.core.validators.MinValueValidator(1)]
                    ),
                ),
                (
                    "max_team_size",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for no limit.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "allow_uneven",
                    models.BooleanField(default=True, verbose_name="allow uneven teams"),
                ),
                ("allow_draws", models.BooleanField(default=True)),
                (
                    "allow_many_sides",
                    models.BooleanField(default=True, verbose_name="allow more than two sides"),
                ),
                ("side_names", models.JSONField(blank=True, default=list)),
                (
                    "high_score_wins",
                    models.BooleanField(
                        default=True,
                        help_text="Turn off for golf and lap times.",
                        verbose_name="a high score is good",
                    ),
                ),
                (
                    "rating_system",
                    models.CharField(
                        choices=league.models.games.system_choices,
                        default="adaptive",
                        max_length=20,
                    ),
                ),
                ("rating_settings", models.JSONField(blank=True, default=dict)),
                (
                    "division_names",
                    models.JSONField(default=league.models.games.default_division_names),
                ),
                (
                    "division_floors",
                    models.JSONField(default=league.models.games.default_division_floors),
                ),
                (
                    "placement_matches",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="A player is provisional, with no division, until they have played this many.",
                    ),
                ),
                (
                    "hide_ratings",
                    models.BooleanField(
                        default=False,
                        help_text="Hides the numbers on every page.",
                        verbose_name="show divisions only",
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("knockout", models.BooleanField(default=False)),
                ("round", models.PositiveSmallIntegerField()),
                ("slot", models.PositiveSmallIntegerField()),
                ("group", models.PositiveSmallIntegerField(default=0)),
                ("basis", models.CharField(blank=True, max_length=50)),
                ("station", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "home_concession",
                    models.CharField(
                        blank=True,
                        choices=[("walkover", "Walkover"), ("withdrawal", "Withdrawal")],
                        max_length=10,
                    ),
                ),
                (
                    "away_concession",
                    models.CharField(
                        blank=True,
                        choices=[("walkover", "Walkover"), ("withdrawal", "Withdrawal")],
                        max_length=10,
                    ),
                ),
                ("set_aside", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["knockout", "round", "slot", "id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("key", models.TextField(editable=False, unique=True)),
                ("slug", models.SlugField(editable=False, max_length=80, unique=True)),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Keeps their history, and leaves them out of lists to pick from.",
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=60)),
                (
                    "results_only",
                    models.BooleanField(
                        default=False,
                        help_text="Can report results, and otherwise only read as a visitor does.",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("slug", models.SlugField(editable=False, max_length=80, unique=True)),
                (
                    "time_zone",
                    models.CharField(
                        blank=True, help_text="Empty for the league's.", max_length=64
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=league.models.events.new_join_code,
                        max_length=12,
                        unique=True,
                        verbose_name="join code",
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "check_in_hours",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="For an event that stays open all year: people count as away this many hours after they last checked in or played.",
                        null=True,
                    ),
                ),
                (
                    "personal_links_only",
                    models.BooleanField(
                        default=False,
                        help_text="People take a name only through their own sign-in link, so that nobody can pick another's.",
                    ),
                ),
                ("attendance_day", models.DateField(editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="league.game",
                        verbose_name="game being played",
                    ),
                ),
            ],
            options={
                "ordering": ["-opened_at", "-id"],
            },
        ),
        migrations.CreateModel(
            name="ImportBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("imported_by", models.CharField(max_length=150)),
                ("imported_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(editable=False, null=True)),
                ("match_count", models.PositiveIntegerField(default=0, editable=False)),
                ("created", models.JSONField(default=dict, editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="league.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "import",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation",
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Evenside", max_length=60)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "private",
                    models.BooleanField(
                        default=False,
                        help_text="Only organisers and people with a join code can read the site.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "league",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_league")
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="finished",
                        max_length=10,
                    ),
                ),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reported_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("started", models.BooleanField(default=False, editable=False)),
                ("rated", models.BooleanField(default=True, help_text="Turn off for a friendly.")),
                (
                    "assumed",
                    models.BooleanField(
                        default=False,
                        help_text="Never played: a judgement that only informs the ratings.",
                    ),
                ),
                (
                    "margin",
                    models.CharField(
                        blank=True,
                        choices=[("even", "Even"), ("one-sided", "One-sided")],
                        max_length=10,
                    ),
                ),
                ("win_probability", models.FloatField(blank=True, null=True)),
                ("note", models.TextField(blank=True, max_length=2000)),
                (
                    "idempotency_key",
                    models.CharField(
                        blank=True, editable=False, max_length=200, null=True, unique=True
                    ),
                ),
                ("fingerprint", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "batch",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="matches",
                        to="league.importbatch",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="league.event",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="league.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["played_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "order",
                    models.CharField(
                        choices=[("1-2-2", "1-2-2"), ("alternate", "alternate")], max_length=10
                    ),
                ),
                (
                    "own_phones",
                    models.BooleanField(
                        default=False, help_text="Only its captain picks for a team."
                    ),
                ),
                ("live", models.BooleanField(default=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="league.event",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="league.game",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="drafts",
                        to="league.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BenchRound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("playing", models.JSONField(default=list)),
                ("benched", models.JSONField(default=list)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bench_round",
                        to="league.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Leg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("home_player_ids", models.JSONField(default=list)),
                (
                    "match",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="leg",
                        to="league.match",
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="legs",
                        to="league.pairing",
                    ),
                ),
            ],
            options={
                "ordering": ["match_id"],
            },
        ),
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=league.models.accounts.new_link_secret,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="personal_links",
                        to="league.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="personal_links",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FormerSlug",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=80, unique=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_slugs",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DraftSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.draft",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draft_seats",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("match_id", models.BigIntegerField(db_index=True)),
                ("verb", models.CharField(max_length=20)),
                (
                    "at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("actor", models.CharField(max_length=150)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("idempotency_key", models.CharField(blank=True, db_index=True, max_length=200)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("here", "Here"),
                            ("skipping", "Skipping one"),
                            ("away", "Away"),
                            ("gone", "Gone"),
                        ],
                        default="here",
                        max_length=10,
                    ),
                ),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("here_yesterday", models.BooleanField(default=False, editable=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendance",
                        to="league.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendance",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "attendance",
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("key", models.TextField(editable=False, unique=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("first_day", models.DateField()),
                (
                    "last_day",
                    models.DateField(blank=True, help_text="Empty while it has no end.", null=True),
                ),
                (
                    "pull",
                    models.FloatField(
                        default=0,
                        help_text="How far ratings move toward the centre when the season starts: 0 leaves them alone, 0.5 is half way and 1 starts everyone afresh.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
            ],
            options={
                "ordering": ["-first_day"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("last_day", None),
                            ("last_day__gte", models.F("first_day")),
                            _connector="OR",
                        ),
                        name="season_in_order",
                        violation_error_message="A season cannot end before it starts.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("pull__range", (0, 1))),
                        name="season_pull_is_a_share",
                        violation_error_message="The pull must be between 0 and 1.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=60)),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("score", models.FloatField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="league.player",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.side",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="StandIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "absent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stand_ins",
                        to="league.pairing",
                    ),
                ),
                (
                    "reserve",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StartingLevel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.FloatField(
                        help_text="From 1 (beginner) to 5 (expert).",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="levels",
                        to="league.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="levels",
                        to="league.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Empty to go by its players' names.", max_length=60
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField(default=0)),
                ("withdrawn", models.BooleanField(default=False)),
                ("players", models.ManyToManyField(related_name="+", to="league.player")),
            ],
            options={
                "ordering": ["seed", "id"],
            },
        ),
        migrations.AddField(
            model_name="pairing",
            name="away",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="league.team",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="home",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.team"
            ),
        ),
        migrations.CreateModel(
            name="TeamRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("together", "Keep together"),
                            ("apart", "Keep apart"),
                            ("pin", "Pin to a team"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "team",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="For a pin, counted from 0."
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="team_rules",
                        to="league.event",
                    ),
                ),
                ("players", models.ManyToManyField(related_name="team_rules", to="league.player")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("team_size", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("round-robin", "Round robin"),
                            ("swiss", "Swiss"),
                            ("knockout", "Knockout"),
                            ("reshuffle", "Reshuffle"),
                        ],
                        default="round-robin",
                        max_length=20,
                    ),
                ),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                ("stations", models.PositiveSmallIntegerField(default=1)),
                ("groups", models.PositiveSmallIntegerField(default=1)),
                ("qualifiers", models.PositiveSmallIntegerField(default=0)),
                ("rounds", models.PositiveSmallIntegerField(default=0)),
                ("third_place", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="league.event",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="league.game",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="team",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="teams",
                to="league.tournament",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairings",
                to="league.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_left", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="league.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["game", "played_at", "id"], name="league_matc_game_id_164f9a_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["event", "played_at", "id"], name="league_matc_event_i_36542e_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["event", "reported_at"], name="league_matc_event_i_62a531_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["played_at", "id"], name="league_matc_played__70ef97_idx"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "playing")), fields=["event"], name="running_matches"
            ),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(
                condition=models.Q(("live", True)), fields=("event",), name="one_live_draft"
            ),
        ),
        migrations.AddConstraint(
            model_name="personallink",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="one_link_each"),
        ),
        migrations.AddConstraint(
            model_name="draftseat",
            constraint=models.UniqueConstraint(
                fields=("draft", "player"), name="one_seat_per_draft"
            ),
        ),
        migrations.AddConstraint(
            model_name="draftseat",
            constraint=models.UniqueConstraint(
                fields=("draft", "place"), name="one_player_per_pick"
            ),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="attend_once"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(
                fields=("match", "position"), name="one_side_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_per_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="startinglevel",
            constraint=models.UniqueConstraint(
                fields=("game", "player"), name="one_level_per_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="startinglevel",
            constraint=models.CheckConstraint(
                condition=models.Q(("level__range", (1, 5))),
                name="level_in_range",
                violation_error_message="A level runs from 1 to 5.",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("set_aside", False)),
                fields=("tournament", "knockout", "round", "slot"),
                name="one_pairing_per_slot",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="enter_once"),
        ),
    ]
