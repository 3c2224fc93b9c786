"""What a file says as a whole, in terms that its owner can check."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.records import MatchRecord
from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE
from league.files.parsing.options import Reading
from league.files.queries.imports import ImportPlan, first_left_out
from league.files.queries.rows import ImportRow
from league.files.queries.sentences import describe_row
from league.models import Game, League
from league.models.imports import list_left_out
from league.models.matches import UNDATED

PLAYERS_SHOWN = 30
EXAMPLES_SHOWN = 20
GAMES_SHOWN = 20


class Tally(NamedTuple):
    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Example(NamedTuple):
    row: int
    cell: str  # the result as the file writes it; empty if that is not known
    sentence: str


@dataclass(frozen=True)
class Summary:
    tallies: list[Tally]
    table_notes: list[str]
    dates: list[str]
    kinds: list[str]
    examples: list[Example]
    left_out: list[str]


def sum_up_file(plan: ImportPlan, reading: Reading) -> Summary:
    tallies = _count_results(plan)
    return Summary(
        tallies=tallies[:PLAYERS_SHOWN],
        table_notes=_explain_table([each.record for each in plan.rows], len(tallies)),
        dates=_describe_dates(plan.rows),
        kinds=_describe_kinds(plan),
        examples=_find_examples(plan, reading),
        left_out=list_left_out(first_left_out(plan.left_out), len(plan.left_out)),
    )


def _count_results(plan: ImportPlan) -> list[Tally]:
    """Best first, with a draw as half a win."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in (each.record for each in plan.rows if not each.record.assumed):
        for team, rank in zip(record.teams, record.ranks, strict=True):
            is_first = record.won if record.co_op else rank == min(record.ranks)
            column = "losses" if not is_first else "draws" if record.is_level else "wins"
            for name in team:
                counts[plan.people.name_of(name)][column] += 1
    tallies = [Tally(name, **count) for name, count in counts.items()]
    return sorted(tallies, key=lambda t: (-2 * t.wins - t.draws, t.losses, t.name.casefold()))


def _explain_table(records: list[MatchRecord], players: int) -> list[str]:
    notes = []
    if (more := players - PLAYERS_SHOWN) > 0:
        message = ngettext("And %(count)s more player.", "And %(count)s more players.", more)
        notes.append(message % {"count": more})
    if any(len(record.teams) > 2 for record in records):
        notes.append(
            _(
                "With more than two sides, first place is a win, a shared first place is a draw, "
                "and any other place is a loss."
            )
        )
    if any(record.co_op for record in records):
        notes.append(_("A co-op match is a win or a loss for the whole team."))
    if count := sum(record.assumed for record in records):
        message = ngettext(
            "%(count)s result was judged and not played, so it is not counted here.",
            "%(count)s results were judged and not played, so they are not counted here.",
            count,
        )
        notes.append(message % {"count": count})
    return notes


def _describe_dates(rows: list[ImportRow]) -> list[str]:
    league, lines = League.load(), []

    def write(moment: datetime) -> str:
        local = moment.astimezone(league.zone)
        day = date_format(local, "DATE_FORMAT")
        return day if local.time() == TIME_OF_A_BARE_DATE else f"{day}, {local:%H:%M}"

    times = [each.played_at for each in rows if each.played_at != UNDATED]
    if times:
        values = {"first": write(min(times)), "last": write(max(times)), "zone": league.time_zone}
        if values["first"] == values["last"]:
            lines.append(_("Played on %(first)s (time zone: %(zone)s).") % values)
        else:
            lines.append(_("Played from %(first)s to %(last)s (time zone: %(zone)s).") % values)
    if times and not League.objects.exists():
        lines.append(_("Times with no offset stay as written when you set the league's time zone."))
    if count := len(rows) - len(times):
        message = ngettext("%(count)s match has no date.", "%(count)s matches have no date.", count)
        lines.append(message % {"count": count})
    return lines


def _describe_kinds(plan: ImportPlan) -> list[str]:
    lines = []
    for index, game in enumerate(plan.games[:GAMES_SHOWN]):
        if not game.pk:
            message = _("%(game)s is a new game. Its kind: %(kind)s.")
        elif index in plan.kinds:
            message = _("%(game)s changes its kind to fit these matches: %(kind)s.")
        else:
            message = _("%(game)s is a game of the league. Its kind: %(kind)s.")
        lines.append(message % {"game": game.name, "kind": _name_kind(game)})
    if (more := len(plan.games) - GAMES_SHOWN) > 0:
        message = ngettext("And %(count)s more game.", "And %(count)s more games.", more)
        lines.append(message % {"count": more})
    return lines


def _name_kind(game: Game) -> str:
    kind = str(game.get_shape_display())
    if game.shape == Game.Shape.TEAMS and game.max_team_size:
        kind = _("Teams of up to %(size)s") % {"size": game.max_team_size}
    return kind if game.high_score_wins else _("%(kind)s, and the low score wins") % {"kind": kind}


def _find_examples(plan: ImportPlan, reading: Reading) -> list[Example]:
    """The first match, the first draw, and a match for each way in which results are written."""
    draws = [each for each in plan.rows if each.record.is_level]
    written = [each for each in plan.rows if each.row in reading.examples]
    chosen = {each.row: each for each in [*plan.rows[:1], *draws[:1], *written[:EXAMPLES_SHOWN]]}
    return [
        Example(row, reading.examples.get(row, ""), describe_row(chosen[row], plan.people))
        for row in sorted(chosen)
    ]
