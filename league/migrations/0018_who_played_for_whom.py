from collections import defaultdict
from typing import Any

from django.db import migrations


def list_teams(apps: Any, schema_editor: Any) -> None:
    """A migration of its own, as PostgreSQL alters no table whose rows it has just changed."""

    def rows(model: str) -> Any:
        return apps.get_model("league", model)._base_manager.using(schema_editor.connection.alias)

    living = set(rows("Player").values_list("pk", flat=True))
    for tournament in rows("Tournament"):
        teams = rows("Team").filter(tournament=tournament).prefetch_related("players")
        members = {team.pk: [player.pk for player in team.players.all()] for team in teams}
        withdrawn = {team.pk for team in teams if team.withdrawn}
        for pairing in rows("Pairing").filter(tournament=tournament):
            is_heat = tournament.format == "heats"
            pairing.teams = list(filter(None, [pairing.home_id, pairing.away_id, *pairing.others]))
            reasons = {
                pairing.home_id: pairing.home_concession,
                pairing.away_id: pairing.away_concession,
            }
            if is_heat:  # whose stored concessions were never read
                reasons = dict.fromkeys(withdrawn.intersection(pairing.teams), "withdrawal")
            pairing.walkovers = [team for team in reasons if reasons[team] == "walkover"]
            pairing.withdrawals = [team for team in reasons if reasons[team] == "withdrawal"]
            pairing.save()

            instead = dict(pairing.stand_ins.values_list("absent", "reserve"))
            listed = {team: [instead.get(p, p) for p in members[team]] for team in pairing.teams}
            for leg in pairing.legs.all():
                sides = defaultdict(list)
                seats = rows("Seat").filter(match=leg.match_id).order_by("side__position", "id")
                for side, player in seats.values_list("side", "player"):
                    sides[side].append(player)
                known = listed | {pairing.home_id: leg.home_player_ids or listed[pairing.home_id]}
                if not sides:  # it is deleted, and can be brought back
                    line_ups = known
                elif is_heat:
                    line_ups = match_up(list(sides.values()), known, withdrawn)
                else:
                    home = {pairing.home_id: known[pairing.home_id], pairing.away_id: []}
                    line_ups = match_up(list(sides.values()), home, set())
                rows("Appearance").bulk_create(
                    rows("Appearance").model(leg=leg, team_id=team, player_id=player)
                    for team, players in line_ups.items()
                    for player in players
                    if player in living
                )


def match_up(
    sides: list[list[int]], known: dict[int, list[int]], withdrawn: set[int]
) -> dict[int, list[int]]:
    """Each team takes the side with most of its players. Teams that have none take what is left."""
    found = {}
    for team, players in known.items():
        shared = [len(set(side).intersection(players)) for side in sides]
        if any(shared):
            found[team] = sides.pop(shared.index(max(shared)))
    left = sorted((team for team in known if team not in found), key=withdrawn.__contains__)
    return found | dict(zip(left, sides, strict=False))


class Migration(migrations.Migration):
    dependencies = [("league", "0017_fixtures_of_any_size")]

    operations = [migrations.RunPython(list_teams)]
