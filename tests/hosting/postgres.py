"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import psycopg

from tests.hosting.programs import find_program
from tests.servers import free_port

PASSWORD = "database-secret"


@dataclass
class Postgres:
    programs: Path
    folder: Path
    port: int
    owner: str | None

    def url(self, name):
        return f"postgresql://bonsai:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The address of an empty database."""
        name = f"course_{uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        self.run("pg_ctl", "start", "--options", options, "--log", "log")

    def crash(self):
        self.run("pg_ctl", "stop", "--mode", "immediate")

    def run(self, program, *arguments):
        command = [self.programs / program, *arguments, "--pgdata", "data"]
        done = subprocess.run(
            command, cwd=self.folder, user=self.owner, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running_postgres():
    # Debian keeps the server's programs off PATH.
    initdb = find_program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))
    # PostgreSQL refuses to run as root, and nobody else may enter root's pytest folders.
    owner = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(initdb).resolve().parent, Path(folder), free_port(), owner)
        if owner:
            shutil.chown(folder, owner)
        (server.folder / "password").write_text(PASSWORD)
        login = ["--username=bonsai", "--pwfile=password", "--auth=scram-sha-256"]
        server.run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        server.start()
        try:
            yield server
        finally:
            if (server.folder / "data/postmaster.pid").exists():
                server.crash()
