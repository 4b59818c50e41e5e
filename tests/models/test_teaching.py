"""A student that learns a teacher's trees and vectors."""

import json

import numpy as np
import pytest
import torch
from allennlp.data import Vocabulary

import cdp_allennlp
from cdp_allennlp.core.errors import InputError, ModelError
from cdp_allennlp.core.text import visible
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.dataset_readers.taught import TaughtReader
from cdp_allennlp.dataset_readers.treebank import TreebankReader
from cdp_allennlp.modules.imitator import Imitator
from cdp_allennlp.modules.text_encoder import EncodedTexts
from cdp_allennlp.runtime.network import OnnxNetwork
from cdp_allennlp.runtime.teacher import Lesson, Teacher
from cdp_allennlp.training.varying_loader import VaryingDataLoader
from tests.trees import ENGLISH, SAMPLE

TEXT = " 因为 GDP 2024 年下降，\n\n比赛\u200b取消了。"


def test_a_lesson_is_the_teachers_parse_and_is_kept(whole_folder, tmp_path, monkeypatch):
    first = Teacher(str(whole_folder), str(tmp_path)).lesson(TEXT)
    assert first.tree.to_json() == cdp_allennlp.load(whole_folder).parse(TEXT).to_json()
    assert len(first.hints) == len(visible(TEXT))
    monkeypatch.delattr(OnnxNetwork, "read")
    again = Teacher(str(whole_folder), str(tmp_path)).lesson(TEXT)
    assert again.tree == first.tree
    np.testing.assert_array_equal(again.hints, first.hints)


def test_a_model_imitates_itself_without_loss(whole_folder):
    hints = Teacher(str(whole_folder)).lesson(TEXT).hints
    model = cdp_allennlp.load(whole_folder, backend="torch").network
    imitator = Imitator(hints.shape[1], hints.shape[1])
    torch.nn.init.eye_(imitator.head.weight)
    torch.nn.init.zeros_(imitator.head.bias)
    texts = EncodedTexts(model.encoder, [TEXT])
    assert imitator.loss(texts, [hints]) < 0.01
    assert imitator.loss(texts, [np.roll(hints, 1, axis=0)]) > 0.1


def test_gold_trees_stay_and_unlabelled_texts_get_the_teachers(whole_folder, tmp_path, caplog):
    lines = [json.dumps({"text": TEXT}), "{", json.dumps({"text": " "})]
    (tmp_path / "texts.jsonl").write_text("\n".join(lines))
    treebank, path = TreebankReader(), str(SAMPLE / "test")
    reader = TaughtReader(treebank, str(whole_folder), str(tmp_path / "texts.jsonl"))
    *golds, taught = (content(instance, "documents") for instance in reader.read(path))
    assert golds == treebank.read_documents(path)
    assert taught == cdp_allennlp.load(whole_folder).parse(TEXT)
    assert "line 2" in caplog.text


def test_passages_keep_their_own_hints(whole_folder, monkeypatch):
    def spell(teacher, text):
        return Lesson(None, np.array(list(visible(text))))

    monkeypatch.setattr(Teacher, "lesson", spell)
    reader = TaughtReader(TreebankReader(), str(whole_folder))
    loader = VaryingDataLoader(reader, str(ENGLISH / "TRAINING"), 40, 0.5, batch_size=1, passes=1)
    loader.index_with(Vocabulary())
    batches = list(loader)
    assert len(batches) == 16
    for batch in batches:
        assert "".join(batch["hints"][0]) == visible(batch["documents"][0].text)


def test_mistakes_are_explained(archive):
    with pytest.raises(ModelError, match="a teacher must be a folder from cdp export"):
        Teacher(str(archive))
    with pytest.raises(InputError, match="needs the reader cdp_taught"):
        Imitator(4, 4).loss(None, [])
    with pytest.raises(InputError, match="size must be that of the teacher's vectors, 6"):
        Imitator(4, 4).loss(None, [np.zeros((1, 6))])
