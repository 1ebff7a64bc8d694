"""Time each call of `grader.grade`: library.py REPLIES.json SECONDS.json"""

import json
import sys
import time
from pathlib import Path


def timed(reply: str) -> float:
    started = time.perf_counter()
    from grader import grade  # Inside the timer, since a caller's first result waits for it.

    assert grade(reply).status == "graded"
    return time.perf_counter() - started


replies, seconds = map(Path, sys.argv[1:])
seconds.write_text(json.dumps([timed(reply) for reply in json.loads(replies.read_text())]))
