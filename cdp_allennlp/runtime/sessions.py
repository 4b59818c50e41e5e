"""ONNX Runtime sessions: on which device, and with how many threads."""

import os
from pathlib import Path

import onnxruntime

_GPU_PROVIDERS = ("CUDAExecutionProvider", "ROCMExecutionProvider", "DmlExecutionProvider")
_ERRORS_ONLY = 3


def gpu_providers() -> list[str]:
    return [name for name in _GPU_PROVIDERS if name in onnxruntime.get_available_providers()]


def usable_cores() -> int:
    """ONNX Runtime itself would count all cores, even in a container that may use two."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
    except (OSError, ValueError):
        return cores or 1
    return min(cores or 1, -(-quota // period))


def open_session(path: Path, threads: int, gpu: bool = False) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = _ERRORS_ONLY
    # A plan for each shape is of no use, as no two batches have the same.
    options.enable_mem_pattern = False
    # Threads that wait for work by spinning would take the cores from the next stage.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    providers = [*(gpu_providers() if gpu else ()), "CPUExecutionProvider"]
    return onnxruntime.InferenceSession(path, options, providers)
