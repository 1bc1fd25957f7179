"""A finding as a line that editors and CI logs can link to."""

from pathlib import Path

from app.course.model import Finding
from app.language.translator import built_in_translator


def as_line(finding: Finding, folder: Path) -> str:
    text = built_in_translator("en").text(finding.message)
    prefix = "warning: " if finding.severity == "warning" else ""
    return f"{folder / finding.file}:{finding.line}: {prefix}{' '.join(text.split())}"
