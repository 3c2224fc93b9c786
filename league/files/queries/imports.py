"""What importing a file would add to the league. A preview shows it, and the import stores it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.names import clean_name, name_key
from league.core.records import MatchRecord, check_teams
from league.core.refusal import Refusal
from league.core.wording import some_names
from league.files.parsing.fingerprints import (
    fingerprint_record,
    player_key,
)
from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE, place_in_zone
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Answer, Problems, Question, list_rows, quote
from league.files.parsing.similar import find_similar
from league.files.queries.known import LEEWAY, Comparison, Known
from league.files.queries.rows import Correction, ImportRow, People
from league.files.queries.sentences import describe_corrections
from league.models import Event, Game, League
from league.models.documents import MatchDocument
from league.models.games import find_game
from league.models.imports import UndatedSheet
from league.models.matches import UNDATED
from league.models.naming import SLUG_LENGTH

GAMES_SHOWN = 20
CHANGED_ROWS = ("correct", "add")
UNDATED_ROWS = ("known", "new")
SLUG = re.compile(rf"[a-z0-9_-]{{1,{SLUG_LENGTH}}}")


@dataclass(frozen=True)
class ImportChoices:
    game_name: str  # names the file's one game, or picks one of several; empty for all
    day: date | None = None  # for matches with no date
    event: Event | None = None  # for matches with no event; its start dates those with no date
    same_people: Mapping[str, str] = field(default_factory=dict)  # a new spelling, and whose it is
    all_new: bool = False  # for a file whose matches only look like earlier ones
    add_likely_duplicates: bool = False
    # Answers to questions. Without one, a doubt is asked about.
    changed_rows: str = ""  # one of CHANGED_ROWS
    undated_rows: str = ""  # one of UNDATED_ROWS
    # How the file was read, to be remembered with the import.
    header: str = ""
    remembered: Mapping[str, Any] = field(default_factory=dict)

    @property
    def night(self) -> str:
        return str(self.day or (self.event.pk if self.event else ""))


@dataclass(frozen=True)
class ImportPlan:
    games: list[Game]  # unsaved if the import would create them
    people: People
    new: list[ImportRow]
    known_rows: list[int]
    # Rows with a date and no time, whose match the site already has on that day.
    likely_duplicates: list[int]
    corrections: list[Correction]
    sheets: list[UndatedSheet]

    @property
    def to_store(self) -> list[ImportRow]:
        return self.new + [correction.row for correction in self.corrections]

    @cached_property
    def new_players(self) -> list[str]:
        used = {self.people.identify(name) for row in self.to_store for name in row.record.players}
        return [name for key, name in self.people.spellings.items() if key in used]

    @cached_property
    def new_events(self) -> list[str]:
        named = {name_key(a.record.event): a.record.event for a in self.new if a.record.event}
        known = events_by_key()
        return [name for key, name in named.items() if key not in known]

    def find_similar_names(self) -> dict[str, list[str]]:
        matches: dict[int | str, set[int]] = defaultdict(set)
        for number, import_row in enumerate(self.to_store):
            for name in import_row.record.players:
                matches[self.people.identify(name)].add(number)

        def played(name: str) -> set[int]:
            return matches[self.people.identify(name)]

        # The rarer of two new spellings is the slip.
        commonest_first = sorted(self.new_players, key=lambda name: -len(played(name)))
        known = self.people.names.values()
        return find_similar(
            commonest_first, known, lambda a, b: not played(a).isdisjoint(played(b))
        )


def events_by_key() -> dict[str, int]:
    """A file names an event by its slug or its name."""
    events = list(Event.objects.order_by("id").values_list("pk", "name", "slug"))
    return {name_key(name): pk for pk, name, _ in events} | {slug: pk for pk, _, slug in events}


def plan_import(reading: Reading, choices: ImportChoices) -> ImportPlan:
    """Refuses with every new row that breaks a rule of the game."""
    by_game = _split_by_game(reading, choices.game_name)
    people = People(
        [record for rows in by_game.values() for _, record in rows], choices.same_people
    )
    latest, fallback = timezone.now() + LEEWAY, _time_of_undated(choices)
    games: list[Game] = []
    new, corrections, sheets, problems = [], [], [], Problems()
    known: list[int] = []
    likely: set[int] = set()
    for name, rows in by_game.items():
        game = find_game(name) or _new_game(name, rows[0][1], reading)
        import_rows = [
            ImportRow(
                row, record, record.played_at or fallback, fingerprint_record(record), len(games)
            )
            for row, record in rows
        ]
        games.append(game)
        comparison, found = Comparison(import_rows, game, people), Known({}, set(), [])
        changed: dict[int, tuple[int, MatchDocument]] = {}
        if game.pk and not choices.all_new:
            found = comparison.find_known(choices.night, choices.undated_rows)
            changed = comparison.find_changed(found) if choices.changed_rows != "add" else {}
        if comparison.undated:
            sheets.append(comparison.as_sheet(choices.night, found.batches))
        known += found.matches
        likely |= found.likely
        for import_row in import_rows:
            row = import_row.row
            if row in found.matches or (row in likely and not choices.add_likely_duplicates):
                continue
            if row in changed:
                corrections.append(Correction(import_row, *changed[row]))
            else:
                new.append(import_row)
            with problems.in_row(row):
                _check(import_row, game, people, latest)
    problems.refuse_any()
    if corrections and not choices.changed_rows:
        raise _ask_about(corrections, people)
    new.sort(key=lambda import_row: import_row.row)
    return ImportPlan(games, people, new, sorted(known), sorted(likely), corrections, sheets)


def _ask_about(corrections: list[Correction], people: People) -> Question:
    question = _("The file differs from an earlier import in %(rows)s. Are these corrections?") % {
        "rows": list_rows(sorted(correction.row.row for correction in corrections))
    }
    return Question(
        question,
        Answer(_("Correct the earlier matches"), "changed-rows", "correct"),
        Answer(_("They are other matches: add them"), "changed-rows", "add"),
        details=describe_corrections(corrections, people),
    )


def _split_by_game(reading: Reading, chosen: str) -> dict[str, list[tuple[int, MatchRecord]]]:
    by_key: dict[str, tuple[str, list[tuple[int, MatchRecord]]]] = {}
    for row, record in zip(reading.rows, reading.records, strict=True):
        name = record.game or chosen
        if not name.strip():
            raise Question(
                _("Which game are these matches of?"), Answer(_("Name the game"), "game", "NAME")
            )
        by_key.setdefault(player_key(name), (name, []))[1].append((row, record))
    games = dict(by_key.values())
    if not chosen:
        return games
    if len(games) == 1:
        return {chosen: games.popitem()[1]}
    known = find_game(chosen)
    if picked := by_key.get(name_key(chosen)) or by_key.get(known.key if known else ""):
        return {chosen: picked[1]}
    raise Refusal(
        _("The file has no matches of %(game)s. Name none, or one of its games: %(games)s.")
        % {"game": quote(chosen), "games": some_names(list(games)[:GAMES_SHOWN], len(games))},
        "game",
    )


def with_games_rules(options: ReadOptions, game_name: str | None) -> ReadOptions:
    """Scores are read as the league's games count them."""
    game = find_game(game_name) if game_name else None
    keys = Game.objects.filter(high_score_wins=False).values_list("key", flat=True)
    low = options.low_score_wins or bool(game and not game.high_score_wins)
    return replace(options, low_score_wins=low, low_score_games=frozenset(keys))


def _new_game(name: str, first: MatchRecord, reading: Reading) -> Game:
    shape = Game.Shape.CO_OP if first.co_op else Game.Shape.TEAMS
    low = reading.options.low_score_wins or first.game in reading.games_won_by_low_score
    return Game(name=clean_name(name, "game"), shape=shape, high_score_wins=not low)


def _time_of_undated(choices: ImportChoices) -> datetime:
    if choices.day:
        noon = datetime.combine(choices.day, TIME_OF_A_BARE_DATE)
        return place_in_zone(noon, League.load().zone)
    return choices.event.opened_at if choices.event else UNDATED


def _check(import_row: ImportRow, game: Game, people: People, latest: datetime) -> None:
    record = import_row.record
    if len(set(map(people.identify, record.players))) < len(record.players):
        check_teams([list(map(people.name_of, team)) for team in record.teams], record.co_op)
    game.check_teams(record.teams)
    game.check_ranks(record.ranks)
    if record.event and not SLUG.fullmatch(record.event):
        clean_name(record.event, "event")
    if import_row.played_at > latest:
        raise Refusal(
            _("The date %(date)s is in the future.") % {"date": f"{import_row.played_at:%Y-%m-%d}"}
        )
