"""The browser's cookies: those that it sent, and those that the response will set."""

from fastapi import Request, Response

from draftmark_server.settings import ClassroomSettings

YEAR_SECONDS = 365 * 24 * 3600

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# `page.js` reads this one, to learn that somebody else now has the browser.
_READ_BY_SCRIPTS = "user"


class Cookies:
    def __init__(self, request: Request, settings: ClassroomSettings) -> None:
        # A proxy may make a public request look local.
        schemes = {request.url.scheme, getattr(settings.public_url, "scheme", "http")}
        is_local = schemes == {"http"} and request.url.hostname in _LOOPBACK
        self.are_secure = settings.secure_cookies and not is_local
        self._sent = request.cookies
        self._new: dict[str, tuple[str, int]] = {}

    @property
    def are_embedded(self) -> bool:
        return bool(self.get("embedded"))

    def embed(self) -> None:
        """From now on they work in another site's frame, in a jar kept for that site."""
        self.set("embedded", "1")

    def sent(self, name: str) -> str:
        return self._sent.get(self._full_name(name), "")

    def get(self, name: str) -> str:
        return self._new[name][0] if name in self._new else self.sent(name)

    def set(self, name: str, value: str, seconds: int = YEAR_SECONDS) -> None:
        self._new[name] = value, seconds

    def delete(self, name: str) -> None:
        self.set(name, "", 0)

    def write_to(self, response: Response) -> None:
        for name, (value, seconds) in self._new.items():
            attributes = [f"{self._full_name(name)}={value}", f"Max-Age={seconds}", "Path=/"]
            attributes += ["HttpOnly"] * (name != _READ_BY_SCRIPTS)
            # Starlette cannot write `Partitioned` before Python 3.14.
            if self.are_embedded:
                attributes += ["SameSite=none", "Secure", "Partitioned"]
            else:
                attributes += ["SameSite=lax"] + ["Secure"] * self.are_secure
            response.headers.append("Set-Cookie", "; ".join(attributes))

    def _full_name(self, name: str) -> str:
        # The prefix stops another site of the same school from setting it.
        return f"{'__Host-' * self.are_secure}draftmark-{name}"
