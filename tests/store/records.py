from datetime import UTC, datetime

from app.store.attempts import Answer

NOW = datetime(2027, 1, 5, 9, 30, 0, 123456, tzinfo=UTC)


def answer(**given):
    usual = {"source": "lecture", "item": "quiz", "skill": None, "text": "16", "correct": False}
    usual |= {"misconception": None, "unaided": True, "language": "en", "at": NOW}
    return Answer(**usual | given)


def answer_to(posed, text):
    return answer(item=posed.item, problem_id=posed.id, skill=posed.skill, text=text)
