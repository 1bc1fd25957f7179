import json
import signal
import socket
import sqlite3
import time
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import httpx2
import ifaddr
import pytest

from app.cli.listening import directions
from tests.hosting.students import SKILL, answer_a_problem, answered_problems, new_browser
from tests.servers import free_port, serving


def assert_one_line(done, reason):
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert reason in done.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_a_folder_that_is_no_course(bonsai, tmp_path, workers):
    done = bonsai("serve", tmp_path, "--port", 0, "--workers", workers, "--data", tmp_path / "data")
    assert_one_line(done, str(tmp_path))


def test_a_port_in_use(bonsai, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert_one_line(bonsai("serve", "--port", port, "--data", tmp_path), f"{port} is in use")


def test_a_data_folder_that_cannot_be_made(bonsai, tmp_path):
    (tmp_path / "file").touch()  # a file in the way stops root too, which permissions do not
    done = bonsai("serve", "--port", 0, "--data", tmp_path / "file/data")
    assert_one_line(done, f"Progress cannot be kept in {tmp_path}")


def test_a_database_that_holds_another_courses_students(bonsai, write_course, tmp_path):
    data = tmp_path / "data"
    with serving(data=data) as server, new_browser() as browser:
        answer_a_problem(browser, server.url)
    done = bonsai("serve", write_course({"en/cells.md": "# Cells"}), "--port", 0, "--data", data)
    assert_one_line(done, "another course, “Compressing neural networks”")


def test_a_database_from_a_newer_release(bonsai, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bonsai.sqlite3")) as newer:
        newer.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert_one_line(bonsai("serve", "--port", 0, "--data", tmp_path), "newer release")


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("BONSAI_DATABASE_URL", "mysql://me:secret@127.0.0.1/x", "postgresql://"),
        ("BONSAI_TRUSTED_PROXIES", "nginx", "trusted proxies"),
        ("BONSAI_ROOT_PATH", "https://localhost/bonsai", "root path"),
    ],
)
def test_a_setting_that_cannot_be_used(bonsai, tmp_path, monkeypatch, name, value, reason):
    monkeypatch.setenv(name, value)
    done = bonsai("serve", "--port", 0, "--data", tmp_path)
    assert_one_line(done, reason)
    assert "secret" not in done.stderr


def test_it_prints_its_address_and_how_to_let_students_in(server):
    printed = server.log.read_text()
    assert f"Bonsai is at {server.url}/" in printed
    assert "--host 0.0.0.0" in printed


def test_students_are_given_the_addresses_that_other_machines_can_use(monkeypatch):
    own = ["127.0.0.1", "169.254.3.4", "192.0.2.7", ("fe80::1", 0, 2)]
    adapter = SimpleNamespace(ips=[ifaddr.IP(address, 24, "eth0") for address in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert directions("0.0.0.0", 8000, "") == [
        "Bonsai is at http://127.0.0.1:8000/",
        "Students on the same network open http://192.0.2.7:8000/",
    ]


@pytest.mark.parametrize(("proxies", "secure"), [("", True), ("127.0.0.2", False)])
def test_only_a_trusted_proxy_is_believed(proxies, secure):
    with serving(env={"BONSAI_TRUSTED_PROXIES": proxies}) as server:
        response = httpx2.post(f"{server.url}/{SKILL}", headers={"X-Forwarded-Proto": "https"})
    assert ("; Secure" in response.headers["set-cookie"]) == secure


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_finishes_a_request_in_flight(tmp_path, workers):
    browser, port, body = new_browser(), free_port(), b'{"text": "3.2"}'
    with serving("--workers", workers, data=tmp_path, port=port) as server:
        problem = browser.post(f"{server.url}/{SKILL}").json()["id"]
        slow = HTTPConnection("127.0.0.1", port, timeout=30)
        slow.putrequest("POST", f"/api/problems/{problem}/answer")
        slow.putheader("Cookie", "; ".join(f"{k}={v}" for k, v in browser.cookies.items()))
        slow.putheader("Content-Type", "application/json")
        slow.putheader("Content-Length", len(body))
        slow.putheader("Expect", "100-continue")
        slow.endheaders()
        assert slow.sock.recv(100).startswith(b"HTTP/1.1 100")

        server.process.terminate()
        time.sleep(1)
        assert server.process.poll() is None
        slow.send(body)
        assert json.load(slow.getresponse())["reading"] == 3.2
        assert server.process.wait(15) in (0, -signal.SIGTERM)
        assert "Traceback" not in server.log.read_text()
    with serving(data=tmp_path) as server:
        assert answered_problems(browser, server.url) == [problem]


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM)]
)
def test_a_page_that_watches_for_changes_does_not_hold_it_up(new_page, stop, status):
    with serving("--reload") as server:
        page = new_page(server.url)
        with page.expect_response("**/changes"):
            page.goto("/en/")
        before = server.log.read_text()
        server.process.send_signal(stop)
        assert server.process.wait(10) == status
        assert server.log.read_text() == before


def test_a_backup_moves_signed_in_students_to_postgresql_and_back(
    bonsai, postgres, tmp_path, monkeypatch
):
    browser = new_browser()
    with serving(data=tmp_path / "first") as server:
        answered = [answer_a_problem(browser, server.url)]
        saved = bonsai("backup", tmp_path / "one", "--data", tmp_path / "first")
        assert "Saved 1 student " in saved.stdout

    monkeypatch.setenv("BONSAI_DATABASE_URL", postgres.new_database())
    assert "Restored 1 student " in bonsai("restore", tmp_path / "one").stdout
    with serving() as server:
        answered.append(answer_a_problem(browser, server.url))
        assert bonsai("backup", tmp_path / "two").returncode == 0

    monkeypatch.delenv("BONSAI_DATABASE_URL")
    restore = ("restore", tmp_path / "two", "--data", tmp_path / "first")
    assert_one_line(bonsai(*restore), "--force")
    assert bonsai(*restore, "--force").returncode == 0
    with serving(data=tmp_path / "first") as server:
        assert sorted(answered_problems(browser, server.url)) == sorted(answered)
