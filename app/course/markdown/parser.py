"""The one markdown parser."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from app.course.limits import MAX_NESTING
from app.course.markdown.attributes import heading_attributes
from app.course.markdown.bare_links import bare_links
from app.course.markdown.code import code
from app.course.markdown.destinations import destinations
from app.course.markdown.display_maths import display_maths
from app.course.markdown.emphasis import EmphasisParser
from app.course.markdown.footnotes import footnotes
from app.course.markdown.headless_tables import headless_tables
from app.course.markdown.labels import labels
from app.course.markdown.line_breaks import line_breaks
from app.course.markdown.loose_headings import loose_headings
from app.course.markdown.quotations import quotations
from app.course.markdown.raw_html import raw_html
from app.course.markdown.site_tags import site_tags
from app.course.markdown.tables import tables
from app.course.markdown.tasks import tasks
from app.course.markdown.wiki_links import wiki_links

RULES = (
    display_maths,
    tables,
    headless_tables,
    code,
    raw_html,
    footnotes,
    loose_headings,
    heading_attributes,
    quotations,
    labels,
    tasks,
    destinations,
    wiki_links,
    bare_links,
    site_tags,
    line_breaks,
)


def _parser() -> MarkdownIt:
    md = MarkdownIt()
    md.inline = EmphasisParser()
    md.configure("commonmark", {"maxNesting": MAX_NESTING}).enable("strikethrough")
    # Every rule is tried wherever plain text stops, so it stops only where one can begin.
    md.inline.terminator_re = re.compile(r"[\n&*<\[\\\]_`]|~~|!\[|://|\{[%:]|(?<=\))\{")
    for rule in RULES:
        md.use(rule)
    # Each list of rules is built on first use, which two threads must not do at once.
    for ruler in (md.core.ruler, md.block.ruler, md.inline.ruler, md.inline.ruler2):
        ruler.getRules("")
    return md


PARSER = _parser()


def siblings(tokens: list[Token]) -> Iterator[list[Token]]:
    """The tokens of each outermost element."""
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += token.nesting
        if not depth:
            yield tokens[start:end]
            start = end
