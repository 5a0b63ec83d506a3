"""A class that arrives from a learning platform all at once."""

import json
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from sqlalchemy.orm import Session

from draftmark_classroom.lti import activities
from draftmark_classroom.lti.tables import Course, Issuer, LinkedTask, Platform
from draftmark_classroom.tables import Task
from draftmark_evaluation.report import print_table

_AT_ONCE = (3, 30)
_CLAIM = "https://purl.imsglobal.org/spec/lti/claim"
_LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
_ID = "bench"  # of the client, the deployment, the course, the activity and the key


def time_launches(school_url: str, session: Session, task: Task) -> None:
    key = rsa.generate_private_key(65537, 2048)
    with _key_server(key) as issuer, ExitStack() as stack:
        claims = {
            "iss": issuer,
            "aud": _ID,
            f"{_CLAIM}/version": "1.3.0",
            f"{_CLAIM}/message_type": "LtiResourceLinkRequest",
            f"{_CLAIM}/deployment_id": _ID,
            f"{_CLAIM}/roles": [_LEARNER],
            f"{_CLAIM}/context": {"id": _ID},
            f"{_CLAIM}/resource_link": {"id": _ID},
            f"{_CLAIM}/custom": {activities.TASK_PARAMETER: _register(session, issuer, task)},
        }

        def launch(browser: httpx.Client) -> float:
            """A newcomer's wait, from the platform's login to the task's page."""
            began, now = time.perf_counter(), int(time.time())
            login = browser.post("/lti/login", data={"iss": issuer, "login_hint": _ID})
            query = httpx.URL(login.headers["Location"]).params
            who = {"sub": uuid.uuid4().hex, "nonce": query["nonce"], "iat": now, "exp": now + 300}
            token = jwt.encode(claims | who, key, "RS256", {"kid": _ID})
            form = {"state": query["state"], "id_token": token}
            page = browser.post("/lti/launch", data=form, follow_redirects=True)
            if page.raise_for_status().url.path != f"/tasks/{task.id}":
                raise RuntimeError(f"A launch ended at {page.url.path}.")
            return time.perf_counter() - began

        def browser() -> httpx.Client:
            client = httpx.Client(base_url=school_url, timeout=60, trust_env=False)
            return stack.enter_context(client)

        launch(browser())  # The first one fetches the platform's keys.
        rows = []
        for count in _AT_ONCE:
            browsers = [browser() for _ in range(count)]
            with ThreadPoolExecutor(count) as pool:
                waits = list(pool.map(launch, browsers))
            rows.append((count, f"{median(waits):.2f}", f"{max(waits):.2f}"))
    print_table("First launches from a platform", ["At once", "Median wait, s", "Longest, s"], rows)


def _register(session: Session, url: str, task: Task) -> str:
    """Returns the token by which an activity names the task."""
    issuer = Issuer(url=url, key_origin=url)
    addresses = dict.fromkeys(["login_url", "token_url", "key_set_url", "token_audience"], url)
    session.add(
        Platform(
            issuer=issuer, client_id=_ID, name=_ID, deployments=[_ID], other_origins=[], **addresses
        )
    )
    session.flush()
    course = Course(
        issuer_id=issuer.id, class_id=task.class_id, deployment=_ID, context=_ID, title=_ID
    )
    activities.link(session, course, task, choice="")
    session.commit()
    return session.query(LinkedTask).one().token


@contextmanager
def _key_server(key: rsa.RSAPrivateKey) -> Iterator[str]:
    public = jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)

    class KeySet(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(json.dumps({"keys": [public | {"kid": _ID}]}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), KeySet) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
