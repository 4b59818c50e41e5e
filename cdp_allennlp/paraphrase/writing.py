"""Writing paraphrased pairs in batches, and going on where an interrupted run stopped."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.core.text import visible
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.pairs import pair_record
from cdp_allennlp.formats.resuming import Progress, skip_finished
from cdp_allennlp.paraphrase.methods import Method


def choose_pairs(pairs: Sequence[Pair], limit: int | None, seed: int) -> list[Pair]:
    """Distinct pairs in their order: all of them, or a seeded sample."""
    distinct = list(dict.fromkeys(pairs))
    if limit is None or limit >= len(distinct):
        return distinct
    return [distinct[n] for n in sorted(random.Random(seed).sample(range(len(distinct)), limit))]


def write_paraphrases(
    pairs: Sequence[Pair],
    output: Path,
    method: Method,
    batch_size: int = 32,
) -> None:
    def belongs(record: dict[str, Any], pair: Pair) -> bool:
        return (tuple(record["units"]), record["method"]) == (pair.units, method.description)

    done, _, size = skip_finished(output, iter(pairs), belongs) if output.exists() else Progress()
    if done == len(pairs):
        return
    paraphrase = method.load()
    output.parent.mkdir(parents=True, exist_ok=True)
    with output.open("ab") as file, tqdm(total=len(pairs), initial=done, unit=" pairs") as progress:
        file.truncate(size)
        for start in range(done, len(pairs), batch_size):
            batch = [pair.units for pair in pairs[start : start + batch_size]]
            for units, (left, right) in zip(batch, paraphrase(batch), strict=True):
                # A translation may come back empty.
                reworded = (
                    left if visible(left) else units[0],
                    right if visible(right) else units[1],
                )
                record = {**pair_record(Pair(units, reworded)), "method": method.description}
                file.write(dump_record(record).encode())
            file.flush()
            progress.update(len(batch))
