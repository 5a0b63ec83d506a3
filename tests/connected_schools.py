"""A classroom with a learning platform, and the people of one of its courses."""

import itertools
import re
from contextlib import contextmanager

from learning_platforms import LEARNER, TEACHER
from made_up_tutor import tutoring
from schools import TASK, School, hidden_fields
from servers import eventually

_numbers = itertools.count(1)


@contextmanager
def school_for_platforms(database_url):
    settings = {"database_url": database_url, "lti_retry_seconds": 0.2, "lti_timeout_seconds": 3}
    with tutoring() as tutor, School(gateway_url=tutor.url, **settings) as school:
        school.tutor, school.administrator = tutor, school.signed_up(school.first_link, "head")
        yield school


def platform_path(school, platform):
    page = school.administrator.get("/lti/platforms").text
    return re.findall(r'href="(/lti/platforms/\d+)"', page[: page.index(platform.client_id)])[-1]


def allow(school, platform, value):
    return school.administrator.submit(f"{platform_path(school, platform)}/allow", value=value)


class Course:
    """Its teacher has written a task from inside the platform."""

    def __init__(self, school, platform, **task):
        self.school, self.platform, self.id = school, platform, str(next(_numbers))
        self.teacher = school.stranger()
        self.item = self.choose("/task", **TASK | task)
        page = self.launch(self.teacher, "teacher", TEACHER)
        self.task = page.url.path.removesuffix("/responses")
        self.class_path = re.search(r"/classes/\d+", page.text)[0]

    def choose(self, how="", **fields):
        page = self.platform.launch(self.teacher, "teacher", TEACHER, course=self.id, choosing=True)
        page = self.teacher.submit(page.url.path + how, **fields)
        return self.platform.receive(hidden_fields(page)["JWT"])

    def launch(self, browser, subject, role=LEARNER, changes=None, **where):
        where = {"course": self.id, "item": self.item} | where
        return self.platform.launch(browser, subject, role, changes, **where)

    def learner(self, subject, text=None, changes=None):
        browser = self.school.stranger()
        self.launch(browser, subject, LEARNER, changes).raise_for_status()
        if text:
            browser.write(self.task, text).raise_for_status()
        return browser

    def overview(self):
        return self.teacher.get(f"{self.task}/responses").text

    def mark(self, **fields):
        """The latest revision of the first response."""
        page = self.teacher.get(re.search(r'href="(/re\w+/\d+)', self.overview())[1])
        path = re.search(r"/revisions/\d+/review", page.text)[0]
        return self.teacher.submit(path, **fields).raise_for_status()

    def await_grade(self, subject, grade):
        eventually(lambda: self.platform.grade_of(subject) == grade, 30)
