"""The package as its users get it: installed by pip, and used outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
CLEAN = {name: value for name, value in os.environ.items() if name not in ("HITGRID_LIBRARY", "PYTHONPATH")}
INSTALL = ["-m", "pip", "install", "--no-build-isolation", "--no-index", "--no-cache-dir", "--no-compile"]


def run(folder: Path, *arguments: str | Path, **more: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([folder / "env/bin/python", *arguments], cwd=folder, env=CLEAN | more, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def output(folder: Path, *arguments: str | Path, **more: str) -> str:
    result = run(folder, *arguments, **more)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """From a git URL. The source and the library that went in are gone afterwards."""
    folder = tmp_path_factory.mktemp("wheel") / "a fólder"
    origin = tmp_path_factory.mktemp("origin")
    shutil.copytree(ROOT / "engine", origin / "engine")
    for name in ("pyproject.toml", "CMakeLists.txt", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, origin)
    commit = "-c user.name=test -c user.email= -c commit.gpgsign=false commit -qm all"
    for command in ("init -q", "add .", commit):
        subprocess.run(["git", *command.split()], cwd=origin, check=True)
    library = shutil.copy(os.environ["HITGRID_LIBRARY"], origin)
    subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder / "env"],
                   check=True)
    output(folder, *INSTALL, f"git+{origin.as_uri()}", HITGRID_LIBRARY=str(library))
    shutil.rmtree(origin)
    return folder


def test_the_example_runs(installed: Path) -> None:
    shutil.copy(ROOT / "docs/examples/server/main.py", installed)
    assert output(installed, "main.py") == "hit 1\nhit 2\n"


def test_the_manuals_examples_run(installed: Path) -> None:
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bindings.md").read_text("utf-8"), re.DOTALL)
    assert len(blocks) >= 2
    (installed / "manual_test.py").write_text("\n".join(blocks))
    assert "1 passed" in output(installed, "-m", "pytest", "-q", "manual_test.py")


def test_it_is_typed_and_knows_its_platform_and_release(installed: Path) -> None:
    script = """if True:
        import hitgrid, importlib.metadata as m
        print(hitgrid.__version__ == m.version("hitgrid"), m.distribution("hitgrid").read_text("WHEEL"))
        print(*m.files("hitgrid"))"""
    text = output(installed, "-c", script)
    assert text.startswith("True")
    assert re.search(r"Tag: py3-none-(?!any)", text) and "Root-Is-Purelib: false" in text
    assert "hitgrid/py.typed" in text and "LICENSE" in text


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the process's maps")
def test_it_loads_no_hitgrid_or_highway_from_elsewhere(installed: Path) -> None:
    maps = output(installed, "-c", "import hitgrid; print(open('/proc/self/maps').read())")
    loaded = re.findall(r"/.*lib(?:hitgrid|hwy).*", maps)
    assert loaded and all(path.startswith(str(installed)) for path in loaded)


def test_a_build_that_cannot_work_says_what_it_needs(installed: Path) -> None:
    result = run(installed, *INSTALL, ROOT, HITGRID_LIBRARY="nowhere.so")
    assert result.returncode != 0 and "HITGRID_LIBRARY is nowhere.so" in result.stdout
    result = run(installed, *INSTALL, ROOT, CMAKE_ARGS="-DCMAKE_CXX_COMPILER=/nowhere")
    assert result.returncode != 0 and "hitgrid needs CMake, a C++20 compiler and Highway" in result.stdout
