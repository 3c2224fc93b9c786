from django.db import migrations

import league.models.fields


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
    ]
