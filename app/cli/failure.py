"""Ends a command with one line, not a traceback, when the cause is the host's to mend."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer


def fail(reason: str) -> NoReturn:
    typer.echo(f"Error: {reason}", err=True)
    raise typer.Exit(1)


@contextmanager
def reporting() -> Iterator[None]:
    from pydantic import ValidationError

    from app.language.messages import InputError
    from app.language.translator import built_in_translator
    from app.store.database import Unavailable

    logging.disable(logging.WARNING)  # the store logs what it raises, which would say it twice
    try:
        yield
    except InputError as error:
        fail(built_in_translator("en").text(error.message))
    except ValidationError as error:
        first = error.errors()[0]
        setting = str(first["loc"][0]).replace("_", " ")
        fail(f"The {setting} setting cannot be used: {first['msg'].removeprefix('Value error, ')}.")
    except Unavailable as error:
        fail(f"The database cannot be used: {error}")
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    finally:
        logging.disable(logging.NOTSET)
