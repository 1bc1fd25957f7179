"""Making a class, inviting students to it, and removing it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from app.language.messages import InputError, Message
from app.store import classes
from app.web.instructor.desk import CurrentDesk, Desk
from app.web.instructor.invitation import invitation
from app.web.instructor.names import read_name
from app.web.tutor import store

router = APIRouter(prefix="/{lang}/instructor/classes")

# SQLite has one writer, so students' answers are saved between one batch and the next.
_ERASED_AT_ONCE = 5


@router.get("")
async def show_classes(desk: CurrentDesk, removed: bool = False) -> Response:
    return await desk.page("classes", typed="", error=None, removed=removed)


@router.post("")
async def create_class(desk: CurrentDesk, name: Annotated[str, Form()] = "") -> Response:
    try:
        made = await store.write(desk.request, classes.create, read_name(name))
    except InputError as error:
        return await desk.page(
            "classes", status=422, typed=name, error=error.message, removed=False
        )
    return desk.go_to(f"classes/{made}")


@router.get("/{number}")
async def show_class(desk: CurrentDesk, number: str, relinked: bool = False) -> Response:
    return await _class_page(desk, number, relinked=relinked)


@router.get("/{number}/size")
async def show_size(desk: CurrentDesk, number: str) -> Response:
    shown = desk.class_numbered(number)
    return HTMLResponse(desk.view.fragment("instructor/class_size.html", shown=shown))


@router.post("/{number}")
async def rename_class(
    desk: CurrentDesk, number: str, name: Annotated[str, Form()] = ""
) -> Response:
    class_id = desk.class_numbered(number).id
    try:
        await store.write(desk.request, classes.rename, class_id, read_name(name))
    except InputError as error:
        return await _class_page(desk, number, typed=name, error=error.message)
    return desk.go_to(f"classes/{class_id}")


@router.post("/{number}/link")
async def replace_link(desk: CurrentDesk, number: str) -> Response:
    await store.write(desk.request, classes.replace_code, desk.class_numbered(number).id)
    return desk.go_to(f"classes/{number}", relinked=1)


@router.get("/{number}/remove")
async def confirm_removal(desk: CurrentDesk, number: str) -> Response:
    return await desk.page("remove_class", shown=desk.class_numbered(number))


@router.post("/{number}/remove")
async def remove_class(
    desk: CurrentDesk, number: str, erase: Annotated[bool, Form()] = False
) -> Response:
    class_id = desk.class_numbered(number).id
    while erase:
        erased = await store.write(desk.request, classes.erase_members, class_id, _ERASED_AT_ONCE)
        erase = erased > 0
    await store.write(desk.request, classes.remove, class_id)
    return desk.go_to("classes", removed=1, **{"class": None})


async def _class_page(
    desk: Desk,
    number: str,
    *,
    typed: str | None = None,
    error: Message | None = None,
    relinked: bool = False,
) -> Response:
    shown = desk.class_numbered(number)
    return await desk.page(
        "class",
        status=422 if error else 200,
        shown=shown,
        invitation=invitation(desk.request, desk.view.site_url(f"join/{shown.code}")),
        typed=shown.name if typed is None else typed,
        error=error,
        relinked=relinked,
    )
