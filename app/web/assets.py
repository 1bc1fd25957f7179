"""Static files, under addresses that change with each release so that they can be kept for ever."""

import hashlib
import re

from markupsafe import Markup
from servestatic import ServeStaticASGI
from starlette.types import ASGIApp

from app.resources import SOURCE, STATIC, TEMPLATES

_CORE_SHEETS = ("tokens", "base", "layout", "controls", "prose", "figures", "widgets", "print")


def _release_hash() -> str:
    digest = hashlib.sha256()
    for folder in (SOURCE, TEMPLATES, STATIC):
        for file in sorted(folder.rglob("*")):
            if file.suffix in {".py", ".po", ".html", ".css", ".js", ".svg", ".txt"}:
                digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def _core_styles() -> Markup:
    sheets = "".join((STATIC / f"css/core/{name}.css").read_text("utf-8") for name in _CORE_SHEETS)
    return Markup(re.sub(r"/\*.*?\*/|\n *", " ", sheets, flags=re.DOTALL))


RELEASE = _release_hash()
# Sent inside each page: on a slow link, a separate file delays the first text by a round trip.
CORE_STYLES = _core_styles()


def url(root_path: str, name: str) -> str:
    return f"{root_path}/static/{RELEASE}/{name}"


def static_files(app: ASGIApp, root_path: str) -> ASGIApp:
    server: ASGIApp = ServeStaticASGI(
        app, root=STATIC, prefix=url(root_path, ""), immutable_file_test=lambda *_: True
    )
    return server
