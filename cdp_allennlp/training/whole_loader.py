"""A data loader for validation in distributed training."""

from copy import copy
from typing import Any

from allennlp.data import DataLoader, DatasetReader
from allennlp.data.data_loaders import MultiProcessDataLoader


@DataLoader.register("cdp_whole")
class WholeDataLoader(MultiProcessDataLoader):
    """Gives every process all of the data, so that no epoch is chosen by the score of one shard."""

    def __init__(self, reader: DatasetReader, data_path: str, **kwargs: Any) -> None:
        reader = copy(reader)
        reader.manual_distributed_sharding = True
        super().__init__(reader, data_path, **kwargs)
