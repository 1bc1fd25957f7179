from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import log_loss

from app.numerics.network import (
    Layer,
    activations,
    all_weights,
    gradients,
    live_units,
    narrowed,
    prune,
    random_network,
    widened,
)
from app.numerics.sharing import quantize, tune_centroids
from app.numerics.training import MOMENTUM, train


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def network(rng):
    layers = random_network((12, 9, 7, 4), rng)
    return tuple(Layer(w, rng.normal(0, 0.3, b.size).astype(np.float32)) for w, b in layers)


@pytest.fixture
def batch(rng):
    return rng.random((20, 12), np.float32), rng.integers(4, size=20, dtype=np.uint8)


def loss(network, inputs, labels):
    odds = np.exp(activations(network, inputs)[-1].astype(float))
    return log_loss(labels, odds / odds.sum(axis=1, keepdims=True), labels=range(4))


def in_doubles(network):
    return tuple(Layer(w.astype(float), b.astype(float)) for w, b in network)


def slope(network, batch, array, where):
    """Of the loss, by central differences, as `array[where]` moves."""
    array[where] += 1e-6
    above = loss(network, *batch)
    array[where] -= 2e-6
    below = loss(network, *batch)
    array[where] += 1e-6
    return (above - below) / 2e-6


def test_every_gradient_matches_finite_differences(network, batch):
    network = in_doubles(network)
    for layer, found in zip(network, gradients(network, *batch), strict=True):
        for array, gradient in zip(layer, found, strict=True):
            measured = [slope(network, batch, array, at) for at in np.ndindex(array.shape)]
            assert gradient.ravel() == pytest.approx(measured, abs=1e-7)


def test_pruning_keeps_the_largest_weights_of_all_layers(network):
    before, after = all_weights(network), all_weights(prune(network, Fraction(3, 4)))
    assert np.count_nonzero(after) == 50  # of 199
    assert np.abs(before[after == 0]).max() <= np.abs(after[after != 0]).min()
    assert (after[after != 0] == before[after != 0]).all()


def test_dropping_dead_units_changes_no_score(network, batch):
    sparse = prune(network, Fraction(9, 10))
    live = live_units(sparse)
    narrow = narrowed(sparse, live)
    scores = activations(sparse, batch[0])[-1]
    assert not np.concatenate(live).all()
    assert activations(narrow, batch[0][:, live[0]])[-1] == pytest.approx(scores, abs=1e-6)
    assert activations(widened(narrow, live), batch[0])[-1] == pytest.approx(scores, abs=1e-6)


@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
def test_training_lowers_the_loss_and_keeps_the_mask(network, batch, penalty):
    sparse = prune(network, Fraction(1, 2))
    trained = train(sparse, [batch] * 60, [0.3] * 60, penalty, 0.003)
    assert loss(trained, *batch) < loss(sparse, *batch)
    assert ((all_weights(trained) == 0) == (all_weights(sparse) == 0)).all()


def test_l1_subtracts_and_l2_scales(network, batch):
    plain, l1, l2 = (
        all_weights(train(network, [batch], [0.5], penalty, 0.1))
        for penalty in ("none", "l1", "l2")
    )
    step = 0.5 * (1 - MOMENTUM) * all_weights(gradients(network, *batch))
    assert plain == pytest.approx(all_weights(network) - step, abs=1e-6)
    assert l1 == pytest.approx(np.sign(plain) * np.maximum(np.abs(plain) - 0.05, 0), abs=1e-6)
    assert l2 == pytest.approx(0.9 * plain, abs=1e-6)


def test_quantizing_leaves_a_codebook_for_each_layer_and_the_zeros(network):
    sparse = prune(network, Fraction(1, 3))
    for before, after in zip(sparse, quantize(sparse, 2), strict=True):
        assert ((before.weights == 0) == (after.weights == 0)).all()
        assert np.unique(after.weights[after.weights != 0]).size == 4


def test_each_centroid_moves_against_its_numerical_gradient(network, batch):
    shared = quantize(prune(network, Fraction(1, 3)), 2)
    tuned = tune_centroids(shared, [batch], [0.001])
    exact = in_doubles(shared)
    for (weights, _), (moved, _) in zip(exact, tuned, strict=True):
        assert not moved[weights == 0].any()
        for centroid in np.unique(weights[weights != 0]):
            members = weights == centroid
            downhill = -np.sign(slope(exact, batch, weights, members))
            assert moved[members] == pytest.approx(centroid + 0.001 * downhill, abs=1e-5)
