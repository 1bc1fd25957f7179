"""Static files, under addresses that change with each release so that they can be kept for ever."""

import hashlib
import re
from functools import cache

from markupsafe import Markup
from servestatic import ServeStaticASGI
from starlette.types import ASGIApp

from app.resources import SOURCE, STATIC, TEMPLATES

_FOUNDATION = ("tokens", "base", "layout", "controls", "prose")


def _release_hash() -> str:
    digest = hashlib.sha256()
    for folder in (SOURCE, TEMPLATES, STATIC):
        for file in sorted(folder.rglob("*")):
            if file.suffix in {".py", ".po", ".html", ".css", ".js", ".svg", ".txt"}:
                digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


RELEASE = _release_hash()


@cache
def core_styles(root_path: str) -> Markup:
    """Sent inside each page: on a slow link, a separate file delays the text by a round trip."""
    first = [STATIC / f"css/core/{name}.css" for name in _FOUNDATION]
    rest = sorted(set(STATIC.glob("css/core/*.css")) - set(first))
    sheets = "".join(file.read_text("utf-8") for file in first + rest)
    sheets = sheets.replace("url(static:", f"url({url(root_path, '')}")
    return Markup(re.sub(r"/\*.*?\*/|\n *", " ", sheets, flags=re.DOTALL))


def url(root_path: str, name: str) -> str:
    return f"{root_path}/static/{RELEASE}/{name}"


def static_files(app: ASGIApp, root_path: str) -> ASGIApp:
    server: ASGIApp = ServeStaticASGI(
        app, root=STATIC, prefix=url(root_path, ""), immutable_file_test=lambda *_: True
    )
    return server
