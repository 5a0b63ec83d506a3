"""JSON logs, with one request id across services. No learner's text can enter them."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

REQUEST_ID_HEADER = "X-Request-ID"
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line |= _fault_fields(record.exc_info[1])
        return json.dumps(line)


def _fault_fields(error: BaseException) -> dict[str, str]:
    """An exception's message may quote the essay, so only its kind and place are given."""
    return {
        "fault": type(error).__name__,
        "traceback": "".join(traceback.format_tb(error.__traceback__)),
    }


def log_fault(place: str, error: BaseException) -> None:
    fields = _fault_fields(error)
    logging.getLogger(__name__).error("%s in %s", fields["fault"], place, extra={"fields": fields})


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for name in ("draftmark_server", "uvicorn.error"):
        logging.getLogger(name).setLevel(logging.INFO)
    # Its warnings quote bytes of the body.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
