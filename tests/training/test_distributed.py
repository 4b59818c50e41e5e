import json

import cdp_allennlp
from cdp_allennlp.formats.jsonl import dump_record
from tests import tiny
from tests.trees import SAMPLE, read_trees, tree

SPY = """
import json
from allennlp.training import TrainerCallback

@TrainerCallback.register("spy")
class Spy(TrainerCallback):
    def on_batch(self, trainer, batch_inputs, *args, is_training, is_primary, **kwargs):
        weights = sum(x.sum().item() for x in trainer.model.parameters())
        student = trainer.model.builder.exploration is not None
        seen = [is_training, batch_inputs[0]["documents"][0].id, student, weights]
        with open(f"{self.serialization_dir}/seen-{is_primary}", "a") as file:
            print(json.dumps(seen), file=file)
"""


def test_two_processes_on_unequal_shards(encoder, tmp_path, monkeypatch):
    # The tree of one EDU teaches only the segmenter.
    trees = [*list(read_trees(SAMPLE / "train/003.xml"))[:4], tree("雨")]
    data, run = tmp_path / "trees.jsonl", tmp_path / "run"
    data.write_text("".join(dump_record(t.with_id(n).to_json()) for n, t in enumerate(trees)))
    (tmp_path / "spy.py").write_text(SPY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    overrides = tiny.small_parser(encoder) | {
        "distributed": {"cuda_devices": [-1, -1]},
        "train_data_path": str(data),
        "validation_data_path": str(data),
        "data_loader.batch_size": 1,
        "validation_data_loader.batch_size": 1,
        "trainer.num_epochs": 2,
        "trainer.callbacks": ["spy", {"type": "cdp_oracle", "mode": "twice_through"}],
    }
    arguments = ["training_configs/parser.jsonnet", "-s", run, "-o", json.dumps(overrides)]
    result = tiny.run_allennlp("train", *arguments, "--include-package", "spy")
    assert result.returncode == 0, result.stderr[-3000:]

    weights = []
    for primary, shard in [(True, {0, 2, 4}), (False, {1, 3})]:
        seen = list(map(json.loads, (run / f"seen-{primary}").read_text().splitlines()))
        _, ids, students, sums = zip(*(step for step in seen if step[0]), strict=True)
        assert students == (False, True) * 6
        assert ids[::2] == ids[1::2]
        assert set(ids[:6]) == set(ids[6:]) == shard
        assert [step[1] for step in seen if not step[0]] == [0, 1, 2, 3, 4] * 2
        weights.append(sums)
    assert weights[0] == weights[1]
    assert cdp_allennlp.load(run / "model.tar.gz").parse(trees[0].text).edus
