from itertools import combinations

import kmeans1d
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from app.numerics.codebook import best_codebook
from app.numerics.kmeans import assign, lloyd, mse, starting_centroids
from app.widgets.example import WEIGHTS

MATRIX = np.array(WEIGHTS)
matrices = st.lists(st.integers(-30, 30), min_size=16, max_size=16).map(lambda w: np.array(w) / 10)
clusters = st.sampled_from([2, 4, 8, 16])
starts = st.sampled_from(["linear", "quantile", "random"])


def best_mse(weights, k):
    codebook = best_codebook(np.sort(weights), k)
    assert codebook.size <= k
    return mse(weights, codebook, assign(weights, codebook))


def optimum(weights, k):
    labels, centroids = kmeans1d.cluster(weights, min(k, len(set(weights))))
    return np.mean((weights - np.array(centroids)[labels]) ** 2)


@pytest.mark.parametrize(("k", "expected"), [(2, 0.1714996), (4, 0.005825), (8, 0.000475), (16, 0)])
def test_best_error_of_the_lecture_matrix(k, expected):
    assert best_mse(MATRIX, k) == pytest.approx(expected, abs=1e-7)


@given(matrices, clusters)
def test_best_codebook_is_exact_for_a_small_matrix(weights, k):
    assert best_mse(weights, k) == pytest.approx(optimum(weights, k), abs=1e-12)


@pytest.mark.parametrize("count", [129, 270, 777, 2049, 6000])
@pytest.mark.parametrize("k", [2, 32, 128, 256])
def test_best_codebook_is_near_the_optimum_for_a_layer(count, k):
    layer = np.random.default_rng(count).standard_normal(count)
    assert best_mse(layer, k) <= 1.02 * optimum(layer, k) + 1e-15


@pytest.mark.parametrize("seed", range(5))
def test_lloyd_agrees_with_scikit_learn(seed):
    weights = np.random.default_rng(seed).standard_normal(200)
    start = starting_centroids(weights, 4, "quantile")
    theirs = KMeans(4, init=start[:, None], n_init=1, tol=0).fit(weights[:, None])
    *_, ours = lloyd(weights, start)
    assert ours.centroids == pytest.approx(theirs.cluster_centers_.ravel())
    assert ours.indices.tolist() == theirs.labels_.tolist()


@given(matrices, clusters, starts, st.integers(0, 1000))
def test_lloyd_settles_with_falling_error_and_no_needless_empty_cluster(weights, k, start, seed):
    states = list(lloyd(weights, starting_centroids(weights, k, start, seed)))
    errors = [mse(weights, state.centroids, state.indices) for state in states]
    assert states[-1].move == "settle"
    assert np.all(np.diff(errors) <= 1e-12)
    assert all(np.all(np.diff(state.centroids) >= 0) for state in states)
    assert len(set(states[-1].indices)) == min(k, len(set(weights)))


def test_every_start_on_the_lecture_matrix_fills_all_four_clusters():
    for start in list(combinations(sorted(WEIGHTS), 4))[::7]:
        *_, last = lloyd(MATRIX, np.array(start))
        assert len(set(last.indices)) == 4


@given(st.integers(-300, 300), st.integers(1, 300))
def test_a_tie_between_decimals_goes_to_the_lower_centroid(middle, distance):
    centroids = np.array([middle - distance, middle + distance]) / 100
    assert assign(np.array([middle / 100]), centroids).tolist() == [0]


def test_a_huge_weight_does_not_blur_the_best_codebook_of_tiny_ones():
    tiny = np.array([23, 26, 47, 53, 70, 79, 80, 97]) * 1e-5
    assert best_mse(np.append(tiny, [1e6] * 8), 8) == pytest.approx(3.125e-12, rel=1e-6)
