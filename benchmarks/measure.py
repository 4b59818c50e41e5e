"""Time one parser on texts from standard input, in a process and an environment of its own."""

import json
import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

Run = Callable[[list[str]], object]
TOKENS_AN_EDU = 11


def open_dipo(threads: int) -> Run:
    """Untrained, as its speed depends on the number of EDUs and not on its weights."""
    import torch
    from dipo.rst.parsers.dmrst import configuration_dmrst as settings
    from dipo.rst.parsers.dmrst.modeling_dmrst import DMRSTParser

    torch.manual_seed(0)
    torch.set_num_threads(threads)
    kinds = ["rst"] * 26 + ["multinuc"] * 6  # as GCDT has
    config = settings.DMRSTConfig(
        train_dir="",
        dev_dir="",
        relation_types=[(f"relation-{n}", kind) for n, kind in enumerate(kinds)],
        model_name="google-bert/bert-base-chinese",
        segmentation=settings._SegmentationConfig(),
    )
    parser = DMRSTParser(config).float().eval()
    parser.segmenter.predict_breaks = lambda states: [
        *range(TOKENS_AN_EDU - 1, len(states) - 1, TOKENS_AN_EDU),
        len(states) - 1,
    ]
    return lambda texts: [parser.predict_from_text(x, break_at_paragraphs=False) for x in texts]


def open_ours(model: str, threads: int, in_encoder: list[float]) -> Run:
    import cdp_allennlp

    parser = cdp_allennlp.load(model, threads=threads)
    network: Any = parser.network
    if encode := getattr(network, "encode", None):

        def timed(pack: object) -> object:
            start = time.perf_counter()
            states = encode(pack)
            in_encoder.append(time.perf_counter() - start)
            return states

        network.encode = timed
    return parser.parse_many


def main() -> None:
    job = json.load(sys.stdin)
    in_encoder: list[float] = []
    model, threads = job["model"], job["threads"]
    run = open_dipo(threads) if model == "dipo" else open_ours(model, threads, in_encoder)
    run([job["sets"][0][0][:200]])
    results = []
    for texts in job["sets"]:
        in_encoder.clear()
        times = []
        for _ in range(job["repeats"]):
            start = time.perf_counter()
            run(texts)
            times.append(time.perf_counter() - start)
        results.append(
            {
                "seconds": statistics.median(times),
                "speed": sum(map(len, texts)) / statistics.median(times),
                "outside_encoder": 1 - sum(in_encoder) / sum(times),
                "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,  # on Linux
            }
        )
    print(json.dumps(results))


if __name__ == "__main__":
    main()
