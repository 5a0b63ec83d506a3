"""Keys, tokens, rate limits and CORS."""

import time

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from made_up_services import gateway, send

SECRET = "a-secret-of-thirty-two-characters"


def ask(app, credential=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if credential:
        headers["Authorization"] = f"Bearer {credential}"
    return send(app, json={"text": "Hi."}, headers=headers)


def token(key=SECRET, algorithm="HS256", life=300, **changes):
    claims = {"sub": "ana", "aud": "draftmark", "exp": int(time.time()) + life} | changes
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, key, algorithm)


def test_only_a_listed_key_gets_feedback():
    app = gateway(api_keys="one, two")
    assert [ask(app, key).status_code for key in ("one", "two", "on", None)] == [200, 200, 401, 401]
    assert ask(app).headers["WWW-Authenticate"] == "Bearer"
    assert ask(app, token()).json()["code"] == "invalid_key"


def test_every_route_that_assesses_needs_a_key_before_its_body_is_read():
    app = gateway(api_keys="one")

    async def unread():
        raise AssertionError
        yield

    posts = [path for path, methods in app.openapi()["paths"].items() if "post" in methods]
    assert len(posts) == 4
    for path in posts:
        # LanguageTool's key is a field of the form.
        body = {"data": {"text": "Hi."}} if path == "/v2/check" else {"content": unread()}
        assert send(app, path, **body).status_code == 401
    assert send(app, "/v2/check?text=Hi", "GET").status_code == 401
    assert send(app, "/v2/check", data={"text": "Hi.", "apiKey": "one"}).status_code == 200
    for path in ("/", "/v1/info", "/v2/languages", "/readyz"):
        assert send(app, path, "GET").status_code == 200


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({}, None),
        ({"life": -3}, "token_expired"),
        ({"life": 86_400}, "invalid_token"),
        ({"exp": None}, "invalid_token"),
        ({"aud": None}, "invalid_token"),
        ({"sub": None}, "invalid_token"),
        ({"aud": "another"}, "invalid_token"),
        ({"key": SECRET[::-1]}, "invalid_token"),
        ({"key": None, "algorithm": "none"}, "invalid_token"),
    ],
)
def test_a_token_must_be_signed_addressed_and_short_lived(changes, code):
    assert ask(gateway(jwt_secret=SECRET), token(**changes)).json().get("code") == code


@pytest.mark.parametrize(
    ("algorithm", "make"),
    [
        ("RS256", lambda: rsa.generate_private_key(65537, 2048)),
        ("ES256", lambda: ec.generate_private_key(ec.SECP256R1())),
        ("EdDSA", ed25519.Ed25519PrivateKey.generate),
    ],
)
def test_a_public_key_verifies_only_tokens_that_it_signed(algorithm, make):
    key = make()
    pem = key.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    app = gateway(jwt_public_key=pem.decode())
    tokens = token(key, algorithm), token(make(), algorithm), token()
    assert [ask(app, one).status_code for one in tokens] == [200, 401, 401]


def test_keys_learners_and_subjects_are_limited_apart():
    app = gateway(
        api_keys="lms,other", jwt_secret=SECRET, key_rate_per_minute=3, learner_rate_per_minute=2
    )
    learners = ["ana"] * 4 + ["ben"] * 2
    replies = [ask(app, "lms", x_learner_id=learner) for learner in learners]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 429, 200, 429]
    assert 20 < int(replies[2].headers["Retry-After"]) <= 30
    assert ask(app, "other", x_learner_id="ana").status_code == 200
    statuses = [ask(app, token(life=99 + n), x_learner_id=str(n)).status_code for n in range(3)]
    assert statuses == [200, 200, 429]
    assert ask(app, token(sub="ben")).status_code == 200


def test_cors_is_off_until_origins_are_listed():
    allowed = "Access-Control-Allow-Origin"
    assert allowed not in ask(gateway(), origin="https://school.test").headers
    app = gateway(api_keys="one", cors_origins="https://school.test")
    assert ask(app, origin="https://school.test").headers[allowed] == "https://school.test"
    assert allowed not in ask(app, "one", origin="https://other.test").headers
    headers = {
        "Origin": "https://school.test",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    assert send(app, method="OPTIONS", headers=headers).status_code == 200
