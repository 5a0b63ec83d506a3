import re
import signal
from contextlib import ExitStack

import httpx
import pytest

from draftmark_server.services import SERVICES
from samples import ADVANCED, BEGINNER, CLEAN_PROSE, INTERMEDIATE, LETTER
from servers import serving


@pytest.fixture(scope="module")
def processes():
    with ExitStack() as stack:
        running = {name: stack.enter_context(serving(name)) for name in SERVICES}
        urls = {SERVICES[name].url_setting: one.url for name, one in running.items()}
        yield running | {"gateway": stack.enter_context(serving("gateway", **urls))}


def ask(processes, **request):
    return httpx.post(
        f"{processes['gateway'].url}/v1/feedback", json=request, timeout=60, trust_env=False
    ).json()


def test_five_processes_and_one_agree_whether_the_cache_is_cold_or_warm(processes, feedback):
    for text in (LETTER, INTERMEDIATE, f"🐕 {CLEAN_PROSE}"):
        request = {"text": text, "prompt": "My life", "measures": True, "offsets": "utf16"}
        cold = ask(processes, **request)
        assert set(cold["parts"].values()) == {"ok"}
        assert cold == ask(processes, **request) == feedback(**request)


def test_only_the_sentence_scorer_parses_an_essay(processes):
    def parsed(name):
        page = httpx.get(f"{processes[name].url}/metrics", trust_env=False).text
        return float(re.search(r'sentences_encoded_total{encoder="reader"} (\S+)', page)[1])

    before = {name: parsed(name) for name in SERVICES}
    assert ask(processes, text=BEGINNER)["status"] == "complete"
    assert [name for name in SERVICES if parsed(name) > before[name]] == ["sentence-scorer"]


def test_every_process_has_probes_and_metrics_on_loopback_and_keeps_the_essay_out_of_them(
    processes,
):
    ask(processes, text=f"Zebracrossing. {LETTER}")
    for one in processes.values():
        assert one.url.startswith("http://127.0.0.1:")
        pages = [
            httpx.get(f"{one.url}/{path}", trust_env=False)
            for path in ("healthz", "readyz", "metrics")
        ]
        assert [page.status_code for page in pages] == [200] * 3
        assert "draftmark_requests_total{" in pages[2].text
        assert "Zebracrossing" not in pages[2].text + "".join(one.log)


def test_a_hung_service_and_then_a_dead_one_give_partial_replies(processes):
    process = processes["coherence"].process
    ask(processes, text=ADVANCED)
    process.send_signal(signal.SIGSTOP)
    hung = ask(processes, text=ADVANCED, deadline_seconds=2)
    process.send_signal(signal.SIGCONT)
    assert hung["unavailable"] == [{"service": "coherence", "reason": "timeout"}]
    assert ask(processes, text=ADVANCED)["status"] == "complete"
    process.kill()
    process.wait()
    dead = ask(processes, text=ADVANCED)
    assert dead["unavailable"] == [{"service": "coherence", "reason": "unreachable"}]
    assert dead["score"] == hung["score"] is not None
