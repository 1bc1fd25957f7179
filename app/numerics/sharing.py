"""Weight sharing in a whole network: a codebook for each layer, and fine-tuning its centroids."""

from collections.abc import Iterable

import numpy as np

from app.numerics.codebook import best_codebook
from app.numerics.finetuning import gradient_sums
from app.numerics.kmeans import assign
from app.numerics.network import Layer, Network, gradients, live_units, narrowed, widened
from app.numerics.storage import codebook_size
from app.numerics.training import Batch


def quantize(network: Network, bits: int) -> Network:
    """Replaces each surviving weight by its centroid. Zeros take no part."""
    return tuple(_quantize(layer, codebook_size(bits)) for layer in network)


def _quantize(layer: Layer, clusters: int) -> Layer:
    weights = layer.weights.copy()
    survivors = weights[weights != 0].astype(np.float64)
    if survivors.size:
        centroids = best_codebook(np.sort(survivors), clusters)
        weights[weights != 0] = centroids[assign(survivors, centroids)]
    return Layer(weights, layer.biases)


def tune_centroids(network: Network, batches: Iterable[Batch], rates: Iterable[float]) -> Network:
    """Moves the centroids and biases; which weights share a centroid never changes."""
    live = live_units(network)
    network = narrowed(network, live)
    layers = [_SharedLayer(layer) for layer in network]
    for rate, (inputs, labels) in zip(rates, batches, strict=False):
        slopes = gradients(network, inputs.compress(live[0], axis=1), labels)
        for layer, slope in zip(layers, slopes, strict=True):
            layer.descend(slope, rate)
    return widened(network, live)


class _SharedLayer:
    """Steps are divided by the gradient's running size (RMSProp).

    A centroid's gradient is a sum over thousands of weights, so plain steps wreck the network.
    """

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.places = np.flatnonzero(layer.weights)
        self.centroids, self.indices = np.unique(
            layer.weights.take(self.places), return_inverse=True
        )
        self.squares = np.zeros(self.centroids.size + layer.biases.size)
        self.steps = 0

    def descend(self, slope: Layer, rate: float) -> None:
        clusters = self.centroids.size
        sums = gradient_sums(self.indices, slope.weights.take(self.places), clusters)
        gradient = np.concatenate([sums, slope.biases])
        self.steps += 1
        self.squares += (gradient**2 - self.squares) / self.steps
        move = rate * gradient / (np.sqrt(self.squares) + 1e-8)
        self.centroids -= move[:clusters]
        self.layer.biases[:] -= move[clusters:]
        self.layer.weights.reshape(-1, copy=False)[self.places] = self.centroids.take(self.indices)
