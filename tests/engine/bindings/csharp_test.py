"""Compiles Hitgrid.cs with warnings as errors, and runs its tests and the manual's example under Mono."""

import os
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


def run(source: Path, folder: Path) -> str:
    """With the library beside the program, as the manual says."""
    shutil.copy(os.environ["HITGRID_LIBRARY"], folder / re.sub(r"[.0-9]+(?=\.dylib$)|(?<=\.so)[.0-9]+$", "",
                                                               Path(os.environ["HITGRID_LIBRARY"]).name))
    subprocess.run([os.environ.get("MCS", "mcs"), "-warnaserror", "-warn:4", "-checked+", "-langversion:7",
                    "-out:program.exe", source, ROOT / "engine/hitgrid/bindings/csharp/Hitgrid.cs"],
                   cwd=folder, check=True)
    result = subprocess.run(["mono", "program.exe"], cwd=folder, text=True, capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_binding(tmp_path: Path) -> None:
    count = (HERE / "Tests.cs").read_text("utf-8").count("public static void ")
    assert run(HERE / "Tests.cs", tmp_path) == f"{count} passed\n"


def test_the_manuals_example(tmp_path: Path) -> None:
    block, = re.findall(r"```csharp\n(.*?)```", (ROOT / "docs/bindings.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "Example.cs").write_text(block)
    assert run(tmp_path / "Example.cs", tmp_path) == "hit 1\nhit 2\n"
