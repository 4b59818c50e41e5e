"""From a treebank to the paper's tables."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules
from allennlp.data import DatasetReader

from cdp_allennlp.core.pairs import cut_pairs
from cdp_allennlp.core.tree import Document
from cdp_allennlp.dataset_readers.pairs import PairReader
from cdp_allennlp.dataset_readers.treebank import TreebankReader
from cdp_allennlp.experiments.baseline import RightBranching
from cdp_allennlp.experiments.report import paper_tables
from cdp_allennlp.experiments.runs import Config, load_configs, say, train
from cdp_allennlp.experiments.scoring import Row, score_seed
from cdp_allennlp.experiments.systems import System
from cdp_allennlp.experiments.treebank_layout import find_splits
from cdp_allennlp.paraphrase.methods import masked_lm
from cdp_allennlp.paraphrase.writing import choose_pairs, write_paraphrases


@dataclass
class Reproduction:
    """Everything is kept under `output`, so that a second call does only what is left."""

    treebank: Path
    output: Path
    configs: Path
    setting: str
    systems: Sequence[System]
    unlabelled: str | None = None
    pairs: int = 2000
    split: str = "test"
    changes: str = "{}"

    def run(self, seeds: Sequence[int]) -> str:
        import_module_and_submodules("cdp_allennlp.training")
        splits = find_splits(self.treebank)
        own_paraphrases = str(self.output.resolve() / "paraphrases.jsonl")
        first = self._configs(seeds[0], splits, own_paraphrases)["relation"]
        reader = DatasetReader.from_params(Params(first["dataset_reader"]))
        assert isinstance(reader, TreebankReader)
        training, golds = (reader.read_documents(splits[name]) for name in ("train", self.split))
        say(f"{len(training)} training trees, {len(golds)} {self.split} trees")
        paraphrases = own_paraphrases
        if any("relation" in system.models for system in self.systems):
            paraphrases = self._paraphrases(training, first, Path(own_paraphrases))
        baseline = RightBranching(training)
        return paper_tables(
            [
                self._seed(seed, self._configs(seed, splits, paraphrases), golds, baseline)
                for seed in seeds
            ]
        )

    def _configs(self, seed: int, splits: dict[str, str], paraphrases: str) -> dict[str, Config]:
        return load_configs(
            self.configs,
            self.changes,
            setting=self.setting,
            seed=seed,
            data=splits,
            unlabelled=paraphrases,
            cache=str(self.output.resolve() / "cache"),
        )

    def _paraphrases(self, training: list[Document], config: Config, target: Path) -> str:
        if self.unlabelled:
            pairs = PairReader().read_pairs(self.unlabelled)
            if all(pair.paraphrase for pair in pairs):
                return str(Path(self.unlabelled).resolve())
        else:
            pairs = [pair for document in training for pair in cut_pairs(document.text)]
        method = masked_lm(config["model"]["encoder"]["model_name"], 0, _device(config))
        write_paraphrases(choose_pairs(pairs, self.pairs, 0), target, method)
        return str(target)

    def _seed(
        self, seed: int, configs: dict[str, Config], golds: list[Document], baseline: RightBranching
    ) -> list[Row]:
        folder = self.output / f"seed-{seed}"
        for name in dict.fromkeys(name for system in self.systems for name in system.models):
            say(f"seed {seed}: {name} (log: {folder / name / 'out.log'})")
            train(configs[name], folder / name)
        results = folder / f"{self.split}.json"
        titles = [f"{system.title}, beams {system.beams}" for system in self.systems]
        if not results.exists() or json.loads(results.read_bytes())["systems"] != titles:
            say(f"seed {seed}: scoring")
            scored = score_seed(folder, self.systems, golds, baseline, _device(configs["relation"]))
            results.write_text(json.dumps({"systems": titles, "rows": scored}))
        rows: list[Row] = json.loads(results.read_bytes())["rows"]
        return rows


def _device(config: Config) -> str:
    """The one that the trainer uses."""
    number = config["trainer"]["cuda_device"]
    if number is None:
        return "cuda" if torch.cuda.is_available() else "cpu"
    return f"cuda:{number}" if number >= 0 else "cpu"
