"""Who reported a result that does not count yet, and what an opponent says instead."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from django.db.models import QuerySet

from league.core.policy import REPORTING_VERBS, opponents_of_reporters
from league.matches.queries.cards import MatchCard, match_cards
from league.matches.queries.changes import Names
from league.models import Change, Match, Player
from league.models.documents import MatchDocument, load_documents
from league.models.running import Dispute

SHOWN = 50


class Report(NamedTuple):
    by: str
    version: int  # of the match: its latest entry in the change log
    dispute: Dispute | None


def load_reports(match_ids: Collection[int]) -> dict[int, Report]:
    changes = Change.objects.filter(match_id__in=match_ids).defer("before", "after")
    changes = changes.select_related("player").order_by("id")
    reporters = {each.match_id: each.who for each in changes if each.verb in REPORTING_VERBS}
    versions = {each.match_id: each.pk for each in changes}
    disputes = Dispute.objects.filter(match__in=match_ids).select_related("player")
    by_match = {dispute.match_id: dispute for dispute in disputes}
    return {
        pk: Report(reporters.get(pk, ""), versions.get(pk, 0), by_match.get(pk)) for pk in match_ids
    }


def claimed(match: MatchDocument, dispute: Dispute | None) -> MatchDocument | None:
    """The match as the dispute has it, if that names another result."""
    if dispute is None or dispute.ranks is None or len(dispute.ranks) != len(match.teams):
        return None
    return replace(match, ranks=dispute.ranks, scores=dispute.scores, rated=dispute.rated)


class ReportCard(NamedTuple):
    """A result that does not count yet, as one player sees it."""

    card: MatchCard
    report: Report
    instead: str  # the dispute's result, in words
    is_opponent: bool
    is_disputer: bool

    @property
    def can_answer(self) -> bool:
        return self.is_disputer or (
            self.is_opponent and self.card.match.status == Match.Status.WAITING
        )


def report_cards(matches: QuerySet[Match], me: Player | None) -> list[ReportCard]:
    """Those that they can answer come first."""
    cards = match_cards(matches.select_related("game")[:SHOWN])
    documents = load_documents(Match.objects.filter(pk__in=[card.match.pk for card in cards]))
    reports, known = load_reports(documents), Names.load(documents.values())
    opponents = opponents_of_reporters(documents)

    def report_card(card: MatchCard) -> ReportCard:
        report = reports[card.match.pk]
        theirs = claimed(documents[card.match.pk], report.dispute)
        return ReportCard(
            card,
            report,
            known.result(theirs) if theirs else "",
            me is not None and me.pk in opponents[card.match.pk],
            me is not None and report.dispute is not None and report.dispute.player == me,
        )

    return sorted(map(report_card, cards), key=lambda each: not each.can_answer)
