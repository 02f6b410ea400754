"""The recipe for Conan 2. It builds the checkout that it is in."""

# Conan has no type annotations.
# mypy: allow-subclassing-any, disable-error-code="import-not-found, import-untyped"

import re
import shutil
from pathlib import Path

from conan import ConanFile
from conan.errors import ConanException
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy, load

# What the default build reads or installs. The checkout's build folders must stay out.
SOURCE_FILES = ("CMakeLists.txt", "CONTRIBUTING.md", "LICENSE", "README.md")
SOURCE_FOLDERS = (
    "cmake",
    "compute",
    "docs",
    "generated",
    "generator/specs",
    "runtime",
    "scripts",
    "sdk",
    "tools",
)


class Gpushim(ConanFile):
    name = "gpushim"
    description = "Lazy bindings for CUDA, OpenCL, HIP and any other C library"
    license = "MIT"
    package_type = "static-library"
    settings = "os", "arch", "compiler", "build_type"

    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        path = self._checkout() / "CMakeLists.txt"
        project = re.search(r"project\(gpushim VERSION (\S+)", load(self, path))
        if project is None:
            raise ConanException(f"{path} does not give gpushim's version")
        self.version = project[1]

    def export_sources(self) -> None:
        source, exported = self._checkout(), Path(self.export_sources_folder)
        for folder in SOURCE_FOLDERS:
            copy(self, "*", source / folder, exported / folder)
        for file in SOURCE_FILES:
            shutil.copy(source / file, exported)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["GPUSHIM_BUILD_SHARED"] = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder) / "licenses")

    def package_info(self) -> None:
        # Consumers use gpushim's own CMake package and pkg-config files. Those that Conan writes
        # would lack the aliases, the tracer's link options and the checks on major versions.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.set_property("pkg_config_name", "none")
        self.cpp_info.builddirs = ["lib/cmake/gpushim"]
        package = Path(self.package_folder)
        self.buildenv_info.prepend_path("PKG_CONFIG_PATH", str(package / "lib/pkgconfig"))
        self.buildenv_info.prepend_path("PATH", str(package / "bin"))
        self.runenv_info.prepend_path("PATH", str(package / "bin"))
