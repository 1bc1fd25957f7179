"""The course's home page and its lectures."""

from fastapi import APIRouter

from app.web.reading import home, lectures

router = APIRouter(include_in_schema=False)
router.include_router(home.router)
router.include_router(lectures.router)
