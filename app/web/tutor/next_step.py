"""The one thing that a visitor should do next."""

from fastapi import Request
from markupsafe import Markup

from app.web.view import View


async def next_step_card(request: Request, view: View) -> Markup:
    return Markup()
