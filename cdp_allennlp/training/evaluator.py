"""What `allennlp evaluate` prints and writes."""

from typing import Any

from allennlp.evaluation import Evaluator, Serializer, SimpleEvaluator
from overrides import overrides

from cdp_allennlp.core.parseval import KEYS
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.tables import score_table
from cdp_allennlp.models.discourse_parser import DiscourseParser
from cdp_allennlp.models.scorecard import GOLD_EDUS


class _TreeSerializer(Serializer):
    def __call__(self, batch: Any, output: dict[str, Any], *args: Any, **kwargs: Any) -> str:
        return "".join(dump_record(tree.to_json()) for tree in output["predictions"]).rstrip("\n")


@Evaluator.register("cdp_parseval")
class ParsevalEvaluator(SimpleEvaluator):
    """Prints the scores, which AllenNLP's own evaluator only does when it writes them to a file.
    `--predictions-output-file` gets the trees parsed from raw text, as JSON lines."""

    def __init__(self, cuda_device: int = -1) -> None:
        super().__init__(_TreeSerializer(), cuda_device)

    @overrides(check_signature=False)
    def __call__(self, model: DiscourseParser, *args: Any, **kwargs: Any) -> dict[str, Any]:  # type: ignore[override]
        metrics: dict[str, Any] = super().__call__(model, *args, **kwargs)
        rows = {
            name: [metrics.get(prefix + key) for key in KEYS]
            for name, prefix in (("raw text", ""), ("gold EDUs", GOLD_EDUS))
        }
        print(f"PARSEVAL F1 ({model.scorecard.describe()})\n{score_table(KEYS, rows)}", flush=True)
        return metrics
