"""Checks a Bonsai installed outside the checkout: python -m tests.hosting.installed PATH/bonsai"""

import subprocess
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests import servers
from tests.hosting.crawling import crawl
from tests.hosting.students import answer_a_problem, answered_problems, new_browser


def main(program):
    servers.BONSAI = program
    browser = new_browser()
    with TemporaryDirectory() as elsewhere, chdir(elsewhere):
        with servers.serving(data="data") as server:
            problem = answer_a_problem(browser, server.url)
            assert answered_problems(browser, server.url) == [problem]
            assert "الأوزان" in browser.get(f"{server.url}/ar/lectures/pruning").text
            reached = crawl(browser, f"{server.url}/", [""])
            for vendored in ("htmx.js", "plotly.js", "maths.woff2"):
                assert any(address.endswith(vendored) for address in reached), vendored
        for command in ("check", "new course", "check course", "backup saved --data data"):
            subprocess.run([program, *command.split()], check=True)
    print(f"{program} served {len(reached)} addresses")


if __name__ == "__main__":
    main(sys.argv[1])
