"""Throughput beside dipo, start-up time, and the cost of length. docs/speed.md has the command."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cdp_allennlp import Request
from cdp_allennlp.formats.inputs import read_requests
from cdp_allennlp.formats.tables import score_table
from cdp_allennlp.runtime.sessions import usable_cores

PASSAGES = 20
SENTENCE = "天下雨了，比赛取消，观众回家。"

Result = dict[str, float]


def measure(model: str, sets: list[list[str]], repeats: int, python: str = "") -> list[Result]:
    job = {"model": model, "sets": sets, "repeats": repeats, "threads": usable_cores()}
    command = [python or sys.executable, str(Path(__file__).with_name("measure.py"))]
    output = subprocess.check_output(command, input=json.dumps(job), text=True)
    return json.loads(output.splitlines()[-1])


def throughput(documents: list[str], passages: list[str], arguments: argparse.Namespace) -> str:
    sets = [documents, passages]
    results = {"dipo": measure("dipo", sets, arguments.repeats, arguments.dipo)}
    results |= {model: measure(model, sets, arguments.repeats) for model in ("zh", "zh-fast")}
    if arguments.pipeline:
        sample = [[min(documents, key=len)], passages[:3]]  # all would take too long
        results["pipeline"] = measure(arguments.pipeline, sample, 1)
    rows = []
    for name, result in results.items():
        cells = []
        for ours, peer in zip(result, results["dipo"], strict=True):
            share = ours["outside_encoder"]
            cells += [f"{ours['speed']:.0f}", ours["speed"] / peer["speed"]]
            cells.append(f"{share:.1%}" if share < 1 else None)
        rows.append((name, cells))
    more = ["× dipo", "outside BERT"]
    return score_table(["documents", *more, "passages", *more], rows, "characters/s")


def start_up(archive: str, repeats: int) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        print(json.dumps({"text": SENTENCE}), file=file, flush=True)
        plugin = ["--include-package", "cdp_allennlp"]
        commands = {
            "cdp --help": ["cdp_allennlp", "--help"],
            "cdp parse": ["cdp_allennlp", "parse", file.name],
            "allennlp predict": ["allennlp", "predict", archive, file.name, *plugin],
        }
        rows = [
            (name, [statistics.median(seconds(command) for _ in range(repeats))])
            for name, command in commands.items()
        ]
    return score_table(["seconds"], rows, "one sentence, new process")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
    return time.perf_counter() - start


def length(text: str, repeats: int) -> str:
    rows = []
    for size, times in [(5_000, repeats), (50_000, 1)]:
        (result,) = measure("zh", [[(text * (size // len(text) + 1))[:size]]], times)
        rows.append((f"{size:,}", [result["seconds"], f"{result['peak_mb']:.0f}"]))
    return score_table(["seconds", "peak MB"], rows, "characters, zh")


def texts(path: Path) -> list[str]:
    return [item.text for item in read_requests(path) if isinstance(item, Request)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("passages", type=Path, help=f"the first {PASSAGES} are used")
    parser.add_argument("--dipo", required=True, metavar="PYTHON", help="one that has dipo 0.2.1")
    parser.add_argument("--archive", required=True, help="of parser.jsonnet, which is zh's size")
    parser.add_argument("--pipeline", metavar="ARCHIVE", help="of hung2020/pipeline.jsonnet")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    documents, passages = texts(arguments.documents), texts(arguments.passages)[:PASSAGES]
    sizes = [sum(map(len, part)) for part in (documents, passages)]
    print(f"{usable_cores()} cores; characters in the documents and passages: {sizes}\n")
    print(throughput(documents, passages, arguments), end="\n\n", flush=True)
    print(start_up(arguments.archive, arguments.repeats), end="\n\n", flush=True)
    print(length("\n".join(documents), arguments.repeats))


if __name__ == "__main__":
    main()
