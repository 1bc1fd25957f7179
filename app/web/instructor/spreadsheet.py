"""CSV as Excel needs it: Arabic and Japanese intact, and text that stays text."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

# Without it, Excel reads the file in the machine's legacy code page.
BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"

Cell = str | int | float | datetime | None

# Where the list separator is a semicolon, Excel starts a new cell at each one, quoted or not.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@−＝＋－＠])""")
# Excel would turn 1/2 into a date, 007 into 7 and TRUE into a truth value.
_WOULD_BE_CONVERTED = re.compile(r"[\d\s.,:/%()$e-]*\d[\d\s.,:/%()$e-]*|true|false", re.IGNORECASE)


def lines(rows: Iterable[Iterable[Cell]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows([_written(cell) for cell in row] for row in rows)
    return output.getvalue()


def _written(cell: Cell) -> str | int | float | None:
    if isinstance(cell, str):
        return _as_text(cell)
    if isinstance(cell, datetime):
        return cell.replace(tzinfo=None).isoformat(" ", "seconds")
    return int(cell) if isinstance(cell, bool) else cell


@lru_cache(maxsize=1024)
def _as_text(text: str) -> str:
    """An apostrophe in front makes a cell text in every spreadsheet."""
    guarded = _BEFORE_FORMULA.sub("'", text)
    return f"'{guarded}" if _WOULD_BE_CONVERTED.fullmatch(guarded) else guarded
