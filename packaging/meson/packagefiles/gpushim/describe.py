#!/usr/bin/env python3
"""Tells meson.build what is in gpushim's source tree, which is this file's folder.

describe.py version           the version in CMakeLists.txt
describe.py sources FOLDER    the C++ sources under the folder, one a line
describe.py bindings          the bindings' names, one a line
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent


def describe(subject: str, folder: str = "") -> list[str]:
    if subject == "version":
        project = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
        return re.findall(r"project\(gpushim VERSION (\S+)", project)
    if subject == "sources":
        return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(f"{folder}/**/*.cpp"))
    return sorted(path.parent.name for path in ROOT.glob("generated/*/binding.cmake"))


if __name__ == "__main__":
    print("\n".join(describe(*sys.argv[1:])))
