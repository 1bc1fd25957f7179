"""A class at work on one real server: each student reads, slides or answers every five seconds.

    python -m tests.benchmarks.classroom [--students 1000] [--seconds 60] [--workers 1] [--postgres]

It needs the `bench` extra. The server starts cold, and nothing is left out as warm-up. A wait is
counted from when the student meant to act, so a slow server cannot slow the class down.
"""

import argparse
import asyncio
import random
import resource
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field

import aiohttp
import httpx2
import numpy as np
import uvloop

from app.cli.listening import allow_more_connections
from tests.hosting.markup import Page
from tests.hosting.postgres import running_postgres
from tests.servers import serving

PAUSE_SECONDS = 5
TARGET_MS = 100
LANGUAGES = ("en", "ar", "ja")
LECTURES = ("pruning", "kmeans-quantization", "deep-compression")


@dataclass
class Record:
    waits: dict = field(default_factory=lambda: defaultdict(list))
    errors: Counter = field(default_factory=Counter)


def forms_in(url, lang):
    pages = [httpx2.get(f"{url}/{lang}/lectures/{each}").raise_for_status() for each in LECTURES]
    return [form for page in pages for form in Page(page.text).forms]


def sliders_of(form):
    return [control for control in form.controls if control["type"] == "range"]


class Student:
    def __init__(self, session, record, number, forms):
        self.session, self.record, self.rng = session, record, random.Random(number)
        self.lang = LANGUAGES[number % len(LANGUAGES)]
        self.widgets = [form for form in forms[self.lang] if sliders_of(form)]
        self.questions = [f for f in forms[self.lang] if f.attributes.get("class") == "question"]
        self.problem = None

    async def work(self, start, seconds):
        for turn in np.arange(self.rng.uniform(0, PAUSE_SECONDS), seconds, PAUSE_SECONDS):
            self.waiting_since = start + turn
            await asyncio.sleep(self.waiting_since - time.perf_counter())
            [act] = self.rng.choices(
                [self.read, self.slide, self.quiz, self.practise], [2, 2, 1, 1]
            )
            try:
                await act()
            except (aiohttp.ClientError, TimeoutError) as error:
                self.record.errors[f"{act.__name__}: {getattr(error, 'status', repr(error))}"] += 1

    async def request(self, kind, method, address, **options):
        async with self.session.request(method, address, **options) as response:
            await response.read()
        now = time.perf_counter()
        self.record.waits[kind].append(1000 * (now - self.waiting_since))
        self.waiting_since = now
        return response

    async def read(self):
        await self.request("read", "GET", f"/{self.lang}/lectures/{self.rng.choice(LECTURES)}")

    async def slide(self):
        """A position, then the two beside it, which the page fetches ahead."""
        form = self.rng.choice(self.widgets)
        slider = self.rng.choice(sliders_of(form))
        low, high, step = (float(slider[name]) for name in ("min", "max", "step"))
        middle = self.rng.randint(1, round((high - low) / step) - 1)
        others = {c["name"]: c["value"] for c in sliders_of(form) if "data-rival" not in c}
        for place in (middle, middle + 1, middle - 1):
            query = others | {slider["name"]: f"{low + place * step:g}"}
            await self.request("slide", "GET", form.attributes["hx-get"], params=query)

    async def quiz(self):
        form = self.rng.choice(self.questions)
        await self.answer(form.attributes["action"], form.filled(""))

    async def practise(self):
        """Answers the problem in hand, and opens the one that the tutor picks next."""
        if self.problem:
            await self.answer(self.problem, {})
        self.problem = (
            await self.request("new problem", "POST", f"/{self.lang}/practice")
        ).url.path

    async def answer(self, address, fields):
        data = fields | {"answer": str(self.rng.randint(0, 3))}
        await self.request("answer", "POST", address, data=data, headers={"HX-Request": "true"})


async def hold_class(url, students, seconds):
    forms, record = {lang: forms_in(url, lang) for lang in LANGUAGES}, Record()

    async def attend(number):
        async with aiohttp.ClientSession(
            url,
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # otherwise none is kept for an IP address
            connector=aiohttp.TCPConnector(keepalive_timeout=60),
            headers={"Accept-Encoding": "gzip, deflate, br, zstd"},
            auto_decompress=False,
            raise_for_status=True,
            timeout=aiohttp.ClientTimeout(30),
        ) as session:
            await Student(session, record, number, forms).work(start, seconds)

    start = time.perf_counter() + 2
    await asyncio.gather(*map(attend, range(students)))
    return record


def report(record, seconds):
    everything = [wait for waits in record.waits.values() for wait in waits]
    print("| Request | Count | Median, ms | 95th percentile | 99th |\n|---|--:|--:|--:|--:|")
    for kind, waits in [*sorted(record.waits.items()), ("all", everything)]:
        figures = " | ".join(f"{each:.1f}" for each in np.percentile(waits, [50, 95, 99]))
        print(f"| {kind} | {len(waits):,} | {figures} |")
    print(f"\n{len(everything) / seconds:.0f} requests a second, {record.errors.total()} errors")
    for error, count in record.errors.items():
        print(f"  {count} × {error}")
    return not record.errors and np.percentile(everything, 95) < TARGET_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--postgres", action="store_true")
    given = parser.parse_args()
    allow_more_connections()

    with ExitStack() as stack:
        url = stack.enter_context(running_postgres()).new_database() if given.postgres else ""
        server = serving("--workers", given.workers, env={"BONSAI_DATABASE_URL": url})
        address = stack.enter_context(server).url
        record = uvloop.run(hold_class(address, given.students, given.seconds))
    met = report(record, given.seconds)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"Servers used {used.ru_utime + used.ru_stime:.1f} s of CPU in {given.seconds} s")
    raise SystemExit(0 if met else f"Missed: no errors and a 95th percentile under {TARGET_MS} ms")


if __name__ == "__main__":
    main()
