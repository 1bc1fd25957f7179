"""Arguments that several commands share, and what they come to."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from app.settings import Settings
    from app.store.database import Database

CourseFolder = Annotated[
    Path | None,
    typer.Argument(
        exists=True,
        file_okay=False,
        metavar="[COURSE]",
        help="A course folder. Default: the built-in course.",
    ),
]
CourseOption = Annotated[
    Path | None,
    typer.Option(
        "--course",
        exists=True,
        file_okay=False,
        help="The course that was served, if it was served without --data.",
    ),
]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data", file_okay=False, help="Where progress is kept. Default: your data folder."
    ),
]


def settings_for(**options: Any) -> "Settings":
    """An option that was left out falls back to its environment variable."""
    from app.settings import Settings

    return Settings(**{name: value for name, value in options.items() if value})


def place_of(database: "Database") -> str:
    """For the terminal, so without the password that an address may hold."""
    name = database.engine.url.database
    return str(name) if database.engine.name == "sqlite" else f"PostgreSQL ({name})"
