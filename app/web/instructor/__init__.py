"""The instructor's dashboard, and the pages on which students join a class."""

from fastapi import APIRouter, Depends

from app.web.instructor import (
    activity,
    classes,
    exports,
    findings,
    joining,
    languages,
    login,
    projector,
    questions,
    reteach,
    settings,
    students,
)
from app.web.instructor.access import require_login
from app.web.instructor.desk import open_desk
from app.web.instructor.gate import open_gate

_dashboard = APIRouter(dependencies=[Depends(require_login)], lifespan=open_desk)
for _part in (
    projector,
    reteach,
    students,
    questions,
    languages,
    activity,
    findings,
    classes,
    exports,
    settings,
):
    _dashboard.include_router(_part.router)

router = APIRouter(include_in_schema=False, lifespan=open_gate)
router.include_router(joining.router)
router.include_router(login.router)
router.include_router(_dashboard)
