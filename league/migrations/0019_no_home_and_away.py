from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("league", "0018_who_played_for_whom")]

    operations = [
        migrations.RemoveField("pairing", "home"),
        migrations.RemoveField("pairing", "away"),
        migrations.RemoveField("pairing", "others"),
        migrations.RemoveField("pairing", "home_concession"),
        migrations.RemoveField("pairing", "away_concession"),
        migrations.RemoveField("leg", "home_player_ids"),
    ]
