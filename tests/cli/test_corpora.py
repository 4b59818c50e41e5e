"""Long runs: resuming, Parquet and Ray."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pyarrow
import pyarrow.parquet
import pytest

from cdp_allennlp.formats.atomic import drafting
from tests.trees import AWKWARD

TEXT = AWKWARD["plain-control"]


@pytest.fixture
def parse(cdp, whole_folder):
    return lambda *arguments: cdp("parse", "--model", whole_folder, "--format", "json", *arguments)


@pytest.fixture
def start(whole_folder):
    command = [sys.executable, "-m", "cdp_allennlp", "parse", "--format", "json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda *arguments: subprocess.Popen(
        [*command, "--model", whole_folder, *arguments], **pipes
    )


def corpus(path, size):
    records = [json.dumps({"id": n // 2, "text": f"{n}，{TEXT}"}) for n in range(size)]
    path.write_text("\n".join([records[0], "not JSON", *records[1:]]) + "\n")
    return path


def wait_for_records(process, file):
    while not (file.exists() and file.stat().st_size):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)


def test_a_killed_run_is_resumed(parse, start, tmp_path):
    source, output = corpus(tmp_path / "in.jsonl", 100), tmp_path / "out.jsonl"
    process = start("--output", output)
    process.stdin.write(source.read_bytes())
    process.stdin.flush()  # and left open, so that the last batch waits
    wait_for_records(process, tmp_path / "out.jsonl.partial")
    assert "being written by another run" in parse(source, "--output", output, "--resume").err
    process.kill()
    process.communicate()
    assert not output.exists()
    status, _, err = parse(source, "--output", output, "--resume")
    assert status == 1
    assert "1 of 101 records failed" in err
    ours, expected = (text.splitlines() for text in (output.read_text("utf-8"), parse(source).out))
    assert ours[:1] + ours[2:] == expected[:1] + expected[2:]  # the error names another file
    assert sorted(file.name for file in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.partial"])
def test_resuming_from_anywhere_in_the_file(parse, tmp_path, name):
    source, output = corpus(tmp_path / "in.jsonl", 3), tmp_path / "out.jsonl"
    whole = parse(source).out.encode()
    end = whole.index(b"\n")
    for size in (0, 1, 45, 46, end, end + 1, len(whole) - 1, len(whole)):
        (tmp_path / name).write_bytes(whole[:size])
        parse(source, "--output", output, "--resume")
        assert output.read_bytes() == whole


def test_resuming_parses_only_what_is_new(parse, tmp_path):
    output = tmp_path / "out.jsonl"
    parse("--text", TEXT, "--output", output, "--segment-only")
    parse("--text", TEXT, "--text", TEXT, "--output", output, "--resume")
    nodes = [json.loads(line)["nodes"] for line in output.read_bytes().splitlines()]
    assert list(map(bool, nodes)) == [False, True]


@pytest.mark.parametrize("content", ['{"id": null, "text": "雪"}\n', "notes", "notes\n", "[]\n"])
def test_another_file_is_not_resumed(parse, tmp_path, content):
    output = tmp_path / "out.jsonl"
    output.write_text(content, "utf-8")
    assert (
        "line 1 is not from this input" in parse("--text", "雨", "--output", output, "--resume").err
    )
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == [content]


def test_a_failed_run_leaves_the_old_output(tmp_path):
    output = tmp_path / "out"
    output.write_text("old")
    with suppress(KeyboardInterrupt), drafting(output) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_parquet_in_and_out(parse, cdp, tmp_path):
    source, output = tmp_path / "in.parquet", tmp_path / "out.parquet"
    texts = [*AWKWARD.values(), None]
    table = {"id": [f"n{n}" for n in range(len(texts))], "text": texts, "other": range(len(texts))}
    pyarrow.parquet.write_table(pyarrow.table(table), source)
    expected = parse(source).records
    assert [record.get("text") for record in expected] == texts
    assert expected[-1]["error"].startswith(f"row {len(texts)}: there is neither")
    assert parse(source, "--format", "parquet", "--output", output).status == 1
    rows = pyarrow.parquet.read_table(output).to_pylist()
    assert [{k: v for k, v in row.items() if v is not None} for row in rows] == expected
    assert cdp("convert", output, "--format", "json").records[:-1] == expected[:-1]


def test_what_parquet_cannot_hold_or_is_not_parquet(parse, tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.parquet"
    source.write_text('{"id": [1], "text": "\\ud83d"}\n{"id": 2, "text": "a"}')
    assert (
        "record 1: Parquet cannot" in parse(source, "--format", "parquet", "--output", output).err
    )
    assert pyarrow.parquet.read_table(output)["id"].to_pylist() == ["[1]", "2"]
    output.write_bytes(output.read_bytes()[:-20])
    assert f"{output}: not readable as Parquet" in parse(output).err


def test_ray_gives_the_local_records_though_a_worker_is_killed(parse, start, tmp_path):
    source, output = corpus(tmp_path / "in.jsonl", 4000), tmp_path / "out.jsonl"
    process = start(source, "--output", output, "--ray")
    wait_for_records(process, tmp_path / "out.jsonl.partial")
    family = psutil.Process(process.pid).children(recursive=True)
    actors = [child for child in family if "_Actor" in " ".join(child.cmdline())]
    os.kill(actors[0].pid, signal.SIGKILL)
    assert (tmp_path / "out.jsonl.partial").read_bytes().count(b"\n") < 3500
    sockets = [s for child in family if child not in actors for s in child.net_connections()]
    hosts = {s.laddr.ip.removeprefix("::ffff:") for s in sockets if s.status == "LISTEN"}
    errors = process.communicate()[1].decode()
    assert output.read_text("utf-8") == parse(source).out
    assert (process.returncode, errors.count("cdp: error")) == (1, 2)
    assert "Traceback" not in errors
    assert hosts <= {"127.0.0.1", "::1"}


def test_a_cluster_that_is_not_there(start):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        process = start("--text", "雨", "--ray", f"127.0.0.1:{closed.getsockname()[1]}")
        (line,) = process.communicate()[1].splitlines()
    assert b"could not reach Ray at 127.0.0.1" in line
