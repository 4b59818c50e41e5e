"""Fetch a public treebank, at the commit that this project's figures are measured on."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from cdp_allennlp.core.display import printable
from cdp_allennlp.core.errors import CdpError, InputError
from cdp_allennlp.formats.corpora import CORPORA, Corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", choices=CORPORA)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--source", metavar="URL|DIR", help="a mirror of its git repository")


def run(arguments: argparse.Namespace) -> int:
    corpus, folder = CORPORA[arguments.corpus], arguments.folder.expanduser()
    if not shutil.which("git"):
        raise CdpError("cdp download needs git; install it from https://git-scm.com")
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        source = arguments.source or corpus.url
        _fetch(corpus, str(Path(source).resolve()) if os.path.exists(source) else source, folder)
    elif not (folder / ".git").exists() or _git(folder, "rev-parse", "HEAD") != corpus.commit:
        raise InputError(f"{folder} holds other files; name a new or empty folder")
    print(f"{corpus.terms}\nThe licence is in {printable(str(folder / corpus.licence_file))}.")
    print(f"To train on it: data: training.{arguments.corpus}({printable(repr(str(folder)))})")
    return 0


def _fetch(corpus: Corpus, source: str, folder: Path) -> None:
    """git checks the content against the commit, so any mirror will do."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".partial", f".{folder.name}.", folder.parent) as scratch:
        draft = Path(scratch) / "checkout"
        draft.mkdir()
        try:
            _git(draft, "init")
            _git(draft, "remote", "add", "--", "origin", source)
            _git(draft, "sparse-checkout", "set", "--cone", *corpus.folders)
            _git(draft, "fetch", "--depth=1", "--filter=blob:none", "origin", corpus.commit)
            _git(draft, "-c", "core.autocrlf=false", "checkout", corpus.commit)
        except CdpError as error:
            raise CdpError(
                f"could not fetch commit {corpus.commit[:7]} from {source} ({error}); check the "
                "network, or name a mirror with --source"
            ) from None
        if folder.exists():
            for entry in list(draft.iterdir()):  # it may be the working folder, so it stays
                entry.rename(folder / entry.name)
        else:
            draft.rename(folder)


def _git(folder: Path, *arguments: str) -> str:
    environment = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")}
    result = subprocess.run(
        ["git", "-C", str(folder), *arguments],
        env=environment | {"GIT_TERMINAL_PROMPT": "0"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        lines = result.stderr.splitlines() or ["git failed"]
        raise CdpError(next((line for line in lines if line.startswith("fatal")), lines[-1]))
    return result.stdout.strip()
