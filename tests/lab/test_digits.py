from itertools import islice

import numpy as np

from app.lab.digits import STEPS_IN_AN_EPOCH, digits, training_batches

EACH_DIGIT = {"training": 350, "validation": 50, "test": 100}


def test_the_splits_are_balanced_and_share_no_image():
    for split, count in EACH_DIGIT.items():
        assert np.bincount(digits(split).labels).tolist() == [count] * 10
    assert len({image.tobytes() for split in EACH_DIGIT for image in digits(split).images}) == 5000


def test_an_epoch_shows_as_many_of_each_digit_as_the_training_split_has():
    batches = list(islice(training_batches(np.random.default_rng(0)), STEPS_IN_AN_EPOCH))
    assert np.bincount(np.concatenate([labels for _, labels in batches])).tolist() == [350] * 10
    assert max(inputs.max() for inputs, _ in batches) == 1
