"""Keeps a second course out of a database that holds the first one's students."""

import json
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection

from app.language.messages import InputError, Message
from app.store import properties, students


def claim(connection: Connection, folder: Path, title: str, lectures: Iterable[str]) -> None:
    """A course stays the same one while it keeps its folder, its title or any lecture's path."""
    marks = [title, str(folder.resolve()), *lectures]
    earlier = json.loads(properties.get(connection, "course") or "[]")
    if earlier and set(earlier).isdisjoint(marks) and students.count(connection):
        raise InputError(
            Message(
                "This database holds the students of another course, “{title}”. Give each course "
                "its own --data or BONSAI_DATABASE_URL. If it is the same course, start it once "
                "under that title.",
                title=earlier[0],
            )
        )
    properties.put(connection, "course", json.dumps(marks))
