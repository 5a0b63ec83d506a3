import threading

from draftmark_server.worker_pool import WorkerPool


def test_one_essay_keeps_to_one_thread_and_leaves_the_other_free():
    pool, release = WorkerPool(2), threading.Event()

    def held():
        release.wait(10)
        return threading.current_thread().name

    same = [pool.submit("first", held) for _ in range(4)]
    other = pool.submit("second", lambda: threading.current_thread().name).result(5)
    release.set()
    (thread,) = {job.result() for job in same}
    assert thread != other
