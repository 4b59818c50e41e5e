import pytest
import torch

from cdp_allennlp import InputError
from cdp_allennlp.models.discourse_parser import DiscourseParser
from tests import tiny
from tests.trees import SAMPLE


class PowerCut(Exception):
    pass


class Log(list):
    fail_at = None


@pytest.fixture
def batches(monkeypatch):
    """For each training batch: its documents, and the α of its pass (`None` for a teacher)."""
    log, forward = Log(), DiscourseParser.forward

    def spy(model, documents):
        if model.training:
            if len(log) == log.fail_at:
                log.fail_at = None
                raise PowerCut
            exploration = model.builder.exploration
            log.append(([d.id for d in documents], exploration and exploration.alpha))
        return forward(model, documents)

    monkeypatch.setattr(DiscourseParser, "forward", spy)
    return log


def settings(encoder, mode="twice_through", accumulation=1, **callback):
    """Two epochs of three batches."""
    return tiny.small_parser(encoder) | {
        "train_data_path": str(SAMPLE / "train/001.xml"),
        "data_loader.batch_size": 3,
        "data_loader.passes": 2 if mode == "twice_through" else 1,
        "data_loader.group_size": accumulation,
        "trainer.num_gradient_accumulation_steps": accumulation,
        "trainer.num_epochs": 2,
        "trainer.callbacks": [{"type": "cdp_oracle", "mode": mode, **callback}],
    }


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({"mode": "normal"}, "TTT TTT"),
        ({"mode": "dynamic"}, "SSS SSS"),
        ({"mode": "dynamic", "first_student_epoch": 1}, "TTT SSS"),
        ({}, "TSTSTS TSTSTS"),
        ({"accumulation": 2}, "TTSSTTSS TTSSTTSS"),
        ({"accumulation": 2, "first_student_epoch": 1}, "TTTTTTTT TTSSTTSS"),
    ],
)
def test_who_leads_each_pass(encoder, tmp_path, batches, options, passes):
    tiny.train("parser.jsonnet", tmp_path, settings(encoder, **options))
    assert "".join({None: "T", 0.7: "S"}[alpha] for _, alpha in batches) == passes.replace(" ", "")


@pytest.mark.parametrize("accumulation", [1, 2])
def test_the_student_sees_what_the_teacher_just_saw(encoder, tmp_path, batches, accumulation):
    tiny.train("parser.jsonnet", tmp_path, settings(encoder, accumulation=accumulation))
    ids = [documents for documents, _ in batches]
    updates = [ids[at : at + accumulation] for at in range(0, len(ids), accumulation)]
    assert updates[::2] == updates[1::2]
    assert len({id for documents in ids[: len(ids) // 2] for id in documents}) == 8


@pytest.mark.parametrize(("accumulation", "fail_at"), [(1, 3), (1, 6), (1, 9), (2, 10), (2, 12)])
def test_a_recovered_run_is_the_unbroken_run(encoder, tmp_path, batches, accumulation, fail_at):
    overrides = settings(encoder, accumulation=accumulation)
    overrides["trainer.checkpointer.save_every_num_batches"] = 1
    overrides["validation_data_path"] = None  # so that the last weights are kept, not the best
    unbroken = tiny.train("parser.jsonnet", tmp_path / "unbroken", overrides)
    expected = list(batches)

    batches.clear()
    batches.fail_at = fail_at
    with pytest.raises(PowerCut):
        tiny.train("parser.jsonnet", tmp_path / "broken", overrides)
    recovered = tiny.train("parser.jsonnet", tmp_path / "broken", overrides, recover=True)
    assert batches == expected
    torch.testing.assert_close(recovered.state_dict(), unbroken.state_dict())


@pytest.mark.parametrize(
    "change", [{"data_loader.passes": 1}, {"trainer.num_gradient_accumulation_steps": 2}]
)
def test_a_loader_that_does_not_fit_the_mode_is_refused(encoder, tmp_path, change):
    with pytest.raises(InputError, match='needs the data loader {"type": "cdp_repeating"'):
        tiny.train("parser.jsonnet", tmp_path, settings(encoder) | change)
