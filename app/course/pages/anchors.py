"""The ids that links point to within a page."""

import re
import unicodedata

# The page around a lecture uses these.
RESERVED = frozenset({"main", "menu", "notice", "contents"})


def slug(title: str) -> str:
    """As GitHub makes it, so that links written there still lead somewhere."""
    letters = (c for c in title.lower() if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(letters).strip().replace(" ", "-")


def safe_id(name: str) -> str:
    name = re.sub(r"""[\s"'<>&#%?/\\]""", "-", name)
    return f"{name}-section" if name in RESERVED else name


class Anchors:
    def __init__(self) -> None:
        self.taken: dict[str, int] = {}  # with the last number added to tell a repeat apart
        self.promised: set[str] = set()  # given by the author, perhaps further down the page

    def invent(self, wanted: str) -> str:
        """An id for something that was given none."""
        return self.claim(f"{wanted}-section" if wanted in self.promised else wanted)

    def claim(self, wanted: str) -> str:
        name = base = safe_id(wanted)
        while name in self.taken:
            self.taken[base] += 1
            name = f"{base}-{self.taken[base]}"
        self.taken[name] = 0
        return name
