"""Looking things up: search, the glossary and the revision sheet."""

from fastapi import APIRouter

from app.web.lookup import glossary, revision, search, worker

router = APIRouter(include_in_schema=False, lifespan=worker.lifespan)
for page in (search, glossary, revision):
    router.include_router(page.router)
