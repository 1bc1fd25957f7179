"""Schemathesis, against the API as its own OpenAPI document describes it."""

import subprocess

from tests.hosting.students import SKILL, answered_problems, new_browser
from tests.servers import BONSAI

CHECKS = "not_a_server_error,response_schema_conformance"


def assert_no_failure(server, folder, options, *more):
    command = [BONSAI.with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks", CHECKS, "--seed", "1", "--suppress-health-check", "all"]
    command += ["--request-timeout", "60", *options.split(), *more]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_request_breaks_widgets_or_practice(server, tmp_path):
    student = new_browser()
    problem = student.post(f"{server.url}/{SKILL}").json()["id"]
    [(name, token)] = student.cookies.items()
    # Random ids would all be refused before any answer was read.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{problem}"\n')
    options = "--exclude-path-regex ^/api/lab --phases examples,coverage,fuzzing --max-examples 25"
    assert_no_failure(server, tmp_path, options, "--header", f"Cookie: {name}={token}")
    assert problem in answered_problems(student, server.url)


def test_no_request_breaks_the_lab(server, tmp_path):
    # Few, since each valid request trains a network.
    options = "--include-path-regex ^/api/lab --phases fuzzing --max-examples 3"
    assert_no_failure(server, tmp_path, options)
