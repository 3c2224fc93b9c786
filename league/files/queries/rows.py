"""A file's matches, and who the names in them are."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from league.core.names import clean_name, name_key
from league.core.records import MatchRecord
from league.core.refusal import Refusal
from league.files.parsing.fingerprints import player_key
from league.models import Alias, Player
from league.models.documents import MatchDocument


@dataclass(frozen=True, slots=True)
class ImportRow:
    row: int
    record: MatchRecord
    played_at: datetime
    fingerprint: str
    game_index: int = 0  # among the plan's games


@dataclass(frozen=True)
class Correction:
    row: ImportRow
    match_id: int
    before: MatchDocument


class People:
    """Who each name in a file is: a player of the league, or someone new."""

    def __init__(self, records: list[MatchRecord], same_people: Mapping[str, str]) -> None:
        self.ids = dict(Alias.objects.values_list("key", "player"))
        self.ids.update(Player.objects.values_list("key", "pk"))
        self.names = dict(Player.objects.values_list("pk", "name"))
        # The first spelling in the file is the one that a new player gets.
        self.spellings: dict[str, str] = {}
        for name in dict.fromkeys(n for record in records for n in record.players):
            self.spellings.setdefault(player_key(name), name)
        self.same: dict[str, str] = {}
        for spelling, name in same_people.items():
            self._join(clean_name(spelling), clean_name(name))

    def _join(self, spelling: str, name: str) -> None:
        if name_key(spelling) not in self.spellings:
            raise Refusal(_("The file has nobody called %(spelling)s.") % {"spelling": spelling})
        if name_key(name) not in self.ids and name_key(name) not in self.spellings:
            raise Refusal(
                _("Neither the league nor the file has anybody called %(name)s.") % {"name": name}
            )
        if self.identify(spelling) == self.identify(name):
            return
        if name_key(spelling) in self.ids:
            raise Refusal(
                _("%(spelling)s is already a player. Merge the two in the admin.")
                % {"spelling": spelling}
            )
        if name_key(spelling) in self.same:
            raise Refusal(_("%(spelling)s cannot be two people.") % {"spelling": spelling})
        self.same[name_key(spelling)] = name_key(name)

    def identify(self, name: str) -> int | str:
        """A player's id, or the key of a name that is new."""
        key = player_key(name)
        while key in self.same:
            key = self.same[key]
        return self.ids.get(key, key)

    def name_of(self, name: str) -> str:
        person = self.identify(name)
        return self.names[person] if isinstance(person, int) else self.spellings[person]
