import json
import shutil

import pytest
from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary

from cdp_allennlp import InputError
from cdp_allennlp.dataset_readers.document_field import labels_in
from tests.trees import SAMPLE

TOKENISED = """<rst><body>
<segment id="1" parent="2" relname="organization-heading">雨 &amp; 雪</segment>
<segment id="2">天 下雨 了 。 比赛 取消 。</segment></body></rst>"""
RAW = "雨&雪\n天下雨了。比赛取消。"


def reader(kind="cdp_treebank", **settings):
    return DatasetReader.from_params(Params({"type": kind, **settings}))


def read(path, *args, **settings):
    instances = reader(*args, **settings).read(str(path))
    return [instance["documents"].metadata for instance in instances]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_a_file_a_folder_or_a_glob():
    paths = ["train/001.xml", "train", "train/00[12].xml"]
    assert [len(read(SAMPLE / path, "cdp_cdtb")) for path in paths] == [8, 32, 16]


def test_a_folder_that_would_put_test_data_into_training_is_refused():
    with pytest.raises(InputError, match="holds both train and test"):
        read(SAMPLE)


def test_fine_and_coarse_labels():
    def labels(setting):
        instances = reader(labels=setting).read(str(SAMPLE / "train"))
        return labels_in(Vocabulary.from_instances(instances))

    assert len(labels("fine").relations) == 17
    assert set(labels("coarse").relations) == {"因果类", "并列类", "转折类", "解说类"}
    assert ("SN", "并列类") not in labels("coarse").pairs


def test_the_held_out_tenth_is_seeded_and_apart():
    train, validation = (read(f"{SAMPLE}/train#{part}") for part in ("train", "validation"))
    assert (len(train), len(validation)) == (29, 3)
    assert {*train, *validation} == set(read(SAMPLE / "train"))
    assert read(f"{SAMPLE}/train#validation") == validation
    assert read(f"{SAMPLE}/train#validation", validation_seed=1) != validation


def test_only_the_sample_is_called_a_sample_and_bad_trees_are_counted(tmp_path, caplog):
    shutil.copytree(SAMPLE / "test", tmp_path / "test")
    write(tmp_path / "test/093.xml", '<DOC><P ID="4"></P></DOC>')
    assert len(read(tmp_path / "test")) == 8
    assert "093.xml: paragraph 4: it has no relation" in caplog.text
    assert "read 8 trees, left out 1" in caplog.text
    assert "SAMPLE" not in caplog.text
    read(SAMPLE / "test")
    assert "SAMPLE" in caplog.text


def test_word_spaces_never_reach_a_model(tmp_path):
    (document,) = read(write(tmp_path / "a.rs3", TOKENISED), "cdp_rs3")
    assert document.text == "雨&雪天下雨了。比赛取消。"


def test_raw_text_from_json_lines_or_a_folder(tmp_path):
    file = write(tmp_path / "a.rs3", TOKENISED)
    lines = write(tmp_path / "raw.jsonl", json.dumps({"id": "a", "text": RAW}))
    for raw_text in (lines, write(tmp_path / "raw/a.txt", RAW).parent):
        assert read(file, raw_text=str(raw_text))[0].text == RAW
    with pytest.raises(InputError, match="a.rs3: tree a: the raw text differs.*EDU 2"):
        read(file, raw_text=str(write(tmp_path / "a.txt", RAW.replace("比赛", "球赛"))))
    with pytest.raises(InputError, match="no raw text with that id"):
        read(file, raw_text=str(write(tmp_path / "b.txt", RAW)))


def test_a_gcdt_checkout_gives_paragraphs_and_hides_sentences(tmp_path):
    source = '<text title="a&b">\n雨&amp;雪\n<section>\n天下雨了。\n比赛取消。\n</section>\n</text>'
    write(tmp_path / "data/xml/test/gcdt_a.xml", source)
    file = write(tmp_path / "data/rs3/double/gcdt_a.rs3", TOKENISED)
    assert read(file)[0].text == RAW


def test_all_of_gcdt_aligns(gcdt):
    splits = [read(gcdt / "data/rs3" / split, "cdp_rs3") for split in ("train", "dev", "test")]
    assert [len(split) for split in splits] == [40, 5, 5]
    assert sum(len(document.edus) for split in splits for document in split) == 9717
    assert all("\n" in document.text for split in splits for document in split)
    assert [d.text for d in read(gcdt / "data/dis/dev", "cdp_dis")] == [d.text for d in splits[1]]


def test_nothing_to_read(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "absent")
    with pytest.raises(InputError, match="no .dis files there"):
        read(SAMPLE / "train", "cdp_dis")


def test_the_papers_split_by_file_number(tmp_path):
    for number in (90, 91, 100, 101, 509, 510, 657):
        shutil.copy(SAMPLE / "train/001.xml", tmp_path / f"{number:03}.xml")
    parts = {
        part: read(f"{tmp_path}#{part}", "cdp_cdtb") for part in ("train", "validation", "test")
    }
    assert {document.id[:3] for document in parts["test"]} == {"091", "100", "510", "657"}
    assert {d.id[:3] for d in parts["train"] + parts["validation"]} == {"090", "101", "509"}
    assert [len(part) for part in parts.values()] == [22, 2, 32]
    with pytest.raises(InputError, match="no files for #test"):
        read(f"{SAMPLE}/train#test")


def test_gcdt_in_paragraphs(gcdt):
    trees = read(gcdt / "data/rs3/dev", paragraphs=True)
    assert len(trees) > 50
    assert all(tree.nodes and "\n" not in tree.text for tree in trees)


def test_pairs():
    instances = list(reader("cdp_pairs").read("fixtures/cdtb12/relations.json"))
    assert len(instances) == 8
    assert instances[0]["pairs"].metadata.units == ("因为桥面结了冰", "所以班车改走隧道")
