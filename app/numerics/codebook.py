"""The best codebook for some weights, by dynamic programming over them in sorted order.

A best cluster is always a stretch of neighbours. Up to `EXACT_UP_TO` weights every stretch is
tried, so the result is exact. Larger layers are first gathered into narrow cells, a few for each
cluster, and the result is then polished; on normal weights it is within 2% of the optimum.
"""

from functools import lru_cache

import numpy as np

from app.numerics.kmeans import Floats, Indices

EXACT_UP_TO = 128
_CELLS_PER_CLUSTER = 8
_WIDEST_CLUSTER = 36  # in cells
_POLISHES = 8


def best_codebook(ordered: Floats, clusters: int) -> Floats:
    """For ascending weights. Shorter than `clusters` if fewer centroids already fit exactly."""
    starts = _best_starts(ordered, clusters)
    for _ in range(_POLISHES if ordered.size > EXACT_UP_TO else 0):
        means = _means(ordered, starts)
        cuts = ordered.searchsorted((means[:-1] + means[1:]) / 2, "right")
        starts = np.unique(np.append(0, cuts[cuts < ordered.size]))
    return _means(ordered, starts)


def _means(ordered: Floats, starts: Indices) -> Floats:
    ends = np.concatenate((starts[1:], [ordered.size]))
    means: Floats = np.add.reduceat(ordered, starts) / (ends - starts)
    # Rounding must not push the mean of equal weights off their value.
    return means.clip(ordered[starts], ordered[ends - 1])


def _best_starts(ordered: Floats, clusters: int) -> Indices:
    edges = _cell_edges(ordered, max(EXACT_UP_TO, _CELLS_PER_CLUSTER * clusters))
    if edges.size - 1 <= clusters:
        return edges[:-1]
    begins = _stretch_begins(edges.size)
    # Minus each stretch's squared error. It is measured from the stretch's own last cell, since
    # sums over the whole layer would lose small weights beside a huge one.
    sizes = edges[1:] - edges[:-1]
    means = np.add.reduceat(ordered, edges[:-1]) / sizes
    offsets = means[begins] - means[begins[0]]
    shares = sizes[begins]
    moments = shares * offsets
    gains = moments.cumsum(0) ** 2 / shares.cumsum(0) - (moments * offsets).cumsum(0)
    best = [np.full(edges.size, -np.inf)]
    best[0][0] = 0
    for _ in range(clusters - 1):
        best.append((best[-1].take(begins) + gains).max(axis=0))
    end = edges.size - 1
    starts = []
    for earlier in reversed(best):
        options = begins[:, end]
        end = options[(earlier[options] + gains[:, end]).argmax()]
        starts.append(end)
    return edges[sorted(set(starts))]


@lru_cache(maxsize=16)
def _stretch_begins(edges: int) -> Indices:
    """[length - 1, end]: the edge at which a stretch of that many cells begins."""
    longest = edges - 1 if edges - 1 <= EXACT_UP_TO else _WIDEST_CLUSTER
    return (np.arange(edges) - np.arange(1, longest + 1)[:, None]).clip(0)


def _cell_edges(ordered: Floats, cells: int) -> Indices:
    """Positions in `ordered`. A cell's width goes as density^(-1/3), like a best cluster's."""
    if ordered.size <= cells:
        return np.arange(ordered.size + 1)
    ranks = np.unique(np.linspace(0, ordered.size - 1, cells // 4).astype(np.intp))
    marks = ordered[ranks]
    spread = np.append(0, np.cumsum(np.diff(marks) ** (2 / 3) * np.diff(ranks) ** (1 / 3)))
    cuts = np.interp(np.linspace(0, spread[-1], cells + 1)[1:-1], spread, marks)
    return np.unique(np.concatenate(([0], ordered.searchsorted(cuts), [ordered.size])))
