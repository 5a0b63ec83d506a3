"""Who is calling: an API key, a platform's signed token, or anybody at an open gateway."""

import hashlib
import hmac
import time
from typing import Any, NamedTuple

import jwt
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from draftmark_contract.api import LEARNER_HEADER
from draftmark_server.body_limits import CALLER
from draftmark_server.problems import RefusalError
from draftmark_server.settings import GatewaySettings, SettingsError

_CLOCK_SKEW_SECONDS = 10
_RSA = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512"]
_CURVES = {"secp256r1": ["ES256"], "secp384r1": ["ES384"], "secp521r1": ["ES512"]}


class Caller(NamedTuple):
    """Digests, so that neither a key nor a learner's name is held."""

    client: bytes  # shares out the queue
    key: bytes | None = None
    learner: bytes | None = None


def _digest(*parts: str) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()


def _refused(code: str, detail: str) -> RefusalError:
    return RefusalError(401, code, detail, {"WWW-Authenticate": "Bearer"})


class Callers:
    def __init__(self, settings: GatewaySettings) -> None:
        self._settings = settings
        self._keys = [_digest(key.get_secret_value()) for key in settings.api_keys]
        # A key is tied to its algorithms, so a public key can never be taken for a secret.
        self._verifiers: dict[str, Any] = {}
        if settings.jwt_secret:
            self._verifiers["HS256"] = settings.jwt_secret.get_secret_value()
        if settings.jwt_public_key:
            self._verifiers |= _public_verifiers(settings.jwt_public_key)

    def identify(self, connection: HTTPConnection, credential: str | None = None) -> Caller:
        """`credential` stands in for the Authorization header."""
        learner = connection.headers.get(LEARNER_HEADER)
        if not self._settings.checks_callers:
            return Caller(_digest(connection.client.host if connection.client else ""))
        scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
        credential = (credential or (bearer if scheme.lower() == "bearer" else "")).strip()
        if not credential:
            raise _refused("key_needed", "Send a key or a token as 'Authorization: Bearer …'.")
        given = _digest(credential)
        # Every key is compared, so the time says nothing about which one matched.
        if sum(hmac.compare_digest(given, key) for key in self._keys):
            return Caller(given, given, _digest(credential, learner) if learner else None)
        if not self._verifiers or credential.count(".") != 2:
            raise _refused("invalid_key", "The key is not one that this server accepts.")
        subject = _digest("token", "subject", self._subject_of(credential))
        return Caller(subject, learner=subject)

    def _subject_of(self, token: str) -> str:
        try:
            algorithm = str(jwt.get_unverified_header(token).get("alg"))
            if algorithm not in self._verifiers:
                raise jwt.InvalidAlgorithmError
            claims = jwt.decode(
                token,
                self._verifiers[algorithm],
                [algorithm],
                options={"require": ["exp", "aud", "sub"]},
                audience=self._settings.jwt_audience,
                leeway=_CLOCK_SKEW_SECONDS,
            )
        except jwt.ExpiredSignatureError:
            raise _refused("token_expired", "The token has expired.") from None
        except jwt.MissingRequiredClaimError as error:
            raise _refused("invalid_token", f"The token needs the claim '{error.claim}'.") from None
        except (jwt.PyJWTError, UnicodeError) as error:
            raise _refused("invalid_token", f"The token fails: {type(error).__name__}.") from None
        longest = self._settings.jwt_most_seconds
        left = int(claims["exp"]) - int(time.time())
        if left > longest + _CLOCK_SKEW_SECONDS:
            raise _refused("invalid_token", f"A token must expire within {longest} seconds.")
        # The allowance for a clock that runs ahead is not extra life.
        if left < 0:
            raise _refused("token_expired", "The token has expired.")
        return str(claims["sub"])


def _public_verifiers(pem: str) -> dict[str, Any]:
    from cryptography.hazmat.primitives.asymmetric import ec, rsa
    from cryptography.hazmat.primitives.serialization import load_pem_public_key

    try:
        key = load_pem_public_key(pem.encode())
    except ValueError:
        raise SettingsError("DRAFTMARK_JWT_PUBLIC_KEY is not a public key in PEM form.") from None
    if isinstance(key, ec.EllipticCurvePublicKey):
        return dict.fromkeys(_CURVES.get(key.curve.name, []), key)
    return dict.fromkeys(_RSA if isinstance(key, rsa.RSAPublicKey) else ["EdDSA"], key)


class Authentication:
    """Identifies the caller of a feedback route before any of the body is read."""

    def __init__(self, app: ASGIApp, callers: Callers) -> None:
        self._app, self._callers = app, callers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith(("/v1/feedback", "/v2/")):
            try:
                scope["user"] = self._callers.identify(HTTPConnection(scope))
                scope[CALLER] = scope["user"].client
            except RefusalError as refusal:
                if scope["path"].startswith("/v1/"):
                    await refusal.response(scope)(scope, receive, send)
                    return
                # LanguageTool's key is in the body. Until it is read, all such callers are one.
                scope[CALLER] = "unidentified"
        await self._app(scope, receive, send)
