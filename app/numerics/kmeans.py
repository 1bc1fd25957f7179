"""K-means in one dimension, a move at a time. Centroids are always in ascending order."""

import random
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Start = Literal["linear", "quantile", "random"]

MAX_UPDATES = 100
_JUST_OVER_HALF = 0.5 + 1e-11


class State(NamedTuple):
    move: Literal["start", "assign", "update", "settle"]
    centroids: Floats
    indices: Indices
    revived: int = 0  # centroids that this update found with no members, and moved


def starting_centroids(weights: Floats, clusters: int, start: Start, seed: int = 0) -> Floats:
    if start == "linear":
        low, high = float(weights.min()), float(weights.max())
        return low + np.arange(clusters) * ((high - low) / (clusters - 1))
    if start == "quantile":
        ranks = (np.arange(clusters) + 0.5) * ((weights.size - 1) / clusters)
        return np.interp(ranks, np.arange(weights.size), np.sort(weights))
    # Only random.random() is promised to repeat in later versions, and shared links rely on it.
    draw = random.Random(seed).random
    shuffled = sorted(sorted(set(weights.tolist())), key=lambda _: draw())
    return np.array(sorted((shuffled * clusters)[:clusters]))


def assign(weights: Floats, centroids: Floats) -> Indices:
    """Each weight's nearest centroid; the lower one on a tie."""
    lower = centroids[:-1]
    # In floats the middle of 0.1 and 0.7 falls just short of 0.4, so each middle is nudged up.
    return (lower + (centroids[1:] - lower) * _JUST_OVER_HALF).searchsorted(weights)


def update(weights: Floats, centroids: Floats, indices: Indices) -> State:
    """Moves each centroid to its members' mean, and each empty one to a badly fitted weight."""
    counts = np.bincount(indices, minlength=centroids.size)
    # Measured from one of the members, so that equal weights have exactly their value as mean.
    moved = centroids.copy()
    moved[indices] = weights
    moved += np.bincount(indices, weights - moved[indices], moved.size) / np.maximum(counts, 1)
    if counts.all():
        return State("update", moved, indices)
    errors = np.abs(weights - moved[indices])
    worst_first = (-errors).argsort(kind="stable")[: np.count_nonzero(errors)]
    empty = np.flatnonzero(counts == 0)
    homes = list(dict.fromkeys(weights[worst_first].tolist()))[: empty.size]
    moved[empty[: len(homes)]] = homes
    order = moved.argsort(kind="stable")
    return State("update", moved[order], order.argsort()[indices], len(homes))


def lloyd(weights: Floats, centroids: Floats) -> Iterator[State]:
    """Every state, from the start until an assignment moves no weight."""
    indices = assign(weights, centroids)
    yield State("start", centroids, indices)
    for _ in range(MAX_UPDATES):
        yield State("assign", centroids, indices)
        updated = update(weights, centroids, indices)
        yield updated
        centroids, indices = updated.centroids, assign(weights, updated.centroids)
        if not updated.revived and indices.tobytes() == updated.indices.tobytes():
            yield State("settle", centroids, indices)
            return


def mse(weights: Floats, centroids: Floats, indices: Indices) -> float:
    errors = weights - centroids[indices]
    return float(errors @ errors) / errors.size
