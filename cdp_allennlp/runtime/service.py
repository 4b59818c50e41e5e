"""The HTTP service. FastAPI is optional, so it is imported late."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any, Literal

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import LimitError
from cdp_allennlp.core.parser import Parser
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.jsonl import as_object, dump_record, load_json, to_request
from cdp_allennlp.formats.page import page_end, page_section, page_start

_RETRY_SECONDS = 2
_FORM = """<form><textarea name="text" rows="6" lang="zh" aria-label="Text to parse" required
placeholder="请粘贴文本 · Paste a text"></textarea><button name="parse">Parse</button></form>
<div id="result" role="status"></div>
"""
_RECORD = {
    "type": "object",
    "properties": {
        "text": {"type": "string"},
        "edus": {"type": "array", "items": {"type": "string"}, "description": "Your own EDUs"},
        "id": {"description": "Any value. It comes back unchanged"},
    },
    "anyOf": [{"required": ["text"]}, {"required": ["edus"]}],
    "examples": [{"text": "天下雨了，比赛取消。"}],
}
_OUTCOMES = {
    200: "The tree: `format`, `id`, `text`, `edus` and `nodes`",
    413: "The body or the text is too large",
    422: "Bad input; `error` says why",
    503: "The queue is full; see Retry-After",
}


def create_app(parser: Parser, max_body: int, queue: int) -> Any:
    """One thread parses, so the other routes always answer. `queue` requests may be in hand."""
    from fastapi import FastAPI, Request, Response
    from fastapi.exceptions import RequestValidationError
    from fastapi.responses import HTMLResponse
    from starlette.requests import ClientDisconnect

    app = FastAPI(title="cdp_allennlp", version=version("cdp_allennlp"), redoc_url=None)
    worker, places = ThreadPoolExecutor(1), asyncio.Semaphore(queue)

    def refusal(status: int, cause: str, id: Any = None) -> Response:
        headers = {"Retry-After": str(_RETRY_SECONDS)} if status == 503 else None
        record = dump_record(Failure(cause, id).to_json())
        return Response(record, status, headers, "application/json")

    def answer(body: bytes, format: str, segment_only: bool) -> Response:
        record: Any = {}
        try:
            record = as_object(load_json(body.decode("utf-8", "surrogateescape")))
            (document,) = parser.parse_batch([to_request(record)], segment_only)
        except InputError as error:
            status = 413 if isinstance(error, LimitError) else 422
            return refusal(status, str(error), record.get("id"))
        if format == "html":
            return HTMLResponse(page_section(document))
        return Response(dump_record(document.to_json()), media_type="application/json")

    @app.post(
        "/parse",
        responses={status: {"description": words} for status, words in _OUTCOMES.items()},
        openapi_extra={
            "requestBody": {"required": True, "content": {"application/json": {"schema": _RECORD}}}
        },
    )
    async def parse(
        request: Request, format: Literal["json", "html"] = "json", segment_only: bool = False
    ) -> Response:
        """Parse one text. `html` gives the fragment that the page at `/` shows."""
        declared, body = int(request.headers.get("content-length", 0)), bytearray()
        try:
            async for piece in request.stream():
                body += piece
                if max(declared, len(body)) > max_body:
                    cause = f"the body is over {max_body:,} bytes; raise that with --max-bytes"
                    return refusal(413, cause)
        except ClientDisconnect:
            return refusal(422, "the body was cut short")
        if places.locked():
            return refusal(503, "the parser is busy; try again shortly")
        async with places:
            return await asyncio.wrap_future(
                worker.submit(answer, bytes(body), format, segment_only)
            )

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return HTMLResponse(page_start("Discourse parser") + _FORM + page_end())

    @app.exception_handler(RequestValidationError)
    async def bad_option(_: Request, error: RequestValidationError) -> Response:
        return refusal(422, "; ".join(f"{x['loc'][-1]}: {x['msg']}" for x in error.errors()))

    return app
