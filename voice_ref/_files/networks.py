"""Opens a network in onnxruntime, and says what to do about a library that will not load."""

import importlib
import sys
from pathlib import Path
from typing import Any

from voice_ref._core.errors import UserError


def need_library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except (ImportError, OSError) as error:
        cure = (
            "Install Microsoft's Visual C++ runtime, from https://aka.ms/vs/17/release/vc_redist.x64.exe"
            if sys.platform == "win32"
            else "Install the system library that it names, or install voice-ref again."
        )
        raise UserError(f"The {name} library will not load: {str(error).rstrip('.')}. {cure}") from None


def open_session(network: Path | bytes, *, optimise: bool = True, threads: int = 1) -> Any:
    options = _options(threads)
    if not optimise:
        options.graph_optimization_level = need_library("onnxruntime").GraphOptimizationLevel.ORT_DISABLE_ALL
    return _session(network, options)


def save_optimised(network: bytes, path: Path) -> None:
    """For `open_session(path, optimise=False)`, on any computer: the last level would tie it to this one."""
    options = _options(threads=1)
    options.graph_optimization_level = need_library("onnxruntime").GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    _session(network, options)


def _options(threads: int) -> Any:
    options = need_library("onnxruntime").SessionOptions()
    options.intra_op_num_threads = threads
    # Every input has a length of its own, so no plan for memory can be used twice.
    options.enable_mem_pattern = False
    # Planning which buffers to share takes most of the time that a voice needs to load, and saves nothing.
    options.enable_mem_reuse = False
    # An idle thread would take a core from listening.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


def _session(network: Path | bytes, options: Any) -> Any:
    onnxruntime = need_library("onnxruntime")
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
