"""What to look for, given what a reader typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.course.search.words import TOKEN, UNSPACED, parts_of, searchable
from app.language.folding import without_marks
from app.language.messages import InputError, Message

LONGEST_QUERY = 200
MOST_WORDS = 8  # the longest are kept; the rest count only towards the phrase

Needle = tuple[str, ...]  # the spellings of one word, any of which will do

_UNSPACED_RUN = re.compile(f"([{UNSPACED}][{UNSPACED}\u3099\u309a]*)")
_PARTICLE = re.compile(
    "(?:(?<=[ァ-ー一-鿿])|(?<=[一-鿿].))(?:[のをはがにとで](?=[ァ-ヺ一-鿿])|とは$)"
)
_HIRAGANA = re.compile("[ぁ-ゖ][ぁ-ゖー]*")
_HYPHEN_FROM_IME = re.compile("(?<=[A-Za-z0-9])ー")
_LONG_VOWEL = re.compile("(?<=...)ー$")  # パラメーター is パラメータ
# Taken off before hamza is folded away, which would make an article of the start of آلية.
_ARTICLE = re.compile("^(?:[وف]?(?:[بك]?[اٱ]ل|لل))(?=..)")
# Words are matched by their start, so without its ending a word finds its other forms too.
_ENDING = re.compile(
    r"""(?: (?<=[a-z]{4})(?:ies|ing|e[sd]|[ey]) | (?<=[a-z][aeiou][a-z])ing | (?<=[a-z]{2}[a-rt-z])s
    | (?<=\d)\ ?x | (?<=[ء-ي]{3})(?:ات|ه) )$""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Query:
    needles: tuple[Needle, ...]  # a section must hold them all
    keywords: tuple[Needle, ...]  # if none does: the same, with Japanese cut down to its stems
    phrase: str  # the words as typed, in their order


def read_query(typed: str) -> Query:
    if len(typed) > LONGEST_QUERY:
        raise InputError(Message("Search with at most {n} characters.", n=LONGEST_QUERY))
    text = re.sub("[<&]", " ", _HYPHEN_FROM_IME.sub("-", without_marks(typed)))
    needles = _longest(_needles(text))
    keywords = _longest(_needles(_HIRAGANA.sub(" ", text)))
    return Query(needles, keywords or needles, searchable(text))


def _longest(needles: Iterator[Needle]) -> tuple[Needle, ...]:
    ordered = sorted(dict.fromkeys(needles), key=lambda needle: -len(needle[0].encode()))
    return tuple(ordered[:MOST_WORDS])


def _needles(text: str) -> Iterator[Needle]:
    for at, run in enumerate(_UNSPACED_RUN.split(text)):
        if at % 2:
            words = filter(None, _PARTICLE.split(run))
            yield from ((searchable(_LONG_VOWEL.sub("", word)),) for word in words)
        else:
            yield from filter(None, map(_spellings, TOKEN.findall(run)))


def _spellings(word: str) -> Needle:
    parts = [part for part in parts_of(_ARTICLE.sub("", word)) if part.strip("、。")]
    stems = dict.fromkeys(_ENDING.sub("", joiner.join(parts)) for joiner in (" ", ""))
    return tuple(f" {stem}" for stem in stems if stem)
