"""Matches with all that a page shows of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from django.utils.translation import gettext as _

from league.core.default_names import local_name
from league.core.margins import margin_of_scores
from league.core.names import name_key
from league.core.records import LOST, WON, stamp_of
from league.core.stats import Stats
from league.core.translation import gettext_noop
from league.matches.queries.hands import HandCard, hand_cards
from league.models import Game, Match, Player, Seat, Side
from league.models.documents import SEAT_DETAILS
from league.models.matches import REPORTED
from league.models.roles import Deal
from league.models.tournaments import Appearance, teams_by_side
from ratings.current import current_state, forecast_from, state_at_start
from ratings.engine.state import RatingState, outcome_of
from ratings.models import RatingSnapshot

TEAM_COLOURS = (
    *(gettext_noop("Blue"), gettext_noop("Orange"), gettext_noop("Green"), gettext_noop("Pink")),
    *(gettext_noop("Violet"), gettext_noop("Yellow"), gettext_noop("Teal"), gettext_noop("Red")),
)
TABLE_COLOUR = 4  # of all who have a secret role, which must not be that of a usual side


@dataclass(frozen=True)
class SeatCard:
    player: Player
    snapshot: RatingSnapshot | None
    score: float | None = None
    best: bool = False
    played_as: str = ""
    handicap: str = ""
    position: str = ""
    stats: Stats = ()
    hand: HandCard | None = None  # while the match runs

    @property
    def note(self) -> str:
        return " · ".join(filter(None, [self.position, self.played_as, self.handicap]))


@dataclass(frozen=True)
class SideCard:
    position: int
    name: str
    seats: list[SeatCard]
    place: int | None
    outcome: str  # "win", "draw", "loss", or "" with no result
    score: float | None
    win_chance: float | None  # as forecast before the match
    is_turned: bool = False  # the two sides have each other's usual place

    @property
    def colour(self) -> int:
        return (self.position ^ self.is_turned) % len(TEAM_COLOURS)

    @property
    def lone_player(self) -> Player | None:
        """The player after whom the side is named, if it is."""
        alone = len(self.seats) == 1 and self.seats[0].player.name == self.name
        return self.seats[0].player if alone else None


@dataclass(frozen=True)
class MatchCard:
    match: Match
    game: Game
    sides: list[SideCard]
    # While the roles are secret the sides have no seats, and this stands for them all.
    table: SideCard | None = None
    deal: Deal | None = None

    @property
    def chances(self) -> list[float]:
        return [side.win_chance for side in self.sides if side.win_chance is not None]

    @property
    def player_ids(self) -> list[int]:
        return [seat.player.pk for side in self.sides_as_shown for seat in side.seats]

    @property
    def hands(self) -> list[HandCard]:
        return [seat.hand for side in self.sides for seat in side.seats if seat.hand]

    @property
    def hands_chosen(self) -> int:
        return sum(bool(hand.chosen) for hand in self.hands)

    @property
    def stamp(self) -> str:
        """Of the teams as they are shown, so none for secret ones."""
        teams = [[seat.player.pk for seat in side.seats] for side in self.sides]
        return "" if self.table else stamp_of(teams)

    @property
    def sides_as_shown(self) -> list[SideCard]:
        """Two sides keep their left and right. More are listed in finishing order."""
        if self.table:
            return [self.table]
        if len(self.sides) <= 2:
            return self.sides
        return sorted(self.sides, key=lambda side: side.place or 0)

    @property
    def is_free_for_all(self) -> bool:
        return len(self.sides) > 2 and all(side.lone_player for side in self.sides)

    @property
    def is_side_duel(self) -> bool:
        """At a side table, with everyone on a side of their own, so there are no teams to mix."""
        return self.match.side_table and len(self.player_ids) == len(self.sides)

    @property
    def winners(self) -> list[SideCard]:
        return [side for side in self.sides if side.place == 1]

    @property
    def losers(self) -> list[SideCard]:
        return [side for side in self.sides if side.place != 1]

    @property
    def score_margin(self) -> str:
        ranks = [side.place for side in self.sides if side.place]
        scores = [side.score for side in self.sides if side.score is not None]
        is_complete = len(ranks) == len(scores)
        return margin_of_scores(ranks, scores, self.game.high_score_wins) if is_complete else ""

    @property
    def margin(self) -> str:
        return self.match.margin or self.score_margin

    @property
    def margin_label(self) -> str:
        return str(dict(Match.MARGINS).get(self.margin, ""))

    @property
    def is_friendly(self) -> bool:
        return not self.match.rated and not self.game.co_op

    @property
    def headline(self) -> str:
        if self.match.status not in REPORTED:
            return str(Match.Status(self.match.status).label)
        if self.game.co_op:
            return _("The team won") if self.winners else _("The team lost")
        if len(self.winners) != 1:
            return _("Draw")
        name = self.winners[0].name
        return (
            _("%(name)s would win") % {"name": name}
            if self.match.assumed
            else _("%(name)s won") % {"name": name}
        )


def team_name(position: int, names: list[str], side_name: str = "") -> str:
    """The side's own name, or else a lone player's, or else the team's colour."""
    if side_name or len(names) == 1:
        return local_name(side_name) or names[0]
    if position < len(TEAM_COLOURS):
        return _(TEAM_COLOURS[position])
    return _("Team %(number)s") % {"number": position + 1}


