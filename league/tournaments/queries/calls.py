"""What a player's own phone says."""

from dataclasses import dataclass, field
from datetime import timedelta
from statistics import median

from django.utils.translation import gettext as _

from league.models import Player
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.cards import Competitor, FixtureCard

# A game that was shorter than this was entered afterwards, and says nothing of how long one takes.
SHORTEST_GAME = timedelta(minutes=1)


@dataclass(frozen=True)
class Call:
    headline: str
    card: FixtureCard | None = None
    team: Competitor | None = None
    mates: list[Player] = field(default_factory=list)
    opponents: list[Competitor] = field(default_factory=list)
    minutes: int | None = None  # until it is likely to start


def find_call(board: TournamentBoard, player: Player | None) -> Call | None:
    """None for someone who has no part in what is still to come."""
    if player is None or player.pk not in board.state.players or board.status == "finished":
        return None
    waiting = [card for card in board.queue if card.status == "waiting"]
    for card in board.queue:
        if player in card.players:
            ahead = waiting.index(card) if card in waiting else 0
            teams = card.starters
            own = next(team for team in teams if player in team.players)
            mates = [mate for mate in own.players if mate != player]
            opponents = [team for team in teams if team is not own]
            minutes = _estimate_wait(board, ahead) if card in waiting else None
            return Call(_announce(card, ahead), card, own, mates, opponents, minutes)
    if player.pk not in board.state.present:
        return None
    team = next((team for team in board.teams if player in team.players), None)
    mates = [mate for mate in team.players if mate != player] if team else []
    return Call(_explain_wait(board, player, team), None, team, mates)


def _estimate_wait(board: TournamentBoard, ahead: int) -> int | None:
    """A running match is half over on average, and each station takes its share of the rest."""
    games = board.state.matches.values()
    spans = (game.reported_at - game.played_at for game in games if game.reported_at)
    lengths = [span for span in spans if span >= SHORTEST_GAME]
    if not lengths:
        return None
    usual = median(length.total_seconds() for length in lengths) * (board.plan.best_of + 1) / 2
    return max(1, round(usual * (0.5 + ahead // board.plan.stations) / 60))


def _announce(card: FixtureCard, ahead: int) -> str:
    station = card.station
    if card.status == "playing" and station:
        return _("You are playing at station %(station)s") % {"station": station}
    if card.status == "playing":
        return _("You are playing")
    if card.status == "called":
        return _("You play next, at station %(station)s") % {"station": station}
    if ahead:
        return _("Your match is number %(number)s in line") % {"number": ahead + 1}
    return _("You are next in line")


def _explain_wait(board: TournamentBoard, player: Player, team: Competitor | None) -> str:
    if board.tournament.is_reshuffle:
        return _explain_reshuffle(board, player)
    if board.status == "preparing":
        has_mates = team and not board.tournament.is_solo
        return _("Your team is ready") if has_mates else _("You are signed up")
    if team is None:
        return _("You are a reserve: stay near")
    if team.withdrawn:
        return _("You have withdrawn")
    ties = [c for part in board.brackets for each in part.rounds for c in each.cards if c.is_open]
    if ties and not any(player in tie.players for tie in ties):
        return _("You have played your last match")
    return _("Wait for the other results")


def _explain_reshuffle(board: TournamentBoard, player: Player) -> str:
    state = board.state
    benches = [state.seated(each) for each in state.last_round if each.is_bye]
    if not state.next_shuffle and any(player.pk in bench for bench in benches):
        return _("You sit this round out, and get your average points for it")
    if state.fixtures and state.fixtures[-1].round == board.plan.rounds:
        return _("You have no match left: wait for the last results")
    if player.pk not in state.available:
        return _("Check in again to play the next round")
    return _("You get a new team in the next round")
