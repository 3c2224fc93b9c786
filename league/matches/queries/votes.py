"""What the players of a running match have asked for, and whether enough of them agree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from league.matches.queries.changes import Names
from league.models import Player
from league.models.documents import MatchDocument
from league.models.running import MatchVote, Substitution

# Until then little has been decided, so a substitute takes the seat, and the result with it.
EARLY = timedelta(minutes=10)


@dataclass
class Votes:
    match: MatchDocument
    is_secret: bool
    cast: list[MatchVote] = field(default_factory=list)
    substitutions: list[Substitution] = field(default_factory=list)

    @property
    def teams(self) -> list[list[int]]:
        """As they are playing now: with substitutes who have no seat, in place of its holder."""
        teams = [list(team) for team in self.match.teams]
        for each in self.substitutions:
            if not each.took_seat:
                teams = [[each.joined_id if p == each.left_id else p for p in t] for t in teams]
        return teams

    @property
    def players(self) -> list[int]:
        return [player for team in self.teams for player in team]

    @property
    def substitutes(self) -> dict[int, Player]:
        return {each.joined_id: each.joined for each in self.substitutions}

    def voters(self, replace: int | None = None) -> list[int]:
        """With no player, those who want the match cancelled."""
        return [vote.voter_id for vote in self.cast if vote.replace_id == replace]

    @property
    def groups(self) -> list[set[int]]:
        """Each of which has to agree: two teams, or else all as one."""
        groups = self.teams if len(self.teams) == 2 and not self.is_secret else [self.players]
        return list(map(set, groups))

    @property
    def missing(self) -> set[int]:
        """By the word of half of each group. Or two no-shows would each need the other's vote."""
        groups, voted = self.groups, {vote.voter_id for vote in self.cast}
        return {
            player
            for player in {vote.replace_id for vote in self.cast if vote.replace_id} - voted
            if all(
                2 * len(group.intersection(self.voters(player))) >= len(group) for group in groups
            )
        }

    def lacking(self, replace: int | None = None) -> int:
        """The votes that are still needed. Who is missing or being replaced is not asked."""
        absent = self.missing | ({replace} if replace else set(self.open_seats))
        present = [group - absent for group in self.groups]
        agree = self.voters(replace)
        return sum(
            max(len(group) // 2 + 1 - len(group.intersection(agree)), 0)
            for group in present
            if group
        )

    def can_be_replaced(self, player: int) -> bool:
        """By the players' own say. Alone on a side, their opponents would decide it alone."""
        return not self.is_secret and any(player in team and team[1:] for team in self.teams)

    def is_no_show(self, player: int) -> bool:
        return self.can_be_replaced(player) and not self.lacking(player)

    @property
    def no_shows(self) -> set[int]:
        return {player for player in self.players if self.is_no_show(player)}

    @property
    def open_seats(self) -> list[int]:
        asked = {vote.replace_id for vote in self.cast}
        return [
            player
            for player in self.players
            if player in asked and (player in self.voters(player) or self.is_no_show(player))
        ]

    def seat_goes_to_substitute(self, player: int, played: timedelta) -> bool:
        """Otherwise leaving would be a way out of a match that is being lost."""
        if player not in self.match.players:
            return False
        times = [vote.at for vote in self.cast if vote.replace_id == player != vote.voter_id]
        never_came = self.is_no_show(player) and times[0] - self.match.played_at < EARLY
        return played < EARLY or never_came


def load_votes(matches: Mapping[int, MatchDocument], known: Names) -> dict[int, Votes]:
    votes = {pk: Votes(match, known.is_secret(match)) for pk, match in matches.items()}
    for vote in MatchVote.objects.filter(match__in=matches).select_related("voter"):
        votes[vote.match_id].cast.append(vote)
    for each in Substitution.objects.filter(match__in=matches).select_related("left", "joined"):
        votes[each.match_id].substitutions.append(each)
    return votes


def votes_in(match_id: int, match: MatchDocument) -> Votes:
    return load_votes({match_id: match}, Names.load([match]))[match_id]
