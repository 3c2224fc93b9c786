import numpy as np
from scipy.special import softmax

from league.teams.engine.room import Room
from ratings.engine.protocol import Belief


def room_of(means, covariance=None, **fields):
    means = np.array(means, dtype=float)
    covariance = np.eye(len(means)) * 0.01 if covariance is None else covariance
    return Room(
        list(range(len(means))),
        lambda players, _: Belief(means[list(players)], covariance[np.ix_(players, players)]),
        lambda teams: softmax([means[list(team)].sum() for team in teams]).tolist(),
        **fields,
    )
