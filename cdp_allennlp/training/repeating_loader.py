"""A data loader that lets the trainer go through the same documents more than once."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import cycle, islice
from typing import Any

from allennlp.common.util import is_distributed, lazy_groups_of
from allennlp.data import DataLoader, DatasetReader, TensorDict
from allennlp.data.data_loaders import MultiProcessDataLoader
from overrides import overrides
from torch import distributed

from cdp_allennlp.core.errors import InputError


@DataLoader.register("cdp_repeating")
class RepeatingDataLoader(MultiProcessDataLoader):
    """Yields each group of `group_size` batches `passes` times in a row.

    A trainer's hooks cannot ask for another step, so the second pass of twice-through training
    has to come from here. `group_size` is the trainer's gradient accumulation. A short last
    group is filled with its own batches, so that no update mixes two passes. In distributed
    training a short shard repeats its first groups, or the others would lose their last ones.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        passes: int = 2,
        group_size: int = 1,
        **kwargs: Any,
    ) -> None:
        if passes < 1 or group_size < 1:
            raise InputError("the data loader's passes and group_size must be 1 or more")
        super().__init__(reader, data_path, **kwargs)
        self.passes = passes
        self.group_size = group_size

    @overrides
    def __len__(self) -> int:
        return self._groups() * self.group_size * self.passes

    @overrides
    def __iter__(self) -> Iterator[TensorDict]:
        groups = lazy_groups_of(super().__iter__(), self.group_size)
        for group in islice(cycle(groups), self._groups()) if is_distributed() else groups:
            yield from list(islice(cycle(group), self.group_size)) * self.passes

    def _groups(self) -> int:
        batches = self._longest_shard if is_distributed() else self._batches()
        return math.ceil(batches / self.group_size)

    def _batches(self) -> int:
        return super().__len__()

    @cached_property
    def _longest_shard(self) -> int:
        shards = [0] * distributed.get_world_size()
        distributed.all_gather_object(shards, self._batches())
        if not min(shards):
            raise InputError(f"the training data has too few trees for {len(shards)} processes")
        return max(shards)
