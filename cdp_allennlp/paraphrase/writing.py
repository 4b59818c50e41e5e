"""Writing paraphrased pairs in batches, and going on where an interrupted run stopped."""

import random
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.core.text import visible
from cdp_allennlp.formats.jsonl import dump_record, load_json
from cdp_allennlp.formats.pairs import pair_record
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
    done, size = _finished(output, pairs, method.description) if output.exists() else (0, 0)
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


def _finished(output: Path, pairs: Sequence[Pair], method: str) -> tuple[int, int]:
    """How many records are complete, and their size in bytes. Any other file is left alone."""
    *lines, partial = output.read_bytes().split(b"\n")
    opening = b'{"format"'
    for number, line in enumerate(lines, 1):
        try:
            record = load_json(line.decode("utf-8", "surrogateescape"))
            ours = (tuple(record["units"]), record["method"]) == (pairs[number - 1].units, method)
        except (InputError, KeyError, TypeError, IndexError):
            ours = False
        if not ours:
            raise _foreign(output, number)
    if not opening.startswith(partial[: len(opening)]):
        raise _foreign(output, len(lines) + 1)
    return len(lines), sum(len(line) + 1 for line in lines)


def _foreign(output: Path, line: int) -> InputError:
    return InputError(
        f"{output}: line {line} is not from this input and these settings, so the run cannot be "
        "resumed; name another output file, or delete this one"
    )
