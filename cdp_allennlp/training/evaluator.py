"""What `allennlp evaluate` prints and writes."""

from typing import Any

from allennlp.evaluation import Evaluator, Serializer, SimpleEvaluator
from overrides import overrides

from cdp_allennlp.core.parseval import KEYS
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.tables import PAPER_COLUMNS, attachment_table, score_table
from cdp_allennlp.models.base import ScoredModel
from cdp_allennlp.models.scorecard import GOLD_EDUS, GOLD_TREES, RAW_TEXT


class _TreeSerializer(Serializer):
    def __call__(self, batch: Any, output_dict: dict[str, Any], *args: Any, **kwargs: Any) -> str:
        return "".join(dump_record(tree.to_json()) for tree in output_dict["predictions"]).rstrip(
            "\n"
        )


@Evaluator.register("cdp_parseval")
class ParsevalEvaluator(SimpleEvaluator):
    """Prints the scores, which AllenNLP's own evaluator only does when it writes them to a file.
    `--predictions-output-file` gets the trees parsed from raw text, as JSON lines.
    With `paper_columns`, the table has the headings of Hung et al."""

    def __init__(self, cuda_device: int = -1, paper_columns: bool = False) -> None:
        super().__init__(_TreeSerializer(), cuda_device)
        self._columns = PAPER_COLUMNS if paper_columns else {key: key for key in KEYS}

    @overrides(check_signature=False)
    def __call__(self, model: ScoredModel, *args: Any, **kwargs: Any) -> dict[str, Any]:
        metrics: dict[str, Any] = super().__call__(model, *args, **kwargs)
        for metric, description in model.scorecard.descriptions().items():
            rows = {
                condition.title: [
                    metrics.get(metric + condition.prefix + key) for key in self._columns.values()
                ]
                for condition in (RAW_TEXT, GOLD_EDUS, GOLD_TREES)
            }
            rows = {title: row for title, row in rows.items() if set(row) != {None}}
            print(
                f"PARSEVAL F1 ({description})\n{score_table(list(self._columns), rows.items())}",
                flush=True,
            )
        return metrics


@Evaluator.register("cdp_attachment")
class AttachmentEvaluator(SimpleEvaluator):
    """Prints a dependency parser's attachment scores."""

    @overrides(check_signature=False)
    def __call__(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        metrics: dict[str, Any] = super().__call__(*args, **kwargs)
        print(attachment_table({"dependency parser": metrics}), flush=True)
        return metrics
