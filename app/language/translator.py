"""Puts messages into one language, as plain text or as HTML in the right visual order."""

import re
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup, escape

from app.language.catalogue import Catalogue, built_in_files, read_catalogue
from app.language.direction import isolate_ltr
from app.language.formatting import number
from app.language.languages import Language, language
from app.language.messages import Message, Plural

# Not str.format, which would let a course's catalogue reach into a value's attributes.
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Translator:
    def __init__(self, language: Language, catalogue: Catalogue) -> None:
        self.language = language
        self._catalogue = catalogue

    def text(self, message: Message | str) -> str:
        """For JSON, files and the terminal. A plain string is taken as already translated."""
        if isinstance(message, str):
            return message
        return self._fill(self._pattern(message), message, as_html=False)

    def html(self, message: Message | str) -> Markup:
        """Everything is escaped, except values that are `Markup`."""
        html = self._unordered_html(message)
        return Markup(_ordered(html) if self.language.direction == "rtl" else html)

    def _unordered_html(self, message: Message | str) -> str:
        if isinstance(message, str):
            return str(escape(message))
        return self._fill(str(escape(self._pattern(message))), message, as_html=True)

    def _pattern(self, message: Message) -> str:
        forms = self._catalogue.forms.get(message.text)
        if not isinstance(message, Plural):
            return forms[0] if forms else message.text
        if forms:
            return forms[min(self._catalogue.plural_form(message.count), len(forms) - 1)]
        return message.text if message.count == 1 else message.plural

    def _fill(self, pattern: str, message: Message, *, as_html: bool) -> str:
        def value(placeholder: re.Match[str]) -> str:
            given = message.values.get(placeholder[1], placeholder[0])
            if isinstance(given, int | float | Fraction):
                return number(given)
            part = given if isinstance(given, Message | str) else str(given)
            return self._unordered_html(part) if as_html else self.text(part)

        return _PLACEHOLDER.sub(value, pattern) if message.values else pattern


@lru_cache(maxsize=16)
def built_in_translator(code: str) -> Translator:
    return Translator(language(code), read_catalogue(code, built_in_files(code)))


_ordered = lru_cache(maxsize=4096)(isolate_ltr)
