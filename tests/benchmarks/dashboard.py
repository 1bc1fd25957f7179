"""Times the dashboard on a real server, and students' answers while it computes.

python -m tests.benchmarks.dashboard [--postgres] [STUDENTS ...]

Each student has 200 attempts. "First" is a page's first opening after a start, with nothing kept.
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import httpx2
from sqlalchemy import text

from app.course.loading import load_course
from app.settings import Settings
from app.store.database import Database
from tests.classroom import simulate
from tests.hosting.postgres import running_postgres
from tests.servers import serving

PASSWORD = "for the benchmark"
PAGES = (
    "",
    "?class=1",
    "/students",
    "/questions",
    "/languages",
    "/activity?class=1",
    "/projector/one-iteration/answers?since=1",
    "/export/answers.csv",
)


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options).raise_for_status()
    return time.perf_counter() - start


@contextmanager
def signed_in(data, url):
    env = {"BONSAI_INSTRUCTOR_PASSWORD": PASSWORD, "BONSAI_DATABASE_URL": url or ""}
    with (
        serving(data=data, env=env) as server,
        httpx2.Client(base_url=server.url, timeout=600) as client,
    ):
        client.post("/en/instructor/login", data={"password": PASSWORD})
        yield client


def answering(base_url, until):
    """The times that one student's answers take, in milliseconds."""
    times = []
    with httpx2.Client(base_url=base_url) as student:
        while not until() or len(times) < 5:
            problem = student.post("/api/practice/kmeans-ratio").json()["id"]
            address = f"/api/problems/{problem}/answer"
            times.append(1000 * seconds(student.post, address, json={"text": "3"}))
            time.sleep(0.01)
    return times


def report_answers(label, times):
    median, slowest = statistics.median(times), max(times)
    print(f"  a student's answer, {label}: median {median:.0f} ms, slowest {slowest:.0f} ms")


def measure(size, url):
    with tempfile.TemporaryDirectory() as data:
        settings = Settings(data=data, database_url=url)
        with closing(Database(settings)) as database:
            simulate(database, load_course(settings.course), size, 200)
            if url:  # as autovacuum would have done during a term
                with database.engine.connect() as connection:
                    connection.execution_options(isolation_level="AUTOCOMMIT")
                    connection.execute(text("VACUUM ANALYZE"))
        print(f"{size:,} students, {200 * size:,} attempts")
        for page in PAGES:
            with signed_in(data, url) as client:
                first, again = (seconds(client.get, f"/en/instructor{page}") for _ in range(2))
            print(
                f"  /instructor{page:<42} first {first:6.2f} s   again {again:6.2f} s", flush=True
            )
        with signed_in(data, url) as client, ThreadPoolExecutor(1) as instructor:
            deadline = time.monotonic() + 2
            report_answers("alone", answering(client.base_url, lambda: time.monotonic() > deadline))
            opened = [instructor.submit(client.get, f"/en/instructor{page}") for page in PAGES]
            report_answers("while these open", answering(client.base_url, opened[-1].done))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="*", type=int, default=[1_000, 10_000])
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        postgres = stack.enter_context(running_postgres()) if options.postgres else None
        for size in options.students:
            measure(size, postgres and postgres.new_database())


if __name__ == "__main__":
    main()
