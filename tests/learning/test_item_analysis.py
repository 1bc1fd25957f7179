import math
from random import Random
from statistics import fmean, pstdev

import pytest

from app.learning.item_analysis import Result, discrimination, is_suspect, result, share_right


def simulated(rng, each=20, *, weaker=0.0, mistranslated=0.0):
    """Readers of Japanese may be weaker at everything, or have this one question made harder."""
    results = []
    for language in ("en", "ar", "ja") * each:
        ability = rng.gauss(0.7, 1) - weaker * (language == "ja")
        harder = mistranslated * (language == "ja")
        here = rng.random() < 1 / (1 + math.exp(harder - ability))
        elsewhere = sum(rng.random() < 1 / (1 + math.exp(-ability)) for _ in range(20))
        results.append(result(1, here, 21, elsewhere + here, language))
    return results


def flagged(**options):
    rng = Random(0)
    return fmean(is_suspect(simulated(rng, **options), "ja") for _ in range(300))


def test_the_rest_leaves_the_item_out_and_needs_enough_other_work():
    assert result(1, 1, 5, 2, "en") == (1, 0.25, "en")
    assert result(1, 1, 4, 2, "en").rest is None


def test_discrimination_is_the_point_biserial():
    results = simulated(Random(1))
    right, wrong = ([each.rest for each in results if each.score == score] for score in (1, 0))
    share, spread = len(right) / len(results), pstdev(right + wrong)
    textbook = (fmean(right) - fmean(wrong)) / spread * math.sqrt(share * (1 - share))
    assert discrimination(results) == pytest.approx(textbook)
    wrongly_keyed = [each._replace(score=1 - each.score) for each in results]
    assert discrimination(wrongly_keyed) == pytest.approx(-textbook)


def test_figures_are_withheld_for_too_few_students_or_no_variation():
    results = simulated(Random(2))
    assert [share_right(results[:n]) is None for n in (0, 4, 5)] == [True, True, False]
    assert [discrimination(results[:n]) is None for n in (19, 20)] == [True, False]
    assert discrimination([each._replace(score=1) for each in results]) is None
    assert discrimination([each._replace(rest=0.1) for each in results]) is None


@pytest.mark.parametrize(("readers", "suspect"), [(9, False), (10, True)])
def test_a_language_needs_ten_readers_to_be_flagged(readers, suspect):
    results = [Result(0, 0.7, "ja")] * readers + [Result(1, 0.7, "en")] * 30
    assert is_suspect(results, "ja") == suspect
    assert not is_suspect(results, "en")


def test_a_bad_translation_is_found_and_a_weaker_group_is_not_taken_for_one():
    assert flagged(mistranslated=4) > 0.9
    assert flagged() < 0.01
    assert flagged(weaker=2) < 0.01
