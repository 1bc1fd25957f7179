"""`<lang>/glossary.md`: each heading is a term, and the text under it the definition."""

import re

from markupsafe import Markup

from app.course.files.skimming import Text
from app.course.files.source_file import SourceFile
from app.course.model import Callout, Prose, Term

PATH = "glossary"


def is_glossary(path: str, text: Text) -> bool:
    """One with no headings, such as a table of terms, is an ordinary page."""
    return path == PATH and "## " in text.body


def read_terms(file: SourceFile) -> tuple[Term, ...]:
    parsed = file.parsed()
    terms = []
    for section in parsed.sections:
        blocks = [block.html for block in section.blocks if isinstance(block, Prose | Callout)]
        if section.id and blocks:
            forms = re.split("[,،、，]", parsed.headings[section.id].attributes.get("also", ""))
            also = tuple(filter(None, map(str.strip, forms)))
            terms.append(Term(section.id, section.title, also, Markup().join(blocks)))
    return tuple(terms)
