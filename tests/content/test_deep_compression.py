"""The last lecture's numbers, and what its prompts promise, in each language."""

import pytest

from app.numerics import huffman
from app.numerics.storage import limit_ratio
from tests.content.passages import rounded

COUNTS = (50, 25, 15, 10)
LENGTHS = huffman.code_lengths(COUNTS)
MEAN = float(huffman.mean_bits(COUNTS, LENGTHS))


def test_the_huffman_example(read):
    section = read("deep-compression#huffman-coding")
    [rows] = section.tables
    assert tuple(row[1] for row in rows) == COUNTS
    assert section.codes[1:8:2] == huffman.codes(COUNTS) == section.widget().codes
    assert section.states(*(node.count for node in huffman.merges(COUNTS)))
    terms = [
        term for pair in zip(COUNTS, LENGTHS, strict=True) for term in (pair[0] / 100, pair[1])
    ]
    assert section.lists([*terms, MEAN])
    assert section.states(rounded(huffman.entropy(COUNTS), 3))


def test_the_fixed_codes_are_the_indices_of_the_worked_example(read):
    section = read("deep-compression#huffman-coding")
    [clusters] = read("kmeans-quantization#worked-example").tables
    values = [row[0] for row in section.tables[0]]
    assert [clusters[int(code, 2)][-1] for code in section.codes[0:8:2]] == values


def test_the_message_is_made_of_the_first_three_codes(read):
    first = huffman.codes(COUNTS)[:3]
    assert read("deep-compression#huffman-coding").codes[-4:] == ["".join(first), *first]


@pytest.mark.parametrize(("counts", "mean"), [([85, 5, 5, 5], 1.25), ([4, 5, 3, 4], 2)])
def test_the_huffman_prompts(read, counts, mean):
    section = read("deep-compression#huffman-coding")
    assert section.lists(counts)
    assert section.widget(counts=counts).mean_bits == mean


def test_the_pipeline_tables_agree_with_themselves(read):
    sizes, errors = read("deep-compression#pipeline").tables
    assert [ratio for _, _, ratio in sizes] == [40, 39, 35, 49]
    assert all(rounded(before / after) == ratio for before, after, ratio in sizes)
    assert [len(row) for row in errors] == [2, 2, 4, 4]
    for row in errors:
        assert all(after <= before for before, after in zip(row[::2], row[1::2], strict=True))


def test_the_ratios_do_not_multiply(read):
    assert read("deep-compression#pipeline").lists(
        [limit_ratio(8), 9 * limit_ratio(8), rounded(240 / 8.9), 8.9]
    )


def test_squeezenet_against_each_baseline(read):
    section = read("deep-compression#squeezenet")
    assert section.lists([240 // 0.47, 240, 240 / 4.8, 4.8, 0.47, rounded(4.8 / 0.47, 1)])


def test_what_an_unweighted_mean_would_give(read):
    assert read("deep-compression#traps").lists([*LENGTHS, sum(LENGTHS) / 4, MEAN])
