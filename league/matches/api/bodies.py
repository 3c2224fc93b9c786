"""A match as the API gives and takes it. `league.files.parsing.matchlog` checks a whole one."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from league.core import limits
from league.core.api.conventions import groups_field, names_field
from league.core.margins import margin_of_scores
from league.core.records import WON
from league.core.seats import SEAT_FIELDS, map_players
from league.files.parsing.matchlog import seat_fields
from league.files.parsing.writing import plain_number
from league.matches.api.answers import QuestionsSerializer, questions_of
from league.matches.queries.cards import match_cards
from league.matches.queries.changes import Names
from league.models import Match
from league.models.documents import MatchDocument, load_documents
from league.models.matches import UNDATED
from league.models.roles import Deal
from ratings.models import RatingSnapshot

SECRET = dict.fromkeys(["teams", *SEAT_FIELDS])


def per_side(child: Any, **options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=child, max_length=limits.SIDES_PER_MATCH, required=False, **options
    )


def seat_list(child: Any, text: str, **options: Any) -> serializers.ListField:
    team = serializers.ListField(child=child, max_length=limits.PLAYERS_PER_REQUEST)
    text += " In lists shaped like `teams`, with null for none."
    return per_side(team, allow_null=True, help_text=text, **options)


def optional_name(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        max_length=limits.NAME_LENGTH, allow_null=True, allow_blank=True, **options
    )


class StatsField(serializers.DictField):
    """Only describes them, for the schema. The match log's reader checks them as they were sent."""

    child = serializers.ListField(
        child=serializers.ListField(child=serializers.FloatField(allow_null=True))
    )

    def to_internal_value(self, data: Any) -> Any:
        return data


class SetUpSerializer(serializers.Serializer[Any]):
    """What is known before a match, and can still be given with its result."""

    map = optional_name(required=False, help_text="In co-op, the scenario or difficulty.")
    played_as = seat_list(optional_name(), "Each player's hero, deck or faction.")
    positions = seat_list(optional_name(), "Each player's position, such as keeper.")
    handicaps = seat_list(optional_name(), "Each player's handicap.")


class ResultSerializer(SetUpSerializer):
    ranks = per_side(
        serializers.IntegerField(min_value=0, max_value=limits.RANK),
        help_text="One for each team. Lower is better, and equal is a draw.",
    )
    won = serializers.BooleanField(
        required=False, allow_null=True, help_text="In co-op, in place of `ranks`."
    )
    player_scores = seat_list(serializers.FloatField(allow_null=True), "Each player's score.")
    stats = StatsField(
        required=False,
        allow_null=True,
        help_text="Further numbers by name, each shaped like `teams`, such as "
        '`{"deaths": [[3, 5], [7, null]]}`. '
        "They replace all that the match has.",
    )
    best_player = optional_name(required=False)
    scores = per_side(serializers.FloatField(), allow_null=True)
    margin = serializers.ChoiceField(Match.MARGINS, required=False, allow_null=True)


class FinishSerializer(ResultSerializer):
    teams = groups_field(
        required=False,
        allow_null=True,
        help_text="The teams that are meant. If they have changed since, the result is refused.",
    )


class StartSerializer(SetUpSerializer):
    game = serializers.CharField()
    event = serializers.CharField(required=False)
    teams = groups_field()
    sides = names_field(required=False)
    rated = serializers.BooleanField(default=True)
    side_table = serializers.BooleanField(
        default=False, help_text="It leaves the event's turns on the bench and voted map alone."
    )
    break_rules = serializers.BooleanField(
        required=False, write_only=True, help_text="Seats teams that break a rule of the room."
    )


class HandSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    heroes = names_field()
    chosen = serializers.CharField(allow_blank=True, help_text="Their `played_as`.")
    rerolls_left = serializers.IntegerField()
    can_reroll = serializers.BooleanField(
        help_text="False with none left, once they have chosen, or if the pool has no more."
    )


