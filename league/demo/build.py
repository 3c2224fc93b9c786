"""Fills an empty database. The results are always the same, and their dates end today."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from league.accounts.actions import issue_personal_links
from league.core.actions import Actor, action
from league.demo import cast
from league.demo.members import hold_members_match
from league.demo.portraits import give_sprite
from league.demo.results import SimulatedGame
from league.demo.tournament import hold_tournament
from league.games.actions import add_game, set_levels, set_positions
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match, store_checked_matches
from league.models import Attendance, Event, Game, Player, Season
from league.models.servers import GameServer
from league.party.actions.events import close_event, open_event, set_attendance
from league.party.actions.setup import name_league
from league.queues.actions.joining import join_queue
from league.rankings.actions import give_ranking
from league.roster.actions import find_or_add_players, keep_in_game_name
from league.seasons.actions import fix_ended_seasons, save_season
from league.servers.actions.results import take_result
from league.servers.actions.setup import save_server
from league.servers.parsing.results import LoggedMatch, LoggedPlayer
from ratings.engine.simulation import MEAN_SKILL
from ratings.replay import catch_up

SEED = 7
SIMULATOR = Actor("the simulator")
GUESTS_AT_A_PARTY = 18
TALENT_SD, KNACK_SD = 120, 90  # for all games alike, and for each: together the simulator's 150
IMPROVER_STARTS, IMPROVER_GAINS = -200, 70  # against the mean skill, and at each party
PLAY_STARTS, PLAY_LASTS = 14, timedelta(hours=9)
PLAYED_TODAY, RUNNING_FOR = timedelta(hours=4), timedelta(minutes=12)


def build_demo() -> None:
    with action():
        Demo().build()
    catch_up()
    fix_ended_seasons()


class Demo:
    def __init__(self) -> None:
        self.rng = random.Random(SEED)
        self.now = timezone.now().replace(microsecond=0)
        self.players = {player.name: player for player in find_or_add_players(cast.EVERYONE)}
        self.improver = self.players[cast.IMPROVER].pk
        talents = {p.pk: self.rng.gauss(MEAN_SKILL, TALENT_SD) for p in self.players.values()}
        talents[self.improver] = MEAN_SKILL + IMPROVER_STARTS
        self.tables = [
            SimulatedGame(
                plan,
                add_game(plan.name, plan.shape, **plan.settings),
                {player: self.rng.gauss(talent, KNACK_SD) for player, talent in talents.items()},
                self.rng,
            )
            for plan in cast.GAMES
        ]

    def build(self) -> None:
        name_league("Simulated League", "UTC")
        self.add_seasons()
        for player in self.named(cast.REGULARS[::4]):
            give_sprite(player)
        main = self.tables[0]
        set_levels(main.game, {p: main.guess_level(p.pk) for p in self.players.values()})
        for number, party in enumerate(cast.PAST_PARTIES):
            self.hold_past_party(party, cast.LONG_GONE if number < 2 else ())
            for table in self.tables:
                table.skills[self.improver] += IMPROVER_GAINS
        self.hold_running_party()
        hold_members_match(main.game, self.named(cast.PLAYING_AT_HOME))
        for name, owner in cast.IN_GAME_NAMES.items():
            keep_in_game_name(main.game, self.players[owner] if owner else None, name)
        self.add_server(self.tables[1].game)
        for name in cast.RANKERS:
            give_ranking(main.game, self.players[name], main.opinion(self.named(cast.HERE)))
        for table in self.tables:
            if table.game.positions:
                keepers = self.named(cast.EVERYONE[::2])
                set_positions(table.game, {player: [cast.POSITION] for player in keepers})
            if table.game.queue_size:
                issue_personal_links(None, member := self.named(cast.AWAY[:1]))
                join_queue(table.game, member[0])

    def add_server(self, game: Game) -> None:
        """With a result that waits for names. Its players are not at the party, so nor is it."""
        save_server(GameServer(name="Simulated server", game=game))
        teams = [[LoggedPlayer(name)] for name in cast.STRANGERS]
        take_result(game, LoggedMatch("simulated", teams, [1, 2], [10, 7]), self.now, self.now)

    def add_seasons(self) -> None:
        first, second = (
            self.now.date() - timedelta(days)
            for days in (cast.PAST_PARTIES[0].days_ago, cast.SECOND_SEASON_DAYS_AGO)
        )
        last = second - timedelta(1)
        save_season(Season(name="Season 1", first_day=first, last_day=last, least_matches=10))
        save_season(Season(name="Season 2", first_day=second, pull=0.1, least_matches=10))

    def named(self, names: Sequence[str]) -> list[Player]:
        return [self.players[name] for name in names]

    def afternoon(self, days_ago: int) -> datetime:
        return (self.now - timedelta(days_ago)).replace(hour=PLAY_STARTS, minute=0, second=0)

    def open(self, name: str, at: datetime) -> Event:
        event = open_event(name, self.tables[0].game)
        event.opened_at = at
        event.save(update_fields=["opened_at"])
        return event

    def play(
        self, event: Event, guests: Sequence[Player], start: datetime, span: timedelta
    ) -> None:
        turns = [table for table in self.tables for _ in range(table.plan.per_day)]
        self.rng.shuffle(turns)
        present = [player.pk for player in guests]
        store_checked_matches(
            [
                table.play(present, event, start + span * (turn + 1) / len(turns))
                for turn, table in enumerate(turns)
            ]
        )

    def hold_past_party(self, party: cast.Party, also: Sequence[str]) -> None:
        always, others = cast.REGULARS[:4], cast.REGULARS[4:]
        names = [*always, *also, *self.rng.sample(others, GUESTS_AT_A_PARTY - len(always))]
        event = self.open(party.name, self.afternoon(party.days_ago))
        set_attendance(event, self.named(names), Attendance.Status.GONE)
        for day in range(party.days):
            start = self.afternoon(party.days_ago - day)
            self.play(event, self.named(names), start, PLAY_LASTS)
        close_event(event, at=start + PLAY_LASTS + timedelta(hours=1))

    def hold_running_party(self) -> None:
        here, away, main = self.named(cast.HERE), self.named(cast.AWAY), self.tables[0]
        started = self.now - RUNNING_FOR
        today = started - RUNNING_FOR - PLAYED_TODAY
        yesterday = today - timedelta(days=1)
        event = self.open(cast.RUNNING_PARTY, yesterday)
        set_attendance(event, here, Attendance.Status.HERE)
        set_attendance(event, away, Attendance.Status.AWAY)
        regulars = [player for player in here + away if player.name in cast.REGULARS]
        self.play(event, regulars, yesterday, PLAY_LASTS)
        self.play(event, here + away, today, PLAYED_TODAY)

        present = [player.pk for player in here]
        friendly, judgement = (main.play(present, event, today) for _ in range(2))
        warm_up = replace(friendly, teams=[team[:2] for team in friendly.teams], side_table=True)
        store_checked_matches(
            [
                replace(warm_up, rated=False, note="A warm-up, on swapped seats."),
                replace(judgement, assumed=True, margin="", seats=()),
            ]
        )
        doubles = next(table for table in self.tables if table.plan.name == cast.TOURNAMENT_GAME)
        called = hold_tournament(event, doubles, SIMULATOR, until=started)
        free = [player for player in present if player not in called]
        match = start_match(event, main.game, main.pick_teams(free), SIMULATOR)
        amend_match(match.pk, SIMULATOR, played_at=started)
