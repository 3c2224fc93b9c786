"""Whatever is done in whatever order, what was played keeps its players and its points."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from league.core.refusal import Refusal
from league.matches.actions.play import finish_match
from league.matches.actions.writer import amend_match, current_document
from league.party.actions.events import set_attendance
from league.tournaments.actions import people, play, rounds
from league.tournaments.engine.plan import Format
from league.tournaments.queries.stand_ins import list_substitutes
from tests.factories import TESTER
from tests.tournaments.cups import begin, board_of

OPTIONS = {Format.ROUND_ROBIN: {"qualifiers": 2}, Format.HEATS: {"rounds": 2, "heat_size": 3}}
STEPS = 20


class Evening:
    """Keeps its own note of who played each game, for which team, and in which place."""

    def __init__(self, tournament, seed):
        self.tournament, self.lot, self.games = tournament, random.Random(seed), {}
        self.board, self.guests = board_of(tournament), 0

    def step(self):
        state = self.board.state
        if state.review.disputed:
            rounds.resolve_dispute(self.tournament, replay=self.lot.random() < 0.5)
        elif state.next_shuffle:
            rounds.draw_next_round(self.tournament, state.next_shuffle, seed=1)
        else:
            steps = [self.play, self.stand_in, self.withdraw, self.correct]
            with suppress(Refusal):
                self.lot.choices(steps, [5, 3, 1, 1])[0]()
        self.board = board_of(self.tournament)

    def ranks(self, count):
        return [self.lot.randint(1, count + 1) for _side in range(count)]

    def play(self):
        for card in self.board.at_stations[:1]:
            match = play.start_game(self.board.state.pairings[card.id], TESTER)
            sides = [set(side) for side in current_document(match.pk).teams]
            shown = {team.id: {player.pk for player in team.players} for team in card.starters}
            ranks = self.ranks(len(sides))
            finish_match(match.pk, ranks, TESTER)
            self.games[match.pk] = {t: (shown[t], ranks[sides.index(shown[t])]) for t in shown}

    def stand_in(self):
        for card in self.board.at_stations[:1]:
            state, self.guests = self.board.state, self.guests + 1
            free = state.named(list_substitutes(state, state.find_fixture(card.id)))
            reserve = (
                free[0] if free else people.join_tournament(self.tournament, f"G{self.guests}")
            )
            if self.lot.random() < 0.3:
                play.start_game(state.pairings[card.id], TESTER)
            leaving, for_good = self.lot.choice(card.players), self.lot.random() < 0.6
            people.substitute(state.pairings[card.id], leaving, reserve, TESTER, for_good)

    def withdraw(self):
        state = self.board.state
        if state.field.seeds:
            team = state.teams[self.lot.choice(state.field.seeds)]
            play.set_withdrawn(team, not team.withdrawn)
        else:
            leaver = state.players[self.lot.choice(state.present)]
            set_attendance(self.tournament.event, [leaver], "gone")

    def correct(self):
        """With the sides listed in another order, as the admin or the API may."""
        if self.games:
            match = self.lot.choice(sorted(self.games))
            teams = self.lot.sample(list(self.games[match]), len(self.games[match]))
            sides, ranks = [self.games[match][team][0] for team in teams], self.ranks(len(teams))
            amend_match(match, TESTER, teams=list(map(sorted, sides)), ranks=ranks)
            self.games[match] = dict(zip(teams, zip(sides, ranks, strict=True), strict=True))

    def points_of(self, game, team):
        ranks = sorted(rank for _players, rank in game.values())
        places = [n for n, rank in enumerate(ranks) if rank == game[team][1]]
        if self.board.plan.format == Format.HEATS:
            return 3 - 2 * sum(places) / len(places) / (len(ranks) - 1)
        return {(0,): 3, (0, 1): 1, (1,): 0}[tuple(places)]

    def check(self):
        board, earned = self.board, Counter()
        for fixture in board.state.fixtures:
            card = board.cards[fixture.id]
            played = [self.games[match] for match in card.match_ids if match in self.games]
            for side in card.sides:
                team = side.competitor
                own = [game for game in played if team.id in game]
                if own and not card.is_open:
                    assert {player.pk for player in team.players} == own[-1][team.id][0]
                points = sum(self.points_of(game, team.id) for game in own)
                if card.status == "walkover" and side.won:
                    points = 3
                if card.status != "bye" and not (fixture.stage or fixture.knockout):
                    holders = [team.id] if board.teams else [each.pk for each in team.players]
                    earned.update(dict.fromkeys(holders, points))
        for table in board.tables:
            assert all(row.points >= 0 for _competitor, row in table.lines)
        for competitor, row in board.tables[0].lines if board.tables else ():
            assert row.earned == pytest.approx(earned[competitor.id])

    def lone_players_with_results(self):
        teams = {team for game in self.games.values() for team in game}
        lone = self.board.teams if self.tournament.is_solo else []
        return {(team.id, team.name) for team in lone if team.id in teams}


@pytest.mark.slow
@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("team_size", [1, 2])
def test_what_was_played_keeps_its_players_and_its_points(event, format, team_size):
    options = OPTIONS.get(format, {"rounds": 3})
    tournament = begin(event, format, 5 * team_size + 1, team_size, **options)
    evening = Evening(tournament, f"{format} {team_size}")
    for _step in range(STEPS):
        before = evening.lone_players_with_results()
        evening.step()
        evening.check()
        assert before <= evening.lone_players_with_results()
    assert len(evening.games) >= 3
