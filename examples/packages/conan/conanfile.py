"""Whipcord's Conan 2 recipe. From the project's root: conan create examples/packages/conan"""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class Whipcord(ConanFile):
    name = "whipcord"
    description = "Gameplay physics on glm: a grappling hook, a rope bridge, IK, a VR body and sword hits"
    license = "MIT"
    topics = ("gameplay", "physics", "inverse-kinematics", "header-only")
    package_type = "header-library"
    settings = ("os", "arch", "compiler", "build_type")
    generators = "CMakeDeps"

    def root(self) -> Path:
        return Path(self.recipe_folder).parents[2]

    def set_version(self) -> None:
        header = (self.root() / "include/whipcord/core/version.hpp").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"#define WHIPCORD_VERSION_[A-Z]+ (\d+)", header))

    def export_sources(self) -> None:
        for pattern in ("CMakeLists.txt", "LICENSE", "include/*"):
            copy(self, pattern, str(self.root()), self.export_sources_folder, excludes=("build/*",))

    def requirements(self) -> None:
        self.requires("glm/[>=0.9.9.8 <2]", transitive_headers=True)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.generate()

    def package(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.install()
        copy(self, "LICENSE", self.source_folder, str(Path(self.package_folder) / "licenses"))

    def package_id(self) -> None:
        self.info.clear()

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # The project's own CMake package is used, because it also makes the target whipcord::compiled.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/whipcord"]
