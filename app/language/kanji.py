"""Puts Japanese numerals into digits."""

import re

MULTIPLIERS = {"兆": 10**12, "億": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
SCALES = {
    small + large: MULTIPLIERS.get(small, 1) * MULTIPLIERS.get(large, 1)
    for small in ("", *"十百千")
    for large in ("", *"万億兆")
    if small or large
}

_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_NUMERAL = re.compile(r"(?:[\d.,]+ ?)?[十百千万億兆](?:[\d.,十百千万億兆])*")
_MIXED = re.compile(r"[〇零一二三四五六七八九] ?\.?\d")  # a 一 there may be meant as a minus
_ONE_PART = re.compile(rf"[\d.,]+ ?(?:{'|'.join(SCALES)})")


def in_digits(text: str) -> str:
    """4万5千 is 45000. A number and a scale, such as 4.5万, or a malformed numeral, is left."""
    if _MIXED.search(text):
        return text
    return _NUMERAL.sub(_converted, text.translate(_DIGITS))


def _converted(numeral: re.Match[str]) -> str:
    if _ONE_PART.fullmatch(numeral[0]):
        return numeral[0]
    try:
        return str(_value(re.sub(r" |(?<=\d),(?=\d{3}(?!\d))", "", numeral[0])))
    except ValueError:
        return numeral[0]


def _value(text: str) -> int:
    for mark, size in MULTIPLIERS.items():
        head, found, tail = text.partition(mark)
        if found:
            # 千 alone is a thousand, but 万 needs a number before it.
            times, rest = _value(head) if head or size > 1000 else 1, _value(tail or "0")
            if rest >= size:
                raise ValueError(text)
            return times * size + rest
    return int(text)
