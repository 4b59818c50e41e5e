"""Parsing on Ray Data. Ray is optional, so it is imported late.

The driver reads and writes, and the actors only parse. So the records are those of a local run,
and the machines need no shared disk.
"""

import logging
import os
import pickle
import re
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any

from cdp_allennlp.core.errors import CdpError
from cdp_allennlp.core.parser import Parser, Request, batches
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.streaming import parse_stream
from cdp_allennlp.runtime.sessions import gpu_providers, usable_cores

# A dataset cannot be fed from a stream, so the input goes in rounds, which keeps memory flat.
_BATCHES_AN_ACTOR = 64
_CONNECT_SECONDS = 20


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """Join the cluster at `address`, or start a local one."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ["RAY_ENABLE_UV_RUN_RUNTIME_ENV"] = "0"
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # or it writes to our terminal
    settings: dict[str, Any] = {"address": address}
    if not address:
        # Despite its name, this is what keeps Ray on loopback on Linux too.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        settings = {"address": "local", "num_cpus": usable_cores(), "include_dashboard": False}
        settings["object_store_memory"] = (256 + 16 * usable_cores()) << 20
    import ray

    try:
        if place := re.fullmatch(r"(?:ray://)?([\w.-]+):(\d+)", address or ""):
            # Ray itself would keep trying for minutes.
            socket.create_connection((place[1], int(place[2])), _CONNECT_SECONDS).close()
        ray.init(**settings, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:  # Ray has many kinds, and some are bare
        what = f"reach Ray at {address}" if address else "start Ray"
        raise CdpError(f"could not {what} ({_last_line(error)})") from None
    try:
        yield
    finally:
        ray.shutdown()


def parse_on_cluster(
    open_parser: Callable[[], Parser],
    items: Iterable[Request | Failure],
    segment_only: bool = False,
    threads: int = 1,
) -> Iterator[Document | Failure]:
    """As `parse_stream`. Each actor calls `open_parser`, and has `threads` cores or one GPU."""
    import ray.data

    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    waiting = batches(items)
    while True:
        actors, resources = _plan(ray.cluster_resources(), threads)
        rows = [{"batch": pickle.dumps(x)} for x in islice(waiting, actors * _BATCHES_AN_ACTOR)]
        if not rows:
            return
        dataset = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
            _Actor,
            fn_constructor_args=(open_parser, segment_only),
            compute=ray.data.ActorPoolStrategy(min_size=1, max_size=min(actors, len(rows))),
            **resources,
        )
        try:
            for block in dataset.iter_batches(batch_size=None, prefetch_batches=0):
                for packed in block["results"]:
                    if isinstance(results := pickle.loads(packed), CdpError):
                        raise CdpError(f"on a Ray worker: {results}")
                    yield from results
        except ray.exceptions.RayError as error:
            raise CdpError(f"Ray gave up ({_last_line(error)})") from None


def _plan(cluster: dict[str, float], threads: int) -> tuple[int, dict[str, int]]:
    """How many actors there is room for, and what each asks for."""
    if cluster.get("GPU") and gpu_providers():
        return int(cluster["GPU"]), {"num_gpus": 1}
    if 0 < cluster.get("CPU", 0) < threads:
        raise CdpError(f"Ray has {cluster['CPU']:.0f} cores, too few for --threads {threads}")
    return max(int(cluster.get("CPU", 0)) // threads, 1), {"num_cpus": threads}


class _Actor:
    def __init__(self, open_parser: Callable[[], Parser], segment_only: bool) -> None:
        self._open_parser = open_parser
        self._segment_only = segment_only

    @cached_property
    def _parser(self) -> Parser:
        return self._open_parser()

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        try:
            batch = pickle.loads(row["batch"])
            results = pickle.dumps(list(parse_stream(self._parser, batch, self._segment_only)))
        except CdpError as error:
            results = pickle.dumps(CdpError(str(error)))
        return {"results": results}


def _last_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[-1]
