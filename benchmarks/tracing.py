"""The cost of the tracer, switched off and on."""

from collections.abc import Iterator
from functools import partial

from bench import PROGRAMS, Bench, Row, in_turns, require, run
from calls import build_calls, instructions_of, pairs

TRACER = ["-Wl,-u,gpushim_detail_tracer,-u,gpushim_cuda13_tracing", "-lgpushim_trace"]


def switched_off(bench: Bench) -> Iterator[Row]:
    require("valgrind")
    driver = bench.fake_driver()
    without = instructions_of(bench, build_calls(bench, ["-O3"], driver))
    program = build_calls(bench, ["-O3"], driver, TRACER)
    if "gpushim_cuda13_tracing" not in run("nm", program):
        raise RuntimeError("the tracer was not linked")
    linked = instructions_of(bench, program)
    for (way, count, ours, _), (_, _, floor, _) in zip(pairs(linked), pairs(without), strict=True):
        yield Row(f"linked: {way}, {count}", ours, floor, "instructions")


def switched_on(bench: Bench) -> Iterator[Row]:
    folder = str(bench.fake_driver().parent)
    libraries = [*TRACER, *bench.libraries("cuda13")]
    program = bench.build("traced", "-O2", PROGRAMS / "traced.c", *libraries)

    def nanoseconds(function: str, **settings: str) -> float:
        return float(run(program, function, LD_LIBRARY_PATH=folder, **settings))

    for function in ("cuCtxGetCurrent", "cuLaunchKernel"):
        for name in ("log.txt", "log.json"):
            on = partial(nanoseconds, function, GPUSHIM_TRACE_FILE=str(bench.scratch / name))
            ours, floor = in_turns([on, partial(nanoseconds, function)], 9)
            yield Row(f"{function} to {name}", ours, floor, "ns", more=3000)
