"""The `allennlp` command itself, each time in a process of its own."""

import json
import os

import pytest

from tests import tiny
from tests.tiny import run_allennlp
from tests.trees import SAMPLE


def test_train_says_that_it_uses_the_sample(encoder, tmp_path):
    overrides = json.dumps(tiny.small_parser(encoder))
    result = run_allennlp(
        "train", "training_configs/parser.jsonnet", "-s", tmp_path, "-o", overrides
    )
    assert result.returncode == 0, result.stderr
    assert "Using the invented SAMPLE treebank" in result.stdout
    assert "nltk" not in result.stderr
    assert (tmp_path / "model.tar.gz").exists()


def test_predict_gives_what_cdp_parse_gives_even_in_an_ascii_locale(archive, tmp_path, cdp):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_bytes(
        '\ufeff{"text": "起风了，船靠岸。"}\n\n{"text\n'.encode() + b'"\xff"\n{"text": ""}\n'
    )
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run_allennlp(
        "predict", archive, source, "--output-file", target, "--batch-size", 3, env=ascii_locale
    )
    assert result.returncode == 0, result.stderr
    expected = cdp("parse", source, "--model", archive, "--format", "json")
    assert target.read_text("utf-8") == expected.out
    assert [record.get("error", "")[:7] for record in expected.records] == [
        "",
        "line 3:",
        "line 4:",
        "",
    ]


def test_evaluate_prints_what_cdp_score_finds(archive, tmp_path, cdp):
    trees, scores = tmp_path / "trees.jsonl", tmp_path / "scores.json"
    result = run_allennlp(
        "evaluate",
        archive,
        SAMPLE / "test",
        "--predictions-output-file",
        trees,
        "--output-file",
        scores,
    )
    (expected,) = cdp("score", SAMPLE / "test", trees, "--json").records
    metrics = json.loads(scores.read_text())
    assert f"PARSEVAL F1 ({expected['metric']})" in result.stdout
    for key in ("segmentation", "span", "nuclearity", "relation", "full"):
        assert metrics[key] == pytest.approx(expected[key], abs=0.006)
    rows = {
        line.split("|")[1].strip(): line
        for line in result.stdout.splitlines()
        if line.startswith("|")
    }
    assert rows["raw text"].endswith(f" {metrics['full']:.2f} |")
    assert rows["gold EDUs"].endswith(f" {metrics['gold_edus_full']:.2f} |")


@pytest.mark.parametrize("command", ["train", "predict", "evaluate"])
def test_a_missing_file_gives_one_line(archive, tmp_path, command):
    arguments = {
        "train": [
            "training_configs/parser.jsonnet",
            "-s",
            tmp_path,
            "-o",
            '{"train_data_path": "absent"}',
        ],
        "predict": [archive, "absent"],
        "evaluate": ["absent", SAMPLE / "test"],
    }
    result = run_allennlp(command, *arguments[command])
    assert result.returncode == 1
    assert "Traceback" not in result.stdout + result.stderr
    assert "absent" in result.stderr.splitlines()[-1]
    assert "check the path" in result.stderr.splitlines()[-1]
