"""The lab's figures: python -m tests.benchmarks.lab [reference] [experiments] [classroom]"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import mean, quantiles, stdev

import httpx2
from threadpoolctl import threadpool_limits

from app.lab import worker
from app.lab.experiments import EXPERIMENTS
from app.lab.plan import DENSE_EPOCHS, RETRAINING_EPOCHS, plan
from app.lab.recipe import Recipe
from app.lab.stages import Packing
from tests.servers import serving

# The reference recipe was chosen on the validation digits, with seeds 0 to 2.
FRESH_SEEDS = range(1000, 1020)
STUDENTS = 30


def run(recipe, cache):
    """As the pool would, but in this process, where its CPU time can be read."""
    state = None
    for step in plan(recipe):
        state = cache[step] = cache.get(step) or worker.perform(step.work, step.phase, state)
    return worker.thawed(state)


def spread(name, values):
    print(
        f"{name}: mean {mean(values):.2f}, sd {stdev(values):.2f}, "
        f"from {min(values):.2f} to {max(values):.2f}"
    )


def reference():
    results, seconds = [], []
    for seed in FRESH_SEEDS:
        start = time.process_time()
        results.append(run(Recipe(seed=seed), {}))
        seconds.append(time.process_time() - start)
    spread("ratio", [result.ratio for result in results])
    spread("dense accuracy, %", [100 * result.dense.accuracy for result in results])
    spread("accuracy, %", [100 * result.accuracy for result in results])
    spread("points lost", [100 * (r.dense.accuracy - r.accuracy) for r in results])
    spread("CPU seconds", seconds)
    spread("dense accuracy at equal epochs, %", [longer_dense(seed) for seed in FRESH_SEEDS[:10]])


def longer_dense(seed):
    """A stricter baseline, trained for as long as the pruned network is in all."""
    epochs = DENSE_EPOCHS + sum(RETRAINING_EPOCHS["iterative"])
    training = replace(plan(Recipe(seed=seed))[0].work, epochs=epochs, stop=epochs)
    return 100 * Packing(seed, False, 32, False)(training(None)).dense.accuracy


def experiments():
    leads = {}
    for seed in FRESH_SEEDS[:5]:
        cache = {}
        for claim in (claim for each in EXPERIMENTS.values() for claim in each.claims):
            recipes = (recipe.model_copy(update={"seed": seed}) for _, recipe in claim.sides)
            first, second = (getattr(run(recipe, cache), "accuracy", 0) for recipe in recipes)
            leads.setdefault(claim.text.text, []).append(100 * (first - second))
    for text, values in leads.items():
        spread(f"{text} Lead in points", values)


def classroom():
    with serving() as server, httpx2.Client(base_url=server.url, timeout=600) as client:

        def milliseconds(path):
            start = time.perf_counter()
            client.get(path).raise_for_status()
            return 1000 * (time.perf_counter() - start)

        def student(seed):
            """Asks as the page does, until the result is there."""
            while 'id="poll"' in client.get(f"/en/lab?seed={seed}&ticket={seed}").text:
                time.sleep(0.1)

        print(f"first run, with starting a worker: {milliseconds('/api/lab'):.0f} ms")
        print(f"its page, with compiling the templates: {milliseconds('/en/lab?seed=0'):.0f} ms")
        spread("other bits, page, ms", [milliseconds(f"/en/lab?bits={n}") for n in (1, 4, 6, 8)])
        spread("other bits, JSON, ms", [milliseconds(f"/api/lab?bits={n}") for n in (2, 5, 7)])
        unpruned = [milliseconds(f"/api/lab?sparsity=0&bits={n}") for n in (1, 4, 8)]
        spread("other bits with nothing pruned, ms", unpruned)

        times = {"/en/lectures/pruning": [], "/api/widgets/kmeans?bits=3": []}
        start = time.perf_counter()
        with ThreadPoolExecutor(STUDENTS) as students:
            runs = [students.submit(student, seed) for seed in range(1, STUDENTS + 1)]
            while not all(each.done() for each in runs):
                for path, taken in times.items():
                    taken.append(milliseconds(path))
                time.sleep(0.05)
        for each in runs:
            each.result()
        print(f"{STUDENTS} different runs at once: {time.perf_counter() - start:.0f} s")
        for path, taken in times.items():
            print(f"meanwhile {path}: p95 {quantiles(taken, n=20)[-1]:.1f} ms of {len(taken)}")


if __name__ == "__main__":
    threadpool_limits(1)
    parts = {part.__name__: part for part in (reference, experiments, classroom)}
    for name in sys.argv[1:] or parts:
        parts[name]()
