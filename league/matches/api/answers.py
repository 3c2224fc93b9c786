"""What is still open in a match between members, and the bodies that answer it."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from league.core import limits
from league.core.api.conventions import names_field
from league.matches.queries.changes import Names
from league.matches.queries.reports import load_reports
from league.matches.queries.votes import load_votes
from league.models import Match
from league.models.documents import MatchDocument
from league.models.matches import UNCONFIRMED


def ranks_field(**options: Any) -> serializers.ListField:
    rank = serializers.IntegerField(min_value=0, max_value=limits.RANK)
    return serializers.ListField(child=rank, max_length=limits.SIDES_PER_MATCH, **options)


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="The match's `version` as it was seen. If it has changed since, this is refused.",
    )


class AnswerSerializer(VersionSerializer):
    ranks = ranks_field(
        required=False,
        help_text="The result that is meant. If it has changed since, the answer is refused.",
    )


class ClaimSerializer(serializers.Serializer[Any]):
    ranks = ranks_field(allow_empty=False, help_text="One for each team. Lower is better.")
    scores = serializers.ListField(
        child=serializers.FloatField(),
        max_length=limits.SIDES_PER_MATCH,
        required=False,
        allow_null=True,
    )
    rated = serializers.BooleanField(required=False, help_text="False for a friendly.")


class DisputeSerializer(AnswerSerializer):
    reason = serializers.CharField(
        max_length=limits.REASON_LENGTH, required=False, allow_blank=True
    )
    instead = ClaimSerializer(required=False, allow_null=True, help_text="The right result.")


class DecisionSerializer(VersionSerializer, ClaimSerializer):
    pass


class ObjectionSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(allow_null=True)
    reason = serializers.CharField(allow_blank=True)
    instead = ClaimSerializer(allow_null=True)


class MatchSubstitutionSerializer(serializers.Serializer[Any]):
    left = serializers.CharField()
    joined = serializers.CharField()
    took_seat = serializers.BooleanField(help_text="If not, the one who left is rated.")


class NoShowVoteSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(help_text="Who is said to be missing.")
    voters = names_field()
    needed = serializers.IntegerField(help_text="How many more votes it takes.")


class QuestionsSerializer(serializers.Serializer[Any]):
    reported_by = serializers.CharField(
        read_only=True, allow_null=True, help_text="While the result waits or is disputed."
    )
    version = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="While the result waits or is disputed."
    )
    dispute = ObjectionSerializer(
        read_only=True, allow_null=True, help_text="Only organisers and the bot see it."
    )
    cancel_votes = names_field(read_only=True, help_text="Those who want it cancelled.")
    cancel_votes_needed = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="How many more it takes, once someone has asked."
    )
    no_show_votes = NoShowVoteSerializer(
        read_only=True, many=True, help_text="Those that have not opened a seat yet."
    )
    open_seats = names_field(read_only=True, help_text="Those for whom a substitute is wanted.")
    substitutions = MatchSubstitutionSerializer(read_only=True, many=True)
    has_host = serializers.BooleanField(read_only=True, help_text="Its players can ask `host/`.")


def questions_of(matches: Mapping[int, MatchDocument], known: Names) -> dict[int, dict[str, Any]]:
    reports = load_reports([pk for pk, match in matches.items() if match.status in UNCONFIRMED])
    bodies = {}
    for pk, votes in load_votes(matches, known).items():
        report, players = reports.get(pk), ChainMap(known.players, votes.substitutes)
        dispute = report.dispute if report else None
        match, is_running = matches[pk], matches[pk].status == Match.Status.PLAYING
        is_asked = is_running and votes.voters()
        bodies[pk] = {
            "reported_by": report and report.by,
            "version": report and report.version,
            "dispute": dispute
            and {
                "player": dispute.player and dispute.player.name,
                "reason": dispute.reason,
                "instead": dispute.ranks and ClaimSerializer(dispute).data,
            },
            "cancel_votes": [vote.voter.name for vote in votes.cast if vote.replace_id is None],
            "cancel_votes_needed": votes.lacking() if is_asked else None,
            "no_show_votes": [
                {
                    "player": players[player].name,
                    "voters": [vote.voter.name for vote in votes.cast if vote.replace_id == player],
                    "needed": votes.lacking(player),
                }
                for player in votes.players
                if is_running and votes.voters(player) and player not in votes.open_seats
            ],
            "open_seats": [players[player].name for player in votes.open_seats],
            "substitutions": [
                {"left": each.left.name, "joined": each.joined.name, "took_seat": each.took_seat}
                for each in votes.substitutions
            ],
            "has_host": is_running and not match.event_id and known.games[match.game_id].names_host,
        }
    return bodies