def is_turned(game: Game, names: Sequence[str]) -> bool:
    """Whether the side that is drawn in blue comes second, as a game server may have it."""
    first = next(iter(game.side_names), TEAM_COLOURS[0])
    return len(names) == 2 and name_key(names[1]) == name_key(first) and not game.hides_roles


def role_names(game: Game) -> list[str]:
    """The first is everyone else's."""
    names = [*game.side_names, "", ""][: max(len(game.side_names), 2)]
    return [team_name(position, [], name) for position, name in enumerate(names)]


def match_cards(matches: Iterable[Match]) -> list[MatchCard]:
    """Give matches with their `game` selected."""
    listed = list(matches)
    snapshots = {
        (snapshot.match_id, snapshot.player_id): snapshot
        for snapshot in RatingSnapshot.objects.filter(match__in=listed)
    }
    hands = hand_cards(match for match in listed if match.status == Match.Status.PLAYING)
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=listed).select_related("player"):
        snapshot = snapshots.get((seat.match_id, seat.player_id))
        details = {name: getattr(seat, name) for name in SEAT_DETAILS}
        hand = hands.get((seat.match_id, seat.player_id))
        seats[seat.side_id].append(SeatCard(seat.player, snapshot, hand=hand, **details))
    sides = defaultdict(list)
    for side in Side.objects.filter(match__in=listed):
        sides[side.match_id].append((side, seats[side.pk]))
    being_played = {match.game for match in listed if match.status == Match.Status.PLAYING}
    states = {game.pk: current_state(game) for game in being_played}
    dealt = Deal.objects.filter(match__in=[match for match in listed if match.game.hides_roles])
    deals = {deal.match_id: deal for deal in dealt.select_related("narrator")}
    entered = entered_teams(listed, sides)
    return [
        secret_card(match, sides[match.pk], deals.get(match.pk))
        if match.game.keeps_secret(any(side.rank is not None for side, _seats in sides[match.pk]))
        else MatchCard(match, match.game, side_cards(match, sides[match.pk], states, entered))
        for match in listed
    ]


def entered_teams(
    matches: list[Match], sides: Mapping[int, list[tuple[Side, list[SeatCard]]]]
) -> dict[int, str]:
    """By side id: the name of the tournament's team that it was."""
    began_for: dict[int, dict[int, int]] = defaultdict(dict)
    names: dict[int | None, str] = {None: ""}
    rows = Appearance.objects.filter(leg__match__in=[match for match in matches if match.started])
    for match, player, team, name in rows.values_list("leg__match", "player", "team", "team__name"):
        began_for[match][player], names[team] = team, name
    found: dict[int, str] = {}
    for match, appearances in began_for.items():
        players = [[seat.player.pk for seat in seats] for _side, seats in sides[match]]
        teams = zip(sides[match], teams_by_side(players, appearances), strict=True)
        found |= {side.pk: names[team] for (side, _seats), team in teams}
    return found


def secret_card(
    match: Match, sides: list[tuple[Side, list[SeatCard]]], deal: Deal | None
) -> MatchCard:
    """Who plays, and how many have each role. The chances would tell more."""
    nobody = SideCard(TABLE_COLOUR, "", [], None, "", None, None)
    empty = [
        replace(nobody, position=side.position, name=team_name(side.position, [], side.name))
        for side, _seats in sides
    ]
    sizes = [f"{side.name} ×{len(seats)}" for side, (_, seats) in zip(empty, sides, strict=True)]
    players = sorted((seat.player for _, seats in sides for seat in seats), key=attrgetter("key"))
    table = replace(nobody, name=" · ".join(sizes), seats=[SeatCard(p, None) for p in players])
    return MatchCard(match, match.game, empty, table, deal)


def side_cards(
    match: Match,
    sides: list[tuple[Side, list[SeatCard]]],
    states: dict[int, RatingState],
    entered: Mapping[int, str],
) -> list[SideCard]:
    chances = [
        seats[0].snapshot.win_chance if seats and seats[0].snapshot else None
        for _side, seats in sides
    ]
    teams = [[seat.player.pk for seat in seats] for _side, seats in sides]
    if match.status == Match.Status.PLAYING and len(teams) > 1 and all(teams):
        carried = {s.player.pk: s.handicap for _side, seats in sides for s in seats if s.handicap}
        names = [side.name for side, _seats in sides]
        state = state_at_start(states[match.game_id], match.played_at)
        chances = list(forecast_from(state, teams, names, carried))
    ranks: list[float] = [side.rank for side, _seats in sides if side.rank is not None]
    if len(sides) == 1:  # a co-op team finishes before the game itself, or after it
        ranks.append((WON[0] + LOST[0]) / 2)
    cards, turned = [], is_turned(match.game, [side.name for side, _seats in sides])
    for (side, seats), chance in zip(sides, chances, strict=True):
        place, outcome = None, ""
        if match.status in REPORTED and side.rank is not None:
            place = 1 + sum(rank < side.rank for rank in ranks)
            outcome = outcome_of(side.rank, ranks)
        own_name = local_name(side.name) or entered.get(side.pk)
        name = own_name or (_("The team") if len(sides) == 1 else "")
        name = name or team_name(side.position, [seat.player.name for seat in seats])
        cards.append(
            SideCard(side.position, name, seats, place, outcome, side.score, chance, turned)
        )
    return cards
