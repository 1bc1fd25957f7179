"""The exam date, the password, and signing out."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from app.language.folding import fold
from app.language.messages import InputError, Message
from app.store import logins, properties
from app.web.errors import Refusal
from app.web.instructor import access
from app.web.instructor.desk import CurrentDesk, Desk
from app.web.instructor.gate import gate_of
from app.web.tutor import store

router = APIRouter(prefix="/{lang}/instructor")

SHORTEST_PASSWORD = 10
_FURTHEST_EXAM = timedelta(days=5 * 366)

Typed = Annotated[str, Form()]


# A refused form leaves its own address in the browser, so that has to open too.
@router.get("/settings")
@router.get("/settings/exam")
@router.get("/settings/password")
async def show_settings(desk: CurrentDesk, saved: str = "") -> Response:
    return await _page(desk, saved=saved)


@router.post("/settings/exam")
async def set_exam_date(desk: CurrentDesk, day: Typed = "") -> Response:
    try:
        chosen = _read_day(day, desk.now.astimezone(desk.zone).date()) if day.strip() else None
    except InputError as error:
        return await _page(desk, 422, errors={"day": error.message}, typed_day=day)
    await store.write(desk.request, properties.set_exam_date, chosen)
    return desk.go_to("settings", saved="exam")


@router.post("/settings/password")
async def change_password(
    desk: CurrentDesk, current: Typed = "", new: Typed = "", again: Typed = ""
) -> Response:
    gate = gate_of(desk.request)
    if gate.configured:
        return await _page(desk, 409)
    if len(new.strip()) < SHORTEST_PASSWORD:
        too_short = Message("Use at least {limit} characters.", limit=SHORTEST_PASSWORD)
        return await _page(desk, 422, errors={"new": too_short})
    if again != new:
        return await _page(desk, 422, errors={"again": Message("The two are not the same.")})
    try:
        old_hash = await access.check_password(desk.request, current, desk.login)
    except Refusal as refusal:
        return await _page(desk, refusal.status_code, errors={"current": refusal.message})
    with store.refusing_when_down():
        new_hash = await gate.replace(old_hash, new)
    return await access.begin_login(
        desk.request,
        desk.go_to("settings", saved="password"),
        password_hash=new_hash or "",
        earlier=desk.login,
        time_zone=desk.login.time_zone,
    )


@router.post("/sign-out")
async def sign_out(desk: CurrentDesk) -> Response:
    # The cookie stays. It opens nothing now, but tells the throttle that this is no stranger.
    await store.write(desk.request, logins.end, desk.login, desk.now)
    return RedirectResponse(desk.view.url("instructor/login"), 303)


def _read_day(typed: str, today: date) -> date:
    try:
        day = date.fromisoformat(fold(typed).strip().replace("/", "-"))
    except ValueError:
        raise InputError(Message("Write the date like this: {date}", date=str(today))) from None
    if not today <= day <= today + _FURTHEST_EXAM:
        raise InputError(Message("Choose a day between today and five years from now."))
    return day


async def _page(desk: Desk, status: int = 200, **given: object) -> Response:
    day = await store.read(desk.request, properties.exam_date, desk.view.course.exam_date)
    context: dict[str, object] = {
        "exam_date": day,
        "typed_day": day or "",
        "password_is_configured": bool(gate_of(desk.request).configured),
        "shortest": SHORTEST_PASSWORD,
        "errors": {},
        "saved": "",
    }
    return await desk.page("settings", status=status, **context | given)
