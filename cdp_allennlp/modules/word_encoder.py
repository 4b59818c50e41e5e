"""The first BiLSTM of Yu et al. (2018), equation 1."""

from collections.abc import Sequence

import torch
from allennlp.common import FromParams, Lazy
from allennlp.data import Vocabulary
from allennlp.modules import Embedding, Seq2SeqEncoder
from torch import Tensor, nn

from cdp_allennlp.core.words import LEMMAS, TAGS, Word
from cdp_allennlp.modules.layers import encode_each


class WordEncoder(nn.Module, FromParams):
    """Embeds each word's lemma and tag, and runs the `contextualiser` over each sentence."""

    def __init__(
        self,
        vocab: Vocabulary,
        lemmas: Lazy[Embedding],
        tags: Lazy[Embedding],
        contextualiser: Lazy[Seq2SeqEncoder],
        dropout: float = 0.5,
    ) -> None:
        super().__init__()
        self._vocab = vocab
        self.lemmas = lemmas.construct(vocab=vocab, vocab_namespace=LEMMAS)
        self.tags = tags.construct(vocab=vocab, vocab_namespace=TAGS)
        self.dropout = nn.Dropout(dropout)
        size = self.lemmas.get_output_dim() + self.tags.get_output_dim()
        self.contextualiser = contextualiser.construct(input_size=size)
        self.output_size: int = self.contextualiser.get_output_dim()

    def forward(self, sentences: Sequence[Sequence[Word]]) -> Tensor:
        """(words, output_size)"""
        index = self._vocab.get_token_index
        ids = [(index(x.key, LEMMAS), index(x.tag, TAGS)) for words in sentences for x in words]
        lemmas, tags = torch.tensor(ids, device=self.lemmas.weight.device).unbind(dim=1)
        embedded = self.dropout(torch.cat([self.lemmas(lemmas), self.tags(tags)], dim=1))
        return encode_each(self.contextualiser, embedded, list(map(len, sentences)))
