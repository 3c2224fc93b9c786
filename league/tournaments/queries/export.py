"""The schedule and the tables as rows for a spreadsheet."""

from collections.abc import Iterator

from league.tournaments.engine.progress import PODIUM_PLACES
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.cards import Competitor, SideOnCard

Cells = list[object]
FIGURES = ("played", "won", "drawn", "lost", "byes", "game_difference", "points")  # of a TableRow


def list_schedule(board: TournamentBoard) -> Iterator[Cells]:
    yield [
        *("round", "group", "status", "station"),
        *("home", "home games", "home players", "away", "away games", "away players"),
        *("winner", "scores"),
    ]
    cards = [(card, card.status) for card in board.fixtures]
    for card, status in cards + [(card, "set aside") for card in board.set_aside]:
        home, away, *others = card.sides if card.sides[1:] else (*card.sides, SideOnCard())
        winner = next((c.competitor.name for c in card.sides if c.won and c.competitor), "")
        yield [
            *(card.stage, card.group, status, card.station or ""),
            *_list_side(home),
            *_list_side(away),
            winner,
            # In words, since a spreadsheet reads 3-1 as a date and 3:1 as a time.
            ", ".join(f"{first:g} to {second:g}" for first, second in card.scores),
        ]
        for side in others:  # of a heat
            yield [card.stage, card.group, status, card.station or "", *_list_side(side)]


def _list_side(side: SideOnCard) -> Cells:
    if side.competitor is None:
        return ["", "", ""]
    places = ", ".join(f"place {place}" for place in side.places)
    games = places if side.games_won is None else side.games_won
    return [side.competitor.name, games, _list_players(side.competitor)]


def list_standings(board: TournamentBoard) -> Iterator[Cells]:
    yield ["table", "place", "name", "players", *(name.replace("_", " ") for name in FIGURES)]
    for place, team in board.places:
        title = "Podium" if place <= PODIUM_PLACES else "Final places"
        yield [title, place, team.name, _list_players(team)]
    for table in board.tables:
        for team, row in table.lines:
            figures = (getattr(row, name) for name in FIGURES)
            yield [table.title, row.place, team.name, _list_players(team), *figures]


def _list_players(team: Competitor) -> str:
    return ", ".join(map(str, team.players))
