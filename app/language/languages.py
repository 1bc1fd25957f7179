"""What a language code stands for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Literal

from babel import Locale, localedata

_CODE = re.compile(r"[a-z]{2,3}([-_]([A-Za-z]{2}|[A-Za-z]{4}|\d{3})){0,2}")
_PREFERENCE = re.compile(r"([A-Za-z-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?")


@dataclass(frozen=True)
class Language:
    code: str
    name: str  # in the language itself
    direction: Literal["ltr", "rtl"]


def is_language(code: str) -> bool:
    return bool(_CODE.fullmatch(code)) and localedata.exists(_base(code))


@cache
def language(code: str) -> Language:
    full = code.replace("-", "_")
    locale = Locale.parse(full if localedata.exists(full) else _base(code))
    name = locale.display_name or code
    return Language(
        code, name[0].upper() + name[1:], "rtl" if locale.text_direction == "rtl" else "ltr"
    )


def best_language(accept_language: str, offered: Collection[str]) -> str | None:
    """The offered language that an Accept-Language header likes most."""
    wanted = [(code, float(q or 1)) for code, q in _PREFERENCE.findall(accept_language)]
    exact = {code.lower().replace("_", "-"): code for code in offered}
    related = {_base(code): code for code in reversed(list(offered))}
    for code, quality in sorted(wanted, key=lambda pair: -pair[1]):
        if quality and (found := exact.get(code.lower()) or related.get(_base(code))):
            return found
    return None


def _base(code: str) -> str:
    return re.split("[-_]", code)[0].lower()
