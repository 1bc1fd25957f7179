import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from app.store import migrations
from app.store.database import Database
from app.store.tables import metadata

# It waits for a line of input, so that several can be let go at the same moment.
START = """
import sys
from app.settings import Settings
from app.store import properties
from app.store.database import Database
database = Database(Settings(data=sys.argv[1], database_url=sys.argv[2] or None))
print(flush=True)
input()
with database.reading() as connection:
    print(properties.site_id(connection), "alembic" in sys.modules)
"""


def start_together(settings, count):
    url = settings.database_url.get_secret_value() if settings.database_url else ""
    command = [sys.executable, "-c", START, settings.data, url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, **pipes) for _ in range(count)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    return [process.communicate()[0].split() for process in processes]


def test_the_migrations_make_the_tables_that_the_code_declares(database):
    with database.reading() as connection:
        assert migrations.revision_of(connection) == migrations.HEAD
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_simultaneous_starts_migrate_once(settings):
    assert len({site for site, _ in start_together(settings, 3)}) == 1


def test_a_current_database_is_opened_without_importing_alembic(database, settings):
    [(_, imported)] = start_together(settings, 1)
    assert imported == "False"


def test_a_newer_database_is_refused(database, settings):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with closing(Database(settings)) as older, pytest.raises(migrations.NewerDatabase):
        older.prepare()
