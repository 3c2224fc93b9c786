"""A tournament's rows and matches, as the values that the engine works on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.matches.queries.lobby import Lobby
from league.models import Game, Match, Player
from league.models.documents import MatchDocument, load_documents
from league.models.tournaments import Leg, Pairing, StandIn, Team, Tournament, teams_by_side
from league.teams.engine.rules import Rules
from league.tournaments.engine.fixtures import Fixture, GameResult, all_decided
from league.tournaments.engine.formats import FORMATS
from league.tournaments.engine.progress import Review, StageState, review_fixtures, stage_states
from league.tournaments.engine.stage import Field
from league.tournaments.engine.stations import call_to_stations
from ratings.current import current_state
from ratings.inputs import day_of

# The fields that a `Fixture` and its `Pairing` have alike.
STORED_AS_IS = ("stage", "round", "slot", "group", "knockout", "basis", "station")
T = TypeVar("T")


class Played(NamedTuple):
    """A game of a fixture that is running or over."""

    match_id: int
    match: MatchDocument
    sides: dict[int, int]  # by team: its position in the match

    def by_team(self, values: Sequence[T]) -> dict[int, T]:
        return {team: values[side] for team, side in self.sides.items()}

    @property
    def players(self) -> dict[int, Sequence[int]]:
        return self.by_team(self.match.teams)


class State:
    """Read once, in a fixed number of queries. After a write, read it anew."""

    def __init__(self, tournament_id: int) -> None:
        found = Tournament.objects.filter(pk=tournament_id).select_related("event", "game").first()
        if found is None:
            raise Refusal(_("This tournament has been deleted."))
        self.tournament = tournament = found
        self.plan = tournament.plan
        self.opening = FORMATS[self.plan.format](self.plan)
        entrants = list(tournament.entrants.select_related("player").order_by("player__key"))
        self.players = {entrant.player_id: entrant.player for entrant in entrants}
        self.present = [entrant.player_id for entrant in entrants if not entrant.has_left]
        self.teams = {team.pk: team for team in tournament.teams.all()}
        self.members: dict[int, list[int]] = {team: [] for team in self.teams}
        memberships = Team.players.through.objects.filter(team__tournament=tournament)
        for team, player in memberships.order_by("player__key").values_list("team", "player"):
            self.members[team].append(player)
        self.stand_ins: dict[int, dict[int, int]] = defaultdict(dict)
        for each in StandIn.objects.filter(pairing__tournament=tournament):
            self.stand_ins[each.pairing_id][each.absent_id] = each.reserve_id

        self.pairings = {pairing.pk: pairing for pairing in tournament.pairings.all()}
        self.matches = load_documents(Match.objects.filter(leg__pairing__tournament=tournament))
        self.games = self._read_games()
        # An edit can put someone in a match who never signed up.
        played = {player for match in self.matches.values() for player in match.players}
        self.players |= Player.objects.in_bulk(played - self.players.keys())
        every = [(self._read_fixture(each), each.set_aside) for each in self.pairings.values()]
        self.fixtures = [fixture for fixture, set_aside in every if not set_aside]
        self.set_aside = [fixture for fixture, set_aside in every if set_aside]

    @cached_property
    def field(self) -> Field:
        withdrawn = frozenset(team.pk for team in self.teams.values() if team.withdrawn)
        seeds = tuple(self.teams) if self.opening.has_lasting_teams else ()
        return Field(
            seeds, withdrawn, tuple(self.players), frozenset(self.players) - {*self.present}
        )

    @cached_property
    def review(self) -> Review:
        if not self.tournament.started_at:
            return Review()
        return review_fixtures(self.plan, self.field, self.fixtures)

    @cached_property
    def stages(self) -> list[StageState]:
        return stage_states(self.plan, self.field, self.fixtures)

    @cached_property
    def stations(self) -> dict[int, int]:
        """By fixture id. Nobody is called to a match that a correction has put in doubt."""
        doubted = {fixture.id for fixture in self.review.outdated if not fixture.running}
        sound = [fixture for fixture in self.fixtures if fixture.id not in doubted]
        return call_to_stations(sound, self.plan.stations)

    @cached_property
    def available(self) -> list[int]:
        """Those who can be drawn into a reshuffled round."""
        absent = self.tournament.event.attendance.exclude(status="here")
        absent_ids = set(absent.values_list("player", flat=True))
        return [p for p in self.present if p not in absent_ids and not self.players[p].retired]

    @cached_property
    def missing(self) -> set[int]:
        """Those who must not be seated."""
        out = self.lobby.checked_out
        return {
            pk for pk, each in self.players.items() if pk in out or each.retired
        } | self.field.left

    @cached_property
    def lobby(self) -> Lobby:
        return Lobby(self.tournament.game, self.named(self.players), self.tournament.event)

    @cached_property
    def rules(self) -> Rules[Player]:
        """The event's saved rules, without pins: those are to the sides of one match."""
        saved = self.lobby.rules
        return Rules(saved.together, saved.apart).among(set(self.named(self.present)))

    def named(self, players: Iterable[int]) -> list[Player]:
        return [self.players[player] for player in players]

    @property
    def last_round(self) -> list[Fixture]:
        return [each for each in self.fixtures if each.order[:2] == self.fixtures[-1].order[:2]]

    @property
    def next_shuffle(self) -> int | None:
        """The reshuffled round that is ready to be drawn."""
        if not (self.tournament.is_reshuffle and self.tournament.started_at):
            return None
        drawn = self.fixtures[-1].round if self.fixtures else 0
        return drawn + 1 if drawn < self.plan.rounds and all_decided(self.fixtures) else None

    @property
    def can_redraw(self) -> bool:
        untouched = not any(fixture.begun for fixture in self.last_round)
        return self.tournament.is_reshuffle and bool(self.fixtures) and untouched

    @property
    def open_bye(self) -> Fixture | None:
        """One whose round is still being played."""
        byes = (f for f in self.last_round if f.is_bye and f.teams[0] not in self.field.withdrawn)
        return None if all_decided(self.last_round) else next(byes, None)

    @property
    def takes_late_team(self) -> bool:
        """Only while it would still get a match."""
        if not (self.opening.takes_late_teams and self.fixtures) or self.is_finished:
            return False
        is_fixed = any(each.begun or each.conceded for each in self.last_round)
        return bool(self.open_bye or not is_fixed or self.fixtures[-1].round < self.plan.rounds)

    @property
    def is_finished(self) -> bool:
        more = self.review.new or self.review.outdated or self.next_shuffle
        return bool(self.fixtures) and all_decided(self.fixtures) and not more

    @property
    def reserves(self) -> list[int]:
        """In no team or, in a reshuffle, in no match of the latest round."""
        matches = (each for each in self.last_round if not each.is_bye)
        placed = set(
            chain(*self.members.values() if self.field.seeds else map(self.seated, matches))
        )
        return [player for player in self.present if player not in placed]

    def find_fixture(self, fixture_id: int) -> Fixture:
        for fixture in self.fixtures:
            if fixture.id == fixture_id:
                return fixture
        raise Refusal(_("That match is no longer in the schedule."))

    def line_up(self, fixture: Fixture, team: int) -> list[int]:
        """Who is playing or last played for that team or, between games, who is down to play."""
        games = self.games[fixture.id] if fixture.outcome or fixture.running else []
        played = [game.players[team] for game in games if team in game.sides]
        return list(played[-1]) if played else self._down_to_play(fixture.id, team)

    def seated(self, fixture: Fixture) -> list[int]:
        return [player for team in fixture.teams for player in self.line_up(fixture, team)]

    def holder_of(self, fixture: Fixture, player: int) -> int:
        """The member in whose seat that player is."""
        return next((own for own, p in self.stand_ins[fixture.id].items() if p == player), player)

    def running_game(self, fixture: Fixture) -> Played | None:
        return next((game for game in self.games[fixture.id] if game.match.ranks is None), None)

    def team_name(self, team: int, line_up: Sequence[int] | None = None) -> str:
        """One with no name goes by its members or, if it lasts one match, by who plays in it."""
        players = self.members[team] if line_up is None or self.field.seeds else line_up
        return self.teams[team].name or ", ".join(map(str, self.named(players))) or _("Nobody")

    def starting_order(self, fixture: Fixture) -> list[int]:
        """The teams of its next game. They change sides with every game of a series."""
        teams = fixture.starters
        turn = len(fixture.games) % max(len(teams), 1)
        return teams[turn:] + teams[:turn]

    def _down_to_play(self, fixture_id: int, team: int) -> list[int]:
        return [self.stand_ins[fixture_id].get(player, player) for player in self.members[team]]

    def _read_games(self) -> dict[int, list[Played]]:
        began_for: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        legs = Leg.objects.filter(pairing__tournament=self.tournament).order_by("appearances")
        columns = ("match", "pairing", "appearances__player", "appearances__team")
        for match_id, pairing, player, team in legs.values_list(*columns):
            began_for[match_id, pairing] |= {player: team} if player else {}
        games = defaultdict(list)
        for (match_id, pairing), appearances in sorted(began_for.items()):
            match = self.matches.get(match_id)
            if match and match.status != Match.Status.ABANDONED:
                appearances |= self._edited_in(self.pairings[pairing], match, appearances)
                teams = teams_by_side(match.teams, appearances)
                sides = {t: teams.index(t) for t in self.pairings[pairing].teams if t in teams}
                if len(sides) > 1:
                    games[pairing].append(Played(match_id, match, sides))
        return games

    def _edited_in(
        self, pairing: Pairing, match: MatchDocument, began_for: dict[int, int]
    ) -> dict[int, int]:
        """For teams with no appearance: a racer was added later, or a stand-in has been deleted."""
        return {
            player: team
            for team in pairing.teams
            if team not in began_for.values()
            for player in self._down_to_play(pairing.pk, team)
            if player not in began_for and (player in match.players or len(pairing.teams) == 2)
        }

    def _read_fixture(self, pairing: Pairing) -> Fixture:
        games = self.games[pairing.pk]

        def players_of(team: int) -> list[int]:
            played = chain(*(game.players.get(team, ()) for game in games))
            return list(dict.fromkeys(played)) or self._down_to_play(pairing.pk, team)

        return self.opening.fixture_type(
            **{name: getattr(pairing, name) for name in STORED_AS_IS},
            teams=tuple(pairing.teams),
            best_of=pairing.best_of or self.plan.best_of,
            games=tuple(filter(None, map(self._read_result, games))),
            running=any(game.match.status == Match.Status.PLAYING for game in games),
            conceded=frozenset(pairing.walkovers + pairing.withdrawals),
            id=pairing.pk,
            last_game=max((game.match_id for game in games), default=0),
            players={team: players_of(team) for team in pairing.teams},
        )

    def _read_result(self, game: Played) -> GameResult | None:
        match, sign = game.match, 1 if self.tournament.game.high_score_wins else -1
        if match.status != Match.Status.FINISHED or match.ranks is None:
            return None
        scores = game.by_team([sign * score for score in match.scores]) if match.scores else None
        return GameResult(game.by_team(match.ranks), scores)


def estimate_skills(game: Game, players: Sequence[Player], team_size: int) -> dict[Player, float]:
    """What each adds to a team's log odds, rounded so that the balancer can work exactly."""
    system = current_state(game).system
    belief = system.belief([player.pk for player in players], team_size, day_of(timezone.now()))
    return dict(zip(players, belief.means.round(3).tolist(), strict=True))


def sum_strengths(state: State) -> dict[int, float]:
    """Each team's log odds, up to a constant."""
    tournament, players = state.tournament, list(state.players.values())
    skills = estimate_skills(tournament.game, players, tournament.team_size) if players else {}
    return {
        team: sum(skills[state.players[player]] for player in members)
        for team, members in state.members.items()
    }


def shown_strengths(state: State) -> dict[int, float]:
    """The same for chances that are shown, which must tell of no hidden rating."""
    ratings, size = current_state(state.tournament.game), state.tournament.team_size
    if not ratings.hides_any(state.players):
        return sum_strengths(state)
    return {
        team: sum(map(ratings.shown_strength, members)) / size
        for team, members in state.members.items()
    }
