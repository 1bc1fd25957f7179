import re
import sqlite3
from contextlib import closing

import pytest

from tests.web.tutor.students import answer, attempts, new_problem

CODE_PAGE = "/en/progress/code"
RECORD = [("999", "wrong")]


@pytest.fixture
def student(client):
    answer(client, new_problem(client), "999")
    return client


def recovery_code(client, **form):
    return re.search(r">((?:\w{4}-){3}\w{4})<", client.post(CODE_PAGE, data=form).text)[1]


def become(client, cookies):
    client.cookies.clear()
    client.cookies.update(cookies)


def test_reading_makes_no_cookie_and_no_row(make_client, tmp_path):
    client = make_client()
    pages = ["", "lectures/pruning", "practice", "practice/kmeans-ratio", "review", "exam"]
    pages += ["exam/print", "progress", "progress/code", "progress/recover", "progress/delete"]
    calls = ["/api/me/attempts", "/api/me/progress", "/api/me/export"]
    for address in [f"/en/{page}" for page in pages] + calls:
        assert client.get(address).status_code == 200
    assert not client.cookies
    with closing(sqlite3.connect(tmp_path / "data/bonsai.sqlite3")) as database:
        assert database.execute("SELECT * FROM students").fetchall() == []


def test_the_cookie_is_closed_to_scripts_and_other_sites(client):
    cookie = client.post("https://testserver/api/practice/index-bits").headers["set-cookie"]
    assert {"HttpOnly", "SameSite=lax", "Secure"} <= set(cookie.split("; "))


def test_a_token_that_the_server_did_not_issue_is_replaced(student):
    [name] = student.cookies
    become(student, {name: "chosen-by-the-browser"})
    assert "chosen" not in student.post("/api/practice/index-bits").cookies[name]
    assert attempts(student) == []


def test_a_recovery_code_carries_progress_to_another_device(student):
    code, first_device = recovery_code(student), dict(student.cookies)
    student.cookies.clear()
    refused = student.post("/ja/progress/recover", data={"code": "AAAA-1234"})
    assert (refused.status_code, len(student.cookies)) == (422, 0)
    assert 'value="AAAA-1234"' in refused.text
    student.post("/ja/progress/recover", data={"code": code.lower()})
    assert attempts(student) == RECORD
    become(student, first_device)
    assert attempts(student) == RECORD


def test_leaving_a_record_that_has_no_code_is_warned_of(student):
    pages = ("/en/progress/sign-out", "/en/progress/recover")
    assert all("not be able to return" in student.get(page).text for page in pages)
    recovery_code(student)
    assert not any("not be able to return" in student.get(page).text for page in pages)


@pytest.mark.parametrize(("action", "recovered"), [("sign-out", RECORD), ("delete", [])])
def test_leaving_ends_the_cookie_on_the_server_too(student, action, recovered):
    code, cookies = recovery_code(student), dict(student.cookies)
    student.post(f"/en/progress/{action}")
    assert not student.cookies
    become(student, cookies)
    assert attempts(student) == []
    student.cookies.clear()
    student.post("/en/progress/recover", data={"code": code})
    assert attempts(student) == recovered


def test_two_courses_on_one_host_share_a_browser_but_not_students(make_client, tmp_path):
    one, other = make_client(), make_client(data=tmp_path / "other")
    other.cookies = one.cookies.jar
    answer(one, new_problem(one), "999")
    answer(other, new_problem(other), "888")
    assert len(one.cookies) == 2
    assert (attempts(one), attempts(other)) == (RECORD, [("888", "wrong")])
    other.post("/en/progress/delete")
    assert attempts(one) == RECORD


def test_reloading_the_page_of_a_new_code_does_not_cancel_it(student):
    recovery_code(student)
    form = {"after": re.search(r'name="after" value="(\w+)"', student.get(CODE_PAGE).text)[1]}
    code = recovery_code(student, **form)
    assert "You already have a code" in student.post(CODE_PAGE, data=form).text
    student.cookies.clear()
    student.post("/en/progress/recover", data={"code": code})
    assert attempts(student) == RECORD
