"""What each poster says. It shows nothing that the page of its subject would hide."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import date as format_date
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.charts.markup import shorten
from league.core.looks import HUES
from league.core.refusal import Refusal
from league.core.symbols import SYMBOLS
from league.core.wording import change_text, number_text, some_names
from league.dashboard.queries.awards import PODIUM_PLACES
from league.dashboard.queries.honours import count_matches, extra_wins, won_of, won_with
from league.dashboard.queries.recap import Part, Recap, dates_of
from league.dashboard.queries.tally import UPSET_BELOW
from league.faces.queries import inline_faces
from league.matches.queries.cards import MatchCard, SeatCard, SideCard
from league.models import Game, League, Match, Player
from league.models.matches import UNDATED
from league.posters.engine import layouts
from league.posters.engine.layouts import Frame, Row, Step, Team
from league.posters.engine.shapes import ACCENT, BAD, GOOD, MUTED, TEAMS, Drawing, Face
from league.tournaments.queries.board import TournamentBoard

# More would be small print in a chat. The rest is counted.
MAX_ROWS = 12
MAX_ON_A_STEP = 6
MAX_IN_A_LIST = 6
MAX_GAMES = 8
MAX_FACES = 9
NAMES_IN_A_LINE = 3
NAME_IN_A_SENTENCE = 16  # letters


class Poster(NamedTuple):
    title: str
    drawing: Drawing


def apart(name: object) -> str:
    """So that a name which is written from the right does not move the words around it."""
    return f"\u2068{name}\u2069"


def in_a_line(*parts: object) -> str:
    return " · ".join(apart(part) for part in parts if part)


def date_of(moment: datetime | None) -> str:
    is_dated = moment not in (None, UNDATED)
    return format_date(timezone.localtime(moment), _("j M Y")) if is_dated else ""


def names_of(players: Sequence[Player], most: int = NAMES_IN_A_LINE) -> str:
    return some_names(map(apart, players[:most]), len(players))


def and_more(number: int) -> str:
    return _("and %(number)s more") % {"number": number}


def at_most(lines: Sequence[str], most: int) -> list[str]:
    return [*lines] if len(lines) <= most else [*lines[: most - 1], and_more(len(lines) - most + 1)]


def rows_at_most(rows: Sequence[Row], most: int) -> list[Row]:
    if len(rows) <= most:
        return [*rows]
    return [*rows[: most - 1], Row(and_more(len(rows) - most + 1))]


def faces_of(players: Iterable[Player]) -> dict[Player, Face]:
    listed = list(players)
    pictures = inline_faces(listed)
    return {each: Face(each.initials, HUES[each.hue], pictures.get(each.pk, "")) for each in listed}


def frame_of(title: object, subtitle: str, game: Game | None, hue: int = 0) -> Frame:
    warning = _("Demo: every player and result here is simulated.") if settings.DEMO else ""
    colour, emblem = (HUES[game.hue], game.emblem_path) if game else (HUES[hue], "")
    return Frame(str(title), subtitle, colour, emblem, League.load().name, warning)


def with_change(row: Row, change: int | None) -> Row:
    if change is None:
        return row
    colour = GOOD if change > 0 else BAD if change < 0 else MUTED
    return row._replace(figure=change_text(change), figure_colour=colour)


def score_of(score: float | None) -> str:
    return "" if score is None else number_text(score)


def result_poster(card: MatchCard) -> Poster:
    match, game = card.match, card.game
    if match.status != Match.Status.FINISHED or match.assumed:
        raise Refusal(_("Only a match that was played and has its result can be shared."))
    frame = frame_of(game, in_a_line(match.event, date_of(match.played_at), match.map), game)
    faces = faces_of(seat.player for side in card.sides for seat in side.seats)

    def seat_row(seat: SeatCard) -> Row:
        points = score_of(seat.score)
        label = game.score_heading
        detail = in_a_line(points and f"{label}: {points}", seat.played_as)
        badge = SYMBOLS["star"] if seat.best else ""
        move = seat.snapshot
        change = move.change if move and game.shows_rating(move.division_before) else None
        return with_change(Row(seat.player.name, detail, faces[seat.player], badge=badge), change)

    def side_row(side: SideCard) -> Row:
        players = [seat.player for seat in side.seats]
        if side.lone_player:
            row = seat_row(side.seats[0])
        else:
            row = Row(side.name, names_of(players, MAX_IN_A_LIST), faces[players[0]])
        if side.score is not None:
            row = row._replace(figure=score_of(side.score), figure_colour=ACCENT)
        return row._replace(place=side.place)

    def team(side: SideCard) -> Team:
        verdicts = {"win": _("Won"), "draw": "", "loss": _("Lost")}
        return Team(
            side.name,
            TEAMS[side.colour],
            score_of(side.score),
            verdicts[side.outcome],
            rows_at_most([seat_row(seat) for seat in side.seats], MAX_ROWS),
            has_won=side.outcome == "win",
            is_one_player=side.lone_player is not None,
        )

    words = frame, headline_of(card), remark_on(card)
    if len(card.sides) == 2:
        drawing = layouts.two_sides(*words, [team(side) for side in card.sides])
    else:
        rows = (
            map(seat_row, card.sides[0].seats) if game.co_op else map(side_row, card.sides_as_shown)
        )
        drawing = layouts.finishing_order(*words, rows_at_most(list(rows), MAX_ROWS))
    return Poster(f"{game}: {card.headline}", drawing)


def headline_of(card: MatchCard) -> str:
    """A long name is cut here, since the browser would cut the sentence's end instead."""
    if card.game.co_op or len(card.winners) != 1:
        return card.headline
    return _("%(name)s won") % {"name": apart(shorten(card.winners[0].name, NAME_IN_A_SENTENCE))}


