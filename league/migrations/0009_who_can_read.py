from typing import Any

from django.db import migrations, models


def forget_the_default(apps: Any, schema_editor: Any) -> None:
    """Open was the default, so it was nobody's choice."""
    leagues = apps.get_model("league", "League").objects.using(schema_editor.connection.alias)
    leagues.filter(private=False).update(private=None)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0008_webhook_holds"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="indexed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="league",
            name="private",
            field=models.BooleanField(editable=False, null=True),
        ),
        migrations.RunPython(forget_the_default),
    ]
