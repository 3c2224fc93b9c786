"""What a replay from nothing gives, worked out with none of the product's replay code."""

from django.utils import timezone

from league.models import Game, Match
from league.models.matches import UNDATED
from ratings.engine.protocol import Result
from ratings.inputs import empty_state
from ratings.models import Rating, RatingSnapshot
from ratings.replay import catch_up


def results_of(game):
    sign = 1 if game.high_score_wins else -1
    matches = Match.objects.filter(game=game, status="finished", rated=True)
    for match in matches.order_by("played_at", "id").prefetch_related("sides__seats"):
        sides = match.sides.all()
        teams = [[seat.player_id for seat in side.seats.all()] for side in sides]
        if len(teams) < 2 or not all(teams):
            continue
        scores, names = [side.score for side in sides], [side.name for side in sides]
        seats, stats = [seat for side in sides for seat in side.seats.all()], {}
        for seat in seats:
            for name, number in seat.stats:
                stats.setdefault(name, {})[seat.player_id] = number
        result = Result(
            teams,
            [side.rank for side in sides],
            None if None in scores else [sign * score for score in scores],
            match.margin or None,
            None if match.played_at == UNDATED else match.played_at.timestamp() / 86_400,
            names if any(names) else None,
            match.assumed,
            match.win_probability,
            player_scores={s.player_id: sign * s.score for s in seats if s.score is not None},
            stats=stats,
            stars=[seat.player_id for seat in seats if seat.best],
            handicaps={seat.player_id: seat.handicap for seat in seats if seat.handicap},
        )
        yield match.pk, result


def rounded(row):
    return tuple(round(value, 4) if isinstance(value, float) else value for value in row)


def assert_ratings_are_fresh():
    catch_up()
    for game in Game.objects.all():
        state, history = empty_state(game), list(results_of(game))
        if not state.system.resumable:
            state.system.prefit([result for _, result in history])
        snapshots = [
            rounded((match, position, move.player, move.step, move.rating_after, move.win_chance))
            for position, (match, result) in enumerate(history, 1)
            for move in state.apply(result)
        ]
        fields = "match", "position", "player", "step", "rating_after", "win_chance"
        stored = RatingSnapshot.objects.filter(game=game).values_list(*fields)
        assert sorted(map(rounded, stored)) == sorted(snapshots)

        ratings = []
        state.start_seasons(timezone.now().timestamp() / 86_400)
        for player, tally in state.tallies.items():
            rating, uncertainty = state.system.standing(player)
            division = game.divisions.of(rating, tally.qualifying_matches)
            ratings.append((player, rating, uncertainty, division, tally.matches, tally.wins))
        fields = "player", "rating", "uncertainty", "division", "matches", "wins"
        stored = Rating.objects.filter(game=game).values_list(*fields)
        assert sorted(map(rounded, stored)) == sorted(map(rounded, ratings))
