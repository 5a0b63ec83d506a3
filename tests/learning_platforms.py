"""Stand-ins for Moodle and Canvas on loopback. They send and check what their sources do."""

import json
import secrets
import threading
import time
from contextlib import ExitStack
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from schools import found, hidden_fields

LTI = "https://purl.imsglobal.org/spec/lti"
LIS = "http://purl.imsglobal.org/vocab/lis/v2"
TOOL = f"{LTI}-tool-configuration"
GRADEBOOK, ROSTER = f"{LTI}-ags/claim/endpoint", f"{LTI}-nrps/claim/namesroleservice"
SCORE, LINE_ITEM = f"{LTI}-ags/scope/score", f"{LTI}-ags/scope/lineitem"
MEMBERS = f"{LTI}-nrps/scope/contextmembership.readonly"
TEACHER, LEARNER = f"{LIS}/membership#Instructor", f"{LIS}/membership#Learner"


@cache
def rsa_key(name):
    return rsa.generate_private_key(65537, 2048)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        platform, url = self.server.platform, urlsplit(self.path)
        self.query = dict(parse_qsl(url.query))
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        platform.calls.append(url.path)
        name = url.path.rpartition("/")[2]
        answer = platform.faults.get(name) or getattr(platform, f"_{name}", lambda _: (404, {}))
        status, content, *headers = answer(self)
        is_page = isinstance(content, str)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((content if is_page else json.dumps(content)).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


class Platform(ExitStack):
    """`faults` replaces the answer for a path's last part, such as "scores"."""

    def __init__(self, host="127.0.0.1"):
        super().__init__()
        server = self.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.platform, server.handle_error = self, lambda *_: None
        self.url = self.issuer = f"http://{host}:{server.server_port}"
        self.client_id, self.deployment, self.key_name = secrets.token_hex(4), "7", "first"
        self.calls, self.faults, self.members, self.scores, self.columns = [], {}, [], [], []
        self.tokens, self.stamps, self.logins, self.chosen, self.tool = {}, {}, {}, [], None
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        self.callback(server.shutdown)

    @property
    def form(self):
        return {
            "name": type(self).__name__,
            "issuer": self.issuer,
            "client_id": self.client_id,
            "login_url": f"{self.url}/auth",
            "token_url": f"{self.url}/token",
            "key_set_url": f"{self.url}/certs",
            "deployments": self.deployment,
        }

    def registration_url(self, link):
        query = {"openid_configuration": f"{self.url}/configuration", "registration_token": "once"}
        return f"{link}?{urlencode(query)}"

    def register(self, school, link=None):
        link = link or found('class="secret">(.*?)<', school.administrator.submit("/lti/links"))
        browser = school.stranger()
        page = browser.get(self.registration_url(link))
        return browser.post(link, data=hidden_fields(page)) if page.is_success else page

    def claims(self, subject, role, course="9", link="1", item=None, choosing=False):
        claims = {
            "iss": self.issuer,
            "aud": self.client_id,
            "sub": subject,
            "iat": int(time.time()),
            "exp": int(time.time()) + 60,
            f"{LTI}/claim/version": "1.3.0",
            f"{LTI}/claim/deployment_id": self.deployment,
            f"{LTI}/claim/roles": self.roles(role),
            f"{LTI}/claim/context": {"id": course, "label": "E", "title": f"English {course}"},
            f"{LTI}/claim/custom": (item or {}).get("custom", []),
            ROSTER: {"context_memberships_url": f"{self.url}/{course}/memberships"},
        }
        if choosing:
            settings = {"deep_link_return_url": f"{self.url}/return", "data": "opaque"}
            settings |= {"accept_types": ["ltiResourceLink"]}
            settings |= {"accept_presentation_document_targets": ["iframe", "window"]}
            return claims | {
                f"{LTI}/claim/message_type": "LtiDeepLinkingRequest",
                f"{LTI}-dl/claim/deep_linking_settings": settings,
            }
        return claims | {
            f"{LTI}/claim/message_type": "LtiResourceLinkRequest",
            f"{LTI}/claim/resource_link": {"id": link, "title": "Homework"},
            GRADEBOOK: {
                "scope": [LINE_ITEM, SCORE],
                "lineitems": f"{self.url}/{course}/lineitems",
                "lineitem": self.column_url(course, link),
            },
        }

    def signed(self, claims, key_name=None):
        present = {name: claim for name, claim in claims.items() if claim is not None}
        key = rsa_key(key_name or self.key_name)
        return jwt.encode(present, key, "RS256", {"kid": self.key_name})

    def login(self, browser):
        """The state and the nonce that Draftmark sends to the platform."""
        fields = {"iss": self.issuer, "client_id": self.client_id, "login_hint": "2"}
        answer = browser.post("/lti/login", data=fields, follow_redirects=False)
        query = httpx.URL(answer.headers["Location"]).params
        return query["state"], query["nonce"]

    def launch(self, browser, subject, role, changes=None, **where):
        state, nonce = self.login(browser)
        claims = self.claims(subject, role, **where) | {"nonce": nonce} | (changes or {})
        return browser.post("/lti/launch", data={"state": state, "id_token": self.signed(claims)})

    def verified(self, token, audience):
        keys = httpx.get(self.tool["jwks_uri"], trust_env=False).json()
        key = jwt.PyJWKSet.from_dict(keys)[jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, key, ["RS256"], audience=audience, issuer=self.client_id)

    def receive(self, token):
        message = self.verified(token, self.issuer)
        assert message[f"{LTI}-dl/claim/data"] == "opaque"
        assert message[f"{LTI}/claim/deployment_id"] == self.deployment
        self.chosen += message[f"{LTI}-dl/claim/content_items"]
        return self.chosen[-1]

    def framing(self, url):
        """A page of the platform with `url` in a frame."""
        return f"{self.url}/frame?{urlencode({'url': url})}"

    def activity(self, subject, role, **where):
        """Where a browser begins a launch."""
        self.logins[hint := secrets.token_hex(4)] = self.claims(subject, role, **where)
        return f"{self.url}/start?hint={hint}"

    def _frame(self, request):
        script = "onmessage = event => document.title = event.data.subject"
        frame = f'<iframe src="{escape(request.query["url"])}" width="100%" height="700"></iframe>'
        return 200, f"<script>{script}</script>{frame}"

    def _start(self, request):
        fields = {"iss": self.issuer, "client_id": self.client_id, "login_hint": "2"}
        hint = request.query["hint"]
        return 200, posting(self.tool["initiate_login_uri"], **fields, lti_message_hint=hint)

    def _auth(self, request):
        """Like Moodle, it answers each login once."""
        asked = request.query
        assert asked["redirect_uri"] in self.tool["redirect_uris"]
        token = self.signed(self.logins.pop(asked["lti_message_hint"]) | {"nonce": asked["nonce"]})
        return 200, posting(asked["redirect_uri"], state=asked["state"], id_token=token)

    def _return(self, request):
        return 200, f"Added {self.receive(dict(parse_qsl(request.body))['JWT'])['title']}"

    def _configuration(self, _):
        return 200, {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/certs",
            "registration_endpoint": f"{self.url}/registration",
            f"{LTI}-platform-configuration": {"product_family_code": type(self).__name__.lower()},
        }

    def _registration(self, request):
        assert request.headers["Authorization"] == "Bearer once"
        self.tool = tool = json.loads(request.body)
        assert tool["token_endpoint_auth_method"] == "private_key_jwt"
        assert set(tool["grant_types"]) == {"implicit", "client_credentials"}
        assert tool["response_types"] == ["id_token"] and tool["application_type"] == "web"
        assert all(tool[TOOL][name] for name in ("domain", "target_link_uri", "claims", "messages"))
        return 200, tool | {"client_id": self.client_id}

    def _certs(self, _):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(rsa_key(self.key_name).public_key(), as_dict=True)
        return 200, {"keys": [key | {"kid": self.key_name, "alg": "RS256", "use": "sig"}]}

    def _token(self, request):
        form = dict(parse_qsl(request.body))
        self.verified(form["client_assertion"], f"{self.url}/token")
        self.tokens[f"Bearer {(token := secrets.token_hex())}"] = form["scope"].split()
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def _memberships(self, request):
        assert MEMBERS in self.tokens[request.headers["Authorization"]]
        members, *link = self._page(request, self.members)
        return 200, {"members": members}, *link

    def _lineitems(self, request):
        assert LINE_ITEM in self.tokens[request.headers["Authorization"]]
        if request.command == "GET":
            return 200, *self._page(request, self.columns)
        self.columns.append(json.loads(request.body) | {"id": self.column_url("9", "made")})
        return 201, self.columns[-1]

    def _page(self, request, rows):
        page, url = int(request.query.get("page", 1)), f"{self.url}{urlsplit(request.path).path}"
        following = f"{url}?page={page + 1}&per_page=2" if page * 2 < len(rows) else None
        return rows[page * 2 - 2 : page * 2], ("Link", self.links(url, following))

    def _scores(self, request):
        assert SCORE in self.tokens[request.headers["Authorization"]]
        assert request.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        score = json.loads(request.body)
        whose, stamp = (request.path, score["userId"]), datetime.fromisoformat(score["timestamp"])
        assert stamp.tzinfo and ("scoreGiven" in score) == ("scoreMaximum" in score)
        if refusal := self.refusal(request, self.stamps.get(whose, 0), stamp.timestamp()):
            return refusal
        self.stamps[whose] = stamp.timestamp()
        self.scores.append(score | {"path": request.path})
        return 200, ""

    def grade_of(self, subject):
        """The last score given or, with none, its progress."""
        last = next((one for one in reversed(self.scores) if one["userId"] == subject), {})
        return last.get("scoreGiven", last.get("gradingProgress"))


class Moodle(Platform):
    def roles(self, role):
        return [role]

    def member(self, subject, role, **fields):
        return {"user_id": subject, "roles": [role.rpartition("#")[2]], "status": "Active"} | fields

    def column_url(self, course, link):
        return f"{self.url}/{course}/lineitems/{link}/lineitem?type_id={self.deployment}"

    def links(self, url, following):
        return f'<{following}>; rel="next"' if following else ""

    def refusal(self, request, last, stamp):
        assert request.query == {"type_id": self.deployment}
        return (409, {"reason": "Earlier timestamp"}) if int(last) >= int(stamp) else None

    def _registration(self, request):
        status, tool = super()._registration(request)
        return status, tool | {TOOL: tool[TOOL] | {"deployment_id": self.deployment}}


class Canvas(Platform):
    def roles(self, role):
        """With all that they are anywhere in the school."""
        person = [f"{LIS}/institution/person#{one}" for one in ("Instructor", "Student")]
        return [*person, role, f"{LIS}/system/person#User"]

    def member(self, subject, role, **fields):
        return {"user_id": subject, "roles": [role], "status": "Active"} | fields

    def column_url(self, course, link):
        return f"{self.url}/api/lti/courses/{course}/line_items/{link}"

    def links(self, url, following):
        links = {"current": url, "next": following, "first": url}
        return ",".join(f'<{one}>; rel="{name}"' for name, one in links.items() if one)

    def refusal(self, request, last, stamp):
        return (400, {"errors": {"message": "Earlier timestamp"}}) if last > stamp else None

    def _configuration(self, request):
        assert request.headers["Authorization"] == "Bearer once"
        return 200, super()._configuration(request)[1] | {"authorization_server": "canvas.test"}


def posting(action, **fields):
    inputs = "".join(f'<input name="{name}" value="{text}">' for name, text in fields.items())
    send = "<script>document.forms[0].submit()</script>"
    return f'<form method="post" action="{action}">{inputs}</form>{send}'
