"""Reads a number as people type it, in any of the course's scripts, exactly."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from app.language.messages import InputError, Message

MAX_LENGTH = 100
MAX_EXPONENT = 100

Unit = Literal["percent", "times", "bits", "bytes", "count"]

_UNITS: dict[Unit, str] = {
    "percent": "%|percent|per cent|بالمئة|بالمائة|في المئة|في المائة|パーセント",
    "times": r"(?:x|times)(?: smaller)?|\*|-?fold|倍|مرة|مرات|ضعفا?|أضعاف",
    "bits": "bits?(?:(?:/| per )(?:weight|index|symbol))?|بتا?|بتات|ビット",
    "bytes": "(?-i:B)|bytes?|بايت(?:ات|ا)?|バイト",
    "count": "steps?|weights?|param(?:eter)?s?|entries|clusters?|個|回|ステップ"
    "|خطوة|خطوات|وزنا?|أوزان|معاملا?|معاملات",
}
_SCALES = {
    10**3: "k|thousand|千|ألفا?|الف|آلاف",
    10**4: "万",
    10**6: "m|million|百万|مليونا?|ملايين",
    10**8: "億",
    10**9: "billion|مليار",
    10**12: "trillion|兆",
}
_LOOK_ALIKES = str.maketrans(
    "٫。،、٪×✕✖·⁄÷−–—‐‑‒﹣’",
    "..,,%xxxx//-------'",
    "\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652",
)
_NUMERAL = r"(?:\d(?:[\d.,٬'_]|\ (?=\d{3}(?!\d|\ ?/)))*|[.,]\d+)"
_NUMBER = re.compile(
    rf"""(?:[^\W\d]+\ ?(?=[=≈≒]))?  # the name in "ratio = 3.2"
    (?:(?:[=≈~≒]|about|approx\.?|約|およそ|حوالي|نحو|تقريبا)\ ?)?
    (?P<unit_before>[x%])?\ ?(?:\+|(?P<minus>-|minus|マイナス|سالب))?\ ?
    (?:
        (?P<whole>\d+)\ (?=\d+/\d)
    )?
    (?P<numeral>{_NUMERAL})
    (?:
        \ ?(?:/|(?::|to|対|إلى)(?=\ ?1(?![\d.,])))\ ?(?P<divisor>{_NUMERAL})
      | \ ?分の\ ?(?P<dividend>{_NUMERAL})
      | (?:e|\ ?[x*]\ ?10(?:\^|\*\*))\(?(?P<tens>[-+]?\d+)\)?
      | \ ?(?:\^|\*\*)\ ?\(?(?P<power>[-+]?\d+)\)?
    )?
    \ ?(?P<scale>{"|".join(_SCALES.values())})??
    \ ?(?P<unit>{"|".join(_UNITS.values()).replace(" ", "[ ]")})?
    (?:\ ?(?:تقريبا|です))?\.?""",
    re.IGNORECASE | re.VERBOSE,
)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.٬'_ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"(\d*)(?:[.,](\d*))?")
_JAPANESE = re.compile(r"(?:(\d+)億)?(?:(\d+)万)?(?:(\d)千)?(\d{0,4})")
# What scripts and sliders send. It needs none of the slow work below.
PLAIN_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?", re.ASCII)
_PLAIN_LIST = re.compile(rf"{PLAIN_NUMBER.pattern}(?:,{PLAIN_NUMBER.pattern})*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Reading:
    value: Fraction  # as written: "80%" is 80, with the unit "percent"
    unit: Unit | None = None
    # "1,024" is read as 1024, but someone who writes decimal commas meant 1.024; and "1 KB" as
    # 1000 bytes, but it may be 1024.
    alternative: Fraction | None = None

    @property
    def plain(self) -> Fraction:
        """The value with no unit: "80%" is 0.8."""
        return self.value / 100 if self.unit == "percent" else self.value


def read_number(text: str, own_unit: str = "") -> Reading:
    """Raises `InputError`, with the cause, rather than guess.

    `own_unit` may follow the number and changes nothing: with "MB", "6.9 MB" is just 6.9.
    """
    if PLAIN_NUMBER.fullmatch(text):
        return Reading(Fraction(text))
    if len(text) > MAX_LENGTH:
        raise InputError(Message("That is too long for a number."))
    tidy = _tidy(text)
    if own_unit:
        tidy = re.sub(rf" ?{re.escape(_fold(own_unit))}\.?$", "", tidy, flags=re.IGNORECASE)
    if not tidy:
        raise InputError(Message("Type a number."))
    if re.fullmatch(r"[\d.,]+ ?-", tidy):
        raise InputError(Message("Put the minus sign before the digits, as in −0.97."))
    parts = _NUMBER.fullmatch(_JAPANESE.sub(_in_digits, tidy))
    if not parts or (parts["unit_before"] and parts["unit"]):
        raise _unreadable()
    if parts["scale"] and (parts["divisor"] or parts["dividend"]):
        raise _unreadable()  # is "1/2 million" half a million, or one in two million?
    value = _magnitude(parts) * (-1 if parts["minus"] else 1)
    unit = unit_named(parts["unit"] or parts["unit_before"] or "")
    return Reading(value, unit, _alternative(parts, value, unit))


def unit_named(word: str) -> Unit | None:
    tidy = _fold(word)
    return next((name for name, words in _UNITS.items() if re.fullmatch(words, tidy, re.I)), None)


def split_numbers(text: str) -> list[str]:
    """The items of a typed list. Commas separate, unless semicolons or spaces alone do."""
    if _PLAIN_LIST.fullmatch(text):
        return text.split(",")
    tidy = _tidy(re.sub(r"[\[\]()]", " ", text.replace("٫", "."))).replace("؛", ";").strip(" ,;")
    if ";" in tidy:
        return [item.strip() for item in tidy.split(";")]
    tidy = tidy.replace(" %", "%")
    if " " in tidy and not re.search(r", | ,|\.|,\d+,", tidy):
        return tidy.split()
    items = tidy.split(", ")
    if len(items) > 1 and _have_decimal_commas(items):
        return items
    return re.split(" ?, ?| ", tidy) if tidy else []


def _have_decimal_commas(items: list[str]) -> bool:
    """The zeros of "0,3, 0,5" show that it is two numbers, not four."""
    return all(re.fullmatch(r"[-+]?\d+(?:,\d+)?%?", item) for item in items) and any(
        re.match(r"[-+]?0,|.*,0\d", item) for item in items
    )


def _tidy(text: str) -> str:
    if any(map(_hides_a_digit, re.sub(r"[\d⁰¹²³⁴-⁹¼-¾⅐-⅞]", "", text))):
        raise _unreadable()
    return _fold(text)


def _fold(text: str) -> str:
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    # NFKC alone would turn 10² into 102 and 1½ into 11/2.
    text = re.sub("[⁻⁺]?[⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
    text = re.sub(r"ー(?= ?[\d.])", "-", text)  # what the minus key gives in Japanese input
    return " ".join(re.sub(r"\d", lambda digit: str(int(digit[0])), text).split())


def _hides_a_digit(character: str) -> bool:
    """Such as ① or ₂, which would join the digits beside it."""
    return any(map(str.isdigit, unicodedata.normalize("NFKC", character)))


def _in_digits(number: re.Match[str]) -> str:
    """4万5000 is 45000. One with a single part, such as 4.5万, is left to the grammar."""
    sizes = (10**8, 10**4, 10**3, 1)
    parts = [(int(n), size) for n, size in zip(number.groups(), sizes, strict=True) if n]
    if len(parts) < 2:
        return number[0]
    touches = number.string[: number.start()][-1:] + number.string[number.end() :][:1]
    if re.search(r"[\d.,]", touches) or any(
        n * size >= above for (_, above), (n, size) in pairwise(parts)
    ):
        raise _unreadable()
    return str(sum(n * size for n, size in parts))


def _alternative(parts: re.Match[str], value: Fraction, unit: Unit | None) -> Fraction | None:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}\.?", parts["numeral"]):
        alone = not (parts["divisor"] or parts["dividend"] or parts["power"])
        return value / 1000 if alone else None
    if unit in ("bits", "bytes") and (scale := (parts["scale"] or "").lower()) in ("k", "m"):
        return value * Fraction(1024, 1000) ** (1 if scale == "k" else 2)
    return None


def _magnitude(parts: re.Match[str]) -> Fraction:
    value = _numeral(parts["numeral"])
    exponent = int(parts["tens"] or parts["power"] or 0)
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(Message("That number is too large or too small to use."))
    try:
        if parts["divisor"]:
            value = int(parts["whole"] or 0) + value / _numeral(parts["divisor"])
        elif parts["dividend"]:
            value = _numeral(parts["dividend"]) / value
        elif parts["tens"]:
            value *= Fraction(10) ** exponent
        elif parts["power"]:
            value **= exponent
    except ZeroDivisionError:
        raise InputError(Message("A number cannot be divided by zero.")) from None
    for scale, words in _SCALES.items():
        if re.fullmatch(words, parts["scale"] or "", re.IGNORECASE):
            value *= scale
    if value and not Fraction(1, 10**MAX_EXPONENT) <= value <= 10**MAX_EXPONENT:
        raise InputError(Message("That number is too large or too small to use."))
    return value


def _numeral(text: str) -> Fraction:
    text = re.sub("[.,]$", "", text)  # the punctuation of a sentence
    grouped = _GROUPED.fullmatch(text)
    # A single dot is always a decimal point.
    if grouped and not re.fullmatch(r"\d+\.\d+", text):
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if plain := _PLAIN.fullmatch(text):
        return Fraction(f"{plain[1] or 0}.{plain[2] or 0}")
    raise _unreadable()


def _unreadable() -> InputError:
    return InputError(Message("That is not a number. Write it like 3.2, −0.97 or 16/5."))
