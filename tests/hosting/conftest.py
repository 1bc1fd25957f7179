import subprocess

import pytest

from tests.hosting.postgres import running_postgres
from tests.servers import BONSAI


@pytest.fixture(scope="session")
def postgres():
    """Not the store tests' server, since these tests crash it."""
    with running_postgres() as server:
        yield server


@pytest.fixture
def bonsai():
    """Runs the real command to its end."""

    def run(*arguments):
        command = [BONSAI, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=90)

    return run
