"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CourseFolder = Annotated[
    Path | None,
    typer.Argument(
        exists=True,
        file_okay=False,
        metavar="[COURSE]",
        help="A course folder. Default: the built-in course.",
    ),
]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data", file_okay=False, help="Where progress is kept. Default: your data folder."
    ),
]
