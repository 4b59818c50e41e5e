import subprocess

import pytest

from cdp_allennlp.dataset_readers.treebank import TreebankReader
from cdp_allennlp.formats.corpora import CORPORA
from tests import tiny
from tests.trees import tree, written

RS3 = written("rs3", tree(("SN", "causal-cause", "It rained ,", "so we left .")))
CONLLU = "# newpar\n# text = It rained, so we left.\n"
FILES = {
    "gcdt": {
        f"data/{kind}/{split}/gcdt_{split}.{kind}": content
        for split in ("train", "dev")
        for kind, content in [("rs3", RS3), ("xml", "It rained, so we left.")]
    },
    "gum": {"splits.md": "## dev\n * GUM_dev\n## test\n * GUM_test\n## train\n * GUM_train\n"}
    | {f"rst/rstweb/GUM_{split}.rs4": RS3 for split in ("train", "dev", "test")}
    | {f"dep/GUM_{split}.conllu": CONLLU for split in ("train", "dev", "test")},
}


@pytest.fixture(params=CORPORA)
def corpus(request, tmp_path, monkeypatch):
    """A local repository, which has moved on since the pinned commit."""
    name, upstream = request.param, tmp_path / "upstream"
    for path, content in (FILES[name] | {CORPORA[name].licence_file: "pinned"}).items():
        (upstream / path).parent.mkdir(parents=True, exist_ok=True)
        (upstream / path).write_text(content)

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=upstream, text=True)

    git("init", "-q"), git("add", "."), git("commit", "-qm", "pinned")
    git("config", "uploadpack.allowFilter", "true")  # as GitHub has
    pinned = CORPORA[name]._replace(url=str(upstream), commit=git("rev-parse", "HEAD").strip())
    monkeypatch.setitem(CORPORA, name, pinned)
    (upstream / pinned.licence_file).write_text("later")
    git("commit", "-qam", "later")
    return name


def test_the_pinned_commit_is_fetched_and_trains(cdp, corpus, encoder, tmp_path):
    folder = tmp_path / "new/corpus"
    status, out, _ = cdp("download", corpus, folder)
    assert status == 0
    assert CORPORA[corpus].terms in out
    assert (folder / CORPORA[corpus].licence_file).read_text() == "pinned"
    assert cdp("download", corpus, folder) == (0, out, "")

    data = out.splitlines()[-1].removeprefix("To train on it: ")
    config = (tiny.ROOT / "training_configs/parser.jsonnet").read_text("utf-8")
    config = config.replace("data: training.sample", data)
    (tmp_path / "own.jsonnet").write_text(
        config.replace("'lib/", f"'{tiny.ROOT}/training_configs/lib/")
    )
    params = tiny.config(tmp_path / "own.jsonnet", {})
    for key, split in [("train_data_path", "train"), ("validation_data_path", "dev")]:
        (document,) = TreebankReader().read_documents(params[key])
        assert document.id.endswith(split)
        assert document.text == "It rained, so we left."
    tiny.train(tmp_path / "own.jsonnet", tmp_path / "run", tiny.small_parser(encoder))
    assert (tmp_path / "run/model.tar.gz").exists()


def test_failures_give_one_line_and_leave_nothing(cdp, corpus, tmp_path):
    (line,) = cdp("download", corpus, tmp_path / "a", "--source", tmp_path / "no").err.splitlines()
    assert "could not fetch commit" in line
    assert "holds other files" in cdp("download", corpus, tmp_path).err
    assert [path.name for path in tmp_path.iterdir()] == ["upstream"]
