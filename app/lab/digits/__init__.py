"""5,000 MNIST digits, split once. README.md beside this file has their credit and licence."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from app.numerics.network import Floats, Labels
from app.numerics.training import Batch

Split = Literal["training", "validation", "test"]

SIDE = 28
BATCH_SIZE = 100
STEPS_IN_AN_EPOCH = 35
_MOST_SHIFT = 1


class Digits(NamedTuple):
    images: NDArray[np.uint8]
    labels: Labels


@cache
def digits(split: Split) -> Digits:
    with np.load(Path(__file__).with_name("mnist.npz")) as stored:
        return Digits(stored[f"{split}_images"], stored[f"{split}_labels"])


def as_inputs(images: NDArray[np.uint8]) -> Floats:
    return np.divide(images.reshape(len(images), -1), 255, dtype=np.float32)


def training_batches(rng: np.random.Generator) -> Iterator[Batch]:
    """Shuffled epochs without end. Each image is moved by up to a pixel, as there are so few."""
    images, labels = digits("training")
    margin = (_MOST_SHIFT, _MOST_SHIFT)
    shifted = sliding_window_view(np.pad(images, ((0, 0), margin, margin)), (SIDE, SIDE), (1, 2))
    while True:
        for chosen in rng.permutation(len(labels)).reshape(STEPS_IN_AN_EPOCH, BATCH_SIZE):
            down, across = rng.integers(2 * _MOST_SHIFT + 1, size=(2, BATCH_SIZE))
            yield as_inputs(shifted[chosen, down, across]), labels[chosen]
