"""A server's result finishes a match, adds to one or becomes one. Or else it waits for a person."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from itertools import chain

from django.utils import translation
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.names import name_key
from league.core.records import line_up
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.matches.actions.disputing import Claim, store_dispute
from league.matches.actions.play import finish_match, places
from league.matches.actions.writer import amend_match, record_match
from league.matches.queries.running import with_seat_holders
from league.models import Game, League, Match, Player
from league.models.changes import A_GAME_SERVER
from league.models.documents import MatchDocument, load_document
from league.models.matches import REPORTED
from league.models.players import InGameName, check_name_is_free
from league.models.servers import ServerResult
from league.models.tournaments import Leg
from league.roster.actions import find_or_add_players, keep_in_game_name
from league.servers.engine.sending import as_json
from league.servers.parsing.results import LoggedMatch
from league.servers.queries import Reading, arranged_like, side_names

SERVER = Actor(A_GAME_SERVER)
Status = ServerResult.Status
# What a game calls whoever has chosen no name. Next time that is someone else.
STOCK_NAME = re.compile(r"(unnamed ?|et)?player( \(\d+\))?", re.IGNORECASE)
NEW_PLAYER, NOBODY = "new", "nobody"
AS_LOGGED, IGNORE, ANOTHER_MATCH, AGAIN = "as-logged", "ignore", "another-match", "again"
ANSWERS = {
    Status.UNKNOWN_NAMES: (IGNORE,),
    Status.DISAGREES: (AS_LOGGED, IGNORE, ANOTHER_MATCH),
    Status.REFUSED: (AGAIN, IGNORE),
}


@action(guests=True)
def take_result(
    game: Game, logged: LoggedMatch, earliest: datetime, ended: datetime
) -> tuple[ServerResult, bool]:
    """The result, and whether it is new. It is kept even if no match can be made of it yet."""
    policy.check_reporter()
    game.check_sides_are_open()
    times = {"earliest_at": earliest, "ended_at": ended}
    result, is_new = game.server_results.get_or_create(
        key=logged.key, defaults={"logged": as_json(logged), **times}
    )
    if is_new:
        settle(result)
    return result, is_new


@policy.acting_as(None)
def settle(result: ServerResult) -> None:
    reading = Reading(result)
    result.event, result.match_id, result.cause = reading.event, reading.imported_match(), ""
    result.owns_match = False
    if result.match_id:
        mark(result, Status.STORED)
        return
    try:
        # Whoever reads the cause later may not share the language of this request.
        with action(), translation.override(League.load().language or translation.get_language()):
            status = Status.UNKNOWN_NAMES if reading.unknown else store(reading)
    except Refusal as refusal:
        status, result.cause = Status.REFUSED, str(refusal)
    mark(result, status)


def mark(result: ServerResult, status: str) -> None:
    result.status = status
    result.owns_match |= status == Status.STORED
    if status not in ServerResult.WAITING:
        result.logged, result.cause = None, ""
    result.save()


def store(reading: Reading) -> str:
    result, played = reading.result, reading.played
    if played is None:
        return Status.IGNORED
    keep_accounts(reading)
    found = reading.find_match(played)
    if found is None:
        store_as_new(reading, played, SERVER)
        return Status.STORED
    match_id, stored = found
    played = arranged_like(with_seat_holders(played, match_id), stored)
    is_running = stored.status == Match.Status.PLAYING
    holds = is_running or agrees(played, stored)
    if is_running:
        overrule(match_id, stored, played, SERVER)
    elif holds:
        seats = with_numbers(stored, played)
        finish_match(
            match_id, played.ranks or (), SERVER, scores=played.scores, seats=seats, map=played.map
        )
    elif played.teams == stored.teams and stored.status in REPORTED:
        amend_match(match_id, SERVER, seats=with_numbers(stored, played))
    if not holds and stored.status == Match.Status.WAITING:  # or time alone would make it count
        claim = Claim(played.ranks or (), played.scores) if played.teams == stored.teams else None
        store_dispute(match_id, stored, SERVER, _("The game server logged another result."), claim)
    result.match_id, result.event_id = match_id, stored.event_id
    result.owns_match = played.teams == stored.teams and stored.status in REPORTED
    return Status.STORED if holds else Status.DISAGREES


def keep_accounts(reading: Reading) -> None:
    """Of those who were known by name, so that they can change it from now on."""
    accounts = [each.account for each in reading.people if each.account]
    kept = set(InGameName.objects.filter(account__in=accounts).values_list("account", flat=True))
    for each in reading.people:
        if each.account and each.account not in kept and (player := reading.player_of(each)):
            keep_in_game_name(reading.result.game, player, each.name, each.account)


def store_as_new(reading: Reading, played: MatchDocument, actor: Actor) -> None:
    result = reading.result
    new = replace(played, event_id=reading.event.pk if reading.event else None)
    result.match_id = record_match(new, actor)[0].pk


def agrees(played: MatchDocument, stored: MatchDocument) -> bool:
    return (
        stored.status in REPORTED
        and line_up(played.teams) == line_up(stored.teams)
        and places(played.ranks or ()) == places(stored.ranks or ())
        and (not (played.scores and stored.scores) or played.scores == stored.scores)
    )


def with_numbers(stored: MatchDocument, played: MatchDocument) -> list[list[SeatRecord[int]]]:
    """The logged seats. What someone has entered of a player stays."""
    entered = {seat.player: seat for seat in chain(*stored.seats)}

    def completed(logged: SeatRecord[int]) -> SeatRecord[int]:
        seat = entered.get(logged.player, logged)
        said = {name_key(name) for name, _number in seat.stats}
        return seat._replace(
            score=logged.score if seat.score is None else seat.score,
            played_as=seat.played_as or logged.played_as,
            stats=(*seat.stats, *(each for each in logged.stats if name_key(each[0]) not in said)),
        )

    return [list(map(completed, team)) for team in played.seats]


def overrule(match_id: int, stored: MatchDocument, played: MatchDocument, actor: Actor) -> None:
    """The match becomes what the server saw, with the teams as they really played."""
    sides = side_names(played, stored, Leg.objects.filter(match=match_id).exists())
    finish_match(
        match_id,
        played.ranks or (),
        actor,
        scores=played.scores,
        correct=stored.status != Match.Status.PLAYING,
        teams=played.teams,
        sides=sides,
        seats=with_numbers(stored, played),
        map=played.map or stored.map,
    )


def still_waiting(result: ServerResult) -> ServerResult:
    result.refresh_from_db()
    if result.status not in ServerResult.WAITING:
        raise Refusal(_("Someone has already settled this result."))
    return result


@action(guests=True)
def name_players(result: ServerResult, answers: Mapping[int, Player | str]) -> None:
    """By a person's place among all in the result: a player, NEW_PLAYER or NOBODY."""
    policy.check_guest()
    reading = Reading(still_waiting(result))
    taken = set(reading.player_ids)
    for place, answer in answers.items():
        person = reading.people[place]
        if person not in reading.unknown:  # another phone was quicker
            continue
        player = answer if isinstance(answer, Player) else None
        if answer == NEW_PLAYER:
            policy.check_naming(None)
            check_name_is_free(person.name)
            [player] = find_or_add_players([person.name])
        if player and player.pk in taken:
            raise Refusal(_("%(player)s is already in this match.") % {"player": player})
        taken |= {player.pk} if player else set()
        if player and not person.account and STOCK_NAME.fullmatch(person.name):
            policy.check_naming(player)
            list(chain(*result.logged["teams"]))[place]["name"] = player.name
            result.save()
        else:
            keep_in_game_name(result.game, player, person.name, person.account)
    settle_due(result.game)


