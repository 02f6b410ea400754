"""What gpushim costs a build: bytes, compile time, and the generator's time."""

import os
import re
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import (
    PROGRAMS,
    ROOT,
    Bench,
    Row,
    Unavailable,
    Word,
    in_turns,
    includes,
    milliseconds,
    require,
    run,
)

CUDA_HEADERS = ("cuda-13.5", "nvidia/cu13/include")


def size(bench: Bench, with_flag: int = 40_000, without_flag: int = 128_000) -> Iterator[Row]:
    toolkit = bench.sdk("cuda-13.2", "targets/x86_64-linux")  # The wheels of 13.5 have no stub.
    direct: list[Word] = ["-DDIRECT", f"-I{toolkit}/include", toolkit / "lib/stubs/libcuda.so"]
    for name, flags, more in (
        ("README example, --gc-sections", ["-Wl,--gc-sections"], with_flag),
        ("README example, no linker flag", [], without_flag),
    ):
        source: list[Word] = ["-O2", "-s", *flags, PROGRAMS / "readme.c"]
        ours, floor = (
            int(run("size", bench.build("readme", *source, *link)).split()[9])
            for link in (bench.libraries("cuda13"), direct)
        )
        yield Row(name, ours, floor, "bytes", more=more)


def size_ceiling(bench: Bench) -> Iterator[Row]:
    """The budgets are missed, so the test holds the size near today's instead."""
    return size(bench, 51_000, 150_000)


def generated_size(bench: Bench, limit: float = 25) -> Iterator[Row]:
    files = [path for path in (ROOT / "generated").rglob("*") if path.is_file()]
    yield Row("generated/", sum(path.stat().st_size for path in files) / 1e6, 0, "MB", more=limit)


def generated_ceiling(bench: Bench) -> Iterator[Row]:
    """This budget is missed too."""
    return generated_size(bench, 25.5)


def sdk_cache_size(bench: Bench) -> Iterator[Row]:
    """All of it is there only after scripts/test."""
    folder = bench.sdk("cuda-13.2").parent
    total = int(run("du", "--summarize", "--bytes", folder).split()[0])
    yield Row(f"the SDK cache, {len(list(folder.iterdir()))} SDKs", total / 1e9, 0, "GB", more=4)


def plain_build(bench: Bench) -> Iterator[Row]:
    """The README's first command, on two processors and with no compiler cache."""
    if "clang" in Path(bench.cc).name:
        return
    require("cmake", "taskset")
    processors = sorted(os.sched_getaffinity(0))[:2]
    if len(processors) < 2:
        raise Unavailable("there is only one processor")
    cmake = ["taskset", "--cpu-list", ",".join(map(str, processors)), "cmake"]
    options = [f"-DCMAKE_C_COMPILER={bench.cc}", f"-DCMAKE_CXX_COMPILER={bench.cxx}"]
    start = time.perf_counter()
    run(*cmake, "-S", ROOT, "-B", bench.scratch, *options, CCACHE_DISABLE="1")
    run(*cmake, "--build", bench.scratch, "--parallel", "2", CCACHE_DISABLE="1")
    yield Row("configure and build, on 2 cores", time.perf_counter() - start, 0, "s", more=240)


def cpu_seconds(*command: Word) -> float:
    before = os.times()
    run(*command)
    after = os.times()
    return (after.children_user - before.children_user) + (
        after.children_system - before.children_system
    )


def cold_build(bench: Bench) -> Iterator[Row]:
    """What a project that links gpushim::cuda compiles. The floor only includes cuda.hpp."""
    require("cmake", "ninja")
    build = bench.scratch / "build"
    options = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", f"-DGPUSHIM_SOURCE={ROOT}"]
    options += [f"-DCMAKE_C_COMPILER={bench.cc}", f"-DCMAKE_CXX_COMPILER={bench.cxx}"]
    run("cmake", "-S", PROGRAMS / "consumer", "-B", build, *options)

    def rebuild(target: str) -> float:
        # The objects of the target's dependencies stay, so only its own sources are compiled.
        for stale in build.rglob(f"CMakeFiles/{target}*.dir/**/*.o"):
            stale.unlink()
        return cpu_seconds("ninja", "-C", build, "-j1", target)

    targets = ("gpushim_runtime", "gpushim_cuda13", "header_only")
    runtime, generated, floor = in_turns([partial(rebuild, name) for name in targets], 5, min)
    # Release 0.1.0 took 12.6 and 17.6 times the floor. The first budget is half of that.
    yield Row("generated sources of gpushim::cuda", generated, floor, "s", times=6.3)
    yield Row("with the runtime", generated + runtime, floor, "s", times=17.6)


