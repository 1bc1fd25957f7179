"""Starts the real `bonsai serve` on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2

BONSAI = Path(sys.executable).with_name("bonsai")


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_ready(url, process, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and process.poll() is None:
        try:
            if httpx2.get(url, verify=False).is_success:
                return True
        except httpx2.TransportError:
            pass
        time.sleep(0.03)
    return False


@contextmanager
def serving(*arguments, data=None, env=None, port=None):
    port = port or free_port()
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        command = [BONSAI, "serve", *arguments, "--port", port, "--data", data or f"{scratch}/data"]
        with log.open("w") as output:
            process = subprocess.Popen(
                map(str, command), stdout=output, stderr=output, env=os.environ | (env or {})
            )
        try:
            url = f"http://127.0.0.1:{port}"
            assert wait_until_ready(f"{url}/healthz", process), log.read_text()
            yield Server(url, process, log)
        finally:
            process.terminate()
            process.wait(30)