class MatchSerializer(StartSerializer, ResultSerializer, QuestionsSerializer):
    """Only describes the body, for the schema."""

    id = serializers.IntegerField(read_only=True)
    teams = groups_field(
        allow_null=True,
        help_text="Null while the roles are secret, unless an organiser's token asks.",
    )
    players = names_field(read_only=True, help_text="All who play, in alphabetical order.")
    narrator = serializers.CharField(read_only=True, allow_null=True, help_text="Of secret roles.")
    hands = HandSerializer(read_only=True, many=True, help_text="Dealt heroes, while it runs.")
    status = serializers.ChoiceField(Match.Status.choices, required=False)
    ranks = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        allow_null=True,
        help_text="Null with no result, and in co-op.",
    )
    event = serializers.CharField(required=False, allow_null=True)
    sides = serializers.ListField(
        child=serializers.CharField(allow_blank=True), required=False, allow_null=True
    )
    played_at = serializers.DateTimeField(required=False, allow_null=True)
    note = serializers.CharField(
        required=False, allow_blank=True, help_text="Empty for a stranger on a public server."
    )
    side_table = serializers.BooleanField(read_only=True)
    assumed = serializers.BooleanField(default=False)
    win_probability = serializers.FloatField(required=False, allow_null=True)
    score_margin = serializers.ChoiceField(
        Match.MARGINS,
        read_only=True,
        allow_null=True,
        help_text="The margin that the scores tell, if they do. `margin` overrules it.",
    )
    win_chances = serializers.ListField(
        child=serializers.FloatField(),
        read_only=True,
        help_text="As forecast before it. Empty for a friendly, an abandoned match, "
        "and while the roles are secret.",
    )


def bodies_of(match_ids: Sequence[int], *, with_roles: bool = False) -> list[dict[str, Any]]:
    """From documents, since cards for hundreds of matches would hold up a bulk correction.

    Secret roles are left out, unless `with_roles` asks for them.
    """
    matches = Match.objects.filter(pk__in=match_ids)
    documents = load_documents(matches)
    known = Names.load(documents.values())
    rows = RatingSnapshot.objects.filter(match__in=match_ids)
    rated = {row[:2]: row[2] for row in rows.values_list("match", "player", "win_chance")}
    chances = {
        pk: [rated[pk, team[0]] for team in document.teams if team and (pk, team[0]) in rated]
        for pk, document in documents.items()
    }
    running = matches.filter(status=Match.Status.PLAYING).select_related("game")
    cards = match_cards(running)
    chances |= {card.match.pk: card.chances for card in cards}
    hands = {card.match.pk: list(HandSerializer(card.hands, many=True).data) for card in cards}
    narrators = dict(
        Deal.objects.filter(match__in=match_ids).values_list("match", "narrator__name")
    )
    questions = questions_of(documents, known)
    return [
        body_of(pk, documents[pk], known, chances[pk])
        | questions[pk]
        | {"narrator": narrators.get(pk), "hands": hands.get(pk, [])}
        | (SECRET if known.is_secret(documents[pk]) and not with_roles else {})
        for pk in match_ids
        if pk in documents
    ]


def body_of(pk: int, document: MatchDocument, known: Names, chances: list[float]) -> dict[str, Any]:
    names = {player: known.players[player].name for player in document.players}
    co_op, dated = document.co_op, document.played_at != UNDATED
    game = known.games[document.game_id]
    return {
        "id": pk,
        "game": game.slug,
        "event": known.events[document.event_id].slug if document.event_id else None,
        "status": document.status,
        "teams": [[names[player] for player in team] for team in document.teams],
        "players": known.everyone(document),
        "ranks": list(document.ranks) if document.ranks and not co_op else None,
        "won": document.ranks == WON if document.ranks and co_op else None,
        "scores": list(map(plain_number, document.scores)) if document.scores else None,
        "sides": list(document.sides) if document.sides else None,
        "margin": document.margin or None,
        "score_margin": margin_of_scores(document.ranks, document.scores, game.high_score_wins)
        or None,
        "played_at": timezone.localtime(document.played_at).isoformat() if dated else None,
        "note": document.note,
        "rated": document.rated,
        "side_table": document.side_table,
        "assumed": document.assumed,
        "win_probability": document.win_probability,
        "map": document.map or None,
        **seat_fields(map_players(document.seats, names.__getitem__)),
        "win_chances": chances,
    }
