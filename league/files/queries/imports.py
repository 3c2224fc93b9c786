"""What importing a file would add to the league. A preview shows it, and the import stores it."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.clock import party_day
from league.core.names import clean_name, name_key
from league.core.records import MatchRecord, check_teams
from league.core.refusal import Refusal
from league.core.wording import some_names
from league.files.parsing.fingerprints import (
    UNDATED_MARK,
    digest_match,
    fingerprint_record,
    player_key,
)
from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE, place_in_zone
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Answer, Problems, Question, quote
from league.files.parsing.similar import find_similar
from league.models import Alias, Change, Event, Game, ImportBatch, League, Match, Player
from league.models.documents import stream_documents
from league.models.games import find_game
from league.models.matches import UNDATED
from league.models.naming import SLUG_LENGTH

# An earlier import came from the same sheet if this much of it is in the file; rows get corrected.
SAME_SHEET = 0.8
# Today's noon may be still to come, and the league's time zone may not be set yet.
LEEWAY = timedelta(days=1)
GAMES_SHOWN = 20
SLUG = re.compile(rf"[a-z0-9_-]{{1,{SLUG_LENGTH}}}")


@dataclass(frozen=True)
class ImportChoices:
    game_name: str  # names the file's one game, or picks one of several; empty for all
    day: date | None = None  # for matches with no date
    event: Event | None = None  # for matches with no event; its start dates those with no date
    same_people: Mapping[str, str] = field(default_factory=dict)  # a new spelling, and whose it is
    all_new: bool = False  # for a file whose matches only look like earlier ones
    add_likely_duplicates: bool = False
    # How the file was read, to be remembered with the import.
    header: str = ""
    remembered: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ImportRow:
    row: int
    record: MatchRecord
    played_at: datetime
    fingerprint: str
    game_index: int = 0  # among the plan's games


class People:
    """Who each name in a file is: a player of the league, or someone new."""

    def __init__(self, records: list[MatchRecord], same_people: Mapping[str, str]) -> None:
        self.ids = dict(Alias.objects.values_list("key", "player"))
        self.ids.update(Player.objects.values_list("key", "pk"))
        self.names = dict(Player.objects.values_list("pk", "name"))
        # The first spelling in the file is the one that a new player gets.
        self.spellings: dict[str, str] = {}
        for name in dict.fromkeys(n for record in records for n in record.players):
            self.spellings.setdefault(player_key(name), name)
        self.same: dict[str, str] = {}
        for spelling, name in same_people.items():
            self._join(clean_name(spelling), clean_name(name))

    def _join(self, spelling: str, name: str) -> None:
        if name_key(spelling) not in self.spellings:
            raise Refusal(_("The file has nobody called %(spelling)s.") % {"spelling": spelling})
        if name_key(name) not in self.ids and name_key(name) not in self.spellings:
            raise Refusal(
                _("Neither the league nor the file has anybody called %(name)s.") % {"name": name}
            )
        if self.identify(spelling) == self.identify(name):
            return
        if name_key(spelling) in self.ids:
            raise Refusal(
                _("%(spelling)s is already a player. Merge the two in the admin.")
                % {"spelling": spelling}
            )
        if name_key(spelling) in self.same:
            raise Refusal(_("%(spelling)s cannot be two people.") % {"spelling": spelling})
        self.same[name_key(spelling)] = name_key(name)

    def identify(self, name: str) -> int | str:
        """A player's id, or the key of a name that is new."""
        key = player_key(name)
        while key in self.same:
            key = self.same[key]
        return self.ids.get(key, key)

    def name_of(self, name: str) -> str:
        person = self.identify(name)
        return self.names[person] if isinstance(person, int) else self.spellings[person]


@dataclass(frozen=True)
class ImportPlan:
    games: list[Game]  # unsaved if the import would create them
    people: People
    new: list[ImportRow]
    known_rows: list[int]
    # Rows with a date and no time, whose match the site already has on that day.
    likely_duplicates: list[int]

    @cached_property
    def new_players(self) -> list[str]:
        used = {self.people.identify(name) for row in self.new for name in row.record.players}
        return [name for key, name in self.people.spellings.items() if key in used]

    @cached_property
    def new_events(self) -> list[str]:
        named = {name_key(a.record.event): a.record.event for a in self.new if a.record.event}
        known = events_by_key()
        return [name for key, name in named.items() if key not in known]

    def find_similar_names(self) -> dict[str, list[str]]:
        matches: dict[int | str, set[int]] = defaultdict(set)
        for number, import_row in enumerate(self.new):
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
    new, known, problems = [], [], Problems()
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
        unseen = import_rows
        if game.pk and not choices.all_new:
            unseen, taken = _leave_out_imported(import_rows, game)
            unseen, doubtful = _leave_out_stored(unseen, taken, game, people)
            likely |= doubtful
        known += sorted({row for row, _ in rows} - {import_row.row for import_row in unseen})
        for import_row in unseen:
            if choices.add_likely_duplicates or import_row.row not in likely:
                new.append(import_row)
                with problems.in_row(import_row.row):
                    _check(import_row, game, people, latest)
    problems.refuse_any()
    new.sort(key=lambda import_row: import_row.row)
    return ImportPlan(games, people, new, sorted(known), sorted(likely))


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
    low = reading.low_score_wins or first.game in reading.games_won_by_low_score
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


