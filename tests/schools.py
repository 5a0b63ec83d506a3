"""A real classroom process, and people who use it through its forms."""

import csv
import html
import io
import json
import re
from contextlib import ExitStack

import httpx

from servers import draftmark, free_port, serving

PASSWORD = "correct horse"
TASK = {
    "title": "My town",
    "instructions": "Write to a friend about your new town.",
    "fewest_words": 50,
    "most_words": 150,
    "target_level": "B1",
}


def found(pattern, page):
    return html.unescape(re.search(pattern, page.text, re.DOTALL)[1])


def hidden_fields(page):
    fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in fields}


def feedback_in(page):
    return json.loads(re.search('id="data">(.*?)</script>', page.text)[1])["feedback"]


def secret_in(page):
    return found('class="secret"[^>]*>(.*?)<', page)


def words_in(page):
    """What a reader sees, on one line."""
    markup = re.sub(r"<script.*?</script>|<[^>]*>", " ", page.text, flags=re.DOTALL)
    return " ".join(html.unescape(markup).split())


def sheet_in(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"), newline="")))


def draft_in(page):
    return found(r'name="text"[^>]*>\n(.*?)</textarea>', page)


class Person(httpx.Client):
    def submit(self, path, follow_redirects=True, files=None, **fields):
        if "draftmark-form" not in self.cookies:
            self.get("/sign-in")
        data = {"form_token": self.cookies["draftmark-form"], **fields}
        return self.post(path, data=data, files=files, follow_redirects=follow_redirects)

    def sign_in(self, username, password=PASSWORD):
        return self.submit("/sign-in", username=username, password=password)

    def recover(self, username, temporary):
        self.sign_in(username, temporary)
        return self.submit("/account/password", new_password=PASSWORD)

    def write(self, task, text, action="check"):
        fields = hidden_fields(self.get(task))
        return self.submit(task, **fields, text=text, action=action)


class School(ExitStack):
    def __init__(self, *arguments, **settings):
        super().__init__()
        self.arguments, self.settings, self.port = arguments, settings, free_port()
        self.start()

    def start(self, **changes):
        process = serving("classroom", *self.arguments, port=self.port, **self.settings | changes)
        self.running = self.enter_context(process)

    def restart(self, **changes):
        self.running.process.kill()
        self.running.process.wait()
        self.start(**changes)

    @property
    def first_link(self):
        return re.search(r"http\S+/invitations/\S+", "".join(self.running.log))[0]

    def opened(self):
        """With an administrator, a teacher, a class, a task and a learner."""
        self.administrator = self.signed_up(self.first_link, "head")
        self.teacher = self.new_teacher("teacher")
        self.class_path, self.key = self.new_class(self.teacher)
        self.task = self.new_task()
        self.learner = self.new_learner("ana")
        return self

    def stranger(self):
        options = {"follow_redirects": True, "timeout": 60, "trust_env": False}
        return self.enter_context(Person(base_url=self.running.url, **options))

    def signed_up(self, path, username, **fields):
        person = self.stranger()
        fields = {"name": username.title(), "username": username, "password": PASSWORD} | fields
        person.submit(path, **fields).raise_for_status()
        return person

    def new_teacher(self, username):
        page = self.administrator.submit("/administration/invitations")
        return self.signed_up(secret_in(page), username)

    def new_class(self, teacher, name="9B", **fields):
        page = teacher.submit("/classes", name=name, **fields)
        return page.url.path, secret_in(page)

    def new_task(self, teacher=None, class_path=None, **changes):
        teacher, class_path = teacher or self.teacher, class_path or self.class_path
        page = teacher.submit(f"{class_path}/tasks", **TASK | changes)
        return page.url.path.removesuffix("/responses")

    def new_learner(self, username, key=None, **fields):
        return self.signed_up("/join", username, key=key or self.key, **fields)

    def back_up(self, file):
        draftmark("classroom", "backup", file, **self.settings).check_returncode()
