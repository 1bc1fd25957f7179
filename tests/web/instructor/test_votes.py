from tests.web.instructor.people import RIGHT, TRAP, WRONG, answer, option_counts


def answer_after_the_key(student, text):
    student.post("/en/questions/width", data={"answer": text, "seen": "key"}).raise_for_status()


def test_a_second_vote_counts_everyone_once(instructor, new_student):
    stays_right, turns_wrong, stays_wrong = (new_student() for _ in range(3))
    for student, text in ((stays_right, RIGHT), (turns_wrong, RIGHT), (stays_wrong, TRAP)):
        answer(student, text)
    wall = instructor.post("/en/instructor/projector/width").url

    answer_after_the_key(stays_right, RIGHT)
    answer_after_the_key(turns_wrong, WRONG)
    for _ in range(2):
        answer(stays_wrong, TRAP)
    answer_after_the_key(stays_right, TRAP)  # only reading the feedback

    assert option_counts(instructor.get(wall).text) == ["1", "1", "1"]
    for student in (stays_right, turns_wrong, stays_wrong):
        assert len(student.get("/api/me/attempts").json()) == 2


def test_no_vote_is_called_on_an_unknown_question(instructor):
    assert instructor.post("/en/instructor/projector/nothing").status_code == 404
