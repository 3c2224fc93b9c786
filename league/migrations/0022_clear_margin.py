from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0021_side_tables"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="margin",
            field=models.CharField(
                blank=True,
                choices=[("even", "Even"), ("clear", "Clear"), ("one-sided", "One-sided")],
                max_length=10,
                verbose_name="how it felt",
            ),
        ),
    ]
