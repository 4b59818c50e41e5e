"""What must hold where the train extra is not installed."""

import subprocess
import sys
import tomllib

from cdp_allennlp.runtime.extras import OVERRIDES
from tests.trees import ROOT

TRAIN = ["torch", "allennlp", "transformers", "ray", "pyarrow"]
RUNTIME = ["onnx", "onnxruntime", "tokenizers", "huggingface_hub"]


def cdp_without(modules, *arguments):
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({modules}));"
        "from cdp_allennlp.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_help_loads_no_model_library():
    result = cdp_without(TRAIN + RUNTIME, "--help")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_folder_is_built_and_run(whole_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_CACHE", str(tmp_path))
    result = cdp_without(TRAIN, "parse", "--model", whole_folder, "--text", "天下雨了")
    assert (result.returncode, result.stderr) == (0, "")
    assert "[1] 天" in result.stdout


def test_an_archive_says_how_to_get_the_extra(archive):
    (line,) = cdp_without(TRAIN, "parse", "--model", archive, "--text", "雨").stderr.splitlines()
    assert "needs the train extra" in line
    assert str(OVERRIDES) in line


def test_the_shipped_overrides_are_those_of_the_lock():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    shipped = [line for line in OVERRIDES.read_text().splitlines() if not line.startswith("#")]
    assert shipped == project["tool"]["uv"]["override-dependencies"]
