"""`bonsai reset-password`."""

from contextlib import closing
from datetime import UTC, datetime

import typer

from app.cli.failure import fail, reporting
from app.cli.options import CourseOption, DataFolder, place_of, settings_for

commands = typer.Typer()


@commands.command()
def reset_password(data: DataFolder = None, course: CourseOption = None) -> None:
    """Print a new instructor password, and end every login. The server may keep running."""
    from app.store import passwords
    from app.store.database import Database

    with reporting():
        settings = settings_for(course=course, data=data)
        if settings.instructor_password:
            fail("BONSAI_INSTRUCTOR_PASSWORD sets the password. Change it, and restart the server.")
        with closing(Database(settings)) as database:
            database.require_course()
            place = place_of(database)
            password = passwords.generate()
            password_hash = passwords.hashed(password)
            with database.writing() as connection:
                passwords.reset(connection, password_hash, datetime.now(UTC))
    typer.echo(f"Instructor password: {password}")
    typer.echo(f"It is for {place}, unless its server has BONSAI_INSTRUCTOR_PASSWORD set.")
