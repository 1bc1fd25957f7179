"""Each lecture question's difficulty, discrimination and option counts."""

from fastapi import APIRouter, Response

from app.learning import item_analysis
from app.web.instructor.analysis import with_discrimination
from app.web.instructor.desk import CurrentDesk

router = APIRouter()


@router.get("/{lang}/instructor/questions")
async def show_questions(desk: CurrentDesk) -> Response:
    items = await desk.study(with_discrimination, desk.class_id, desk.topics)
    return await desk.page("questions", items=items, limits=item_analysis)
