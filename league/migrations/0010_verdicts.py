from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

Places = dict[int, int]  # by player, lower is better


def rows_completed_by(by: int, ballots: dict[int, Any], seats: dict[Any, Any]) -> Iterator[Any]:
    """The gate as it was in this release, since what a migration does must never change."""
    rows: dict[Any, tuple[list[int], list[int]]] = {}
    for pair in combinations(sorted(ballots[by][1]), 2):
        (first, second), seat = pair, seats.get((pair, by))
        waiting = [
            person
            for person, (turn, places) in ballots.items()
            if person != by and places.keys() >= {*pair} and seats.get((pair, person)) == seat
            if seat is None or turn > seat[1]
        ]
        if len(waiting) >= 2:
            judges = tuple(sorted([by, *waiting[:2]]))
            seats |= {(pair, judge): (judges, ballots[by][0]) for judge in judges}
            lead = sorted(ballots[each][1][second] - ballots[each][1][first] for each in judges)[1]
            player, other = (second, first) if lead < 0 else pair
            rows.setdefault((judges, player), ([], []))[lead != 0].append(other)
    for (judges, player), (equal, weaker) in rows.items():
        yield {
            "judges": list(judges),
            "player_id": player,
            "as_good_as": equal,
            "better_than": weaker,
        }


def pass_rankings_through_the_gate(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    rankings, verdict = apps.get_model("league.Ranking").objects, apps.get_model("league.Verdict")
    ballots: dict[int, dict[int, tuple[int, Places]]] = defaultdict(dict)
    seats: dict[int, dict[Any, Any]] = defaultdict(dict)
    rows = []
    for turn, each in enumerate(rankings.using(editor.connection.alias).order_by("given_at", "id")):
        game, by = each.game_id, each.player_id
        places = {pk: n for n, group in enumerate(each.order) for pk in group if pk != by}
        ballots[game].pop(by, None)
        ballots[game][by] = turn, places
        rows += [
            verdict(game_id=game, given_at=each.given_at, **fields)
            for fields in rows_completed_by(by, ballots[game], seats[game])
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
