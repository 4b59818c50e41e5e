import pytest
from allennlp.predictors import Predictor

from tests.trees import AWKWARD, SAMPLE

TEXT = AWKWARD["plain-control"]


@pytest.fixture(scope="module")
def predictor(archive):
    return Predictor.from_path(archive)


def test_it_is_the_default_and_agrees_with_the_parser(predictor, parser):
    assert predictor.predict_json({"text": TEXT, "id": 3}) == parser.parse(TEXT, id=3).to_json()
    assert predictor.predict(edus=["雨，", "雪。"]) == parser.parse(edus=["雨，", "雪。"]).to_json()


def test_bad_records_keep_their_places_in_a_batch(predictor):
    records = [
        {"text": ""},
        {"id": "x"},
        predictor.load_line("{"),
        [],
        {"text": "雨", "error": "mine"},
    ]
    results = predictor.predict_batch_json(records)
    assert ["error" in result for result in results] == [False, True, True, True, False]
    assert results[1]["id"] == "x"


def test_instances_are_parsed_from_their_text(predictor):
    instances = list(predictor._dataset_reader.read(str(SAMPLE / "test/091.xml")))
    results = predictor.predict_batch_instance(instances)
    assert [result["id"] for result in results] == ["091-1", "091-2", "091-3", "091-4"]
    assert all("confidence" in node for result in results for node in result["nodes"])


def test_predictor_arguments(archive, parser):
    segmenter = Predictor.from_path(archive, segment_only=True, beam=2)
    assert segmenter.predict(TEXT) == parser.segment(TEXT).to_json()