def _leave_out_imported(
    import_rows: list[ImportRow], game: Game
) -> tuple[list[ImportRow], set[int]]:
    """Each stored match accounts for one row, so identical rows beyond that are rematches.

    Also returns the ids of the matches that are accounted for.
    """
    in_file = Counter(import_row.fingerprint for import_row in import_rows)
    imported = _earlier_imports(game, in_file)
    taken: set[int] = set()
    unseen = []
    for import_row in import_rows:
        if imported.get(import_row.fingerprint):
            taken.add(imported[import_row.fingerprint].pop())
        else:
            unseen.append(import_row)
    return unseen, taken


def _leave_out_stored(
    unseen: list[ImportRow], taken: set[int], game: Game, people: People
) -> tuple[list[ImportRow], set[int]]:
    """Matches entered on the site, or exported from it. Also returns the likely duplicates."""
    if not unseen:
        return [], set()
    times = [import_row.played_at for import_row in unseen]
    during = game.matches.filter(played_at__range=(min(times) - LEEWAY, max(times) + LEEWAY))
    zone = League.load().zone
    stored: Counter[Hashable] = Counter()
    # Without the scores, which the sheet or the site may lack.
    that_day: Counter[Hashable] = Counter()
    for match_id, m in stream_documents(during.exclude(status=Match.Status.PLAYING)):
        if match_id not in taken and m.ranks:
            stored[
                m.played_at.timestamp(), digest_match(m.teams, m.ranks, m.scores, m.assumed)
            ] += 1
            if m.played_at.astimezone(zone).time() != TIME_OF_A_BARE_DATE:
                that_day[party_day(m.played_at, zone), digest_match(m.teams, m.ranks)] += 1
    new, likely = [], set()
    for import_row in unseen:
        record, moment = import_row.record, import_row.played_at
        teams = [list(map(people.identify, team)) for team in record.teams]
        content = (
            moment.timestamp(),
            digest_match(teams, record.ranks, record.scores, record.assumed),
        )
        stored[content] -= 1
        if stored[content] < 0:
            new.append(import_row)
            if that_day and moment.astimezone(zone).time() == TIME_OF_A_BARE_DATE:
                same = party_day(moment, zone), digest_match(teams, record.ranks)
                that_day[same] -= 1
                if that_day[same] >= 0:
                    likely.add(import_row.row)
    return new, likely


def _earlier_imports(game: Game, in_file: Counter[str]) -> dict[str, list[int]]:
    """Match ids by fingerprint. A match that was since corrected, moved or deleted still counts."""
    batches = ImportBatch.objects.filter(Q(game=game) | Q(game=None), undone_at=None)
    own = {batch.pk for batch in batches if batch.game_id}
    matches = Match.objects.filter(Q(batch__in=own) | Q(game=game), batch__in=batches).order_by()
    deletions = Change.objects.filter(after__isnull=True)
    origins = {
        match_id: (before.get("batch_id"), before.get("fingerprint"))
        for match_id, before in deletions.values_list("match_id", "before")
        if before and (before.get("batch_id") in own or before.get("game_id") == game.pk)
    }
    origins.update((pk, (b, f)) for pk, b, f in matches.values_list("pk", "batch", "fingerprint"))
    by_batch: dict[int, list[tuple[str, int]]] = {batch.pk: [] for batch in batches}
    for match_id, (batch, fingerprint) in origins.items():
        if batch in by_batch:
            by_batch[batch].append((fingerprint, match_id))

    imported = defaultdict(list)
    for entries in by_batch.values():
        shared = (Counter(fingerprint for fingerprint, _ in entries) & in_file).total()
        same_sheet = shared >= SAME_SHEET * len(entries)
        for fingerprint, match_id in entries:
            # With no date to tell them apart, Fox beating Moth on another night looks the same.
            if same_sheet or not fingerprint.startswith(UNDATED_MARK):
                imported[fingerprint].append(match_id)
    return imported
