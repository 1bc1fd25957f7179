"""What runs in the pool's processes. Steps pass each other bytes, which the server only keeps."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from app.lab.results import Diverged, Phase


def start() -> None:
    if sys.platform != "win32":
        os.nice(10)  # pages come first
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends the pool
    threading.Thread(target=_exit_with_the_server, daemon=True).start()


def _exit_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def perform(work: Callable[[Any], object], phase: Phase, before: bytes | None) -> bytes:
    state = thawed(before) if before else None
    if not isinstance(state, Diverged):
        try:
            with np.errstate(over="raise", invalid="raise"):
                state = work(state)
        except FloatingPointError:
            state = Diverged(phase)
    return zlib.compress(pickle.dumps(state), 1)  # a pruned network is mostly zeros


def thawed(state: bytes) -> Any:
    return pickle.loads(zlib.decompress(state))
