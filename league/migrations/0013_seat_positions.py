from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0012_undated_sheets")]

    operations = [
        migrations.RenameField(model_name="seat", old_name="position", new_name="order"),
        migrations.AlterModelOptions(name="seat", options={"ordering": ["order", "id"]}),
        migrations.AddField(
            model_name="seat",
            name="position",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
