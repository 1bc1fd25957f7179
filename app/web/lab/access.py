"""How routes reach the server's pool."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request

from app.lab.pool import Pool
from app.language.messages import Message
from app.web.site import CurrentSite

QUEUE_FULL = Message("The lab is full just now. Try again in half a minute.")
RETRY_LATER = {"Retry-After": "30"}


@asynccontextmanager
async def pool_lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.lab = Pool()
    yield
    await app.state.lab.close()


def new_ticket() -> str:
    return secrets.token_hex(8)


async def _pool(request: Request, site: CurrentSite) -> Pool:
    if not site.course.lab:
        raise HTTPException(404)
    pool: Pool = request.app.state.lab
    return pool


LabPool = Annotated[Pool, Depends(_pool)]
