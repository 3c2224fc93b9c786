"""A game's matches and standings as the text of a file."""

from collections.abc import Iterator
from dataclasses import replace

from league.core.records import MatchRecord
from league.files.parsing.exporting import write_json_lines, write_match_csv, write_match_log
from league.files.parsing.writing import write_csv
from league.games.queries import ratings_in_order, standings_row
from league.models import Event, Game, League, Match, Player
from league.models.documents import stream_documents

FORMATS = ("jsonl", "csv")
STANDINGS_COLUMNS = ("player", "rating", "uncertainty", "division", "provisional", "matches")


def export_matches(game: Game | None, file_format: str, *, with_notes: bool = True) -> str:
    """With no game, those of every game, each of which then names its own."""
    write = write_match_csv if file_format == "csv" else write_match_log
    of_every_game = (
        replace(record, game=each.name)
        for each in Game.objects.order_by("id")
        for record in finished_records(each)
    )
    records = finished_records(game) if game else of_every_game
    shown = records if with_notes else (replace(record, note="") for record in records)
    return write(shown, League.load().zone)


def export_standings(game: Game, file_format: str, *, reveal: bool) -> str:
    rows = [standings_row(rating, game, reveal) for rating in ratings_in_order(game, reveal)]
    if file_format == "csv":
        cells = ([row[column] for column in STANDINGS_COLUMNS] for row in rows)
        return write_csv([STANDINGS_COLUMNS, *cells])
    return write_json_lines(rows)


def finished_records(game: Game) -> Iterator[MatchRecord]:
    names: dict[int, str] = {}
    slugs: dict[int | None, str | None] = {None: None}
    for _, match in stream_documents(game.matches.filter(status=Match.Status.FINISHED)):
        # Read as needed, since players and events can be added while a long export runs.
        if not all(player in names for player in match.players):
            names.update(Player.objects.values_list("pk", "name"))
        if match.event_id not in slugs:
            slugs.update(Event.objects.values_list("pk", "slug"))
        yield match.as_record(names, slugs[match.event_id])
