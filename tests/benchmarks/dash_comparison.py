"""Bonsai beside Dash, in one run: `make bench`, or `make bench ARGS="--languages en"`."""

import argparse
import asyncio
import os
import random
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

import aiohttp
import httpx2
from playwright.sync_api import sync_playwright

from tests.benchmarks.slow_phone import Selectors, visit
from tests.servers import free_port, serving, wait_until_ready

STORAGE = '[data-widget="storage"]'
BONSAI = Selectors(
    "article > p",
    f'{STORAGE} [name="bits"]',
    f'{STORAGE} [data-field="total_bits"]',
    f"{STORAGE} .plot",
)
DASH = Selectors("article p", '#bits [role="slider"]', "#total-bits", "#chart")
CONNECTIONS = 8
REQUESTS = 4000


@contextmanager
def dash_server(language, *options):
    url = f"127.0.0.1:{free_port()}"
    command = [sys.executable, "-m", "gunicorn", "--bind", url, "--log-level", "warning", *options]
    process = subprocess.Popen(
        [*command, "tests.benchmarks.dash_lecture:server"],
        env=os.environ | {"LECTURE_LANGUAGE": language, "OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        assert wait_until_ready(f"http://{url}", process)
        yield f"http://{url}"
    finally:
        process.terminate()
        process.wait()


def fresh_params():
    """New weights for each request, so that no cache can answer it."""
    weights = ",".join(f"{random.gauss(0, 1):.2f}" for _ in range(16))
    return {"bits": random.randint(1, 4), "weights": weights}


def dash_call(url):
    body = {
        "output": "kmeans-result.data",
        "outputs": {"id": "kmeans-result", "property": "data"},
        "inputs": [{"id": "kmeans-params", "property": "data", "value": fresh_params()}],
        "changedPropIds": ["kmeans-params.data"],
    }
    return {"method": "POST", "url": f"{url}/_dash-update-component", "json": body}


def bonsai_call(url):
    return {"method": "GET", "url": url, "params": fresh_params()}


async def requests_a_second(make_call, url):
    calls = [make_call(url) for _ in range(REQUESTS)]
    headers = {"Accept-Encoding": "gzip, deflate, br, zstd"}
    async with aiohttp.ClientSession(headers=headers, auto_decompress=False) as session:

        async def work():
            while calls:
                async with session.request(**calls.pop(), raise_for_status=True) as response:
                    await response.read()

        start = time.perf_counter()
        await asyncio.gather(*(work() for _ in range(CONNECTIONS)))
    return REQUESTS / (time.perf_counter() - start)


def throughput(make_call, url):
    return median(asyncio.run(requests_a_second(make_call, url)) for _ in range(3))


def row(name, ours, theirs, gain):
    print(f"| {name} | {ours:,.0f} | {theirs:,.0f} | {gain:.1f}× |", flush=True)


def compare_in_browser(bonsai, language, visits):
    lecture = f"{bonsai}/{language}/lectures/kmeans-quantization"
    httpx2.get(lecture)  # cold for the browser; a class's server has shown the page before
    with dash_server(language, "--threads", "4") as dash, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [
            (visit(browser, lecture, BONSAI), visit(browser, dash, DASH)) for _ in range(visits)
        ]
    for measure in runs[0][0]:
        ours, theirs = (median(run[side][measure] for run in runs) for side in (0, 1))
        row(measure, ours, theirs, theirs / ours)


def compare_throughput(bonsai, language):
    theirs = 0
    for options in ([], ["--threads", "4"]):  # whichever kind of worker suits Dash better
        with dash_server(language, *options) as dash:
            theirs = max(theirs, throughput(dash_call, dash))
    fragment = re.search(r'hx-get="(.*?)"', httpx2.get(f"{bonsai}/{language}/widgets/kmeans").text)
    for name, path in (("JSON", "/api/widgets/kmeans"), ("a fragment", fragment[1])):
        ours = throughput(bonsai_call, bonsai + path)
        row(f"K-means as {name} (requests a second)", ours, theirs, ours / theirs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--languages", nargs="+", default=["en", "ar", "ja"])
    parser.add_argument("--visits", type=int, default=3, help="0 leaves out the browser")
    options = parser.parse_args()
    random.seed(0)
    with serving() as bonsai:
        for language in options.languages:
            print(f"\n| {language} | Bonsai | Dash | Better by |\n|---|--:|--:|--:|")
            if options.visits:
                compare_in_browser(bonsai.url, language, options.visits)
            compare_throughput(bonsai.url, language)


if __name__ == "__main__":
    main()