@action(guests=True)
def answer_for_result(result: ServerResult, answer: str, actor: Actor) -> None:
    reading = Reading(still_waiting(result))
    policy.check_server_result(result.event_id, reading.player_ids)
    if answer not in ANSWERS[Status(result.status)]:
        raise Refusal(_("This result has changed since you saw it. Look at it again."), "answer")
    played, stored = reading.played, load_document(result.match_id or 0)
    if answer == IGNORE:
        mark(result, Status.IGNORED)
    elif (
        answer == AGAIN
        or is_due(result)
        or reading.unknown
        or not (played and stored and result.match_id)
    ):
        settle(result)
    elif answer == AS_LOGGED:
        played = with_seat_holders(played, result.match_id)
        overrule(result.match_id, stored, arranged_like(played, stored), actor)
        mark(result, Status.STORED)
    else:
        with policy.acting_as(None):
            amend_match(result.match_id, SERVER, seats=without_numbers(stored, played))
            store_as_new(reading, played, actor)
        mark(result, Status.STORED)


def without_numbers(stored: MatchDocument, played: MatchDocument) -> list[list[SeatRecord[int]]]:
    """Takes back what `with_numbers` has added."""
    logged = {seat.player: seat for seat in chain(*played.seats)}

    def bare(seat: SeatRecord[int]) -> SeatRecord[int]:
        added = logged.get(seat.player) or SeatRecord(seat.player)
        numbers = {(name_key(name), number) for name, number in added.stats}
        return seat._replace(
            score=None if seat.score == added.score else seat.score,
            played_as="" if seat.played_as == added.played_as else seat.played_as,
            stats=tuple((name, n) for name, n in seat.stats if (name_key(name), n) not in numbers),
        )

    return [list(map(bare, team)) for team in stored.seats]


def is_due(result: ServerResult) -> bool:
    """Whether what it waits for has come another way, such as a new player or a correction."""
    reading = Reading(result)
    if reading.imported_match() or reading.other_owners().filter(match=result.match_id).exists():
        return True
    if result.status != Status.DISAGREES:
        return result.status == Status.UNKNOWN_NAMES and not reading.unknown
    stored, played = load_document(result.match_id or 0), reading.played
    if not (stored and played) or stored.status == Match.Status.PLAYING:
        return True
    return agrees(arranged_like(played, stored), stored)


def settle_due(game: Game | None = None) -> None:
    waiting = ServerResult.objects.filter(status__in=ServerResult.WAITING)
    for result in (waiting.filter(game=game) if game else waiting).select_related("game"):
        if is_due(result):
            with action():
                if fresh := waiting.filter(pk=result.pk).first():
                    settle(fresh)
