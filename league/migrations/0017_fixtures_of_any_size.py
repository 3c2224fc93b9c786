from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def owner(model: str, related_name: str) -> Any:
    on_delete = django.db.models.deletion.CASCADE
    return models.ForeignKey(on_delete=on_delete, related_name=related_name, to=model)


class Migration(migrations.Migration):
    dependencies = [("league", "0016_retired_players_leave")]

    operations = [
        migrations.AddField("pairing", "teams", models.JSONField(default=list)),
        migrations.AddField("pairing", "walkovers", models.JSONField(default=list)),
        migrations.AddField("pairing", "withdrawals", models.JSONField(default=list)),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("leg", owner("league.leg", "appearances")),
                ("team", owner("league.team", "+")),
                ("player", owner("league.player", "+")),
            ],
            options={"ordering": ["id"]},
        ),
    ]
