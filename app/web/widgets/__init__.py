"""The same few routes serve every widget."""

from fastapi import APIRouter

from app.web.widgets import api, pages

router = APIRouter()
router.include_router(api.router)
router.include_router(pages.router)
