"""A data loader that adds paraphrased pairs to each batch of trees."""

import math
import random
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, cast

from allennlp.data import DataLoader, DatasetReader
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.dataset_readers.pairs import PairReader
from cdp_allennlp.training.repeating_loader import RepeatingDataLoader


@DataLoader.register("cdp_uda")
class UdaDataLoader(RepeatingDataLoader):
    """As `cdp_repeating`, with `ratio` pairs from `paraphrases` for each labelled pair."""

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        paraphrases: str,
        ratio: float = 1.0,
        **kwargs: Any,
    ) -> None:
        if ratio <= 0:
            raise InputError(f"the ratio of unlabelled pairs must be above 0, not {ratio}")
        self._pairs = PairReader().read_pairs(paraphrases)
        if missing := sum(pair.paraphrase is None for pair in self._pairs):
            raise InputError(
                f"{paraphrases}: {missing} pairs have no paraphrase; make them with cdp paraphrase"
            )
        self._ratio = ratio
        super().__init__(reader, data_path, **kwargs)

    @overrides(check_signature=False)
    def __iter__(self) -> Iterator[dict[str, Any]]:
        pairs = cycle(random.sample(self._pairs, len(self._pairs)))
        for batch in super().__iter__():
            documents = cast(list[Document], batch["documents"])
            labelled = sum(len(document.edus) - 1 for document in documents)
            count = max(math.ceil(self._ratio * labelled), 1)
            yield {**batch, "paraphrases": list(islice(pairs, count))}
