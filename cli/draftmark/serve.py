"""`draftmark serve`"""

import gc
from argparse import Namespace

import uvicorn

from draftmark.wiring import build
from draftmark_core.settings import PORTS


def serve(options: Namespace) -> None:
    app = build(options.name)
    # The tables last as long as the process, so the collector need never walk them again.
    gc.freeze()
    port = PORTS[options.name or "gateway"] if options.port is None else options.port
    # An access log would record query strings, which a client might fill with an essay.
    uvicorn.run(app, host=options.host, port=port, access_log=False)
