import httpx
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    """The all-in-one process, with the bundled models."""
    from servers import serving

    with (
        serving() as running,
        httpx.Client(base_url=running.url, timeout=60, trust_env=False) as client,
    ):
        yield client


@pytest.fixture(scope="session")
def feedback(server):
    def ask(text, **options):
        return server.post("/v1/feedback", json={"text": text, **options}).raise_for_status().json()

    return ask
