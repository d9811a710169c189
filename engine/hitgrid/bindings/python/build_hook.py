"""Puts the C library into the wheel: the one that HITGRID_LIBRARY names, or else one that CMake builds."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY = {"win32": "hitgrid_c.dll", "darwin": "libhitgrid_c.dylib"}.get(sys.platform, "libhitgrid_c.so")
NEEDS = ("hitgrid needs CMake, a C++20 compiler and Highway to build "
         "(on Debian: apt install cmake g++ libhwy-dev). Or set HITGRID_LIBRARY to a built " + LIBRARY)


def compile_library(source: str, folder: Path) -> Path:
    options = [f"-DHITGRID_{part}=OFF" for part in ("CLI", "SANDBOX", "INSTALL", "WERROR")]
    options += shlex.split(os.environ.get("CMAKE_ARGS", ""), posix=os.name != "nt")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    try:
        subprocess.run(["cmake", "-S", source, "-B", folder, *options], check=True)
        subprocess.run(["cmake", "--build", folder, "--config", "Release", "--target", "hitgrid_c",
                        "--parallel", jobs], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"{error}\n{NEEDS}") from None
    return next(folder.rglob(LIBRARY))


def highway_for(library: Path) -> list[Path]:
    """Highway's own shared library, unless it was linked statically."""
    if sys.platform == "linux":
        listed = subprocess.run(["ldd", library], check=True, capture_output=True, text=True).stdout
        return [Path(path) for path in re.findall(r"libhwy\.so\S* => (/.*) \(0x", listed)]
    return list(library.parent.glob("*hwy.dll"))


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise SystemExit("hitgrid has no editable install. Put engine/hitgrid/bindings/python on "
                             "PYTHONPATH, and set HITGRID_LIBRARY to a built " + LIBRARY)
        self.folder = tempfile.TemporaryDirectory(prefix="hitgrid-")
        folder = Path(self.folder.name)
        given = os.environ.get("HITGRID_LIBRARY")
        library = Path(given) if given else compile_library(self.root, folder / "build")
        if not library.is_file() or (given and not library.is_absolute()):
            raise SystemExit(f"HITGRID_LIBRARY is {library}, which is not the full path of a file")
        for name, path in {LIBRARY: library, **{path.name: path for path in highway_for(library)}}.items():
            build_data["force_include"][str(shutil.copy(path, folder / name))] = f"hitgrid/{name}"
        build_data["pure_python"] = False
        # Through ctypes, one wheel serves every Python 3 of its platform.
        build_data["tag"] = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
