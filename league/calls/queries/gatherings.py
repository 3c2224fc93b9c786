"""Where people are expected: at a ready check, a running match or a tournament's next match."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.calls.queries.call import Answer, Call
from league.core.places import home_of, url_at
from league.core.wording import list_names, some_names
from league.matches.queries.cards import MatchCard, SideCard, match_cards
from league.models import Change, Event, Game, Match, Player
from league.models.queues import QueueEntry
from league.models.running import Substitution
from league.models.tournaments import Leg, Tournament
from league.queues.queries import Queue
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State

READY_CHECK, MATCH, FIXTURE = "ready-check", "match", "fixture"
NEW_TEAMS_SHOWN = timedelta(minutes=5)
NAMES_SHOWN = 4
TO_THE_MATCH = gettext_lazy("To the match")


@dataclass(frozen=True)
class Gathering:
    kind: str
    number: int  # the id of a match or a fixture, or what tells one ready check from the others
    game: Game
    event: Event | None
    calls: dict[Player, Call]  # for everyone who takes part
    ready: frozenset[Player] = field(default_factory=frozenset)

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.number}"

    @property
    def event_id(self) -> int | None:
        return self.event.pk if self.event else None


def ready_checks() -> Iterator[Gathering]:
    checks = defaultdict(list)
    asked = QueueEntry.objects.filter(answer_by__gt=timezone.now())
    for entry in asked.select_related("game", "player"):
        checks[entry.game, entry.size, entry.answer_by].append(entry)
    for (game, size, answer_by), entries in checks.items():
        assert answer_by
        number = int(f"{answer_by.timestamp():.0f}{entries[0].pk}")
        key, ready = f"{READY_CHECK}-{number}", frozenset(e.player for e in entries if e.ready)
        asking = Call(
            key,
            _("Your match is ready"),
            _("The queue for %(game)s is full.") % {"game": Queue(game, size).name},
            answers=(Answer(gettext_lazy("I am ready"), reverse("call-ready")),),
            answer_by=answer_by,
        )
        unready = [entry.player for entry in entries if not entry.ready]
        waiting = Call(
            f"{key}-answered",
            _("You are ready"),
            _("No answer yet from %(players)s.") % {"players": few_names(unready)},
            answers=(Answer(gettext_lazy("Call them"), url_at(None, "call-missing", key), False),),
            answer_by=answer_by,
            rings=False,
        )
        calls = {entry.player: waiting if entry.ready else asking for entry in entries}
        yield Gathering(READY_CHECK, number, game, None, calls, ready)


def running_matches() -> Iterator[Gathering]:
    running = Match.objects.filter(status=Match.Status.PLAYING).select_related("game", "event")
    if not (matches := list(running)):
        return
    ids = [match.pk for match in matches]
    stations = dict(Leg.objects.filter(match__in=ids).values_list("match", "pairing__station"))
    new_teams = Change.objects.filter(match_id__in=ids, verb="re-balanced").order_by()
    mixed_at = dict(new_teams.values_list("match_id").annotate(Max("at")))
    substitutions = defaultdict(list)
    for each in Substitution.objects.filter(match__in=ids).select_related("left", "joined"):
        substitutions[each.match_id].append(each)
    for card in match_cards(matches):
        match = card.match
        since = mixed_at.get(match.pk, match.played_at)
        calls = dict(match_calls(card, since, stations.get(match.pk), substitutions[match.pk]))
        yield Gathering(MATCH, match.pk, match.game, match.event, calls)


def match_calls(
    card: MatchCard, since: datetime, station: int | None, substitutions: list[Substitution]
) -> Iterator[tuple[Player, Call]]:
    """While roles are secret a card has all at one table, so not even a call's key tells them."""
    match = card.match
    sides = {seat.player: side for side in card.sides_as_shown for seat in side.seats}
    for each in substitutions:
        if not each.took_seat and each.left in sides:
            sides[each.joined] = sides.pop(each.left)
    teams = defaultdict(list)
    for player, side in sides.items():
        teams[side.position].append(player)
    came_in = {each.joined: each for each in substitutions}
    place = [match.game.name, match.map]
    place += [_("Station %(number)s") % {"number": station}] if station else []
    place += [_("Side table")] if match.side_table else []
    url = home_of(match.event)
    for player, side in sides.items():
        mates = [mate for mate in teams[side.position] if mate != player]
        has_team = not card.table and len(card.sides) > 1 and not side.lone_player
        call = Call(
            f"{MATCH}-{match.pk}-{side.position}",  # so it rings again for whoever changes team
            _("Your match has started"),
            " · ".join(filter(None, [describe_side(card, side, mates), *place])),
            match.event_id,
            url,
            TO_THE_MATCH,
            shown_until=since + NEW_TEAMS_SHOWN,
            colour=side.colour if has_team else None,
        )
        if (step := came_in.get(player)) is not None:
            headline = _("You come in for %(player)s") % {"player": step.left}
            call = replace(call, headline=headline, shown_until=step.at + NEW_TEAMS_SHOWN)
        yield player, call


def describe_side(card: MatchCard, side: SideCard, mates: list[Player]) -> str:
    if card.table:
        return _("The roles are dealt")
    if len(card.sides) == 1:
        return _("With %(players)s") % {"players": few_names(mates)} if mates else ""
    if mates:
        return _("You are in %(team)s, with %(players)s") % {
            "team": side.name,
            "players": few_names(mates),
        }
    others = [other.name for other in card.sides if other is not side]
    if side.lone_player:
        return _("Against %(opponents)s") % {"opponents": few_names(others)}
    return _("You play as %(side)s") % {"side": side.name}


def called_fixtures() -> Iterator[Gathering]:
    """Once its match runs, a fixture is among the running matches."""
    at_stations = Tournament.objects.filter(event__closed_at=None, pairings__station__isnull=False)
    for tournament_id in set(at_stations.values_list("pk", flat=True)):
        state = State(tournament_id)
        board, tournament = TournamentBoard(state), state.tournament
        event = tournament.event
        for fixture in state.fixtures:
            if fixture.id not in state.stations or fixture.running or fixture.outcome:
                continue
            card = board.describe_fixture(fixture)
            calls: dict[Player, Call] = {}
            for team in card.starters:
                others = [other.name for other in card.starters if other is not team]
                against = _("Against %(opponents)s") % {"opponents": few_names(others)}
                own = "" if tournament.is_solo else _("You are in %(team)s") % {"team": team.name}
                call = Call(
                    f"{FIXTURE}-{fixture.id}-{card.station}-{len(card.match_ids)}",
                    _("Go to station %(number)s") % {"number": card.station},
                    " · ".join(filter(None, [own, against, tournament.name])),
                    event.pk,
                    home_of(event),
                    TO_THE_MATCH,
                )
                calls |= dict.fromkeys(team.players, call)
            yield Gathering(FIXTURE, fixture.id, tournament.game, event, calls)


KINDS = {READY_CHECK: ready_checks, MATCH: running_matches, FIXTURE: called_fixtures}


def all_gatherings() -> list[Gathering]:
    return [gathering for find in KINDS.values() for gathering in find()]


def find_gathering(key: str) -> Gathering | None:
    find = KINDS.get(key.rpartition("-")[0])
    return next((each for each in find() if each.key == key), None) if find else None


def few_names(names: list[Player] | list[str]) -> str:
    if len(names) <= NAMES_SHOWN:
        return list_names(names)
    return some_names(names[: NAMES_SHOWN - 1], len(names))
