"""The real configs, trained on a tiny random encoder."""

import json
import logging
import string
import subprocess
import sys

import _jsonnet
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from transformers import BertConfig, BertForMaskedLM, BertTokenizerFast

from tests.trees import ROOT, SAMPLE


def make_encoder(folder, seed=0):
    sample = "".join(file.read_text("utf-8") for file in sorted(SAMPLE.glob("*/*.xml")))
    letters = string.ascii_lowercase + string.digits
    characters = {c for c in sample if not c.isascii() and c != "…"}
    words = sorted(characters | set("「」『』⋯─" + letters + string.punctuation))
    words += [f"##{letter}" for letter in letters]
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    (folder / "vocab.txt").write_text("\n".join(vocabulary), "utf-8")
    BertTokenizerFast(folder / "vocab.txt", do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(seed)
    config = BertConfig(len(vocabulary), 32, 2, 2, 32, hidden_dropout_prob=0.0)
    BertForMaskedLM(config).save_pretrained(folder)
    return folder


def tiny_overrides(encoder):
    return {
        "model.encoder.model_name": str(encoder),
        "model.encoder.revision": None,
        "model.encoder.layers": [1, 2],
    }


def small_parser(encoder, dropout=0.0):
    """Overrides that shrink `parser.jsonnet`."""
    sizes = [
        "encoder.contextualiser.hidden_size",
        "segmenter.hidden_size",
        "span_encoder.size",
        "span_encoder.contextualiser.hidden_size",
        "builder.hidden_size",
        "labeller.hidden_size",
    ]
    parts = ["encoder", "segmenter", "span_encoder", "builder", "labeller"]
    return (
        tiny_overrides(encoder)
        | {f"model.{key}": 32 for key in sizes}
        | {f"model.{part}.dropout": dropout for part in parts}
        | {"trainer.optimizer.lr": 1e-2, "trainer.num_epochs": 1}
    )


def config(name, overrides, **variables):
    return Params.from_file(ROOT / "training_configs" / name, overrides, variables)


def train(name, folder, overrides, recover=False):
    return _train(config(name, overrides), folder, recover)


def train_changed(name, folder, changes):
    """For a config that is a function of `changes`."""
    path, codes = str(ROOT / "training_configs" / name), {"changes": json.dumps(changes)}
    return _train(Params(json.loads(_jsonnet.evaluate_file(path, tla_codes=codes))), folder)


def _train(params, folder, recover=False):
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    try:
        return train_model(params, folder, recover=recover, return_model=True)
    finally:  # AllenNLP leaves its own, on streams that pytest will close
        root.handlers, root.level = handlers, level


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text())


def run_allennlp(*arguments, env=None):
    command = [sys.executable, "-m", "allennlp", *map(str, arguments)]
    command += ["--include-package", "cdp_allennlp"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)
