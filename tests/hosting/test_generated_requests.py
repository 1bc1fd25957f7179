"""Schemathesis, against the API as its own OpenAPI document describes it."""

import subprocess

import pytest

from tests.hosting.students import SKILL, new_browser
from tests.servers import BONSAI

CHECKS = "not_a_server_error,response_schema_conformance"


@pytest.mark.parametrize(
    "options",
    [
        "--exclude-path-regex ^/api/lab --phases examples,coverage,fuzzing --max-examples 25",
        # Each valid request trains a network.
        "--include-path-regex ^/api/lab --phases fuzzing --max-examples 6",
    ],
    ids=["widgets-and-practice", "lab"],
)
def test_no_request_causes_a_server_error(server, tmp_path, options):
    student = new_browser()
    problem = student.post(f"{server.url}/{SKILL}").json()["id"]
    [(name, token)] = student.cookies.items()
    # Random ids would all be refused before any answer was read.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{problem}"\n')
    command = [BONSAI.with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks", CHECKS, "--seed", "1", "--header", f"Cookie: {name}={token}"]
    command += ["--request-timeout", "60", "--suppress-health-check", "all", *options.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
