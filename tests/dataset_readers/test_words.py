import shutil

import pytest

from cdp_allennlp import InputError
from cdp_allennlp.core.relations import RST_DT, scheme_of
from cdp_allennlp.dataset_readers.dependencies import DependencyReader
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.dataset_readers.treebank import TreebankReader
from cdp_allennlp.dataset_readers.with_words import WordsReader
from tests.trees import ENGLISH


def first_words(reader, path):
    return {content(x, "documents").id: content(x, "words")[0].form for x in reader.read(path)}


@pytest.fixture
def bare(tmp_path):
    ignore = shutil.ignore_patterns("*.conllu")
    return shutil.copytree(ENGLISH / "TEST", tmp_path / "trees", ignore=ignore)


def test_rst_dts_oddities_are_read():
    documents = TreebankReader("coarse").read_documents(str(ENGLISH / "TRAINING"))
    by_id = {document.id: document for document in documents}
    assert (len(documents), "file1" in by_id, scheme_of(documents)) == (8, True, RST_DT)
    flanked = by_id["wsj_9905"]
    assert flanked.text.splitlines()[1].strip() == "But the union disagreed."
    assert [(node.edus, node.nuclearity, node.relation) for node in flanked.nodes] == [
        ((0, 4), "NN", "contrast"),
        ((0, 3), "SN", "condition"),
        ((1, 3), "NS", "attribution"),
    ]
    assert len(set(RST_DT.classes.values())) == 18


def test_35_of_rst_dts_347_training_documents_are_held_out(tmp_path):
    for number in range(347):
        shutil.copy(ENGLISH / "TEST/wsj_9951.out.dis", tmp_path / f"wsj_{number:04}.out.dis")
    dev, again, train = (
        {document.id for document in TreebankReader().read_documents(f"{tmp_path}#{part}")}
        for part in ("validation", "validation", "train")
    )
    assert (len(dev), len(train), dev & train, dev) == (35, 312, set(), again)


def test_conllu_is_found_beside_the_trees_or_in_one_named_file(bare, tmp_path):
    expected = {"wsj_9951": "The", "wsj_9952": "After"}
    assert first_words(WordsReader(), ENGLISH / "TEST") == expected
    assert first_words(WordsReader(str(ENGLISH)), bare) == expected
    parts = [(x, (ENGLISH / f"TEST/{x}.out.conllu").read_text()) for x in reversed(expected)]
    (tmp_path / "all.conllu").write_text("".join(f"# newdoc id = {x}\n{y}" for x, y in parts))
    assert first_words(WordsReader(str(tmp_path / "all.conllu")), bare) == expected


def test_missing_and_mismatched_conllu_are_explained(bare):
    with pytest.raises(InputError, match="tree wsj_9951 has no CoNLL-U; put wsj_9951.conllu"):
        first_words(WordsReader(), bare)
    source = (ENGLISH / "TEST/wsj_9951.out.conllu").read_text()
    (bare / "wsj_9951.conllu").write_text(source.replace("wages", "costs"))
    message = "9951.conllu does not match tree wsj_9951: word 3 of sentence 2 is 'costs', where"
    with pytest.raises(InputError, match=message):
        first_words(WordsReader(), bare)


def test_the_dependency_parser_never_trains_on_the_trees_dev_set():
    path = f"{ENGLISH / 'TRAINING'}#validation"
    (held_out,) = WordsReader().read(path)
    forms = [x for sentence in DependencyReader().read(path) for x in sentence["metadata"]["words"]]
    assert forms == [word.form for word in content(held_out, "words")]


def test_dependencies_need_heads(tmp_path):
    (tmp_path / "a.conllu").write_text("1\tGo\t_\t_\tVB\t_\t_\t_\t_\t_\n")
    with pytest.raises(InputError, match="a.conllu: word 1 of sentence 1 has no head"):
        list(DependencyReader().read(tmp_path))


def test_the_public_corpora_match_their_conllu(gum, gcdt):
    assert len(first_words(WordsReader(), f"{gum}/rst/rstweb#validation")) == 30
    assert len(first_words(WordsReader(), gcdt / "data/rs3/dev")) == 5
