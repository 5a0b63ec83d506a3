import pytest

from connected_schools import Course, allow, school_for_platforms
from learning_platforms import TEACHER, Canvas, Moodle


@pytest.fixture(scope="module")
def school(request, tmp_path_factory):
    """One for a file's tests, each of which registers a platform of its own."""
    if request.config.getoption("postgresql"):
        url = request.getfixturevalue("postgresql")()
    else:
        url = f"sqlite:///{tmp_path_factory.mktemp('lti')}/classroom.db"
    with school_for_platforms(url) as school:
        yield school


@pytest.fixture
def moodle(school):
    with Moodle() as platform:
        platform.register(school).raise_for_status()
        yield platform


@pytest.fixture
def canvas(school):
    with Canvas() as platform:
        platform.register(school).raise_for_status()
        platform.launch(school.stranger(), "teacher", TEACHER)
        allow(school, platform, platform.deployment)
        yield platform


@pytest.fixture(params=["moodle", "canvas"])
def platform(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def course(school, moodle):
    return Course(school, moodle)
