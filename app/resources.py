"""Where the templates, the static files and the built-in course are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SOURCE = _PACKAGE
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
BUILT_IN_COURSE = _ROOT / "content"
