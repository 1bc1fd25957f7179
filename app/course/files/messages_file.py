"""`<lang>/messages.po`: the site's own words in a further language, or reworded."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from app.course.files.inventory import read_text
from app.course.model import Finding
from app.language.catalogue import built_in_files, messages_in_use, read_catalogue
from app.language.messages import InputError, Message

FILE = "messages.po"
_PLACEHOLDER = re.compile(r"\{\w+\}")


def read_messages(folder: Path, code: str) -> Catalog | Finding:
    """The catalogue, or the reason why it cannot be used."""
    file = folder / code / FILE
    line = 1
    try:
        lines = read_text(file).splitlines()
        catalog = read_po(lines, locale=code.replace("-", "_"), abort_invalid=True)
        read_catalogue(code, [file]).plural_form(0)
    except InputError as error:
        return Finding(f"{code}/{FILE}", line, error.message, "error")
    except (PoFileError, ValueError, LookupError, ArithmeticError) as error:
        line = error.lineno + 1 if isinstance(error, PoFileError) else line
        message = Message("This file cannot be read: {reason}", reason=str(error))
        return Finding(f"{code}/{FILE}", line, message, "error")
    return catalog


def unknown_placeholders(catalog: Catalog, code: str) -> Iterator[Finding]:
    for entry in catalog:
        known = _PLACEHOLDER.findall(str(entry.id))
        for name in sorted(set(_PLACEHOLDER.findall(str(entry.string))) - set(known)):
            message = Message("The English text has no {placeholder}.", placeholder=name)
            yield Finding(f"{code}/{FILE}", entry.lineno or 1, message, "error")


def messages_template(code: str, existing: Catalog | None) -> bytes:
    """Every message that the site shows, with the translations that there are already."""
    catalog = existing or Catalog(locale=code.replace("-", "_"), project="Bonsai", fuzzy=False)
    catalog.update(messages_in_use(), no_fuzzy_matching=True)
    for english, forms in read_catalogue(code, built_in_files(code)).forms.items():
        if entry := catalog.get(english):
            entry.auto_comments = [" / ".join(forms)]
    for entry in catalog:
        entry.flags &= {"fuzzy"}
    written = BytesIO()
    write_po(written, catalog, width=0, no_location=True)
    return written.getvalue()
