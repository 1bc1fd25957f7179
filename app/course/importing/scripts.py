"""Tells by its letters which language a line is in, and parts a line that holds both."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from app.language.folding import ARABIC, JAPANESE

LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ]{2,}")
NUMBER = re.compile(r"\d+")
SENTENCE_END = re.compile(r"[.!?:;,…。．！？：、؟؛،][\"'”’»)）」』]*$")

_ASIDE = re.compile(r"\([^()]*\)|“[^“”]*”|\"[^\"]*\"|「[^「」]*」|«[^«»]*»")
# A translation may be mostly English terms, but it does not borrow these.
_ENGLISH_GRAMMAR = re.compile(
    r"\b(?:the|an?|is|are|it|this|we|in|for|as|means|called)\b", re.IGNORECASE
)
_RELATION = re.compile("[=≈→≤≥]")
SYMBOL = re.compile(r"\d+|[-−+×*/÷^=≈→≤≥]")
# What a Japanese sentence has after a Latin word, and no translation begins with.
_PARTICLE = re.compile("[のはがをにでともへや]")
_SEPARATOR = re.compile(r"\s[/|—–-]\s*$|／$")


class Side(Enum):
    FIRST = auto()  # English
    SECOND = auto()
    BOTH = auto()  # arithmetic and code


@dataclass(frozen=True)
class Script:
    language: str
    letter: re.Pattern[str]
    word: re.Pattern[str]
    spaced: bool
    density: float  # how many English characters one of its own is worth

    def side(self, text: str) -> Side:
        latin = len(LATIN_WORD.findall(text))
        if own := len(self.word.findall(_ASIDE.sub("", text))):
            quotes_a_word = latin >= 5 * own and len(_ENGLISH_GRAMMAR.findall(text)) > 1
            return Side.FIRST if quotes_a_word else Side.SECOND
        if self.letter.search(text):
            return Side.FIRST if LATIN_WORD.search(_ASIDE.sub("", text)) else Side.SECOND
        is_formula = _RELATION.search(text) and latin <= len(SYMBOL.findall(text))
        return Side.BOTH if is_formula or not latin else Side.FIRST

    def balance(self, english: str, own: str) -> float:
        """1 where the two are as long as a text and its translation would be; 0 where far off."""
        lengths = len(english) + 5, len(own) * self.density + 5
        return min(lengths) / max(lengths)

    def halves(self, text: str) -> tuple[str, str] | None:
        """`Countالعدد` or `Count / العدد` as its two languages."""
        letter = self.letter.search(text)
        if not letter or not LATIN_WORD.search(text, 0, letter.start()):
            return None
        cut = _start_of_translation(text, letter.start())
        english, own = _SEPARATOR.sub("", text[:cut]).strip(), text[cut:].strip()
        if self.is_glued(text):
            return english, own
        same_ending = bool(SENTENCE_END.search(english)) == bool(SENTENCE_END.search(own))
        plausible = same_ending and self.balance(english, own) > 0.4 and not _PARTICLE.match(own)
        return (english, own) if plausible and self.side(english) is Side.FIRST else None

    def is_glued(self, text: str) -> bool:
        """Whether its first word touches what stands before, as no writer of it would have it."""
        letter = self.letter.search(text)
        before = text[: letter.start()][-1:] if letter else ""
        return self.spaced and bool(before) and (before.isalnum() or before in ")]%×.?")


_SCRIPTS = (
    Script("ar", re.compile(f"[{ARABIC}]"), re.compile(f"[{ARABIC}]+"), True, 1.1),
    Script("ja", re.compile(f"[{JAPANESE}]"), re.compile(f"[{JAPANESE}]{{1,3}}"), False, 2.2),
)


def most_used_script(text: str) -> Script:
    return max(_SCRIPTS, key=lambda script: len(script.letter.findall(text)))


def _start_of_translation(text: str, first_letter: int) -> int:
    """A translation may open with a bracket, or repeat a number or a name: `2 bits2 بت`."""
    head = text[:first_letter].rstrip().rstrip("(（「«“").rstrip()
    for cut in range(max(len(head) - 20, (len(head) + 1) // 2), len(head)):
        repeated = head[cut:]
        is_name = repeated[0].isdigit() or (repeated[0].isupper() and len(repeated) > 1)
        if is_name and re.search(rf"(?<![\w.]){re.escape(repeated)}(?![\d.])", head[:cut]):
            return cut
    return len(head)