def compiling(bench: Bench) -> Iterator[Row]:
    vendors = {
        "cuda": ("cuda.h", bench.sdk(*CUDA_HEADERS)),
        "hip": ("hip/hip_runtime_api.h", bench.sdk("rocm-7.2.4", "usr/include")),
        "opencl": ("CL/opencl.h", bench.sdk("opencl-2026.05.29", "include")),
    }
    # Only the vendor's own folder, since an SDK may have a C library too.
    theirs = bench.scratch / "vendor"
    theirs.mkdir()
    for header, folder in vendors.values():
        (theirs / Path(header).parts[0]).symlink_to(folder / Path(header).parts[0])
    options = ["-c", "-o/dev/null", "-D__HIP_PLATFORM_AMD__", "-DCL_TARGET_OPENCL_VERSION=300"]
    options += [f"-I{theirs}", *includes()]
    for compiler, ending, also, times in (
        ([bench.cc, "-xc"], "h", [], 1.1),
        ([bench.cxx, "-std=c++17", "-xc++"], "hpp", ["stdexcept"], 1.5),
    ):
        for api, (header, _) in vendors.items():
            measures = []
            for index, headers in enumerate([[], [f"gpushim/{api}.{ending}"], [header, *also]]):
                source = bench.scratch / f"source{index}"
                source.write_text("".join(f"#include <{name}>\n" for name in headers))
                measures.append(partial(milliseconds, *compiler, *options, source))
            empty, ours, floor = in_turns(measures, 15 if also else 60, min)
            yield Row(f"gpushim/{api}.{ending}", ours - empty, floor - empty, "ms", times)


def bind_command(bench: Bench, header: Path) -> list[str | Path]:
    if bench.generator is None:
        raise Unavailable("there is no gpushim-gen")
    options = ["--name", "large", "--library", "liblarge.so.1", "--on-failure", "1"]
    return [bench.generator, "bind", header, *options, "--out", bench.scratch / header.stem]


def bind_afresh(bench: Bench, header: Path) -> float:
    run("rm", "-rf", bench.scratch / header.stem)
    return milliseconds(*bind_command(bench, header))


def peak_kibibytes(bench: Bench, header: Path) -> float:
    report = bench.scratch / "peak"
    run("time", "--format=%M", f"--output={report}", *bind_command(bench, header))
    return float(report.read_text())


def bind(bench: Bench) -> Iterator[Row]:
    if "clang" not in Path(bench.cc).name:
        return
    header = bench.sdk(*CUDA_HEADERS, "cuda.h")
    parse = partial(milliseconds, bench.cc, "-fsyntax-only", header)
    ours, floor = in_turns([partial(bind_afresh, bench, header), parse], 40, min)
    yield Row("cuda.h", ours, floor, "ms", times=2.5)

    # Ten copies, each with names of its own.
    text = header.read_text()
    names = re.compile(r"\b(_*(?:PFN_)?(?:cu|CU|Cu|cl_|NVCL_|(?:STREAM_)?CIG_)\w*)")
    large = bench.scratch / "large.h"
    large.write_text("".join(names.sub(rf"\1_{copy}", text) for copy in range(10)))
    for unit, measure in (("ms", bind_afresh), ("KiB", peak_kibibytes)):
        ours, floor = in_turns([partial(measure, bench, file) for file in (large, header)], 5, min)
        yield Row("ten times cuda.h", ours, floor, unit, times=12)
