"""From a treebank to the table and figures of Yu et al. (2018)."""

import json
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules, lazy_groups_of
from allennlp.data import DatasetReader

from cdp_allennlp.core.breakdown import Grouping, breakdown, by_count, by_edus
from cdp_allennlp.core.parseval import KEYS, Metric, Parseval
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.core.text import Span, visible_offsets
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import Word, locate_words
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.experiments.plots import Lines, plot
from cdp_allennlp.experiments.runs import Config, load_configs, say, train
from cdp_allennlp.formats.tables import attachment_table, score_table
from cdp_allennlp.models.archives import load_archive
from cdp_allennlp.models.word_parser import WordParser

SYSTEMS = ("baseline", "dynamic", "syntax_lstm", "syntax_mlp", "tree_lstm")
_METRICS = {"RST-Parseval": Metric(variant="rst"), "original Parseval": Metric()}
_WORD_COUNTS = (1, 6, 11, 21, 41, 81, 161)
_TITLES = [key.title() for key in KEYS[1:]]

Pairs = list[tuple[Document, Document]]


@dataclass
class YuReproduction:
    """Everything is kept under `output`, so that a second call does only what is left."""

    splits: Mapping[str, str]
    dependencies: Mapping[str, str]
    output: Path
    configs: Path
    alphas: Sequence[float]
    split: str = "test"
    conllu: str | None = None
    changes: str = "{}"

    def run(self) -> str:
        import_module_and_submodules("cdp_allennlp.training")
        configs: dict[str, Config] = load_configs(
            self.configs,
            self.changes,
            data=self.splits,
            dependencies=self.dependencies,
            conllu=self.conllu,
            biaffine=str(self.output.resolve() / "biaffine"),
            alphas=list(self.alphas),
        )
        reader = DatasetReader.from_params(Params(dict(configs["baseline"]["dataset_reader"])))
        instances = list(reader.read(self.splits[self.split]))
        golds = [content(instance, "documents") for instance in instances]
        words = {content(x, "documents").id: content(x, "words") for x in instances}
        for name in dict.fromkeys(["biaffine", *SYSTEMS, *configs]):
            say(f"{name} (log: {self.output / name / 'out.log'})")
            train(configs[name], self.output / name)
        parses = {name: self._parse(name, golds, words) for name in SYSTEMS}
        self._plot_alphas(configs)
        self._plot_lengths(parses, _by_words(words))
        return self._tables(parses)

    def _parse(
        self, name: str, golds: list[Document], words: Mapping[Any, Sequence[Word]]
    ) -> Pairs:
        model = load_archive(self.output / name)[0]
        assert isinstance(model, WordParser)
        return [
            pair
            for batch in lazy_groups_of(golds, 16)
            for pair in zip(batch, model.parse(batch, [words[x.id] for x in batch]), strict=True)
        ]

    def _dev_scores(self, name: str) -> dict[str, Any]:
        metrics = json.loads((self.output / name / "metrics.json").read_bytes())
        return {key.removeprefix("best_validation_"): value for key, value in metrics.items()}

    def _tables(self, parses: Mapping[str, Pairs]) -> str:
        rows = {
            name: [x for metric in _METRICS.values() for x in _scores(metric, pairs)]
            for name, pairs in parses.items()
        }
        columns = [f"{prefix} {title}" for prefix in ("RST", "Orig.") for title in _TITLES]
        return (
            f"{' and '.join(_METRICS)} on {self.split}, micro F1, gold EDUs\n\n"
            f"{score_table(columns, rows.items(), 'Config')}\n\n"
            f"{attachment_table({'biaffine, on validation': self._dev_scores('biaffine')})}\n"
        )

    def _plot_alphas(self, configs: Mapping[str, Config]) -> None:
        runs = {0.0: "baseline"} | {
            config["trainer"]["callbacks"][0]["alpha"]: name
            for name, config in configs.items()
            if name == "dynamic" or name.startswith("alpha-")
        }
        scores = {alpha: self._dev_scores(runs[alpha]) for alpha in sorted(runs)}
        panels = {
            title: {"": {alpha: run[f"rst_gold_edus_{key}"] for alpha, run in scores.items()}}
            for title, key in zip(_TITLES, KEYS[1:], strict=True)
        }
        plot(self.output / "alpha.svg", "Validation F1, RST-Parseval", "α", panels)

    def _plot_lengths(self, parses: Mapping[str, Pairs], by_words: Grouping) -> None:
        for unit, grouping in {"EDUs": by_edus, "words": by_words}.items():
            panels: dict[str, dict[str, dict[Any, float]]] = {"Span": {}, "Relation": {}}
            for name, pairs in parses.items():
                groups = breakdown(_parseval(Metric(), pairs), pairs, grouping)
                for title, lines in panels.items():
                    lines[name] = {size: x[title.lower()].f1 for size, x in groups.items()}
            title = f"{self.split.title()} F1, original Parseval"
            ordered: dict[str, Lines] = {key: _in_order(lines) for key, lines in panels.items()}
            plot(self.output / f"length-{unit.lower()}.svg", title, f"{unit} in the span", ordered)


def _in_order(lines: Lines) -> Lines:
    def low(size: str) -> int:
        return int(size.split("-")[0].rstrip("+"))

    sizes = sorted({size for line in lines.values() for size in line}, key=low)
    return {name: {size: line.get(size, 0.0) for size in sizes} for name, line in lines.items()}


def _parseval(metric: Metric, pairs: Pairs) -> Parseval:
    return Parseval.of(scheme_of(gold for gold, _ in pairs), metric, pairs)


def _scores(metric: Metric, pairs: Pairs) -> list[float]:
    return list(_parseval(metric, pairs).scores().values())[1:]


def _by_words(words: Mapping[Any, Sequence[Word]]) -> Grouping:
    def grouping(gold: Document) -> Callable[[Span], str]:
        offsets, spans = visible_offsets(gold.text), locate_words(gold.text, words[gold.id])
        return by_count([bisect_left(offsets, start) for start, _ in spans], _WORD_COUNTS)

    return grouping
