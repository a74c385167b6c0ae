import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.memo import Memo


def test_large_values_are_kept_only_while_they_fit():
    memo = Memo(max_bytes=100)

    def is_kept(key, compute):
        return memo.get(key, Job(), compute) is memo.get(key, Job(), compute)

    assert is_kept("first", lambda: np.zeros(150, np.uint8))
    assert not is_kept("second", lambda: np.zeros(1, np.uint8))
    assert is_kept("small", object)


def test_a_thread_waits_for_another_and_can_be_cancelled_meanwhile():
    memo, begun, finish, cancelled = Memo(), threading.Event(), threading.Event(), Job()
    cancelled.cancel()

    def compute():
        begun.set()
        finish.wait(60)
        return object()

    with ThreadPoolExecutor() as pool:
        first, second = (pool.submit(memo.get, "key", Job(), compute) for _ in range(2))
        assert begun.wait(60)
        with pytest.raises(Cancelled):
            memo.get("key", cancelled, compute)
        finish.set()
    assert first.result() is second.result()
