"""Practice, review, mock exams, lecture questions and a student's own record."""

from fastapi import APIRouter

from app.web.tutor.store import open_database

router = APIRouter(lifespan=open_database)
