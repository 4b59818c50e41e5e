import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import hypothesis
import pytest
from allennlp.common.util import import_module_and_submodules

import cdp_allennlp
from cdp_allennlp.cli import main
from cdp_allennlp.models.export import export_model
from cdp_allennlp.runtime import encoder_files
from tests import tiny
from tests.trees import ROOT, SAMPLE

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    # With this folder in place, the `allennlp` command does not try to download NLTK's data.
    nltk_data = tmp_path_factory.mktemp("nltk_data")
    (nltk_data / "tokenizers/punkt").mkdir(parents=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLTK_DATA", str(nltk_data))
        patch.setenv("CDP_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("CDP_ENCODER", raising=False)
        patch.chdir(ROOT)
        import_module_and_submodules("cdp_allennlp")
        yield


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return tiny.make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def run(encoder, tmp_path_factory):
    """`parser.jsonnet`, trained until it knows the sample by heart."""
    folder = tmp_path_factory.mktemp("run")
    data = {"train_data_path": str(SAMPLE / "train"), "validation_data_path": str(SAMPLE / "train")}
    overrides = tiny.small_parser(encoder) | data | {"trainer.num_epochs": 20}
    tiny.train("parser.jsonnet", folder, overrides)
    return folder


@pytest.fixture(scope="session")
def archive(run):
    return run / "model.tar.gz"


@pytest.fixture(scope="session")
def parser(archive):
    return cdp_allennlp.load(archive)


@pytest.fixture(scope="session")
def folder(run, encoder, tmp_path_factory):
    """`run` as a model folder whose encoder is, by its config, on the hub."""
    copy = shutil.copytree(run, tmp_path_factory.mktemp("copy") / "run")
    config = json.loads((copy / "config.json").read_text())
    config["model"]["encoder"]["model_name"] = "example/absent-encoder"
    (copy / "config.json").write_text(json.dumps(config))
    shutil.copy(copy / "best.th", copy / "weights.th")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder_files, "download_encoder", lambda name, revision: encoder)
        export_model(copy, copy.parent / "folder")
    return copy.parent / "folder"


@pytest.fixture(scope="session")
def whole_folder(archive, tmp_path_factory):
    """`run` as a model folder that holds its encoder."""
    target = tmp_path_factory.mktemp("whole")
    export_model(archive, target, with_encoder=True)
    return target


def _corpus(name):
    folder = Path(os.environ.get(name, ROOT.parent / "shared/data" / name.lower()))
    if not folder.is_dir():
        pytest.skip(f"set {name} to a checkout of that corpus")
    return folder


@pytest.fixture(scope="session")
def gcdt():
    return _corpus("GCDT")


@pytest.fixture(scope="session")
def gum():
    return _corpus("GUM")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cdp(capsys, monkeypatch):
    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        capsys.readouterr()
        return Outcome(main(list(map(str, arguments))), *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def service(whole_folder):
    """The address of a running `cdp serve`."""
    command = [sys.executable, "-m", "cdp_allennlp", "serve", "--port=0", "--model", whole_folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        yield process.stderr.readline().split()[-1]
        process.terminate()
