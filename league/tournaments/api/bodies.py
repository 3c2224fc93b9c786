"""What the tournament routes take and give."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from league.core import limits
from league.core.api.conventions import names_field
from league.models import Event, Game
from league.models.tournaments import Tournament
from league.tournaments.engine.plan import OPTIONS, Format, Option
from league.tournaments.engine.tables import CHOSEN_TIE_BREAKS
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.cards import FixtureCard

FORMAT_NAMES = [each.value for each in Format]


def count_field(least: int = 1, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least, max_value=limits.PLAYERS_PER_REQUEST, **options
    )


def player_names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class NewTournament(serializers.Serializer[Any]):
    event = serializers.SlugRelatedField("slug", queryset=Event.objects.all())
    game = serializers.SlugRelatedField("slug", queryset=Game.objects.all())
    name = serializers.CharField()
    team_size = count_field()
    players = names_field(required=False, min_length=2, help_text="By default, those checked in.")
    skills = serializers.ListField(
        child=serializers.FloatField(min_value=-limits.SCORE_SIZE, max_value=limits.SCORE_SIZE),
        max_length=limits.PLAYERS_PER_REQUEST,
        required=False,
        help_text="One for each of `players`, on any scale.",
    )
    sign_up = serializers.BooleanField(
        default=False, help_text="Begins with `players` only, if any."
    )
    own_teams = serializers.BooleanField(
        default=False, help_text="Teams are entered with `teams/`."
    )


class NewTeam(serializers.Serializer[Any]):
    name = serializers.CharField(default="")
    players = names_field()


def option_field(name: str, option: Option) -> serializers.Field[Any, Any, Any, Any]:
    shared: dict[str, Any] = {"default": option.default, "help_text": option.api_help or None}
    if name == "tie_breaks":
        child = serializers.ChoiceField(CHOSEN_TIE_BREAKS)
        return serializers.ListField(child=child, default=list, max_length=len(CHOSEN_TIE_BREAKS))
    if name == "heat_size":  # its default depends on the game
        return count_field(required=False, help_text=option.api_help)
    if isinstance(option.default, bool):
        return serializers.BooleanField(**shared)
    if isinstance(option.default, int):
        return count_field(option.least, **shared)
    return serializers.ChoiceField(option.choices, **shared)


class TournamentPlan(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        options = {name: option_field(name, option) for name, option in OPTIONS.items()}
        return {"format": serializers.ChoiceField(FORMAT_NAMES), **options, **super().get_fields()}


class TournamentStart(TournamentPlan):
    seeding = serializers.ChoiceField(["rating", "random"], default="rating")
    seeds = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=limits.PLAYERS_PER_REQUEST,
        help_text="Team ids that are seeded first, in this order.",
    )


class Adjustment(serializers.Serializer[Any]):
    stations = count_field(required=False)
    rounds = count_field(required=False)


class EntrantChange(serializers.Serializer[Any]):
    join = names_field(default=list)
    leave = names_field(default=list)


class NextRound(serializers.Serializer[Any]):
    round = count_field()


class Resolution(serializers.Serializer[Any]):
    replay = serializers.BooleanField(help_text="False keeps the disputed fixtures as played.")


class TeamChange(serializers.Serializer[Any]):
    name = serializers.CharField(required=False)
    withdrawn = serializers.BooleanField(required=False)


class Substitution(serializers.Serializer[Any]):
    leaving = serializers.CharField()
    reserve = serializers.CharField()
    for_good = serializers.BooleanField(default=False)


class Walkover(serializers.Serializer[Any]):
    conceding = serializers.IntegerField(allow_null=True, help_text="A team id; null undoes it.")


class StartedGame(serializers.Serializer[Any]):
    match = serializers.IntegerField(help_text="Report its result with `PATCH matches/ID/`.")


class TournamentTeam(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    players = player_names()
    withdrawn = serializers.BooleanField()


class FixtureSide(serializers.Serializer[Any]):
    team = TournamentTeam(source="competitor")
    games_won = serializers.IntegerField(allow_null=True)
    won = serializers.BooleanField()
    places = serializers.ListField(child=serializers.IntegerField(), help_text="In a heat's races.")


class TournamentFixture(serializers.Serializer[FixtureCard]):
    id = serializers.IntegerField()
    stage = serializers.CharField()
    group = serializers.CharField()
    status = serializers.CharField(help_text="waiting, called, playing, finished, walkover or bye")
    station = serializers.IntegerField(allow_null=True)
    sides = FixtureSide(many=True)
    missing = serializers.ListField(
        child=serializers.CharField(), help_text="Players who need a stand-in before it can start."
    )
    matches = serializers.ListField(source="match_ids", child=serializers.IntegerField())


class TableLine(serializers.Serializer[Any]):
    place = serializers.IntegerField(source="row.place")
    name = serializers.CharField(source="competitor.name")
    played = serializers.IntegerField(source="row.played")
    won = serializers.IntegerField(source="row.won")
    drawn = serializers.IntegerField(source="row.drawn")
    lost = serializers.IntegerField(source="row.lost")
    byes = serializers.IntegerField(source="row.byes")
    game_difference = serializers.IntegerField(source="row.game_difference")
    points = serializers.FloatField(source="row.points")
    decided_by = serializers.CharField(
        source="row.decided_by", help_text="The tie-break that puts it above the next."
    )


class TournamentTable(serializers.Serializer[Any]):
    title = serializers.CharField()
    rows = TableLine(source="lines", many=True)


class PodiumPlace(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    name = serializers.CharField(source="competitor.name")
    players = serializers.ListField(source="competitor.players", child=serializers.CharField())


class TournamentSummary(serializers.ModelSerializer[Tournament]):
    event = serializers.CharField(source="event.slug")
    game = serializers.CharField(source="game.slug")

    class Meta:
        model = Tournament
        fields = ["id", "name", "event", "game", "team_size", "started_at"]


class TournamentDetail(serializers.Serializer[TournamentBoard]):
    id = serializers.IntegerField(source="tournament.pk")
    name = serializers.CharField(source="tournament.name")
    event = serializers.CharField(source="tournament.event.slug")
    game = serializers.CharField(source="tournament.game.slug")
    team_size = serializers.IntegerField(source="tournament.team_size")
    started_at = serializers.DateTimeField(source="tournament.started_at", allow_null=True)
    status = serializers.CharField(help_text="preparing, running or finished")
    plan = TournamentPlan()
    rules = serializers.ListField(child=serializers.CharField())
    teams = TournamentTeam(many=True)
    reserves = player_names()
    fixtures = TournamentFixture(many=True)
    set_aside = TournamentFixture(many=True)
    disputed = serializers.SerializerMethodField(help_text="Fixture ids that await `resolve`.")
    tables = TournamentTable(many=True)
    podium = PodiumPlace(many=True)
    places = PodiumPlace(many=True, help_text="Everyone's, once it is finished.")
    title_chances = serializers.SerializerMethodField(help_text="By team id, while it is running.")

    def get_title_chances(self, board: TournamentBoard) -> dict[str, float]:
        return {str(team.id): chance for team, chance in board.chances}

    @extend_schema_field(serializers.ListField(child=serializers.IntegerField()))
    def get_disputed(self, board: TournamentBoard) -> list[int | None]:
        return [card.id for card in board.disputed]
