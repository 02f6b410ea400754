"""The cost of a call once it is bound."""

import os
import re
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench import PROGRAMS, ROOT, Bench, Row, Unavailable, includes, require, run, toolkit_libraries

# As CMake has them.
BUILD_TYPES = {"Release": ["-O3"], "RelWithDebInfo": ["-O2", "-g1"], "MinSizeRel": ["-Os"]}
LOOPS = [(way, count) for count in (1, 11) for way in ("direct", "shim", "pointer", "wrapper")]
SHIM = ROOT / "generated/cuda13/shim.cpp"


def build_calls(bench: Bench, flags: list[str], driver: Path, more: Sequence[str] = ()) -> Path:
    shim = bench.build("shim.o", *flags, "-fPIC", "-c", SHIM, cxx=True)
    for name in ("cuCtxGetCurrent", "cuLaunchKernel"):
        run("objcopy", f"--redefine-sym={name}=shim_{name}", shim)
    inputs: list[str | Path] = [PROGRAMS / "calls.cpp", shim, driver, *more]
    inputs += bench.libraries("cuda13")
    # valgrind cannot read all of clang's debugging information.
    return bench.build("calls", *flags, *inputs, "-Wl,--strip-debug", cxx=True)


def pairs(values: list[float]) -> Iterator[tuple[str, int, float, float]]:
    """Each of our ways and its number of arguments, with its value and that of its floor."""
    by_loop = dict(zip(LOOPS, values, strict=True))
    for way, floor in (("shim", "direct"), ("wrapper", "pointer")):
        for count in (1, 11):
            yield way, count, by_loop[way, count], by_loop[floor, count]


def label(way: str, count: int) -> str:
    return f"{way}, {count} argument{'s' if count > 1 else ''}"


def instructions_of(bench: Bench, program: Path) -> list[float]:
    """For a call in each loop."""
    calls = 100_000
    counter = ["valgrind", "--tool=callgrind", "--toggle-collect=measure", "--dump-after=measure"]
    counts = bench.scratch / "counts"
    counter_file = f"--callgrind-out-file={counts}"
    run(*counter, counter_file, program, str(calls), "1", LD_LIBRARY_PATH=str(bench.scratch))
    texts = [Path(f"{counts}.{part + 1}").read_text() for part in range(len(LOOPS))]
    totals = [float(int(re.findall(r"summary: (\d+)", text)[0]) // calls) for text in texts]
    # The only round starts with the second loop.
    return totals[-1:] + totals[:-1]


def instructions(bench: Bench) -> Iterator[Row]:
    require("valgrind")
    driver = bench.fake_driver()
    for build_type, flags in BUILD_TYPES.items():
        counts = instructions_of(bench, build_calls(bench, flags, driver))
        for way, count, ours, floor in pairs(counts):
            name = f"{build_type}: {label(way, count)}"
            yield Row(name, ours, floor, "instructions", more=1 if way == "wrapper" else 0)


def rounds_of(output: str) -> list[list[float]]:
    """The times of each loop."""
    lines = [[float(word) for word in line.split()] for line in output.splitlines()]
    return [list(column) for column in zip(*lines, strict=True)]


def call_time(bench: Bench) -> Iterator[Row]:
    driver = bench.fake_driver()
    for build_type, flags in BUILD_TYPES.items():
        program = build_calls(bench, flags, driver)
        # Several processes, since where the library lands changes what a jump costs.
        folder = str(bench.scratch)
        runs = [run(program, "100000", "40", LD_LIBRARY_PATH=folder) for _ in range(15)]
        best = [[min(times) for times in rounds_of(output)] for output in runs]
        typical = [statistics.median(column) for column in zip(*best, strict=True)]
        for way, count, ours, floor in pairs(typical):
            yield Row(f"{build_type}: {label(way, count)}", ours, floor, "ns", times=1.02)


def gpu(bench: Bench) -> Iterator[Row]:
    require("nvidia-smi")
    program = build_calls(bench, BUILD_TYPES["Release"], bench.fake_driver())
    machines = os.environ.get("LD_LIBRARY_PATH", "")
    try:
        runs = [run(program, "500", "200", LD_LIBRARY_PATH=machines) for _ in range(5)]
    except RuntimeError as error:
        raise Unavailable("there is no NVIDIA GPU") from error
    typical = [statistics.median(times) for times in rounds_of("".join(runs))]
    by_loop = dict(zip(LOOPS, typical, strict=True))
    for name, count, times in (("empty launch", 11, 1.01), ("cuCtxGetCurrent", 1, 1.03)):
        for way in ("shim", "wrapper"):
            yield Row(f"{name}, {way}", by_loop[way, count], by_loop["direct", count], "ns", times)


def gpu_product(bench: Bench) -> Iterator[Row]:
    require("nvidia-smi")
    names = ("libcublas.so.13", "libcudart.so.13")
    folder = toolkit_libraries(*names)
    shim = bench.scratch / "libshim.a"
    rename = "--redefine-sym=cublasSgemm_v2=shim_cublasSgemm_v2"
    run("objcopy", rename, bench.archives / "libgpushim_cublas13.a", shim)
    direct = [folder / name for name in names]
    options = [f"-Wl,-rpath-link,{folder}", *bench.libraries("cublas13", "cudart13")]
    program = bench.build("product", "-O2", PROGRAMS / "product.c", shim, *direct, *options)
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))
    try:
        runs = [run(program, LD_LIBRARY_PATH=path) for _ in range(5)]
    except RuntimeError as error:
        if "cannot use a GPU" not in str(error):
            raise
        raise Unavailable("there is no NVIDIA GPU") from error
    floor, ours = (statistics.median(times) for times in rounds_of("".join(runs)))
    yield Row("cublasSgemm of 32 x 32, shim", ours, floor, "ns", times=1.01)


def jump(bench: Bench) -> Iterator[Row]:
    """The length of the shim with the most arguments, beside that of an entry of the PLT."""
    require("aarch64-linux-gnu-g++")
    is_clang = "clang" in Path(bench.cxx).name
    cross = [bench.cxx, "--target=aarch64-linux-gnu"] if is_clang else ["aarch64-linux-gnu-g++"]
    for name, compiler, tools, plt in (
        ("x86-64", [bench.cxx], "", 1),
        ("aarch64", cross, "aarch64-linux-gnu-", 4),
    ):
        shim = bench.scratch / "debug.o"
        run(*compiler, "-std=c++17", "-g", "-fPIC", *includes(), "-c", SHIM, "-o", shim)
        text = run(f"{tools}objdump", "--no-show-raw-insn", "--disassemble=cuLaunchKernel", shim)
        # Where the system asks for landing pads, the PLT has one too.
        body = [word for word in re.findall(r"^ +\w+:\t(\w+)", text, re.M) if word != "endbr64"]
        length = len(body) if body[-1] in ("jmp", "br") else float("inf")
        yield Row(f"Debug: shim on {name}", length, plt, "instructions")
