import itertools

import httpx
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="test the classroom on PostgreSQL")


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


@pytest.fixture(scope="session")
def postgresql():
    from databases import running_postgresql

    with running_postgresql() as new_database:
        yield new_database


@pytest.fixture
def new_database(request, tmp_path):
    """Gives the URL of another empty database."""
    if request.config.getoption("postgresql"):
        return request.getfixturevalue("postgresql")
    numbers = itertools.count()
    return lambda: f"sqlite:///{tmp_path}/{next(numbers)}.db"


@pytest.fixture
def school(new_database):
    """Its gateway is real, with made-up services behind it."""
    from made_up_tutor import tutoring
    from schools import School

    with (
        tutoring() as tutor,
        School(database_url=new_database(), gateway_url=tutor.url) as school,
    ):
        school.tutor = tutor
        yield school.opened()
