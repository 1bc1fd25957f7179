"""The three spreadsheets: students, their answers, and the questions."""

import json
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import cache, lru_cache, partial
from random import Random

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from app.exercises.contract import Key
from app.exercises.conversion import convert
from app.exercises.grading import grade
from app.exercises.registry import EXERCISES
from app.language.messages import InputError, Message
from app.language.reading import PLAIN_NUMBER
from app.language.suffixes import Unit
from app.store import classes, results
from app.store.classes import Member
from app.store.database import Connection
from app.store.results import Entry
from app.web.instructor.analysis import with_discrimination
from app.web.instructor.desk import CurrentDesk, Desk
from app.web.instructor.roster import roster
from app.web.instructor.spreadsheet import BYTE_ORDER_MARK, Cell, lines
from app.web.tutor import marking, store

router = APIRouter(prefix="/{lang}/instructor/export")

_STUDENTS_AT_ONCE = 10
_WHO = (Message("Student number"), Message("Name"), Message("Class"))


@router.get("")
async def offer_exports(desk: CurrentDesk) -> Response:
    return await desk.page("exports")


@router.get("/students.csv")
async def export_students(desk: CurrentDesk) -> Response:
    text = await desk.study(lambda connection: lines(_student_rows(connection, desk)))
    return Response(BYTE_ORDER_MARK + text, headers=_download(desk, "students"))


@router.get("/questions.csv")
async def export_questions(desk: CurrentDesk) -> Response:
    text = await desk.study(lambda connection: lines(_question_rows(connection, desk)))
    return Response(BYTE_ORDER_MARK + text, headers=_download(desk, "questions"))


@router.get("/answers.csv")
async def export_answers(desk: CurrentDesk) -> Response:
    members = await store.read(desk.request, classes.roster, desk.class_id)

    def batch(connection: Connection, start: int) -> str:
        return lines(_answer_rows(connection, desk, members[start : start + _STUDENTS_AT_ONCE]))

    async def chunks() -> AsyncIterator[str]:
        yield BYTE_ORDER_MARK + lines([_answer_headings(desk)])
        for start in range(0, len(members), _STUDENTS_AT_ONCE):
            yield await desk.study(batch, start)

    return StreamingResponse(chunks(), headers=_download(desk, "answers"))


def _student_rows(connection: Connection, desk: Desk) -> Iterator[Sequence[Cell]]:
    skills = desk.topics.skills
    yield _translated(
        desk,
        *_WHO,
        Message("Last active ({zone})", zone=desk.login.time_zone),
        Message("Answers"),
        Message("Secure skills"),
        *map(desk.topics.skill, skills),
    )
    for member, profile, last_active in roster(connection, desk).rows:
        levels = (profile.mastery.get(skill) for skill in skills)
        yield (
            *_who(member),
            last_active and last_active.astimezone(desk.zone),
            profile.answers,
            profile.secure_in(skills),
            *(_rounded(mastery and mastery.level) for mastery in levels),
        )


def _question_rows(connection: Connection, desk: Desk) -> Iterator[Sequence[Cell]]:
    course, code = desk.view.course, desk.view.language.code
    yield _translated(
        desk,
        Message("Lecture"),
        Message("Question"),
        Message("Wording"),
        Message("Students"),
        Message("Right at the first try"),
        Message("Discrimination"),
        Message("Option"),
        Message("Right answer"),
        Message("Chosen by"),
    )
    for item in with_discrimination(connection, desk.class_id, desk.topics):
        question = item.placed.question
        about = (
            course.lecture(item.placed.path, code).title,
            question.id,
            question.prompt.striptags(),
        )
        figures = item.students, _rounded(item.right), _rounded(item.discrimination)
        options: dict[int | None, tuple[str, bool]] = {
            place: (option.html.striptags(), option.correct)
            for place, option in enumerate(question.options)
        }
        if question.numeric:
            options[None] = desk.view.translator.text(Message("Other numbers")), False
        for place, option in options.items():
            yield *about, *figures, *option, None if item.counts is None else item.counts[place]


def _answer_headings(desk: Desk) -> list[str]:
    return _translated(
        desk,
        *_WHO,
        Message("Time ({zone})", zone=desk.login.time_zone),
        Message("Language"),
        Message("Where answered"),
        Message("Lecture"),
        Message("Skill"),
        Message("Question"),
        Message("Answer given"),
        Message("As a number"),
        Message("Right answer"),
        Message("First try"),
        Message("Unaided"),
        Message("Misconception"),
    )


def _answer_rows(
    connection: Connection, desk: Desk, members: Sequence[Member]
) -> Iterator[Sequence[Cell]]:
    who = {member.student: _who(member) for member in members}
    key_of = cache(partial(_key, desk))
    for entry in results.entries(connection, list(who)):
        key = key_of(entry.skill, entry.question, entry.version)
        yield (
            *who[entry.student],
            entry.at.astimezone(desk.zone),
            entry.language,
            entry.source,
            _lecture_title(desk, entry),
            entry.skill,
            entry.question,
            entry.text,
            _as_number(entry, key) if entry.option is None else None,
            entry.correct,
            entry.first_try,
            entry.unaided,
            entry.misconception,
        )


def _lecture_title(desk: Desk, entry: Entry) -> str:
    """As the student saw it."""
    course = desk.view.course
    exercise = desk.topics.exercises.get(entry.skill or "")
    path = course.question_paths.get(entry.question or "") or (
        exercise and exercise.section.lecture
    )
    return course.lecture(path, entry.language).title if path and path in course.lectures else ""


def _as_number(entry: Entry, key: Key | None) -> float | None:
    """The reading that was graded, in the unit of its problem."""
    if key is None:  # the unit is no longer known, so only a bare number keeps its meaning
        return float(entry.text) if PLAIN_NUMBER.fullmatch(entry.text) else None
    values = _meanings(entry.text, key.unit, key.written_unit)
    if len(values) < 2 or not (entry.question or entry.givens):
        return values[0] if values else None
    # Only a choice between readings depends on the answer, so few problems are posed again.
    if entry.givens and not entry.question:
        key = EXERCISES[str(entry.skill)].problem(json.loads(entry.givens)).key
    return float(grade(key, entry.text).reading or 0)


def _key(desk: Desk, skill: str | None, question: str | None, version: str | None) -> Key | None:
    """An unedited question's key, or that of any problem of the skill, since all have one unit."""
    if question is None:
        return _sample_key(skill) if skill in EXERCISES else None
    placed = desk.topics.questions.get(question)
    if (
        placed
        and placed.question.numeric
        and marking.version_of(desk.view.course, question) == version
    ):
        return marking.key_of(placed.question)
    return None


@cache
def _sample_key(skill: str) -> Key:
    exercise = EXERCISES[skill]
    return exercise.problem(exercise.generate(Random(0))).key


@lru_cache(maxsize=4096)
def _meanings(typed: str, unit: Unit | None, written: str | None) -> tuple[float, ...]:
    try:
        return tuple(dict.fromkeys(map(float, convert(typed, unit, written).values)))
    except InputError:
        return ()


def _who(member: Member) -> tuple[Cell, ...]:
    return member.student, member.name, member.class_name


def _rounded(value: float | None) -> float | None:
    return value and round(value, 3)


def _translated(desk: Desk, *headings: Message | str) -> list[str]:
    return list(map(desk.view.translator.text, headings))


def _download(desk: Desk, name: str) -> dict[str, str]:
    day = desk.now.astimezone(desk.zone).date()
    return {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": f'attachment; filename="bonsai-{name}-{day}.csv"',
    }
