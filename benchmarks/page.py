"""How long students wait for the page, graded and rendered, when they all submit together.

Run from the checkout: python -m benchmarks.page
"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from threading import Barrier
from urllib.request import ProxyHandler, build_opener

from benchmarks.measuring import GRADER, SUBMISSIONS, print_table, varied_replies

TARGET_SECONDS = 2
DIRECT = build_opener(ProxyHandler({}))


@contextmanager
def fresh_server() -> Iterator[str]:
    command = [*GRADER, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            DIRECT.open(address).close()
            yield f"{address}api/grade?format=html"
        finally:
            server.terminate()


def waits(bodies: Sequence[bytes], *, together: bool = True) -> list[float]:
    """Seconds for each request, to a server that has just started."""
    start = Barrier(len(bodies) if together else 1)

    def submit(body: bytes) -> float:
        start.wait()
        started = time.perf_counter()
        with DIRECT.open(url, body) as response:
            assert b'class="result' in response.read()
        return time.perf_counter() - started

    with fresh_server() as url, ThreadPoolExecutor(start.parties) as students:
        return list(students.map(submit, bodies))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=50)
    students = parser.parse_args().students
    replies = [reply.encode() for reply in varied_replies()]
    pastes = replies[:students]
    slow = [(SUBMISSIONS / "good-print.pdf").read_bytes(), b"\n\n".join(replies)[:90_000]]
    page = (SUBMISSIONS / "good-clipboard.html").read_bytes()
    results = {
        "one at a time": waits(pastes, together=False),
        "together": waits(pastes),
        "together, each pasting the same 84 kB of clipboard HTML": waits([page] * students),
        "together, beside a PDF and a 90 kB reply": waits([*slow, *pastes])[len(slow) :],
    }
    rows = ([name, f"{median(seconds):.3f} s", f"{max(seconds):.3f} s"] for name, seconds in results.items())
    print_table([f"{students} students", "median wait", "slowest"], rows)
    sys.exit(max(map(max, results.values())) > TARGET_SECONDS)


if __name__ == "__main__":
    main()
