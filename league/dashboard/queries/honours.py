"""The awards in words, for the recap, the TV, a player's part and the pictures."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.core.formatting import percent
from league.core.wording import change_text, number_text
from league.dashboard.queries.awards import Awards
from league.models import Game, Player
from league.models.seasons import Title
from ratings.models import Trophy

Kind = Trophy.Kind
PLACES = {
    1: gettext_lazy("First place"),
    2: gettext_lazy("Second place"),
    3: Title.THIRD.label,
}
# Each award's symbol and name.
AWARDS = {
    Kind.GAME.value: ("cup", gettext_lazy("Best at %(game)s")),
    Kind.SCORER.value: ("scorer", gettext_lazy("Top of the scoreboard")),
    Kind.BEST_PLAYER.value: ("star", gettext_lazy("Best player")),
    Kind.IMPROVED.value: ("rise", gettext_lazy("Most improved")),
    Kind.DUO.value: ("duo", gettext_lazy("Best duo")),
    Kind.UPSET.value: ("upset", gettext_lazy("Biggest upset")),
    Kind.STREAK.value: ("streak", gettext_lazy("Longest streak")),
    Kind.MOST_MATCHES.value: ("clock", gettext_lazy("Most matches")),
}


class Honour(NamedTuple):
    key: str  # names its slide on the TV
    symbol: str
    title: str
    players: list[Player]
    detail: str
    game: Game | None = None
    url: str = ""


def award_of(kind: str, game: Game | None = None) -> tuple[str, str]:
    symbol, name = AWARDS[kind]
    return symbol, name % {"game": game}


def count_matches(count: int) -> str:
    return ngettext("%(count)s match", "%(count)s matches", count) % {"count": count}


def won_of(wins: int, matches: int) -> str:
    return _("Won %(wins)s of %(matches)s") % {"wins": wins, "matches": matches}


def won_together(wins: int, matches: int) -> str:
    return _("Won %(wins)s of %(matches)s together.") % {"wins": wins, "matches": matches}


def wins_in_a_row(count: int) -> str:
    return ngettext("%(count)s win in a row", "%(count)s wins in a row", count) % {"count": count}


def won_with(chance: float) -> str:
    return _("Won with a %(chance)s chance") % {"chance": percent(chance)}


def extra_wins(number: float) -> str:
    return _("Extra wins: %(number)s") % {"number": change_text(number, 1)}


def list_honours(awards: Awards) -> list[Honour]:
    """Every award but the podium."""
    return [*honours_by_game(awards), *honours_overall(awards)]


def honours_by_game(awards: Awards) -> Iterator[Honour]:
    for game, players, above_forecast in awards.game_winners:
        award, detail = award_of(Kind.GAME, game), extra_wins(above_forecast)
        yield Honour(f"winner-{game.pk}", *award, players, detail, game)
    for game, lines in awards.top_scorers:
        detail = _("%(label)s: %(average)s a match in %(game)s") % {
            "label": game.score_heading,
            "average": number_text(lines[0].average or 0, ".1f"),
            "game": game,
        }
        players = [line.player for line in lines]
        yield Honour(f"scorer-{game.pk}", *award_of(Kind.SCORER), players, detail, game)


def honours_overall(awards: Awards) -> Iterator[Honour]:
    if best := awards.best_players:
        detail = ngettext(
            "Named the best in %(count)s match", "Named the best in %(count)s matches", best.games
        ) % {"count": best.games}
        yield Honour("best-player", *award_of(Kind.BEST_PLAYER), best.players, detail)
    # Team-mates often gain the same, and then share one card.
    gains: dict[tuple[Game, int, int], list[Player]] = {}
    for player, game, points, games in awards.most_improved:
        gains.setdefault((game, points, games), []).append(player)
    for (game, points, games), players in gains.items():
        detail = ngettext(
            "%(points)s in %(game)s, over %(count)s match",
            "%(points)s in %(game)s, over %(count)s matches",
            games,
        ) % {"points": change_text(points), "game": game, "count": games}
        key = f"improved-{game.pk}-{games}"
        yield Honour(key, *award_of(Kind.IMPROVED), players, detail, game)
    if duo := awards.best_duo:
        detail = f"{won_together(duo.wins, duo.games)} {extra_wins(duo.above_forecast)}"
        yield Honour("duo", *award_of(Kind.DUO), duo.players, detail)
    if upset := awards.upset:
        detail = f"{won_with(upset.line.win_chance)} · {upset.game}"
        url = reverse("match", args=[upset.line.match])
        yield Honour("upset", *award_of(Kind.UPSET), upset.players, detail, upset.game, url)
    if streak := awards.longest_streak:
        detail = wins_in_a_row(streak.games)
        yield Honour("streak", *award_of(Kind.STREAK), streak.players, detail)
    if most := awards.most_games:
        detail = count_matches(most.games)
        yield Honour("most-games", *award_of(Kind.MOST_MATCHES), most.players, detail)
