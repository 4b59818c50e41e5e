import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest
import requests
import uvicorn

import cdp_allennlp
from cdp_allennlp.runtime.service import create_app
from tests.trees import AWKWARD

TEXT = AWKWARD["plain-control"]


@pytest.fixture(scope="module")
def light(whole_folder):
    return cdp_allennlp.load(whole_folder)


@contextmanager
def serving(app):
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


def test_it_gives_the_records_of_the_library(service, light):
    assert service.startswith("http://127.0.0.1:")
    for record in [*({"text": x} for x in AWKWARD.values()), {"id": [1], "edus": ["a", "\ud800"]}]:
        assert (
            requests.post(service + "parse", json=record).json() == light.parse(**record).to_json()
        )
    assert (
        requests.post(service + "parse?segment_only=1", json={"text": TEXT}).json()["nodes"] == []
    )
    assert (
        "503"
        in requests.get(service + "openapi.json").json()["paths"]["/parse"]["post"]["responses"]
    )


@pytest.mark.parametrize(
    ("query", "body", "status", "cause"),
    [
        ("", b"", 422, "not JSON"),
        ("", b"\xff", 422, "undecodable byte"),
        ("", b"[]", 422, "expected a JSON object"),
        ("", b"[" * 50_000, 422, "not usable JSON"),
        ("", b'{"text": 1}', 422, "must be a string"),
        ("", b'{"text": "a", "edus": ["b"]}', 422, "EDU 1 has"),
        ("?format=pdf", b'{"text": "a"}', 422, "format: "),
        ("", b" " * 1_000_001, 413, "--max-bytes"),
        ("", iter([b" " * 600_000] * 2), 413, "--max-bytes"),
        ("", b'{"text": "%s"}' % (b"a" * 500_001), 413, "--max-characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(service, query, body, status, cause):
    response = requests.post(f"{service}parse{query}", data=body)
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_32_clients_get_their_own_answer_or_503(light, monkeypatch):
    expected = [light.parse(f"{n}，{TEXT}", id=n).to_json() for n in range(32)]
    gate, read = threading.Event(), light.network.read
    monkeypatch.setattr(light.network, "read", lambda texts: gate.wait(60) and read(texts))
    with serving(create_app(light, 10_000, 8)) as url, ThreadPoolExecutor(32) as clients:
        calls = [
            clients.submit(requests.post, url + "parse", json={"id": x["id"], "text": x["text"]})
            for x in expected
        ]
        for done, _ in enumerate(as_completed(calls), 1):
            assert requests.get(url + "health", timeout=30).json() == {"status": "ok"}
            if done == 24:  # all that are refused while the parser is held
                gate.set()
        assert requests.post(url + "parse", json={"text": "雨"}).ok
    responses = [call.result() for call in calls]
    assert sorted(response.status_code for response in responses) == [200] * 8 + [503] * 24
    for response, record in zip(responses, expected, strict=True):
        assert response.json() == record if response.ok else int(response.headers["Retry-After"])


def test_a_port_in_use(cdp, service):
    port = service.rstrip("/").rsplit(":", 1)[1]
    assert "choose another --host or --port" in cdp("serve", "--port", port).err
