"""Sizes past which a course's file is refused. All are far above real use."""

from app.language.messages import Message

MAX_FILE_BYTES = 1_000_000
MAX_YAML_CHARACTERS = 50_000
MAX_NESTING = 40  # of lists, quotations, raw HTML, YAML and braces in TeX
MAX_FORMULA_CHARACTERS = 8_000  # also once its macros are expanded
MAX_MACRO_EXPANSIONS = 1_000  # in one formula
MAX_PAGE_TEX_CHARACTERS = 1_000_000  # that the macros of one page may produce

TOO_DEEP = Message("This is nested more than {n} deep.", n=MAX_NESTING)
