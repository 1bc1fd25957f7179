"""A page's HTML as the words that a reader sees."""

import re
import unicodedata
from html import unescape

_MATHS = re.compile(r"<math\b.*?</math>", re.DOTALL)
_BLOCK_EDGE = re.compile(r"<(?:br|/(?:p|li|td|th|div|pre|h\d))>")
_TAG = re.compile(r"<[^>]*>")


def plain_text(html: str) -> str:
    # MathML spells a bold x with a letter of its own, and has invisible operators.
    html = _MATHS.sub(lambda maths: unicodedata.normalize("NFKC", maths[0]), html)
    text = unescape(_TAG.sub("", _BLOCK_EDGE.sub(" ", html)))
    return " ".join(re.sub("[\u2061-\u2064\ufe00\ufe01]", "", text).split())
