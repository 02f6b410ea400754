#!/usr/bin/env python3
"""Tells meson.build what is in gpushim's source tree, which is this file's folder.

describe.py version           the version in CMakeLists.txt
describe.py sources FOLDER    the C++ sources under the folder, one a line
describe.py bindings          a line for each binding: its name, then those whose headers it uses
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent


def with_used(binding: str) -> list[str]:
    """The binding, and those that it uses directly or not. A copy may leave out a major."""
    manifest = ROOT / "generated" / binding / "binding.cmake"
    if not manifest.exists():
        return []
    used = "".join(re.findall(r"\bUSES ([^)]*)", manifest.read_text(encoding="utf-8"))).split()
    return [binding, *(name for other in used for name in with_used(other))]


def describe(subject: str, folder: str = "") -> list[str]:
    if subject == "version":
        project = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
        return re.findall(r"project\(gpushim VERSION (\S+)", project)
    if subject == "sources":
        return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(f"{folder}/**/*.cpp"))
    bindings = sorted(path.parent.name for path in ROOT.glob("generated/*/binding.cmake"))
    return [" ".join(dict.fromkeys(with_used(binding))) for binding in bindings]


if __name__ == "__main__":
    print("\n".join(describe(*sys.argv[1:])))
