import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from grader.bulk.pool import map_in_order
from grader.errors import GraderError


def with_process(item):
    return item, os.getpid()


def die_late(item):
    if item == 150:
        os._exit(1)


def test_a_small_job_starts_no_process():
    assert list(map_in_order(with_process, range(50), jobs=None)) == [(item, os.getpid()) for item in range(50)]


def test_a_large_job_uses_workers_and_keeps_its_order():
    items, processes = zip(*map_in_order(with_process, range(3_000), jobs=2), strict=True)
    assert items == tuple(range(3_000))
    assert set(processes) - {os.getpid()}


def test_a_few_heavy_items_are_worth_workers():
    results = map_in_order(with_process, range(8), jobs=2, size=lambda _: 100_000)
    assert {process for _, process in results} - {os.getpid()}


def test_an_endless_input_is_read_only_a_little_ahead():
    endless = count()
    with ThreadPoolExecutor(2) as executor:
        assert list(islice(map_in_order(abs, endless, executor=executor), 5_000)) == list(range(5_000))
    assert next(endless) < 6_500


def test_a_killed_worker_is_a_clear_error():
    with pytest.raises(GraderError, match="worker process was killed"):
        list(map_in_order(die_late, range(200), jobs=2))
