"""The compute layer's launches, kernels and memory, and what its cache saves."""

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
    ours, floor = sorted(times, key=lambda pair: pair[0] - pair[1])[len(times) // 2]
    return Row(name, ours, floor, "ns", more=200)


def launch(bench: Bench) -> Iterator[Row]:
    for name, runs in launches(bench, rounds=301, processes=9):
        yield middle_row(f"{name}: portable", [(run.portable_ns, run.raw_ns) for run in runs])
        yield middle_row(f"{name}: native", [(run.native_ns, run.raw_ns) for run in runs])


def on_nvidia(bench: Bench, program: str) -> Iterator[tuple[str, str, float, float]]:
    """The device, the name, our time and the floor's, for each line that the program prints."""
    built = build(bench, program)
    for device in ("CUDA", "NVIDIA's OpenCL"):
        output = on_this_machine(built, DEVICES[device], GPUSHIM_PROGRAM_CACHE="0")
        if not output:
            raise Unavailable("there is no NVIDIA GPU")
        for name, ours, floor in map(str.split, output.splitlines()):
            yield device, name, float(ours), float(floor)


def kernels(bench: Bench) -> Iterator[Row]:
    budgets = {"65536_rows": 1.1, "prime_portable": 1.1, "prime_native": 1.1}
    for device, name, ours, floor in on_nvidia(bench, "kernels"):
        yield Row(f"{device}: {name}", ours, floor, "µs", times=budgets.get(name, 1.05))


def memory(bench: Bench) -> Iterator[Row]:
    budgets = {"write": 1.05, "read": 1.05, "overlap": 0.75, "allocation": 3}
    for device, name, ours, floor in on_nvidia(bench, "memory"):
        yield Row(f"{device}: {name}", ours, floor, "µs", times=budgets[name])


def small_sizes(bench: Bench) -> Iterator[Row]:
    program = build(bench, "small_sizes")

    def milliseconds(local: str) -> float:
        cold = tempfile.mkdtemp(dir=bench.scratch)
        output = on_this_machine(program, DEVICES["PoCL"], local, POCL_CACHE_DIR=cold)
        if not output:
            raise Unavailable("PoCL is not installed")
        return float(output)

    chosen, fixed = in_turns([partial(milliseconds, "0"), partial(milliseconds, "256")], 5)
    yield Row("PoCL: 20 sizes", chosen, fixed, "ms", times=1.5)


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
