from typing import Any

from django.db import migrations, models


def keep_as_bot_tokens(apps: Any, schema_editor: Any) -> None:
    """Such a token was taken as the bot's. As "results only" it would gain a right."""
    tokens = apps.get_model("league", "ApiToken").objects.using(schema_editor.connection.alias)
    tokens.filter(for_bot=True).update(results_only=False)


class Migration(migrations.Migration):
    dependencies = [("league", "0003_third_release")]

    operations = [
        migrations.RunPython(keep_as_bot_tokens),
        migrations.AddConstraint(
            model_name="apitoken",
            constraint=models.CheckConstraint(
                condition=models.Q(("results_only", False), ("for_bot", False), _connector="OR"),
                name="token_of_one_kind",
                violation_error_message=(
                    "A token is either for results only or for the Discord bot. Make one for each."
                ),
            ),
        ),
    ]
