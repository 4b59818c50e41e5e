"""Words and syntax as extra targets, which teach the encoder what segmentation depends on."""

from collections.abc import Sequence

import torch
from allennlp.common import FromParams
from allennlp.data import Vocabulary
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from cdp_allennlp.core.tokens import Tokens
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import ARCS, TAGS, Word, locate_words
from cdp_allennlp.modules.text_encoder import EncodedTexts


class WordTagger(nn.Module, FromParams):
    """Says of each token whether it starts a word, and gives that word's tag and dependency.
    It is used in training alone. `weight` scales its loss."""

    def __init__(self, input_size: int, vocab: Vocabulary, weight: float = 1.0) -> None:
        super().__init__()
        self._vocab = vocab
        self._weight = weight
        self._head_sizes = [2, vocab.get_vocab_size(TAGS), vocab.get_vocab_size(ARCS)]
        self.heads = nn.Linear(input_size, sum(self._head_sizes))

    def loss(
        self, texts: EncodedTexts, documents: Sequence[Document], words: Sequence[Sequence[Word]]
    ) -> Tensor | None:
        """`None` if no text has words."""
        if not (known := [index for index, text in enumerate(words) if text]):
            return None
        targets = [x for i in known for x in self._targets(texts.tokens[i], documents[i], words[i])]
        logits = self.heads(torch.cat([texts.vectors[index] for index in known]))
        heads = logits.split(self._head_sizes, dim=1)
        columns = torch.tensor(targets, device=heads[0].device).unbind(dim=1)
        return self._weight * torch.stack(list(map(cross_entropy, heads, columns))).sum()

    def _targets(
        self, tokens: Tokens, document: Document, words: Sequence[Word]
    ) -> list[tuple[int, int, int]]:
        targets = [(0, 0, 0)] * len(tokens)
        for word, characters in zip(words, locate_words(document.text, words), strict=True):
            tag = self._vocab.get_token_index(word.tag, TAGS)
            arc = self._vocab.get_token_index(word.arc, ARCS)
            first, end = tokens.covering(characters)
            targets[first:end] = [(index == first, tag, arc) for index in range(first, end)]
        return targets
