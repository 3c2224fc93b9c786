"""A tournament's rows and matches, as the values that the engine works on."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.matches.actions.play import places
from league.matches.queries.lobby import Lobby
from league.models import Game, Match, Player
from league.models.documents import MatchDocument, load_documents
from league.models.tournaments import Leg, Pairing, StandIn, Team, Tournament
from league.teams.engine.rules import Rules
from league.tournaments.engine.fixtures import Fixture, GameResult, all_decided
from league.tournaments.engine.plan import Format
from league.tournaments.engine.progress import Review, StageState, review_fixtures, stage_states
from league.tournaments.engine.stage import Field
from league.tournaments.engine.stations import call_to_stations
from ratings.current import current_state
from ratings.inputs import day_of

# The fields that a `Fixture` and its `Pairing` have alike.
STORED_AS_IS = ("stage", "round", "slot", "group", "knockout", "basis", "station")


class State:
    """Read once, in a fixed number of queries. After a write, read it anew."""

    def __init__(self, tournament_id: int) -> None:
        found = Tournament.objects.filter(pk=tournament_id).select_related("event", "game").first()
        if found is None:
            raise Refusal(_("This tournament has been deleted."))
        self.tournament = tournament = found
        self.plan = tournament.plan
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
        self.legs: dict[int, list[Leg]] = defaultdict(list)
        for leg in Leg.objects.filter(pairing__tournament=tournament):
            match = self.matches.get(leg.match_id)
            fits = match and (len(match.teams) == 2 or self.plan.format == Format.HEATS)
            if match and fits and match.status != Match.Status.ABANDONED:
                self.legs[leg.pairing_id].append(leg)
        every = [(self._read_fixture(each), each.set_aside) for each in self.pairings.values()]
        self.fixtures = [fixture for fixture, set_aside in every if not set_aside]
        self.set_aside = [fixture for fixture, set_aside in every if set_aside]

    @cached_property
    def field(self) -> Field:
        withdrawn = frozenset(team.pk for team in self.teams.values() if team.withdrawn)
        return Field(tuple(self.teams), withdrawn)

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
        """Those who can be drawn into a reshuffled round: not away from the event, or gone."""
        absent = self.tournament.event.attendance.filter(status__in=("away", "gone"))
        absent_ids = set(absent.values_list("player", flat=True))
        return [player for player in self.present if player not in absent_ids]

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
    def is_finished(self) -> bool:
        more = self.review.new or self.review.outdated or self.next_shuffle
        return bool(self.fixtures) and all_decided(self.fixtures) and not more

    @property
    def reserves(self) -> list[int]:
        """In no team or, in a reshuffle, in no match of the latest round."""
        if self.tournament.is_reshuffle:
            teams = [team for each in self.last_round if each.away for team in each.teams]
        else:
            teams = list(self.teams)
        placed = {player for team in teams for player in self.members[team]}
        return [player for player in self.present if player not in placed]

    def find_fixture(self, fixture_id: int) -> Fixture:
        for fixture in self.fixtures:
            if fixture.id == fixture_id:
                return fixture
        raise Refusal(_("That match is no longer in the schedule."))

    def line_up(self, fixture: Fixture, team: int) -> list[int]:
        """Who plays the fixture's next game for that team."""
        stand_ins = self.stand_ins[fixture.id]
        return [stand_ins.get(player, player) for player in self.members[team]]

    def seated(self, fixture: Fixture) -> list[int]:
        return [player for team in fixture.teams for player in self.line_up(fixture, team)]

    def running_leg(self, fixture: Fixture) -> Leg | None:
        legs = self.legs[fixture.id]
        return next((leg for leg in legs if self.matches[leg.match_id].ranks is None), None)

    def team_name(self, team: int) -> str:
        names = (self.players[player].name for player in self.members[team])
        return self.teams[team].name or ", ".join(names) or _("Nobody")

    def starting_order(self, fixture: Fixture) -> list[int]:
        """The teams of its next game. They change sides with every game of a series."""
        teams = [team for team in fixture.teams if team not in fixture.conceded]
        turn = len(fixture.games) % max(len(teams), 1)
        return teams[turn:] + teams[:turn]

    def teams_by_side(self, pairing: Pairing, leg: Leg) -> list[int | None]:
        """Which team is on each side of a game, however its sides have been edited since."""
        match = self.matches[leg.match_id]
        if self.plan.format != Format.HEATS:
            teams = [pairing.home_id, pairing.away_id]
            return teams[::-1] if find_home_side(leg, match) else teams
        regulars = {reserve: absent for absent, reserve in self.stand_ins[pairing.pk].items()}
        starters = [pairing.home_id, pairing.away_id or 0, *pairing.others]
        team_of = {player: team for team in starters for player in self.members.get(team, ())}
        found = ([team_of.get(regulars.get(p, p)) for p in side] for side in match.teams)
        return [next(filter(None, teams), None) for teams in found]

    def _read_fixture(self, pairing: Pairing) -> Fixture:
        matches = [(leg, self.matches[leg.match_id]) for leg in self.legs[pairing.pk]]
        games = (self._read_game(pairing, leg, match) for leg, match in matches)
        concessions = {
            pairing.home_id: pairing.home_concession,
            pairing.away_id: pairing.away_concession,
        }
        conceded = frozenset(team for team, reason in concessions.items() if team and reason)
        is_heat = self.plan.format == Format.HEATS
        if is_heat:  # it goes on without them
            conceded = self.field.withdrawn.intersection([*concessions, *pairing.others])
        return Fixture(
            **{name: getattr(pairing, name) for name in STORED_AS_IS},
            home=pairing.home_id,
            away=pairing.away_id,
            best_of=pairing.best_of or self.plan.best_of,
            games=tuple(game for game in games if game is not None),
            running=any(match.status == Match.Status.PLAYING for _leg, match in matches),
            conceded=conceded,
            id=pairing.pk,
            others=tuple(pairing.others),
            is_heat=is_heat,
            last_game=max((leg.match_id for leg, _match in matches), default=0),
        )

    def _read_game(self, pairing: Pairing, leg: Leg, match: MatchDocument) -> GameResult | None:
        if match.status != Match.Status.FINISHED or match.ranks is None:
            return None
        if self.plan.format == Format.HEATS:
            placed = zip(self.teams_by_side(pairing, leg), places(match.ranks), strict=True)
            return GameResult(None, places=tuple((team, place) for team, place in placed if team))
        home = find_home_side(leg, match)
        lead = match.ranks[1 - home] - match.ranks[home]
        winner = None if lead == 0 else pairing.home_id if lead > 0 else pairing.away_id
        if match.scores is None:
            return GameResult(winner)
        margin = match.scores[home] - match.scores[1 - home]
        return GameResult(winner, margin if self.tournament.game.high_score_wins else -margin)


def find_home_side(leg: Leg, match: MatchDocument) -> int:
    first, second = (len(set(leg.home_player_ids).intersection(team)) for team in match.teams)
    return int(second > first)


def load_rules(state: State) -> Rules[Player]:
    """The event's saved rules, without pins: those are to the sides of one match."""
    saved = Lobby(state.tournament.game, (), state.tournament.event).rules
    return Rules(saved.together, saved.apart).among({state.players[p] for p in state.present})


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
