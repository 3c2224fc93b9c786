from collections import defaultdict
from typing import Any

from django.db import migrations

# What the site called teams. They tell the matches of a tournament that has been deleted.
GIVEN_NAMES = (
    *("Anvils", "Bandits", "Comets", "Dragons", "Embers", "Falcons", "Glaciers", "Hornets"),
    *("Icicles", "Jesters", "Krakens", "Lanterns", "Meteors", "Nomads", "Orbits", "Pirates"),
    *("Quasars", "Rockets", "Sparks", "Titans", "Unicorns", "Vikings", "Wizards", "Yetis"),
)


def clear_team_names(apps: Any, schema_editor: Any) -> None:
    """A name stays if it is one of the game's sides, or was one in matches outside tournaments."""

    def rows(model: str, app: str = "league") -> Any:
        return apps.get_model(app, model)._base_manager.using(schema_editor.connection.alias)

    for game in rows("Game"):
        named = rows("Side").filter(match__game=game, match__started=True).exclude(name="")
        names = defaultdict(set)
        for match, name in named.values_list("match", "name"):
            names[match].add(name)
        legs = rows("Leg").filter(pairing__tournament__game=game)
        scheduled = set(legs.values_list("match", flat=True))
        teams = rows("Team").filter(tournament__game=game).values_list("name", flat=True)
        of_teams = {*GIVEN_NAMES, *teams}.difference(game.side_names)
        elsewhere = (own for match, own in names.items() if match not in scheduled)
        real = set(game.side_names).union(*elsewhere) - of_teams
        matches = [match for match in scheduled if not names[match] & real]
        # Of an event's matches, only a tournament's took no turn on the bench.
        no_turn = named.filter(match__event__isnull=False, match__bench_round=None)
        orphans = set(no_turn.values_list("match", flat=True)) - scheduled
        matches += [match for match in orphans if names[match] <= of_teams]

        cleared = 0
        for match in matches:
            cleared += named.filter(match=match).update(name="")
            for change in rows("Change").filter(match_id=match):  # a revert writes these again
                for version in filter(None, (change.before, change.after)):
                    if not real.intersection(version["sides"] or ()):
                        version["sides"] = None
                change.save(update_fields=["before", "after"])
        if cleared:  # the ratings took each name for a side with an edge of its own
            rows("Progress", "ratings").filter(game=game).update(fingerprint="")


class Migration(migrations.Migration):
    dependencies = [("league", "0019_no_home_and_away"), ("ratings", "0003_third_release")]

    operations = [migrations.RunPython(clear_team_names)]
