"""Small tournaments for tests."""

from league.files.parsing.roster import Roster
from league.matches.actions.play import finish_match
from league.models.documents import load_document
from league.models.tournaments import Pairing, Team
from league.tournaments.actions.play import start_game
from league.tournaments.actions.setup import create_tournament, start_tournament
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State
from tests.factories import TESTER


def prepare(event, players=9, team_size=2):
    names = tuple(f"P{number:02}" for number in range(players))
    roster = Roster(names, tuple(range(players)))
    return create_tournament(event, event.game, "Cup", team_size, roster, seed=1)


def begin(event, format=Format.KNOCKOUT, players=9, team_size=2, stations=2, **options):
    tournament = prepare(event, players, team_size)
    start_tournament(tournament, Plan(format, stations=stations, **options), seed=1)
    return tournament


def board_of(tournament):
    return TournamentBoard(State(tournament.pk))


def points(tournament):
    return {line.competitor.name: line.row.points for line in board_of(tournament).tables[0].lines}


def called(tournament):
    return list(Pairing.objects.filter(tournament=tournament).exclude(station=None))


def team_of(pairing, side):
    return Team.objects.get(pk=pairing.teams[side])


def play_game(pairing, ranks=(1, 2), **result):
    return finish_match(start_game(pairing, TESTER).pk, ranks, TESTER, **result)


def play_out(tournament):
    """The first team wins everything that is drawn. Returns the matches."""
    matches = []
    while waiting := called(tournament):
        match = start_game(waiting[0], TESTER)
        teams = load_document(match.pk).teams
        ranks = list(range(1, len(teams) + 1))
        if waiting[0].legs.count() > 1 and teams != load_document(matches[-1].pk).teams:
            ranks.reverse()  # a series changes sides
        matches.append(finish_match(match.pk, ranks, TESTER))
    return matches
