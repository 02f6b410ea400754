"""Measures each cost beside its floor. scripts/bench builds what this needs, and runs it."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import building
import calls
import computing
import loading
import tracing
from bench import Bench, Row, Unavailable

GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "instructions": calls.instructions,
    "jump": calls.jump,
    "call-time": calls.call_time,
    "startup": loading.startup,
    "startup-time": loading.startup_time,
    "direct-start": loading.direct_start,
    "first-call": loading.first_call,
    "first-cublas": loading.first_cublas_call,
    "absent": loading.absent,
    "size": building.size,
    "size-ceiling": building.size_ceiling,
    "generated": building.generated_size,
    "generated-ceiling": building.generated_ceiling,
    "sdk-cache": building.sdk_cache_size,
    "plain-build": building.plain_build,
    "cold-build": building.cold_build,
    "compiling": building.compiling,
    "bind": building.bind,
    "trace-off": tracing.switched_off,
    "trace-on": tracing.switched_on,
    "gpu": calls.gpu,
    "gpu-product": calls.gpu_product,
    "launch-heap": computing.allocations,
    "launch": computing.launch,
    "kernels": computing.kernels,
    "memory": computing.memory,
    "small-sizes": computing.small_sizes,
    "cache": computing.cache,
}
SKIPPED = 4


def line(group: str, compiler: str, row: Row) -> str:
    is_ratio = row.times != 1
    measured = f"{row.ours / row.floor:.3f}x" if is_ratio else f"{row.ours - row.floor:+g}"
    target = f"{row.times:g}x" if is_ratio else f"+{row.more:g}"
    verdict = "" if row.holds else "  MISSED"
    return (
        f"{group:13}{compiler:9}{row.name:40}{row.ours:10.6g}{row.floor:10.6g} {row.unit:13}"
        f"{measured:>8}{target:>8}{verdict}"
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument(
        "--with", dest="toolchains", nargs=3, action="append", required=True,
        metavar=("CC", "CXX", "ARCHIVES"), help="compilers, and a folder of gpushim's libraries",
    )  # fmt: skip
    parser.add_argument("--sdks", type=Path, default=Path(), help="what scripts/fetch-sdks fills")
    parser.add_argument("--generator", type=Path)
    parser.add_argument("--check", action="store_true", help="fail if a target is missed")
    arguments = parser.parse_args()
    for group in arguments.groups:
        if group not in GROUPS:
            parser.error(f"there is no group {group}; there are: {', '.join(GROUPS)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    print(f"{'':62}{'ours':>10}{'floor':>10} {'':13}{'result':>8}{'at most':>8}")
    missed = skipped = False
    for group in arguments.groups or GROUPS:
        for cc, cxx, archives in arguments.toolchains:
            with tempfile.TemporaryDirectory() as scratch:
                sdks, generator = arguments.sdks.absolute(), arguments.generator
                bench = Bench(cc, cxx, Path(archives), sdks, generator, Path(scratch))
                try:
                    for row in GROUPS[group](bench):
                        print(line(group, Path(cc).name, row), flush=True)
                        missed = missed or not row.holds
                except Unavailable as reason:
                    print(f"Skipped because {reason} ({group})")
                    skipped = True
                    break
    if not arguments.check:
        return 0
    if missed or (skipped and os.environ.get("CI") == "true"):
        return 1
    return SKIPPED if skipped else 0


if __name__ == "__main__":
    sys.exit(main())
