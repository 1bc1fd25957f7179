"""Start-up, memory, and the time of each page, widget, JSON call and command, worst first."""

import random
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx2

from tests.servers import BONSAI, serving

REPEATS = 15
PAGES = [
    "",
    *(f"lectures/{path}" for path in ("pruning", "kmeans-quantization", "deep-compression")),
    *("lectures/pruning?with=ja", "search?q=centroid", "glossary", "revision", "practice"),
    *("review", "exam", "exam/print?paper=1", "progress", "lab", "instructor/login"),
]


def numbers(count, draw):
    return ",".join(str(draw()) for _ in range(count))


# The largest allowed input, drawn anew each time so that no cache holds it.
LARGEST = {
    "kmeans": lambda: f"bits=4&weights={numbers(16, lambda: random.uniform(-1e6, 1e6))}",
    "storage": lambda: f"bits=8&count={random.randint(90_000, 100_000)}",
    "finetune": lambda: f"lr=100&gradients={numbers(16, lambda: random.uniform(-1e6, 1e6))}",
    "sparsity": lambda: f"ratio={random.uniform(9e5, 1e6)}&count=1e12",
    "schedule": lambda: "targets=" + ",".join(map(str, sorted(random.random() for _ in range(30)))),
    "penalty": lambda: f"w={random.random()}&lam={random.random()}&lr=1e-9&steps=10000&clip=false",
    "huffman": lambda: (
        f"counts={numbers(52, lambda: random.randint(1, 10 ** random.randint(1, 12)))}"
    ),
}


def megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000


def timed(client, addresses):
    """Milliseconds: the first request, then the median and the slowest of the rest."""
    times = []
    for address in addresses:
        start = time.perf_counter()
        client.get(address).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    return times[0], median(times[1:]), max(times[1:])


def requests_to_time(client):
    for page in PAGES:
        yield f"/ar/{page}", [f"/ar/{page}"] * REPEATS
    for name, largest in LARGEST.items():
        page = f"/ar/widgets/{name}"
        fragment = re.search(r'hx-get="(.*?)"', client.get(page).text)[1]
        for kind, path in (
            ("JSON", f"/api/widgets/{name}"),
            ("fragment", fragment),
            ("page", page),
        ):
            yield f"{name} {kind}, default", [path] * REPEATS
            yield f"{name} {kind}, largest", [f"{path}?{largest()}" for _ in range(REPEATS)]


def time_commands(data):
    with tempfile.TemporaryDirectory() as scratch:
        notes = Path(scratch, "notes.txt")
        notes.write_text("Weights are shared.\nالأوزان مشتركة.\n" * 1000, "utf-8")
        for arguments in (
            ["--help"],
            ["check"],
            ["new", f"{scratch}/new"],
            ["import", notes, f"{scratch}/imported"],
            ["backup", f"{scratch}/backup", "--data", data],
            ["restore", f"{scratch}/backup", "--data", f"{scratch}/restored"],
        ):
            start = time.perf_counter()
            subprocess.run([BONSAI, *arguments], check=True, capture_output=True)
            print(f"bonsai {arguments[0]}: {time.perf_counter() - start:.2f} s")


def main():
    random.seed(0)
    with tempfile.TemporaryDirectory() as data:
        for start in ("first", "later"):
            began = time.perf_counter()
            with serving(data=data) as server:
                ready = time.perf_counter() - began
                print(f"Ready, {start} start: {ready:.2f} s, {megabytes(server.process):.0f} MB")
        with serving(data=data) as server, httpx2.Client(base_url=server.url) as client:
            rows = [(name, *timed(client, paths)) for name, paths in requests_to_time(client)]
            for language in ("en", "ja"):
                for page in PAGES:
                    client.get(f"/{language}/{page}")
            print(f"After every page in three languages: {megabytes(server.process):.0f} MB")
        time_commands(data)
    print("\n| Request | First (ms) | Median | Slowest |\n|---|--:|--:|--:|")
    for name, *times in sorted(rows, key=lambda row: -row[2]):
        print(f"| {name} | " + " | ".join(f"{each:.1f}" for each in times) + " |")


if __name__ == "__main__":
    main()
