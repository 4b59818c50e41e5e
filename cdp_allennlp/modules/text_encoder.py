"""Token vectors for texts of any length."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import torch
from allennlp.common import FromParams, Lazy
from allennlp.modules import ScalarMix, Seq2SeqEncoder
from tokenizers import Tokenizer
from torch import Tensor, nn

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.script import standard_script
from cdp_allennlp.core.tokens import FoldingTokeniser, Tokens
from cdp_allennlp.core.windows import DEFAULT_WINDOW, Window, make_windows
from cdp_allennlp.modules.layers import BERT_PADDING, LSTM_PADDING, length_groups, pad
from cdp_allennlp.modules.state_cache import StateCache
from cdp_allennlp.modules.transformer import choose_trainable, load_pretrained, load_skeleton
from cdp_allennlp.runtime.model_folder import ENCODER_FOLDER, WEIGHTS


class TextEncoder(nn.Module, FromParams):
    """BERT over windows, a learnt mix of its `layers`, then an optional `contextualiser`.

    `tuning` is `frozen`, `full` or `lora`; `tuned_layers` limits the last two to the top layers.
    Layers count from 1, and those above the highest in `layers` are dropped. While training, a
    frozen encoder's states are cached in memory, and in `cache_directory` if it is given.
    With `keep_tuned`, what an earlier run tuned stays as it is, and is cached likewise.
    `transformer_dropout: false` saves a CPU much time, and so does `bfloat16` if the CPU has that
    type. It applies to training alone.
    `weights_follow` is set by a pipeline, which is about to load the weights of all its models.
    """

    def __init__(
        self,
        model_name: str,
        revision: str | None = None,
        layers: list[int] | None = None,
        tuning: str = "frozen",
        tuned_layers: int | None = None,
        lora_rank: int = 8,
        window: int = DEFAULT_WINDOW,
        dropout: float = 0.0,
        contextualiser: Lazy[Seq2SeqEncoder] | None = None,
        cache_directory: str | None = None,
        fold_script: bool = True,
        serialization_dir: str | None = None,
        weights_follow: bool = False,
        keep_tuned: bool = False,
        transformer_dropout: bool = True,
        bfloat16: bool = False,
    ) -> None:
        super().__init__()
        home = Path(serialization_dir) if serialization_dir else None
        if home and (weights_follow or _holds_whole_model(home)):
            self.transformer, self._tokenizer = load_skeleton(home / ENCODER_FOLDER)
        else:
            self.transformer, self._tokenizer = load_pretrained(
                model_name, revision, max(layers) if layers else None
            )
        config = self.transformer.config
        if window > min(config.max_position_embeddings, self._tokenizer.model_max_length):
            raise InputError(f"a window of {window} tokens is too long for {model_name}")
        choose_trainable(self.transformer, tuning, tuned_layers, lora_rank)
        self.tuned_weights = {n for n, x in self.transformer.named_parameters() if x.requires_grad}
        if keep_tuned:
            self.transformer.requires_grad_(False)
        self._transformer_dropout = transformer_dropout
        self._bfloat16 = bfloat16
        self.word_pieces: Tokenizer = self._tokenizer.backend_tokenizer
        self.tokenise = FoldingTokeniser(self.word_pieces, self._tokenizer.unk_token_id)
        self.fold_script = fold_script
        self.window = window
        self.start_id: int = self._tokenizer.cls_token_id
        self.separator_id: int = self._tokenizer.sep_token_id
        self._layers = layers or [config.num_hidden_layers]
        self.frozen = tuning == "frozen" or keep_tuned
        self._cache_directory = cache_directory
        self._cache: StateCache | None = None

        self.mix = ScalarMix(len(self._layers)) if len(self._layers) > 1 else None
        self.dropout = nn.Dropout(dropout)
        self.contextualiser = (
            contextualiser.construct(input_size=config.hidden_size) if contextualiser else None
        )
        self.output_size: int = (
            self.contextualiser.get_output_dim() if self.contextualiser else config.hidden_size
        )
        self.train()

    def save_skeleton(self, home: Path) -> None:
        """Save all but the weights, so that an archive needs neither hub nor folder."""
        self.transformer.config.save_pretrained(home / ENCODER_FOLDER)
        self._tokenizer.save_pretrained(home / ENCODER_FOLDER)

    def fingerprint(self) -> float:
        """Tells one set of pretrained weights from another, whatever their precision."""
        return sum(p.detach().abs().mean().item() for p in self.transformer.parameters())

    def start_caching(self) -> None:
        """Off until then: a parser in service would fill the memory with texts it sees once."""
        if self.frozen and self._cache is None:
            identity = f"{self.fingerprint():.4f} {self._layers}"
            self._cache = StateCache(identity, self._cache_directory)

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.transformer.train(mode and self._transformer_dropout)
        # Frozen layers get no dropout: it would be slow, and would make their states uncacheable.
        for module in self.transformer.modules():
            if {parameter.requires_grad for parameter in module.parameters()} == {False}:
                module.eval()
        return self

    def windows(self, tokens: Tokens) -> list[Window]:
        return make_windows(tokens, self.window, self.start_id, self.separator_id)

    def forward(self, texts: Sequence[Tokens]) -> list[Tensor]:
        """(tokens, output_size) for each text."""
        windows = list(map(self.windows, texts))
        encoded = iter(self.encode_windows([window for text in windows for window in text]))
        return [torch.cat([next(encoded) for _ in text]) for text in windows]

    def encode_windows(self, windows: Sequence[Window]) -> list[Tensor]:
        """(positions, output_size) for each window."""
        if self.training:
            self.start_caching()
        encoded = {}
        for group in by_length(windows, LSTM_PADDING):
            rows = self.contextualise(self._hidden_states(group))
            for window, row in zip(group, rows, strict=True):
                encoded[window] = row[list(window.positions)]
        return [encoded[window] for window in windows]

    def contextualise(self, sequences: list[Tensor]) -> list[Tensor]:
        """From BERT's (length, layers, size) to (length, output_size), for each sequence."""
        states, mask = pad(sequences)
        states = states.to(self.transformer.device, torch.float32)
        vectors = self.dropout(self.mix(states.unbind(2)) if self.mix else states[:, :, 0])
        if self.contextualiser:
            vectors = self.contextualiser(vectors, mask.to(states.device))
        return [row[: len(x)] for row, x in zip(vectors.unbind(), sequences, strict=True)]

    def token_states(self, tokens: Tokens) -> Tensor:
        """BERT's (tokens, layers, size)."""
        windows = self.windows(tokens)
        states = zip(windows, self._hidden_states(windows), strict=True)
        return torch.cat([rows[list(window.positions)] for window, rows in states])

    def _hidden_states(self, windows: list[Window]) -> list[Tensor]:
        found = {window: self._cache.get(window) if self._cache else None for window in windows}
        states = {window: known for window, known in found.items() if known is not None}
        for group in by_length([window for window in windows if window not in states]):
            for window, new in zip(group, self._run(group), strict=True):
                states[window] = self._cache.put(window, new) if self._cache else new
        return [states[window] for window in windows]

    def _run(self, windows: list[Window]) -> list[Tensor]:
        device = self.transformer.device
        ids, mask = pad([torch.tensor(window.ids, device=device) for window in windows])
        inputs = {"input_ids": ids, "attention_mask": mask}
        if getattr(self.transformer.config, "type_vocab_size", 1) > 1:
            seconds = torch.tensor([w.second_segment or len(w.ids) for w in windows], device=device)
            steps = torch.arange(ids.size(1), device=device)
            inputs["token_type_ids"] = (steps >= seconds[:, None]).long()
        with torch.autocast(device.type, torch.bfloat16, self._bfloat16 and self.training):
            output = self.transformer(**inputs, output_hidden_states=True)
        states = torch.stack([output.hidden_states[layer] for layer in self._layers], dim=2)
        return [
            row[: len(window.ids)] for window, row in zip(windows, states.unbind(), strict=True)
        ]


def _holds_whole_model(home: Path) -> bool:
    has_weights = (home / "weights.th").exists() or (home / WEIGHTS).exists()
    return has_weights and (home / ENCODER_FOLDER).is_dir()


def by_length(windows: Sequence[Window], max_padding: int = BERT_PADDING) -> Iterator[list[Window]]:
    """The distinct windows, in groups of similar length."""
    distinct = list(dict.fromkeys(windows))
    for group in length_groups([len(window.ids) for window in distinct], max_padding):
        yield [distinct[index] for index in group]


class EncodedTexts:
    """A batch of texts. The encoder runs when a part first asks for vectors, and only then."""

    def __init__(self, encoder: TextEncoder, texts: Sequence[str]) -> None:
        self.encoder = encoder
        self.texts = list(map(standard_script, texts)) if encoder.fold_script else texts

    @cached_property
    def tokens(self) -> list[Tokens]:
        return [self.encoder.tokenise(text) for text in self.texts]

    @cached_property
    def vectors(self) -> list[Tensor]:
        vectors: list[Tensor] = self.encoder(self.tokens)
        return vectors
