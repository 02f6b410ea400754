"""Install conda-forge's micromamba into the folder given, for machines whose apt has none."""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_micromamba(prefix: Path) -> None:
    records = await solve(["conda-forge"], ["micromamba"], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_micromamba(Path(sys.argv[1])))
