"""The lab's pages and its JSON twin."""

from fastapi import APIRouter

from app.web.lab import api, pages
from app.web.lab.access import pool_lifespan

router = APIRouter(lifespan=pool_lifespan)
router.include_router(api.router)
router.include_router(pages.router)
