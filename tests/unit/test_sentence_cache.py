import math
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest

from draftmark_analysis.sentence_cache import SentenceCache
from draftmark_server.deadline import Deadline, DeadlinePassedError, deadline


def test_callers_share_one_run():
    runs, started, release = [], threading.Event(), threading.Event()

    def compute(sentences):
        runs.append(sentences)
        started.set()
        release.wait(10)
        return list(map(len, sentences))

    cache = SentenceCache("test", compute, 1000)
    with ThreadPoolExecutor(4) as pool:
        results = [pool.submit(cache, [("a", "b")]) for _ in range(4)]
        started.wait(10)
        release.set()
    assert [result.result() for result in results] == [[2]] * 4
    assert len(runs) == 1


def test_the_sentence_used_longest_ago_goes_first():
    runs = []
    cache = SentenceCache("test", lambda new: runs.extend(new) or new, 90)
    for word in "abacab":
        cache([(word,)])
    assert runs == [("a",), ("b",), ("c",), ("b",)]


def test_a_failure_is_not_remembered():
    divisors = iter([0, 2])
    cache = SentenceCache("test", lambda _: [4 / next(divisors)], 1000)
    with pytest.raises(ZeroDivisionError):
        cache([("a",)])
    assert cache([("a",)]) == [2]


def test_work_stops_once_its_deadline_has_passed():
    context = copy_context()
    context.run(deadline.set, Deadline(0))
    with pytest.raises(DeadlinePassedError):
        context.run(SentenceCache("test", list, 1000), [("a",)])


def test_one_callers_deadline_does_not_fail_another_who_waits_for_its_run():
    started, joined, limit = threading.Event(), threading.Event(), Deadline(math.inf)
    inner = SentenceCache("inner", list)

    def compute(sentences):
        if sentences == [("b",)]:
            limit.expire()
            joined.set()
        started.set()
        joined.wait(10)
        return inner(sentences)

    outer, hurried = SentenceCache("outer", compute), copy_context()
    hurried.run(deadline.set, limit)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(hurried.run, outer, [("a",)])
        started.wait(10)
        assert outer([("a",), ("b",), ("a",)]) == [("a",), ("b",), ("a",)]
    assert isinstance(first.exception(), DeadlinePassedError)
