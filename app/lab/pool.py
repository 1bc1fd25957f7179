"""Runs plans in a few worker processes, a step at a time, for whoever still wants them.

A job is the runs that one page needs. Each page that waits for it holds a ticket, which lapses
unless it is renewed, and a job with no ticket is dropped. Nothing here has to outlive the process
or be shared between replicas: asking for a job is what starts it.
"""

import asyncio
import multiprocessing
import os
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from app.lab import worker
from app.lab.plan import Plan, Step, plan
from app.lab.recipe import Recipe
from app.lab.results import Outcome, Phase

WORKERS = min(2, os.cpu_count() or 1)
MOST_JOBS = 40
TICKET_SECONDS = 15.0
IDLE_SECONDS = 300.0
# Apart, so that a few large dense networks cannot push out many small pruned ones.
CACHE_BYTES: dict[Phase, int] = {"training": 6 << 20, "pruning": 5 << 20, "packing": 5 << 20}
_MOST_FAILURES = 3

Recipes = tuple[Recipe, ...]


class QueueFullError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    steps: int
    phase: Phase
    ahead: int  # jobs that go first; 0 once this one is being worked on


State = list[Outcome] | Progress | None  # None once the ticket is cancelled


@dataclass(slots=True, eq=False)
class _Job:
    plans: tuple[Plan, ...]
    tickets: dict[str, float] = field(default_factory=dict)  # with the time when each lapses
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    failures: list[Exception] = field(default_factory=list)


class Pool:
    def __init__(self) -> None:
        self._jobs: dict[Recipes, _Job] = {}
        self._cancelled: LRUCache[str, None] = LRUCache(1024)
        self._caches: dict[Phase, LRUCache[Step, bytes]] = {
            phase: LRUCache(size, getsizeof=len) for phase, size in CACHE_BYTES.items()
        }
        self._running: dict[Step, asyncio.Task[None]] = {}
        self._executor: ProcessPoolExecutor | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def wait(self, recipes: Recipes, ticket: str, seconds: float) -> State:
        """The outcomes if they are ready in time. Asking again with the ticket keeps the job."""
        job = self._jobs.get(recipes) or _Job(tuple(map(plan, recipes)))
        if ticket in self._cancelled:  # a request that was on its way must not undo a cancel
            return None
        if self._remaining(job):
            if recipes not in self._jobs and len(self._jobs) >= MOST_JOBS:
                raise QueueFullError
            job.tickets[ticket] = time.monotonic() + TICKET_SECONDS
            self._jobs[recipes] = job
            self._dispatch()
            with suppress(TimeoutError):
                await asyncio.wait_for(job.ended.wait(), seconds)
        if len(job.failures) >= _MOST_FAILURES:
            raise job.failures[-1]
        if self._remaining(job):
            return self._progress(job)
        return [worker.thawed(self._caches["packing"][steps[-1]]) for steps in job.plans]

    def cancel(self, ticket: str) -> None:
        self._cancelled[ticket] = None
        for job in self._jobs.values():
            job.tickets.pop(ticket, None)
        self._dispatch()

    async def close(self) -> None:
        self._jobs.clear()
        await asyncio.gather(*self._running.values())
        if self._executor:
            await asyncio.to_thread(self._executor.shutdown)
        self._release_workers()

    def _resume_at(self, steps: Plan) -> int:
        cached = (place for place, step in enumerate(steps, 1) if step in self._caches[step.phase])
        return max(cached, default=0)

    def _remaining(self, job: _Job) -> list[Step]:
        left = (step for steps in job.plans for step in steps[self._resume_at(steps) :])
        return list(dict.fromkeys(left))

    def _queue(self) -> list[_Job]:
        """Least work first, so that a change of bits does not wait behind whole runs."""
        return sorted(self._jobs.values(), key=lambda job: len(self._remaining(job)))

    def _progress(self, job: _Job) -> Progress:
        remaining = self._remaining(job)
        steps = len(set().union(*job.plans))
        queue = self._queue()
        waiting = job in queue and self._running.keys().isdisjoint(remaining)
        ahead = queue.index(job) if waiting else 0
        return Progress(steps - len(remaining), steps, remaining[0].phase, ahead)

    def _dispatch(self) -> None:
        self._drop_ended_jobs()
        for job in self._queue() if len(self._running) < WORKERS else ():
            for steps in job.plans:
                place = self._resume_at(steps)
                free = len(self._running) < WORKERS
                if free and place < len(steps) and steps[place] not in self._running:
                    self._start(steps[place], steps[place - 1] if place else None)
        if self._idle:
            self._idle.cancel()
        if not self._running:
            self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._release_workers)

    def _drop_ended_jobs(self) -> None:
        now = time.monotonic()
        for recipes, job in list(self._jobs.items()):
            job.tickets = {ticket: end for ticket, end in job.tickets.items() if end > now}
            finished = all(steps[-1] in self._caches["packing"] for steps in job.plans)
            if finished or not job.tickets or len(job.failures) >= _MOST_FAILURES:
                del self._jobs[recipes]
                job.ended.set()

    def _start(self, step: Step, previous: Step | None) -> None:
        before = self._caches[previous.phase][previous] if previous else None
        self._running[step] = asyncio.create_task(self._perform(step, previous, before))

    async def _perform(self, step: Step, previous: Step | None, before: bytes | None) -> None:
        # Not fork, which would copy the whole web server into each worker.
        executor = self._executor = self._executor or ProcessPoolExecutor(
            WORKERS, multiprocessing.get_context("spawn"), worker.start
        )
        try:
            after = executor.submit(worker.perform, step.work, step.phase, before)
            self._caches[step.phase][step] = await asyncio.wrap_future(after)
            if previous and not previous.ends_phase:
                self._caches[previous.phase].pop(previous, None)
        except Exception as error:  # the step is tried again, and at last `wait` raises this
            if isinstance(error, BrokenExecutor) and executor is self._executor:
                self._release_workers()
            for job in self._jobs.values():
                if step in self._remaining(job):
                    job.failures.append(error)
        del self._running[step]
        self._dispatch()

    def _release_workers(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False)
            self._executor = None
