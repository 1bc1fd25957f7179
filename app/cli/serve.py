"""`bonsai serve`."""

import os
import socket
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.failure import fail, reporting
from app.cli.options import CourseFolder, DataFolder, place_of, settings_for

if TYPE_CHECKING:
    from app.course.model import Course
    from app.settings import Settings

commands = typer.Typer()

# Matrices here are small, and a pool of spinning threads would take the cores from requests.
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# Longer than nginx and Caddy keep an idle connection, so that neither writes to a closing one.
_KEEP_ALIVE_SECONDS = 130
_SHUTDOWN_SECONDS = 20
_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}


@commands.command()
def serve(
    course: CourseFolder = None,
    host: Annotated[
        str, typer.Option(envvar="BONSAI_HOST", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataFolder = None,
    workers: Annotated[int, typer.Option(min=1, help="Server processes.")] = 1,
    root_path: Annotated[str, typer.Option(help="The prefix that a proxy strips.")] = "",
    reload: Annotated[bool, typer.Option("--reload", help="Refresh pages on save.")] = False,
) -> None:
    """Serve a course folder, or the built-in course."""
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))  # read when numpy is first imported

    from app.cli.listening import directions, listen

    options = {"course": course, "data": data, "root_path": root_path, "reload": reload}
    # Workers are new processes, and read their settings from the environment.
    os.environ.update({f"BONSAI_{k.upper()}": str(value) for k, value in options.items() if value})
    with listen(host, port) as listener:
        with reporting():
            settings = settings_for(**options)
            app, loaded = _checked_app(settings, workers)
            storage = _checked_storage(settings, loaded)
        address, port = listener.getsockname()[:2]
        for line in (*directions(address, port, settings.root_path), storage):
            typer.echo(line)
        with suppress(KeyboardInterrupt):
            _run(app, listener, workers, settings)


def _checked_app(settings: "Settings", workers: int) -> tuple[Any, "Course"]:
    """The app, or the name by which workers make their own. A bad course fails here, once."""
    if workers > 1:
        from app.course.loading import load_course

        return "app.web.application:create_app", load_course(settings.course, settings.root_path)
    from app.web.application import create_app

    app = create_app(settings)
    return app, app.state.site.course


def _checked_storage(settings: "Settings", course: "Course") -> str:
    """Migrates, and says where progress is kept."""
    from app.store import ownership
    from app.store.database import Database, DiskFull, Unavailable

    with closing(Database(settings)) as database:
        try:
            with database.writing() as connection:
                title = course.title(course.languages[0])
                ownership.claim(connection, course.folder, title, course.paths)
        except Unavailable as error:
            # A server comes back and a disk is cleared, and meanwhile lectures need neither.
            if database.engine.name == "sqlite" and not isinstance(error, DiskFull):
                fail(f"Progress cannot be kept in {place_of(database)}: {error}")
    return f"Progress is kept in {place_of(database)}"


def _run(app: Any, listener: socket.socket, workers: int, settings: "Settings") -> None:
    from uvicorn import Config, Server
    from uvicorn.supervisors import Multiprocess

    config = Config(
        app,
        factory=workers > 1,
        workers=workers,
        root_path=settings.root_path,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        log_config=_LOGGING,
        access_log=False,  # addresses hold join codes and what students search for
        server_header=False,
        ws="none",
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        Server(config).run([listener])
