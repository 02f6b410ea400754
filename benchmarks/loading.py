"""The cost of starting, of a first call, and of finding nothing."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import DEFAULT_BINDINGS, PROGRAMS, Bench, Row, in_turns, require, run


def startup_counts(bench: Bench, program: Path) -> dict[str, int]:
    log = bench.scratch / "strace"
    run("strace", "-f", "-o", log, program)
    dynamic = run("readelf", "--dynamic", program)
    return {
        "system calls": len(log.read_text().splitlines()),
        "constructors": sum(int(size) for size in re.findall(r"_ARRAYSZ\) +(\d+)", dynamic)) // 8,
        "libraries": dynamic.count("(NEEDED)"),
    }


def startup(bench: Bench) -> Iterator[Row]:
    require("strace")
    for language in ("c", "c++"):
        source: list[str | Path] = ["-O2", f"-x{language}", PROGRAMS / "all_linked.c", "-xnone"]
        cxx = language == "c++"
        linked = bench.build("linked", *source, *bench.libraries(*DEFAULT_BINDINGS), cxx=cxx)
        floor = startup_counts(bench, bench.build("empty", "-DEMPTY", *source, cxx=cxx))
        for unit, count in startup_counts(bench, linked).items():
            yield Row(f"every API in {language.upper()}", count, floor[unit], unit)


def microseconds(program: Path, **settings: str) -> float:
    return float(run(program, **settings)) / 1e3


def first_call(bench: Bench) -> Iterator[Row]:
    folder = str(bench.fake_driver().parent)
    source = PROGRAMS / "first_call.c"
    programs = [
        bench.build("ours", "-O2", source, "-Wl,--gc-sections", *bench.libraries("cuda13")),
        bench.build("by_hand", "-O2", "-DBY_HAND", source),
    ]
    measures = [partial(microseconds, program, LD_LIBRARY_PATH=folder) for program in programs]
    ours, floor = in_turns(measures, 1000)
    yield Row("cuInit", ours, floor, "µs", times=2)


def absent(bench: Bench) -> Iterator[Row]:
    source = PROGRAMS / "absent.c"
    programs = [bench.build("by_hand", "-O2", "-DBY_HAND", source)]
    for binding in DEFAULT_BINDINGS:
        options = ["-O2", f"-DLIBRARY=gpushim_lib_{binding}", "-Wl,--gc-sections"]
        program = bench.build(binding, source, *options, *bench.libraries(binding))
        # The same search for names that no machine has, so that this one's libraries do not end it.
        names = rb"lib(cud|cudar|nvrt|nvJitLin|nvidia-m|OpenC|amdhip6|hiprt|amd_comg).\.so"
        program.write_bytes(re.sub(names, rb"lib\1X.so", program.read_bytes()))
        programs.append(program)
    floor, *times = in_turns([partial(microseconds, program) for program in programs], 300)
    for binding, time in zip(DEFAULT_BINDINGS, times, strict=True):
        yield Row(binding, time, floor, "µs", times=5)
