"""`bonsai serve`."""

import os
from typing import Annotated

import typer

from app.cli.options import CourseFolder, DataFolder

commands = typer.Typer()


@commands.command()
def serve(
    course: CourseFolder = None,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    data: DataFolder = None,
    workers: Annotated[int, typer.Option(min=1, help="Server processes.")] = 1,
    root_path: Annotated[str, typer.Option(help="The prefix that a proxy strips.")] = "",
    reload: Annotated[bool, typer.Option("--reload", help="Refresh pages on save.")] = False,
) -> None:
    """Serve a course folder, or the built-in course."""
    import uvicorn

    from app.settings import Settings

    # Workers are new processes, and read their settings from the environment.
    given = {"COURSE": course, "DATA": data, "ROOT_PATH": root_path, "RELOAD": reload}
    os.environ.update({f"BONSAI_{name}": str(value) for name, value in given.items() if value})
    uvicorn.run(
        "app.web.application:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        root_path=Settings().root_path,
        access_log=False,
        server_header=False,
        ws="none",
    )
