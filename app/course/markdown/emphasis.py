"""Bold beside punctuation, in scripts that put no space there: 次に**「枝刈り」**を, و**(…)**."""

import re

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

_UNSPACED = re.compile("[\u0590-\u08ff\u0e00-\u0eff\u2e80-\ud7af\uf900-\ufdd1\uff00-\uffef]")


class _State(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        before = self.src[start - 1] if start else " "
        after = self.src[end] if end < self.posMax else " "
        if before.isdigit() and after.isdigit() and scanned.length == 1:  # 2*5 is a product
            return Scanned(can_open=False, can_close=False, length=1)
        if not canSplitWord or before.isspace() or after.isspace():
            return scanned
        if _UNSPACED.search(before + after):
            return Scanned(can_open=True, can_close=True, length=scanned.length)
        return scanned


class EmphasisParser(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        if not self.terminator_re.search(src):
            tokens.append(Token("text", "", 0, content=src))
            return tokens
        state = _State(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return tokens
