"""A tournament in names and words, for pages, the TV, exports and the API."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from string import ascii_uppercase

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Player
from league.tournaments.engine.fixtures import Fixture
from league.tournaments.engine.formats import state_rules
from league.tournaments.engine.heats import Heat
from league.tournaments.engine.knockout import NOBODY, Knockout, Tie
from league.tournaments.engine.progress import (
    PODIUM_PLACES,
    final_places,
    review_fixtures,
    title_chances,
)
from league.tournaments.engine.stations import queue_fixtures
from league.tournaments.queries.cards import (
    Bracket,
    BracketRound,
    Competitor,
    FixtureCard,
    GroupTable,
    LineOnTable,
    Placing,
    SideOnCard,
)
from league.tournaments.queries.stand_ins import list_missing, stand_ins_due
from league.tournaments.queries.state import State, shown_strengths


class TournamentBoard:
    def __init__(self, state: State) -> None:
        self.state = state
        self.tournament = state.tournament
        self.plan = state.plan

    @property
    def status(self) -> str:
        if not self.tournament.started_at:
            return "preparing"
        return "finished" if self.state.is_finished else "running"

    @property
    def summary(self) -> str:
        parts = [self.plan.format.label, self._name_progress()]
        if not self.tournament.started_at:
            count = len(self.state.present)
            parts = [ngettext("%(count)s player", "%(count)s players", count) % {"count": count}]
        return " · ".join(filter(None, [self.tournament.game.name, *parts]))

    def _name_progress(self) -> str:
        state, rounds = self.state, self.plan.rounds
        if state.is_finished:
            return _("Finished")
        if number := state.next_shuffle:
            return _("Round %(number)s of %(rounds)s is next") % {
                "number": number,
                "rounds": rounds,
            }
        if not (first := next((each for each in state.fixtures if not each.outcome), None)):
            return ""
        if first.stage or first.knockout:
            return self.name_stage(*first.order)
        rounds = rounds or max(each.round for each in state.stages[0].fixtures)
        return _("Round %(number)s of %(rounds)s") % {"number": first.round, "rounds": rounds}

    @property
    def rules(self) -> list[str]:
        return state_rules(self.plan)

    @cached_property
    def teams(self) -> list[Competitor]:
        return list(map(self.describe_team, self.state.field.seeds))

    @property
    def reserves(self) -> list[Player]:
        return self.state.named(p for p in self.state.reserves if p not in self.stepping_in)

    @cached_property
    def stand_ins_due(self) -> dict[int, dict[int, int]]:
        return stand_ins_due(self.state)

    @cached_property
    def stepping_in(self) -> set[int]:
        return {player for each in self.stand_ins_due.values() for player in each.values()}

    @property
    def may_leave(self) -> list[Player]:
        """Once fixed teams have started, a member needs a reserve to take over first."""
        if self.tournament.started_at and self.teams:
            return self.reserves
        return self.state.named(self.state.present)

    @cached_property
    def cards(self) -> dict[int, FixtureCard]:
        return {fixture.id: self.describe_fixture(fixture) for fixture in self.state.fixtures}

    @property
    def fixtures(self) -> list[FixtureCard]:
        return list(self.cards.values())

    @cached_property
    def queue(self) -> list[FixtureCard]:
        return [self.cards[fixture.id] for fixture in queue_fixtures(self.state.fixtures)]

    @property
    def at_stations(self) -> list[FixtureCard]:
        active = [card for card in self.queue if card.status != "waiting"]
        return sorted(active, key=lambda card: card.station or 0)

    @property
    def up_next(self) -> list[FixtureCard]:
        waiting = [card for card in self.queue if card.status == "waiting"]
        return waiting[: max(2, self.plan.stations)]

    @property
    def schedule(self) -> list[tuple[str, list[FixtureCard]]]:
        rounds = groupby(self.fixtures, key=lambda card: card.stage)
        return [
            (stage, sorted(cards, key=lambda card: card.status == "bye")) for stage, cards in rounds
        ]

    @property
    def disputed(self) -> list[FixtureCard]:
        review = self.state.review
        return [self.cards[each.id] for each in review.outdated] if review.disputed else []

    @property
    def can_keep_disputed(self) -> bool:
        """Not if all that is in doubt was played after the tournament had been decided."""
        state = self.state
        even_so = review_fixtures(self.plan, state.field, state.fixtures, keep=True).outdated
        return even_so != state.review.outdated

    @property
    def redrawn(self) -> list[FixtureCard]:
        """What would take the place of the disputed fixtures."""
        return [self.describe_fixture(each) for each in self.state.review.new if not each.is_bye]

    @property
    def set_aside(self) -> list[FixtureCard]:
        return list(map(self.describe_fixture, self.state.set_aside))

    @cached_property
    def tables(self) -> list[GroupTable]:
        state = self.state
        return [
            GroupTable(
                self.name_stage(number, 1, 0) if number else self.name_group(group) or _("Table"),
                [LineOnTable(self.describe_competitor(row.competitor), row) for row in rows],
                stage.count_going_on(len(teams.seeds)) // self.plan.groups,
            )
            for number, (stage, teams, fixtures) in enumerate(state.stages)
            for group, rows in enumerate(stage.tables(teams, fixtures) if fixtures else ())
        ]

    @cached_property
    def brackets(self) -> list[Bracket]:
        """With the ties that wait for a team. Empty before the draw."""
        stage, teams, fixtures = self.state.stages[-1]
        if not (isinstance(stage, Knockout) and fixtures):
            return []
        number = fixtures[0].stage
        # Stand-in numbers give the bracket its shape while a correction has reopened the groups.
        seeds = teams.seeds or range(-self.team_counts[number], 0)
        parts: dict[int, list[BracketRound]] = {}
        ties = sorted(stage.follow(seeds, fixtures), key=lambda tie: tie.node)
        for (part, round), some in groupby(ties, key=lambda tie: (tie.node.part, tie.node.round)):
            cards = [self._describe_tie(number, tie) for tie in some]
            rounds = parts.setdefault(part, [])
            if any(cards):
                rounds.append(BracketRound(self.name_stage(number, round), cards))
        return [Bracket(stage.name_part(part), rounds) for part, rounds in parts.items()]

    @cached_property
    def places(self) -> list[Placing]:
        """Everyone's, once it is finished."""
        if not self.state.is_finished:
            return []
        places = final_places(self.plan, self.state.field, self.state.fixtures)
        return [Placing(place, self.describe_competitor(each)) for place, each in places]

    @property
    def podium(self) -> list[Placing]:
        return [each for each in self.places if each.place <= PODIUM_PLACES]

    @cached_property
    def chances(self) -> list[tuple[Competitor, float]]:
        """Of the title, the likeliest first, for those who can still win it."""
        state = self.state
        if self.status != "running" or not self.teams or state.review.disputed:
            return []
        chances = title_chances(self.plan, state.field, state.fixtures, shown_strengths(state))
        likeliest = sorted(filter(chances.get, chances), key=lambda team: -chances[team])
        return [(self.describe_team(team), chances[team]) for team in likeliest]

    @cached_property
    def team_counts(self) -> Counter[int]:
        """By stage, as drawn."""
        return Counter(
            each.stage for each in self.state.fixtures if each.round == 1 for _team in each.teams
        )

    def name_stage(self, stage: int, round: int, slot: int = 0) -> str:
        return self.state.stages[stage].stage.name_round(round, slot, self.team_counts[stage])

    def name_group(self, group: int) -> str:
        if self.plan.groups == 1:
            return ""
        lettered = self.plan.groups <= len(ascii_uppercase)
        return _("Group %(name)s") % {"name": ascii_uppercase[group] if lettered else group + 1}

    def describe_competitor(self, id: int) -> Competitor:
        """Of a table: a team or, where no team lasts, a player."""
        if self.teams:
            return self.describe_team(id)
        player = self.state.players[id]
        return Competitor(id, player.name, [player], id in self.state.field.left)

    def describe_team(self, team: int, line_up: list[int] | None = None) -> Competitor:
        state = self.state
        players = state.named(state.members[team] if line_up is None else line_up)
        return Competitor(
            team, state.team_name(team, line_up), players, state.teams[team].withdrawn
        )

    def describe_fixture(self, fixture: Fixture) -> FixtureCard:
        state, is_heat = self.state, isinstance(fixture, Heat)
        games = state.games[fixture.id]
        scores = [game.by_team(game.match.scores) for game in games if game.match.scores]
        return FixtureCard(
            fixture.id,
            self.name_stage(*fixture.order),
            [self._describe_side(fixture, team) for team in fixture.teams],
            self._find_status(fixture),
            station=state.stations.get(fixture.id),
            group="" if fixture.stage else self.name_group(fixture.group),
            note=_remark_on(fixture),
            scores=[] if is_heat else [tuple(each.values()) for each in scores],
            match_ids=[game.match_id for game in games],
            is_heat=is_heat,
            missing=[]
            if fixture.id in self.stand_ins_due
            else state.named(list_missing(state, fixture)),
            no_shows=list(map(state.team_name, sorted(fixture.conceded - state.field.withdrawn))),
        )

    def _describe_tie(self, stage: int, tie: Tie) -> FixtureCard | None:
        node, (home, away), fixture, _winner = tie
        if fixture:
            card = self.cards[fixture.id]
            if fixture.teams[-1] == home or fixture.teams[0] == away:  # as the lines lead
                return replace(card, sides=card.sides[::-1], scores=[s[::-1] for s in card.scores])
            return card
        if NOBODY in tie.teams:
            return None
        known = (self.describe_team(t) if t and t in self.state.teams else None for t in tie.teams)
        name = self.name_stage(stage, node.round, node.slot)
        note = _("Only if needed") if node.is_reset else ""
        return FixtureCard(None, name, list(map(SideOnCard, known)), "waiting", note=note)

    def _describe_side(self, fixture: Fixture, team: int) -> SideOnCard:
        state = self.state
        due = self.stand_ins_due.get(fixture.id, {})
        line_up = [due.get(player, player) for player in state.line_up(fixture, team)]
        if fixture.is_bye and not self.teams:
            same_round = (each for each in state.fixtures if each.round == fixture.round)
            seated = {
                p.pk
                for each in same_round
                if not each.is_bye
                for p in self.describe_fixture(each).players
            }
            line_up = [player for player in line_up if player not in seated]
        stand_ins = [*state.stand_ins[fixture.id].values(), *due.values()]
        games_won, places = fixture.tally(team)
        return SideOnCard(
            self.describe_team(team, line_up),
            games_won,
            won=fixture.winner == team,
            stand_ins=state.named(player for player in line_up if player in stand_ins),
            places=places,
            conceded=team in fixture.conceded,
        )

    def _find_status(self, fixture: Fixture) -> str:
        if fixture.is_bye:
            return "bye"
        if fixture.outcome:
            return "walkover" if fixture.outcome.walkover else "finished"
        if fixture.running:
            return "playing"
        return "called" if fixture.id in self.state.stations else "waiting"


def _remark_on(fixture: Fixture) -> str:
    if fixture.outcome and fixture.outcome.walkover:
        return _("Not played")
    if fixture.outcome:
        return _("Draw") if fixture.is_drawn else ""
    if len(fixture.games) >= fixture.best_of:
        return _("Level: one more game decides")
    game = {"number": len(fixture.games) + 1, "length": fixture.best_of}
    return _("Game %(number)s of %(length)s") % game if fixture.best_of > 1 else ""
