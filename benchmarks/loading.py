"""The cost of starting, of a first call, and of finding nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from bench import (
    DEFAULT_BINDINGS,
    PROGRAMS,
    Bench,
    Row,
    Word,
    in_turns,
    require,
    run,
    toolkit_libraries,
)

NVIDIA_LIBRARIES = ["cublas", "cublasLt", "cufft", "curand", "cusolver", "cusparse", "cudnn"]


def startup_counts(bench: Bench, program: Path) -> dict[str, int]:
    log = bench.scratch / "strace"
    run("strace", "-f", "-o", log, program)
    dynamic = run("readelf", "--dynamic", program)
    return {
        "system calls": len(log.read_text().splitlines()),
        "constructors": sum(int(size) for size in re.findall(r"_ARRAYSZ\) +(\d+)", dynamic)) // 8,
        "libraries": dynamic.count("(NEEDED)"),
    }


def linked_and_empty(bench: Bench, language: str = "c") -> tuple[Path, Path]:
    """A program that has every function of every API, and one that has none."""
    # RCCL's shim defines NCCL's symbols, so it has only what its C++ wrappers need.
    shims = [f"-lgpushim_{name}" for name in DEFAULT_BINDINGS if not name.startswith("rccl")]
    libraries = ["-Wl,--whole-archive", *shims, "-Wl,--no-whole-archive"]
    libraries += [f"-Wl,-u,gpushim_lib_{name}" for name in DEFAULT_BINDINGS]
    libraries += bench.libraries(*DEFAULT_BINDINGS)
    source: list[Word] = ["-O2", f"-x{language}", PROGRAMS / "all_linked.c", "-xnone"]
    cxx = language == "c++"
    return (
        bench.build("linked", *source, *libraries, cxx=cxx),
        bench.build("empty", "-DEMPTY", *source, cxx=cxx),
    )


def startup(bench: Bench) -> Iterator[Row]:
    require("strace")
    for language in ("c", "c++"):
        linked, empty = linked_and_empty(bench, language)
        floor = startup_counts(bench, empty)
        for unit, count in startup_counts(bench, linked).items():
            yield Row(f"every API in {language.upper()}", count, floor[unit], unit)


def microseconds(*command: Word, **settings: str) -> float:
    return float(run(*command, **settings)) / 1e3


def times_to_run(
    bench: Bench, programs: Sequence[Path], rounds: int, **settings: str
) -> list[float]:
    timer = bench.build("start", "-O2", PROGRAMS / "start.c")
    return in_turns([partial(microseconds, timer, path, **settings) for path in programs], rounds)


def startup_time(bench: Bench) -> Iterator[Row]:
    ours, floor = times_to_run(bench, linked_and_empty(bench), 1000)
    yield Row("every API, beside an empty program", ours, floor, "µs", times=1.2)


def direct_start(bench: Bench) -> Iterator[Row]:
    """What loading lazily saves. The floor links seven of NVIDIA's libraries, and calls none."""
    folder = toolkit_libraries(*(f"lib{name}.so" for name in NVIDIA_LIBRARIES))
    options = [f"-L{folder}", f"-Wl,--no-as-needed,-rpath-link,{folder}"]
    options += [f"-l{name}" for name in NVIDIA_LIBRARIES]
    direct = bench.build("direct", "-O2", "-DEMPTY", PROGRAMS / "all_linked.c", *options)
    programs = [linked_and_empty(bench)[0], direct]
    ours, floor = times_to_run(bench, programs, 30, LD_LIBRARY_PATH=str(folder))
    yield Row("every API, beside seven linked directly", ours, floor, "µs")


def first_call_times(
    bench: Bench, binding: str, folder: Path, rounds: int, *options: str
) -> list[float]:
    """Ours, and that of dlopen, dlsym and the call."""
    source: list[Word] = ["-O2", *options, PROGRAMS / "first_call.c"]
    programs = [
        bench.build("ours", *source, "-Wl,--gc-sections", *bench.libraries(binding)),
        bench.build("by_hand", "-DBY_HAND", *source),
    ]
    measures = [partial(microseconds, path, LD_LIBRARY_PATH=str(folder)) for path in programs]
    return in_turns(measures, rounds)


def first_call(bench: Bench) -> Iterator[Row]:
    ours, floor = first_call_times(bench, "cuda13", bench.fake_driver().parent, 1000)
    yield Row("cuInit", ours, floor, "µs", times=2)


def first_cublas_call(bench: Bench) -> Iterator[Row]:
    folder = toolkit_libraries("libcublas.so.13")
    ours, floor = first_call_times(bench, "cublas13", folder, 100, "-DCUBLAS")
    yield Row("cublasGetProperty", ours, floor, "µs", times=1.05)


def absent(bench: Bench) -> Iterator[Row]:
    source = PROGRAMS / "absent.c"
    programs = [bench.build("by_hand", "-O2", "-DBY_HAND", source)]
    for binding in DEFAULT_BINDINGS:
        options = ["-O2", f"-DLIBRARY=gpushim_lib_{binding}", "-Wl,--gc-sections"]
        program = bench.build(binding, source, *options, *bench.libraries(binding))
        # The same search for names that no machine has, so that this one's libraries do not end it.
        names = rb"lib(?!(?:c|dl)\.so)([\w-]+)\w\.so"
        program.write_bytes(re.sub(names, rb"lib\1X.so", program.read_bytes()))
        programs.append(program)
    floor, *times = in_turns([partial(microseconds, program) for program in programs], 300)
    for binding, time in zip(DEFAULT_BINDINGS, times, strict=True):
        yield Row(binding, time, floor, "µs", times=5)
