"""`draftmark serve`"""

import gc
import ipaddress
from argparse import Namespace

from draftmark.failure import CommandError
from draftmark.wiring import build, explained_start
from draftmark_server.draining import DrainingServer
from draftmark_server.logs import log_as_json
from draftmark_server.services import PORTS
from draftmark_server.settings import GatewaySettings, Settings


def serve(options: Namespace) -> None:
    name = options.name or "gateway"
    port = PORTS[name] if options.port is None else options.port
    if options.with_assessor and name != "classroom":
        raise CommandError("--with-assessor is for `draftmark serve classroom`.")
    log_as_json()
    with explained_start():
        drain_seconds = Settings().drain_seconds
        if name == "gateway" and not _is_loopback(options.host):
            _check_is_guarded(GatewaySettings())
    if name == "classroom":
        from draftmark.classroom import build_classroom

        app = build_classroom(options.with_assessor, port)
    else:
        app = build(options.name)
    # The tables last as long as the process, so the collector need never walk them again.
    gc.freeze()
    DrainingServer(app, options.host, port, drain_seconds).run()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _check_is_guarded(settings: GatewaySettings) -> None:
    if not settings.checks_callers and not settings.open:
        raise CommandError(
            "Beyond loopback, the gateway needs DRAFTMARK_API_KEYS (or a JWT setting). "
            "To let anybody use it, set DRAFTMARK_OPEN=true."
        )
