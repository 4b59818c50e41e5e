import subprocess
import sys

import pytest

import cdp_allennlp
from cdp_allennlp import ModelError
from cdp_allennlp.runtime import encoder_files
from cdp_allennlp.runtime.cache import cached

BUILDER = """
import sys
from cdp_allennlp.runtime.cache import cached

def build(target):
    (target / "model").write_text("half")
    print("building", flush=True)
    sys.stdin.readline()
    (target / "model").write_text("whole")

print("asking", flush=True)
print((cached("test", 1, build) / "model").read_text())
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def start_builder():
    process = subprocess.Popen(
        [sys.executable, "-c", BUILDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    assert process.stdout.readline() == "asking\n"
    return process


def test_of_two_processes_one_builds():
    first = start_builder()
    assert first.stdout.readline() == "building\n"
    second = start_builder()
    assert first.communicate("\n")[0] == "whole\n"
    assert second.communicate("\n")[0] == "whole\n"


def test_a_killed_build_is_done_again():
    first = start_builder()
    assert first.stdout.readline() == "building\n"
    first.kill()
    first.communicate()
    entry = cached("test", 1, lambda target: (target / "model").write_text("again"))
    assert (entry / "model").read_text() == "again"


def test_after_the_first_use_the_hub_is_not_asked(folder, encoder, monkeypatch):
    asked = []
    monkeypatch.setattr(encoder_files, "download_encoder", lambda *x: asked.append(x) or encoder)
    assert cdp_allennlp.load(folder).parse("雨，雪。") == cdp_allennlp.load(folder).parse(
        "雨，雪。"
    )
    assert asked == [("example/absent-encoder", encoder.name)]


def test_a_damaged_entry_is_built_again(whole_folder, cache):
    expected = cdp_allennlp.load(whole_folder).parse("雨，雪。")
    (graph,) = cache.glob("*/bert.onnx")
    graph.write_bytes(b"cut short")
    assert cdp_allennlp.load(whole_folder).parse("雨，雪。") == expected


def test_a_cache_that_cannot_be_written(whole_folder, cache):
    cache.write_text("a file")
    with pytest.raises(ModelError, match="set CDP_CACHE"):
        cdp_allennlp.load(whole_folder)
