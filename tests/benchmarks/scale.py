"""A large course through the real server: time to ready, first page, reload and memory.

python -m tests.benchmarks.scale [PAGES ...]
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2

from tests.servers import BONSAI, serving

PAGE_BYTES = 15_000
WORDS = {
    "en": "the a of layer weight gradient network sparse training error model loss is in to with",
    "ar": "في من الطبقة الوزن التدرج الشبكة التدريب الخطأ النموذج الخسارة على ReLU 0.5 مع كل",
    "ja": "の は を 層 重み 勾配 ネットワーク 学習 誤差 モデル 損失 する である 、 疎な に",
}


def block(rng, language, number):
    def sentence():
        words = rng.choices(WORDS[language].split(), k=rng.randint(10, 22))
        words[rng.randrange(10)] = rng.choice(
            [f"$w_{{{number}}}$", rf"$\vect{{x}}^{{{number}}}$", "**ResNet**", "`w`", str(number)]
        )
        return ("" if language == "ja" else " ").join(words) + "."

    makers = {
        lambda: " ".join(sentence() for _ in range(4)): 10,
        lambda: f"## {sentence()[:12].strip('$*`')} {number}": 2,
        lambda: "\n".join(f"- {sentence()}" for _ in range(3)): 2,
        lambda: f"$$\nL = \\frac{{1}}{{{number}}} \\sum_i \\left(y_i - w x_i\\right)^2\n$$": 3,
        lambda: f'<center>\n<img src="/images/net.svg"><br>\n<b>1</b>: {sentence()}\n</center>': 2,
        lambda: f"| a | b |\n|---|--:|\n| {number} | $x$ |\n| -1.5 | [y](page0.md) |": 1,
        lambda: f"```python\ndef step(w):\n    return w - 0.{number} * gradient(w)\n```": 1,
        lambda: f"> [!NOTE]\n> {sentence()}": 1,
    }
    return rng.choices(list(makers), list(makers.values()))[0]()


def write_course(folder, pages):
    """Half of the pages are English, and a quarter each their Arabic and Japanese translations."""
    rng = random.Random(0)
    (folder / "images").mkdir(parents=True)
    (folder / "images/net.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    for language, share in {"en": 2, "ar": 4, "ja": 4}.items():
        for index in range(pages // share):
            text = f"---\ntitle: Page {index}\n---\n"
            while len(text.encode()) < PAGE_BYTES:
                text += f"\n{block(rng, language, rng.randrange(1000))}\n"
            file = folder / language / f"week{index // 10}" / f"page{index % 10}.md"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


def edit_and_wait(client, file):
    word = f"edited{time.monotonic_ns()}"
    file.write_text(f"{file.read_text('utf-8')}\n{word}\n", "utf-8")
    while word not in client.get("/en/lectures/week0/page1").text:
        time.sleep(0.02)


def measure(folder, pages):
    write_course(folder, pages)
    start = time.perf_counter()
    with (
        serving(folder, "--reload") as server,
        httpx2.Client(base_url=server.url, timeout=600) as client,
    ):
        ready = time.perf_counter() - start
        last = f"/ar/lectures/week{pages // 40 - 1}/page9"
        first_page = seconds(lambda: client.get(last).raise_for_status())
        for language in WORDS:  # a search waits until every page has been parsed
            client.get(f"/{language}/search?q=resnet").raise_for_status()
        searchable = time.perf_counter() - start
        memory = megabytes(server.process)
        edited = folder / "en/week0/page1.md"
        reload = max(seconds(lambda: edit_and_wait(client, edited)) for _ in range(3))
    check = seconds(lambda: subprocess.run([BONSAI, "check", folder], capture_output=True))
    print(
        f"{pages:5} pages: ready {ready:.1f} s, first page {first_page * 1000:.0f} ms, "
        f"all parsed and searchable {searchable:.1f} s, {memory:.0f} MB, "
        f"reload {reload * 1000:.0f} ms, check {check:.1f} s"
    )


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (200, 2000)):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), count)
