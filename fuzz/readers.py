"""Fuzz the readers with atheris: any bytes give documents or failures, and nothing else.

python fuzz/readers.py -max_total_time=120
"""

import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cdp_allennlp"]):
    from cdp_allennlp import Document, InputError
    from cdp_allennlp.formats.conllu import read_conllu_file
    from cdp_allennlp.formats.inputs import read_requests, read_trees
    from cdp_allennlp.formats.outputs import FORMATS, writing
    from cdp_allennlp.formats.pairs import read_pairs

FIXTURES = Path(__file__).parent.parent / "fixtures"
SUFFIXES = [".rs3", ".dis", ".xml", ".csv", ".json", ".jsonl", ".rels", ".txt", ".conllu"]
CSV = "p_id,r_id,RelationType,Sentence,SentencePosition,Center\n1,1,因果关系,雨，|停。,1…2|3…4,2\n"
RELS = "doc\tunit1_txt\tunit2_txt\tdir\nd\t下雨了\t比赛取消\t1>2\n"
NESTED = (
    '<DOC><PARAGRAPH><RELATION TYPE="因果关系" NUCLEAR="RIGHT"><EDU><TEXT>雨，</TEXT></EDU>'
    "<EDU><TEXT>停。</TEXT></EDU></RELATION></PARAGRAPH></DOC>"
)


def written(format: str, document: Document, scratch: Path) -> bytes:
    with (scratch / "out").open("wb") as stream, writing(format, stream) as write:
        write(document)
    return (scratch / "out").read_bytes()


def seeds(scratch: Path) -> list[tuple[str, bytes]]:
    tree = next(read_trees(FIXTURES / "cdtb14/train/003.xml"))
    tree = tree.with_text(f"{tree.text}\n")
    formats = {".rs3": "rs3", ".dis": "dis", ".xml": "cdtb", ".json": "json", ".jsonl": "json"}
    found = [(suffix, written(format, tree, scratch)) for suffix, format in formats.items()]
    found += [(".csv", CSV.encode()), (".rels", RELS.encode()), (".xml", NESTED.encode())]
    found += [(".txt", tree.text.encode(encoding)) for encoding in ("utf-8", "gbk", "utf-16")]
    found += [(".conllu", (FIXTURES / "rstdt/TEST/wsj_9951.out.conllu").read_bytes())]
    pairs = sorted((FIXTURES / "cdtb12").glob("*.json*"))
    return found + [(".jsonl", file.read_bytes().splitlines()[0]) for file in pairs]


def check(data: bytes, scratch: Path) -> None:
    """The first byte chooses the file's suffix."""
    file = scratch / f"in{SUFFIXES[data[0] % len(SUFFIXES)] if data else ''}"
    file.write_bytes(data[1:])
    with suppress(InputError):
        read_conllu_file(file)
    list(read_requests(file)), list(read_pairs(file))
    for item in read_trees(file):
        for format in FORMATS[:-1] if isinstance(item, Document) else ():
            try:
                written(format, item, scratch)
            except InputError:
                continue


def main() -> None:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name:
        scratch, corpus = Path(name), Path(name) / "corpus"
        corpus.mkdir()
        for number, (suffix, content) in enumerate(seeds(scratch)):
            (corpus / str(number)).write_bytes(bytes([SUFFIXES.index(suffix)]) + content)
        arguments = [sys.argv[0], "-max_total_time=60", "-timeout=20", *sys.argv[1:], str(corpus)]
        atheris.Setup(arguments, lambda data: check(data, scratch))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
