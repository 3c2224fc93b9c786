from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0007_revocations"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="held_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