def remark_on(card: MatchCard) -> str:
    if card.game.co_op:
        score = score_of(card.sides[0].score)
        return score and f"{card.game.score_heading}: {score}"
    move = card.winners[0].seats[0].snapshot if len(card.winners) == 1 else None
    odds = won_with(move.win_chance) if move and move.expected < UPSET_BELOW else ""
    return in_a_line(odds, card.is_friendly and _("Friendly"))


def step_of(place: int, players: Sequence[Player], names: list[str], details: list[str]) -> Step:
    faces = list(faces_of(players[:MAX_FACES]).values())
    return Step(place, faces, at_most(names, MAX_ON_A_STEP), at_most(details, MAX_ON_A_STEP))


def event_poster(recap: Recap) -> Poster:
    summary, event = recap.summary, recap.summary.event
    if not recap.awards.podium:
        raise Refusal(_("%(name)s has no podium yet.") % {"name": event})
    steps = []
    for place, level in groupby(recap.awards.podium, attrgetter("place")):
        rows = list(level)
        players = [row.player for row in rows]
        records = {won_of(row.wins, row.games) for row in rows}
        details = [*(records if len(records) == 1 else ()), extra_wins(rows[0].above_forecast)]
        steps.append(step_of(place, players, [each.name for each in players], details))
    honours = [
        Row(names_of(each.players, 2), each.title, path=SYMBOLS[each.symbol])
        for each in recap.honours[: 2 * MAX_ON_A_STEP]
    ]
    subtitle = in_a_line(dates_of(event), count_matches(summary.matches))
    frame = frame_of(event, subtitle, summary.boards[0].game)
    if len(summary.boards) > 1:
        frame = frame._replace(emblem=SYMBOLS["cup"])
    return Poster(f"{event}: {_('Winners')}", layouts.podium(frame, steps, honours))


def tournament_poster(board: TournamentBoard) -> Poster:
    tournament = board.tournament
    if not board.podium:
        raise Refusal(_("%(name)s has no podium yet.") % {"name": tournament.name})
    steps = []
    for place, level in groupby(board.podium, attrgetter("place")):
        winners = [winner for _place, winner in level]
        players = [player for winner in winners for player in winner.players]
        members = [each.name for each in players] if len(winners) == 1 < len(players) else []
        steps.append(step_of(place, players, [winner.name for winner in winners], members))
    subtitle = in_a_line(tournament.game, tournament.event, date_of(tournament.started_at))
    frame = frame_of(tournament.name, subtitle, tournament.game)
    return Poster(f"{tournament.name}: {_('Winners')}", layouts.podium(frame, steps, []))


def part_poster(recap: Recap, part: Part) -> Poster:
    event, player = recap.summary.event, part.player
    figures = [
        (str(part.matches), _("Matches")),
        (str(part.wins), pgettext("share or number of matches", "Won")),
    ]
    ranked = len(recap.summary.overall)
    if part.place and part.place <= max(ranked / 2, PODIUM_PLACES):  # nobody shows off a low one
        figures.append((f"{part.place} / {ranked}", _("Place")))
    deeds = [
        Row(title, detail, path=SYMBOLS[symbol], colour=ACCENT if is_prize else MUTED)
        for symbol, title, detail, is_prize in part.deeds[:MAX_IN_A_LIST]
    ]
    games = [
        with_change(
            Row(
                each.game.name,
                won_of(each.wins, each.matches),
                path=each.game.emblem_path,
                tile=HUES[each.game.hue],
            ),
            each.change or None,
        )
        for each in part.games
    ]
    frame = frame_of(event, dates_of(event), None, player.hue)
    face = faces_of([player])[player]
    lists = deeds, rows_at_most(games, MAX_GAMES)
    return Poster(f"{event}: {player}", layouts.portrait(frame, face, player.name, figures, *lists))
