from typing import Any

from django.db import migrations


def clear_retired(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("league", model)._base_manager.using(schema_editor.connection.alias)

    rows("Attendance").filter(player__retired=True).update(status="gone", here_yesterday=False)
    rows("QueueEntry").filter(player__retired=True).delete()

    for draft in rows("Draft").filter(live=True, seats__player__retired=True).distinct():
        if draft.event_id is None:  # a queue began it
            for seat in draft.seats.filter(player__retired=False).order_by("pk"):
                rows("QueueEntry").get_or_create(game_id=draft.game_id, player_id=seat.player_id)
        draft.delete()

    entries = rows("Entrant").filter(tournament__started_at=None)
    entries.filter(player__retired=True).delete()
    teams = rows("Team").filter(tournament__started_at=None)
    for team in teams.filter(players__retired=True).distinct():
        cup, leaving = team.tournament, list(team.players.filter(retired=True))
        placed = set(teams.filter(tournament=cup).values_list("players", flat=True))
        entered = entries.filter(tournament=cup).order_by("pk").values_list("player", flat=True)
        reserves = [player for player in entered if player not in placed]
        if cup.own_teams or len(reserves) < len(leaving):
            team.delete()
        else:
            team.players.remove(*leaving)
            team.players.add(*reserves[: len(leaving)])


class Migration(migrations.Migration):
    dependencies = [("league", "0015_draft_sizes")]

    operations = [migrations.RunPython(clear_retired)]
