"""Checks the token that a platform sends with a launch.

The LTI library's own check accepts a nonce twice and a token that never expires, and allows for
no difference between clocks, so this one is made with the JWT library that it is built on.
"""

import threading
from typing import Any

import jwt
from cachetools import TTLCache
from pydantic import ValidationError
from pylti1p3.exception import LtiException
from pylti1p3.message_validators.deep_link import DeepLinkMessageValidator
from pylti1p3.message_validators.resource_message import ResourceMessageValidator

from draftmark_classroom.lti.addresses import origins_of
from draftmark_classroom.lti.claims import Launch
from draftmark_classroom.lti.outbound import PlatformError, guarded_session, reading_answers
from draftmark_classroom.lti.tables import Platform
from draftmark_server.problems import RefusalError

_ALGORITHMS = ["RS256", "RS384", "RS512"]
_VALIDATORS = (ResourceMessageValidator(), DeepLinkMessageValidator())
_CLOCK_SKEW_SECONDS = 60
_KEY_SET_SECONDS = 300


class TokenVerifier:
    def __init__(self, timeout_seconds: float) -> None:
        self._seconds, self._lock = timeout_seconds, threading.Lock()
        self._key_sets: TTLCache[str, dict[str, Any]] = TTLCache(1000, _KEY_SET_SECONDS)

    def verify(self, token: str, platform: Platform, nonce: str) -> Launch:
        try:
            claims = jwt.decode(
                token,
                self._key(platform, jwt.get_unverified_header(token).get("kid", "")),
                _ALGORITHMS,
                {
                    "require": ["exp", "iat", "nonce"],
                    "verify_sub": False,
                    "enforce_minimum_key_length": True,
                },
                audience=platform.client_id,
                issuer=platform.issuer.url,
                leeway=_CLOCK_SKEW_SECONDS,
            )
        except jwt.PyJWTError as error:
            raise _explained(error, platform) from None
        is_shared = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
        if claims.get("azp", None if is_shared else platform.client_id) != platform.client_id:
            raise _explained(jwt.InvalidAudienceError(), platform)
        if claims["nonce"] != nonce:
            raise _refusal("nonce", "has the nonce of another launch. Open the activity again.")
        return _read(claims)

    def _key(self, platform: Platform, key_id: str) -> Any:
        with self._lock:
            keys = self._key_sets.get(platform.key_set_url, {})
        # The platform may have a new key.
        if key_id not in keys:
            keys = self._fetch(platform)
            with self._lock:
                self._key_sets[platform.key_set_url] = keys
        if key_id not in keys:
            raise jwt.InvalidSignatureError
        return keys[key_id]

    def _fetch(self, platform: Platform) -> dict[str, Any]:
        try:
            with guarded_session(origins_of(platform), self._seconds) as http, reading_answers():
                keys = jwt.PyJWKSet.from_dict(http.get(platform.key_set_url).json()).keys
        except (PlatformError, jwt.PyJWTError) as error:
            detail = f"The platform's keys could not be read from {platform.key_set_url}. {error}"
            raise RefusalError(502, "lti_key_set", detail) from None
        return {key.key_id or "": key.key for key in keys if key.key_type == "RSA"}


def _read(claims: dict[str, Any]) -> Launch:
    try:
        launch = Launch.model_validate(claims)
        next(one for one in _VALIDATORS if one.can_validate(claims)).validate(claims)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).rpartition("/")[2]
        advice = "Draftmark needs an LTI 1.3 launch from inside a course, by somebody signed in."
        raise _refusal("claim", f"has no usable “{name}” claim. {advice}") from None
    except (LtiException, AttributeError) as error:
        raise _refusal("claim", f"is not a whole LTI message: {error}.") from None
    return launch


def _explained(error: jwt.PyJWTError, platform: Platform) -> RefusalError:
    clocks = "Open the activity again. If this goes on, check both servers' clocks."
    match error:
        case jwt.ExpiredSignatureError():
            return _refusal("expired", f"has expired. {clocks}")
        case jwt.ImmatureSignatureError():
            return _refusal("expired", f"is dated in the future. {clocks}")
        case jwt.InvalidAudienceError():
            fault = f"is for another audience than the registered client ID, {platform.client_id}."
            return _refusal("audience", fault)
        case jwt.InvalidIssuerError():
            return _refusal("issuer", f"is not from the registered issuer, {platform.issuer.url}.")
        case jwt.MissingRequiredClaimError():
            return _refusal("claim", f"has no “{error.claim}” claim.")
        case jwt.InvalidSignatureError() | jwt.InvalidAlgorithmError() | jwt.InvalidKeyError():
            fault = f"has no valid signature by an RSA key at {platform.key_set_url}."
            return _refusal("signature", f"{fault} Check the registered key set address.")
    return _refusal("token", "is missing, or is not a JSON Web Token.")


def _refusal(code: str, fault: str) -> RefusalError:
    return RefusalError(401, f"lti_{code}", f"The platform's token {fault}")
