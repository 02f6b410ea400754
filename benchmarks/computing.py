"""The cost of a launch through the compute layer, and what its cache saves."""

import os
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import PROGRAMS, ROOT, Bench, Row, Unavailable, Word, in_turns, run

DEVICES = {
    "CUDA": "cuda",
    "HIP": "hip",
    "NVIDIA's OpenCL": "opencl:NVIDIA CUDA",
    "PoCL": "opencl:Portable Computing Language",
}


def build(bench: Bench, name: str) -> Path:
    libraries = bench.libraries("cuda13", "nvrtc13", "hip7", "hiprtc7", "opencl3")
    source = PROGRAMS / f"{name}.cpp"
    return bench.build(name, "-O2", source, "-lgpushim_compute", *libraries, cxx=True)


def on_this_machine(*command: Word, **settings: str) -> str:
    """Its output, or nothing if the machine lacks the device."""
    steering = ("LD_LIBRARY_PATH", "CUDA_HOME", "GPUSHIM_HIP_PATH", "GPUSHIM_HIPRTC_PATH")
    own = {name: os.environ[name] for name in steering if name in os.environ}
    try:
        return run(*command, **own, **settings)
    except RuntimeError as error:
        if "no device matches" not in str(error):
            raise
        return ""


class Launch(NamedTuple):
    """What one process prints."""

    portable_ns: float
    portable_allocations: float
    native_ns: float
    native_allocations: float
    raw_ns: float
    raw_allocations: float
    portable_kernel_us: float
    native_kernel_us: float


def launches(bench: Bench, rounds: int, processes: int) -> Iterator[tuple[str, list[Launch]]]:
    program = build(bench, "launch")
    found = False
    for name, selector in DEVICES.items():
        launch = partial(on_this_machine, program, selector, str(rounds), GPUSHIM_PROGRAM_CACHE="0")
        if first := launch():
            found = True
            outputs = [first, *(launch() for _ in range(processes - 1))]
            yield name, [Launch(*map(float, output.split())) for output in outputs]
    if not found:
        raise Unavailable("there is no device")


def allocations(bench: Bench) -> Iterator[Row]:
    for name, (only,) in launches(bench, rounds=3, processes=1):
        ours = max(only.portable_allocations, only.native_allocations)
        yield Row(name, ours, only.raw_allocations, "allocations")


def middle_row(name: str, times: list[tuple[float, float]]) -> Row:
    ours, floor = sorted(times, key=lambda pair: pair[0] / pair[1])[len(times) // 2]
    return Row(name, ours, floor, "ns", times=1.05)


def launch(bench: Bench) -> Iterator[Row]:
    for name, runs in launches(bench, rounds=301, processes=9):
        yield middle_row(f"{name}: portable", [(run.portable_ns, run.raw_ns) for run in runs])
        yield middle_row(f"{name}: native", [(run.native_ns, run.raw_ns) for run in runs])
        portable = min(run.portable_kernel_us for run in runs)
        native = min(run.native_kernel_us for run in runs)
        yield Row(f"{name}: the kernel's own time", portable, native, "µs", times=1.2)


def cache_row(bench: Bench, name: str, *command: Word, **settings: str) -> Iterator[Row]:
    # NVRTC and COMGR keep caches of their own, which would make no build cold.
    settings |= {"CUDA_CACHE_DISABLE": "1", "AMD_COMGR_CACHE": "0"}
    warm = tempfile.mkdtemp(dir=bench.scratch)

    def milliseconds(folder: str | None = None) -> float:
        folder = folder or tempfile.mkdtemp(dir=bench.scratch)
        return float(on_this_machine(*command, GPUSHIM_PROGRAM_CACHE=folder, **settings) or 0)

    if milliseconds(warm):
        cached, cold = in_turns([partial(milliseconds, warm), milliseconds], 9, statistics.median)
        yield Row(name, cached, cold, "ms", times=0.1)


def cache(bench: Bench) -> Iterator[Row]:
    program = build(bench, "build")
    yield from cache_row(bench, "NVRTC", program, "cuda", "real")
    yield from cache_row(bench, "hipRTC", program, "hip", "real")
    nvrtc = {"GPUSHIM_NVRTC_PATH": str(bench.sdk("cuda-13.2", "lib"))}
    yield from cache_row(bench, "NVRTC, no GPU", program, "cuda", "absent", **nvrtc)
    rocm: list[Word] = [ROOT / "tests/vendor/with-rocm", bench.sdk("rocm-7.2.4")]
    yield from cache_row(bench, "hipRTC, no GPU", *rocm, program, "hip", "absent")
