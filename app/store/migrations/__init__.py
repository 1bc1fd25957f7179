"""Brings a database's tables up to this release.

Revisions form one line, and a file in versions/ is named after its own: 0001_tutoring.py.
"""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from app.language.messages import InputError, Message

_FOLDER = Path(__file__).parent
_LOCK = 0x626F6E736169  # "bonsai"

REVISIONS = sorted(file.name[:4] for file in _FOLDER.glob("versions/[0-9]*.py"))
HEAD = REVISIONS[-1]


class NewerDatabase(InputError):
    def __init__(self) -> None:
        super().__init__(
            Message("This database was written by a newer release of Bonsai. Upgrade to use it.")
        )


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. Raises `NewerDatabase`."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in REVISIONS:
        raise NewerDatabase
    return revision


def upgrade(connection: Connection, to: str = HEAD) -> None:
    """Call it in a write transaction, which on SQLite is already exclusive."""
    # Slow to import, and needed only on the first start of a release.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _LOCK})
    if revision_of(connection) != to:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        command.upgrade(config, to)
