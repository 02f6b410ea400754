"""What every benchmark uses: a toolchain, a scratch folder, and the row that it reports."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "benchmarks/programs"
DEFAULT_BINDINGS = sorted(
    path.parent.name
    for path in ROOT.glob("generated/*/binding.cmake")
    if " DEFAULT " in path.read_text()
)

Word = str | Path


class Unavailable(Exception):
    """Something that a row needs is not on this machine."""


@dataclass(frozen=True)
class Row:
    """A cost beside its floor. It may be `times` the floor, and `more` above that."""

    name: str
    ours: float
    floor: float
    unit: str
    times: float = 1
    more: float = 0

    @property
    def holds(self) -> bool:
        return self.ours <= self.floor * self.times + self.more


def require(*programs: str) -> None:
    for program in programs:
        if shutil.which(program) is None:
            raise Unavailable(f"{program} is not installed")


def toolkit_libraries(*names: str) -> Path:
    """The folder of this machine's CUDA toolkit that has these libraries."""
    folder = Path(os.environ.get("CUDA_PATH") or "/usr/local/cuda") / "lib64"
    for name in names:
        if not (folder / name).exists():
            raise Unavailable(f"there is no {folder / name}; set CUDA_PATH to a toolkit")
    return folder


def run(*command: Word, **settings: str) -> str:
    """Its output. Of the variables that steer a search, it sees only the given ones."""
    steering = ("GPUSHIM", "CUDA_", "ROCM_", "HIP_", "CONDA_", "VIRTUAL_ENV", "LD_LIBRARY", "NVHPC")
    environment = {key: text for key, text in os.environ.items() if not key.startswith(steering)}
    result = subprocess.run(
        command, env=environment | settings, capture_output=True, text=True, check=False
    )
    if result.returncode != 0:
        words = " ".join(map(str, command))
        raise RuntimeError(f"{words} exited with {result.returncode}\n{result.stderr[:2000]}")
    return result.stdout


def milliseconds(*command: Word) -> float:
    start = time.perf_counter()
    run(*command)
    return (time.perf_counter() - start) * 1e3


def in_turns(
    measures: Sequence[Callable[[], float]],
    rounds: int,
    summary: Callable[[list[float]], float] = statistics.median,
) -> list[float]:
    """Takes the measures in turn, so that the machine's moods touch each alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [summary(list(column)) for column in zip(*samples, strict=True)]


@dataclass(frozen=True)
class Bench:
    cc: str
    cxx: str
    archives: Path
    sdks: Path
    generator: Path | None
    scratch: Path

    def sdk(self, name: str, *folders: str) -> Path:
        if not (self.sdks / name).is_dir():
            raise Unavailable(f"the SDK {name} is not there; run scripts/fetch-sdks")
        return self.sdks.joinpath(name, *folders)

    def build(self, name: str, *arguments: Word, cxx: bool = False) -> Path:
        output = self.scratch / name
        compiler = [self.cxx, "-std=c++17"] if cxx else [self.cc]
        run(*compiler, *includes(), "-o", output, *arguments)
        return output

    def libraries(self, *bindings: str) -> list[str]:
        names = [f"-lgpushim_{name}{part}" for name in bindings for part in ("", "_cxx")]
        return [f"-L{self.archives}", *names, "-lgpushim_runtime"]

    def fake_driver(self) -> Path:
        options = ["-O2", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1"]
        return self.build("libcuda.so.1", *options, PROGRAMS / "driver.c")


def includes() -> list[str]:
    folders = [ROOT / "generated" / name / "include" for name in DEFAULT_BINDINGS]
    folders += [ROOT / "runtime/include", ROOT / "compute/include"]
    return [f"-I{folder}" for folder in folders]
