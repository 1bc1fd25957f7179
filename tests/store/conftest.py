from contextlib import closing

import pytest

from app.settings import Settings
from app.store.database import Database
from tests.hosting.postgres import running_postgres


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    """Those of an empty store, once on each database."""
    if request.param == "sqlite":
        return Settings(data=tmp_path / "data")
    url = request.getfixturevalue("postgres").new_database()
    return Settings(data=tmp_path / "data", database_url=url)


@pytest.fixture
def database(settings):
    with closing(Database(settings)) as opened:
        opened.prepare()
        yield opened
