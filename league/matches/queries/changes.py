"""The change log in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from league.core.default_names import local_name
from league.core.names import name_key
from league.core.records import WON
from league.core.seats import stat_names
from league.core.wording import number_text
from league.models import Change, Event, Game, Match, Player
from league.models.documents import MatchDocument
from league.models.matches import UNDATED

GONE = _("(deleted)")


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Names:
    """What the ids in some documents stand for."""

    players: dict[int, Player]
    games: dict[int, Game]
    events: dict[int, Event]

    @classmethod
    def load(cls, documents: Iterable[MatchDocument | None]) -> "Names":
        matches = [match for match in documents if match]
        return cls(
            Player.objects.in_bulk({player for match in matches for player in match.players}),
            Game.objects.in_bulk({match.game_id for match in matches}),
            Event.objects.in_bulk({match.event_id for match in matches if match.event_id}),
        )

    def is_secret(self, match: MatchDocument) -> bool:
        game = self.games.get(match.game_id)
        return game is not None and game.keeps_secret(match.ranks is not None)

    def everyone(self, match: MatchDocument) -> list[str]:
        """In an order that says nothing of the sides."""
        return sorted((str(self.players.get(pk, GONE)) for pk in match.players), key=name_key)

    def result(self, match: MatchDocument) -> str:
        """Such as "Fox, Moth (10) beat Pike, Wren (7)", or "1. Fox · 2. Moth · 3. Pike"."""
        if self.is_secret(match):
            return _("Secret roles: %(players)s") % {"players": ", ".join(self.everyone(match))}
        sides = [self.side(match, position) for position in range(len(match.teams))]
        if match.ranks is None:
            return reduce(
                lambda first, second: _("%(home)s v %(away)s") % {"home": first, "away": second},
                sides,
            )
        if match.co_op:
            message = _("%(team)s won") if match.ranks == WON else _("%(team)s lost")
            return message % {"team": sides[0]}
        ranked = sorted(zip(match.ranks, sides, strict=True), key=itemgetter(0))
        if len(ranked) == 2:
            (best, first), (worst, second) = ranked
            message = (
                _("%(first)s drew with %(second)s")
                if best == worst
                else _("%(first)s beat %(second)s")
            )
            return message % {"first": first, "second": second}
        ranks = sorted(match.ranks)
        return " · ".join(f"{ranks.index(rank) + 1}. {side}" for rank, side in ranked)

    def side(self, match: MatchDocument, position: int) -> str:
        text = ", ".join(str(self.players.get(player, GONE)) for player in match.teams[position])
        if match.sides and match.sides[position]:
            text = f"{local_name(match.sides[position])}: {text}"
        return f"{text} ({number_text(match.scores[position])})" if match.scores else text

    def facts(self, match: MatchDocument | None) -> dict[str, str]:
        if match is None:
            return {}
        time, chance = timezone.localtime(match.played_at), match.win_probability
        facts: dict[Any, object] = {
            _("Result"): self.result(match),
            _("Game"): self.games.get(match.game_id, GONE),
            _("Event"): self.events.get(match.event_id, GONE) if match.event_id else "",
            _("Time"): _("undated") if match.played_at == UNDATED else f"{time:%Y-%m-%d %H:%M:%S}",
            _("Status"): status_in_words(match),
            _("Difficulty") if match.co_op else _("Map"): match.map,
            _("How it felt"): dict(Match.MARGINS).get(match.margin, ""),
            _("Friendly"): "" if match.rated or match.co_op else _("yes"),
            _("Never played"): _("yes") if match.assumed else "",
            _("Winners' chance"): "" if chance is None else number_text(chance),
            _("Note"): match.note,
            _("Players' scores"): self.per_seat(match, "score"),
            **self.stats(match),
            _("Best player"): self.per_seat(match, "best"),
            _("Played as"): self.per_seat(match, "played_as"),
            _("Position"): self.per_seat(match, "position"),
            _("Handicap"): self.per_seat(match, "handicap"),
        }
        return {str(label): str(value) for label, value in facts.items()}

    def per_seat(self, match: MatchDocument, detail: str) -> str:
        if self.is_secret(match):
            return ""
        parts = []
        for seat in (seat for team in match.seats for seat in team):
            name, value = self.players.get(seat.player, GONE), getattr(seat, detail)
            if isinstance(value, float):
                parts.append(f"{name}: {number_text(value)}")
            elif value:
                parts.append(str(name) if value is True else f"{name}: {value}")
        return ", ".join(parts)

    def stats(self, match: MatchDocument) -> dict[str, str]:
        seats = [] if self.is_secret(match) else match.seats
        return {
            _("Scoreboard: %(name)s") % {"name": local_name(name)}: ", ".join(
                f"{self.players.get(seat.player, GONE)}: {number_text(number)}"
                for seat in chain(*seats)
                if (number := dict(seat.stats).get(name)) is not None
            )
            for name in stat_names(seats)
        }

    def differences(
        self, before: MatchDocument | None, after: MatchDocument | None
    ) -> list[Difference]:
        old, new = self.facts(before), self.facts(after)
        rows = (Difference(label, old.get(label, ""), new.get(label, "")) for label in old | new)
        return [row for row in rows if row.before != row.after]


def status_in_words(match: MatchDocument) -> str:
    is_void = match.status == Match.Status.ABANDONED and match.ranks
    return str(
        pgettext("a match's status", "Void") if is_void else Match.Status(match.status).label
    )


def versions_of(change: Change) -> tuple[MatchDocument | None, MatchDocument | None]:
    return (
        MatchDocument.from_json(change.before) if change.before else None,
        MatchDocument.from_json(change.after) if change.after else None,
    )


def changes_with(player_id: int) -> QuerySet[Change]:
    """Those in which the player has a seat, before or after. SQLite cannot look in an array."""
    number = f"[^0-9]{player_id}[^0-9]"
    return Change.objects.filter(Q(before__teams__regex=number) | Q(after__teams__regex=number))
