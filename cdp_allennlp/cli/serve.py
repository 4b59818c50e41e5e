"""Serve the parser over HTTP, with a page to paste text into."""

import argparse
import socket
import sys

from cdp_allennlp.cli.models import add_model_arguments, opener
from cdp_allennlp.cli.streams import add_count_argument
from cdp_allennlp.core.errors import CdpError
from cdp_allennlp.runtime.extras import require_extra

_MAX_BODY, _QUEUE = 1_000_000, 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_arguments(parser)
    parser.add_argument("--host", default="127.0.0.1", help="(default: 127.0.0.1, this machine)")
    parser.add_argument("--port", type=int, default=8000, help="0 is any free one (default: 8000)")
    add_count_argument(parser, "--max-bytes", _MAX_BODY, "in a request")
    add_count_argument(parser, "--queue", _QUEUE, "requests in hand, past which others get 503")


def run(arguments: argparse.Namespace) -> int:
    require_extra("cdp serve", "serve")
    import uvicorn

    from cdp_allennlp.runtime.service import create_app

    host, port = arguments.host, arguments.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise CdpError(
            f"cannot listen on {host}, port {port} ({error}); choose another --host or --port"
        ) from None
    with listener:
        parser = opener(arguments, arguments.threads)()
        app = create_app(parser, arguments.max_bytes, arguments.queue)
        shown = f"[{host}]" if ":" in host else host
        print(f"cdp: serving at http://{shown}:{listener.getsockname()[1]}/", file=sys.stderr)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    return 0
