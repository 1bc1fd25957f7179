"""Which wording of the source text each translated section was last brought up to date with."""

import hashlib
from collections.abc import Iterable, Iterator

from pydantic import TypeAdapter, ValidationError

from app.course.checks.passages import passages
from app.course.files.source_file import SourceFile
from app.course.model import Course, Finding
from app.language.messages import InputError, Message

FILE = "translated.json"
_STAMPS = TypeAdapter(dict[str, dict[str, str]])  # by the translation's file name and section id


def stale_sections(course: Course) -> Iterator[Finding]:
    try:
        recorded = _read(course)
    except InputError as error:
        yield Finding(FILE, 1, error.message, "error")
        return
    for name, stamps in recorded.items():
        if not (file := course.files.get(name)):
            continue
        for section, stamp in _current(file).items():
            if stamps.get(section, stamp) != stamp:
                message = Message(
                    "The source text of this section has changed since it was translated. "
                    "Update it, then run “bonsai translated”."
                )
                line = file.parsed().headings[section].line if section else 1
                yield Finding(name, line, message, "warning")


def mark_translated(course: Course, files: Iterable[SourceFile]) -> None:
    stamps = _read(course) | {file.name: _current(file) for file in files}
    kept = {name: stamps[name] for name in sorted(stamps)}
    (course.folder / FILE).write_bytes(_STAMPS.dump_json(kept, indent=2) + b"\n")


def _read(course: Course) -> dict[str, dict[str, str]]:
    file = course.folder / FILE
    try:
        return _STAMPS.validate_json(file.read_bytes()) if file.exists() else {}
    except (ValidationError, OSError) as error:
        reason = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error.strerror
        raise InputError(Message("This file cannot be read: {reason}", reason=reason)) from None


def _current(file: SourceFile) -> dict[str, str]:
    """Rewrapping a paragraph or adding a comment changes no stamp."""
    source = passages(file.source) if file.source else {}
    return {
        section: hashlib.sha256("".join(passage.shown.split()).encode()).hexdigest()[:8]
        for section, passage in source.items()
        if not section or section in file.parsed().headings
    }
