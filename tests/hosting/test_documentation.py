import re
from pathlib import Path

import pytest
from typer.main import get_command

from app.cli import bonsai
from app.settings import Settings

ROOT = Path(__file__).parents[2]
MANUAL = "\n".join(
    page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
)
SETTINGS = {f"BONSAI_{name.upper()}" for name in Settings.model_fields}


def public_names(command, words):
    yield words
    for parameter in command.params:
        yield from (name for name in parameter.opts if name.startswith("--"))
        if parameter.envvar:
            yield parameter.envvar
    for name, inner in getattr(command, "commands", {}).items():
        yield from public_names(inner, f"{words} {name}")


NAMES = SETTINGS | set(public_names(get_command(bonsai), "bonsai"))


@pytest.mark.parametrize("name", sorted(NAMES))
def test_every_command_option_and_setting_is_documented(name):
    assert re.search(rf"{name}(?![\w-])", MANUAL), f"Describe {name} in docs/"


def test_every_setting_that_is_documented_or_deployed_exists():
    deployed = [(ROOT / name).read_text() for name in ("Dockerfile", "deploy/compose.yaml")]
    assert set(re.findall(r"BONSAI_[A-Z_]+", "\n".join([MANUAL, *deployed]))) <= NAMES
