"""A lecture that stands in for its missing translation keeps the reader in their own language."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from markupsafe import Markup

from app.course.files.deferred import DeferredSequence
from app.course.model import Lecture


def as_fallback(lecture: Lecture, language: str, root_path: str) -> Lecture:
    old, new = (f' href="{root_path}/{code}/' for code in (lecture.language, language))

    def relinked(value: Any) -> Any:
        if isinstance(value, Markup):
            return Markup(str.replace(value, old, new)) if old in value else value
        if isinstance(value, tuple):
            return tuple(map(relinked, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **{f.name: relinked(getattr(value, f.name)) for f in fields(value)}
            )
        return value

    return replace(lecture, sections=DeferredSequence(lambda: relinked(tuple(lecture.sections))))
