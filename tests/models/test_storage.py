import io
import os
import shutil
import subprocess
import sys
import tarfile
from functools import partial

import pytest
from safetensors.torch import load_file

import cdp_allennlp
from cdp_allennlp import ModelError
from cdp_allennlp.models.export import export_model
from tests import tiny
from tests.trees import AWKWARD

TEXT = AWKWARD["plain-control"]


@pytest.fixture(params=["torch", "fp32"])
def load(request, tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_CACHE", str(tmp_path / "cache"))
    return partial(cdp_allennlp.load, backend=request.param)


def test_an_archive_needs_nothing_from_the_machine_that_trained_it(encoder, tmp_path):
    own = shutil.copytree(encoder, tmp_path / "encoder")
    tiny.train("parser.jsonnet", tmp_path / "run", tiny.small_parser(own))
    expected = cdp_allennlp.load(tmp_path / "run").parse(TEXT)
    archive = shutil.move(tmp_path / "run/model.tar.gz", tmp_path)
    shutil.rmtree(own)
    shutil.rmtree(tmp_path / "run")
    assert cdp_allennlp.load(archive).parse(TEXT) == expected


def test_a_folder_holds_its_own_weights_and_takes_the_encoder_from_the_user(
    folder, encoder, parser, load, monkeypatch
):
    assert not any("transformer" in name for name in load_file(folder / "weights.safetensors"))
    assert load(folder, encoder=encoder).parse(TEXT) == parser.parse(TEXT)
    monkeypatch.setenv("CDP_ENCODER", str(encoder))
    assert load(folder).parse(TEXT) == parser.parse(TEXT)


def test_another_encoder_of_the_same_shape_is_refused(folder, load, tmp_path):
    with pytest.raises(ModelError, match="no usable encoder there"):
        load(folder, encoder=tmp_path)
    with pytest.raises(ModelError, match="not the encoder that this model was trained with"):
        load(folder, encoder=tiny.make_encoder(tmp_path, seed=1))


def test_an_encoder_that_cannot_be_downloaded_gives_one_line(folder, tmp_path):
    result = subprocess.run(
        [sys.executable, "-m", "cdp_allennlp", "parse", "--text", "雨", "--model", folder],
        env=os.environ | {"HF_HUB_OFFLINE": "1", "CDP_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "could not download the encoder example/absent-encoder" in line
    assert "--encoder" in line


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.json", '{"format": 2}', "upgrade cdp_allennlp"),
        ("model.json", "{", "not a model's manifest"),
        ("weights.safetensors", "cut short", "not the file whose checksum"),
    ],
)
def test_a_damaged_folder(folder, encoder, load, tmp_path, name, content, cause):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / name).write_text(content)
    with pytest.raises(ModelError, match=cause):
        load(copy, encoder=encoder)


def test_what_is_not_a_model(archive, tmp_path):
    cut_short = tmp_path / "model.tar.gz"
    cut_short.write_bytes(archive.read_bytes()[:5000])
    for path, cause in [
        ("absent", "no such model"),
        (tmp_path, "not a model"),
        (cut_short, "cannot be loaded"),
    ]:
        with pytest.raises(ModelError, match=cause):
            cdp_allennlp.load(path)


def test_an_archive_cannot_write_outside_its_folder(tmp_path):
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo(f"{'../' * 20}{tmp_path}/escaped"), io.BytesIO())
    with pytest.raises(ModelError, match="cannot be loaded"):
        cdp_allennlp.load(tmp_path / "model.tar.gz")
    assert not (tmp_path / "escaped").exists()


def test_export_leaves_other_files_alone(archive, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(ModelError, match="holds other files"):
        export_model(archive, tmp_path)


def test_importing_the_models_is_silent_and_downloads_nothing():
    code = "import nltk; nltk.data.path.clear(); nltk.download = exit; import cdp_allennlp.models"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
