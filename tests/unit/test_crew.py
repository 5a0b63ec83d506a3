import threading

from draftmark_core.crew import Crew


def test_one_essay_keeps_to_one_thread_and_leaves_the_other_free():
    crew, release = Crew(2), threading.Event()

    def held():
        release.wait(10)
        return threading.current_thread().name

    same = [crew.submit("first", held) for _ in range(4)]
    other = crew.submit("second", lambda: threading.current_thread().name).result(5)
    release.set()
    (thread,) = {job.result() for job in same}
    assert thread != other
