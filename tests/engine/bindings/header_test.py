"""Fails when a binding lacks a function, a field or a constant of hitgrid.h, or lays a struct out wrongly.

The C compiler gives the truth, so that a mistake of generate.py shows too.
"""

import ctypes
import enum
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hitgrid import _library, _native

HERE = Path(__file__).resolve().parent
ENGINE = HERE.parents[2] / "engine"
BINDINGS = ENGINE / "hitgrid/bindings"
TEXT = (ENGINE / "hitgrid/hitgrid.h").read_text("utf-8")
CODE = re.sub(r"/\*.*?\*/", "", TEXT, flags=re.DOTALL)
GENERATOR = runpy.run_path(str(BINDINGS / "generate.py"))
HEADER = GENERATOR["parse"](TEXT)
FUNCTIONS = {name: 0 if listed == "void" else listed.count(",") + 1
             for name, listed in re.findall(r"\b(hitgrid_\w+)\(([^)]*)\);", CODE)}
CONSTANTS = set(re.findall(r"\bHITGRID_(\w+)", CODE)) - {"API", "H"}
# The bindings offer the second, which does all that the first does.
SUPERSEDED = {"index_set": "index_set_3d", "hits_of": "hits_copy", "hits_view": "hits_copy",
              "areas_at": "areas_at_3d", "areas_innermost": "areas_innermost_3d"}

PYTHON = "\n".join(path.read_text("utf-8") for path in (BINDINGS / "python/hitgrid").glob("*.py")
                   if path.name != "_native.py")
CSHARP = (BINDINGS / "csharp/Hitgrid.cs").read_text("utf-8").partition(GENERATOR["CSHARP_MARK"])[0]


def printed(*command: str | Path) -> list[str]:
    return subprocess.check_output(command, text=True).splitlines()


@pytest.fixture(scope="module")
def in_c(tmp_path_factory: pytest.TempPathFactory) -> list[str]:
    """Lines of `struct NAME SIZE`, `field STRUCT NAME OFFSET SIZE` and `constant NAME VALUE`."""
    lines = [f'printf("constant {name} %lld\\n", (long long)HITGRID_{name});' for name in CONSTANTS]
    for name in re.findall(r"typedef struct hitgrid_(\w+) \{", CODE):
        struct, fields = f"hitgrid_{name}", HEADER.structs[name]
        lines += [f'printf("struct {name} %zu\\n", sizeof({struct}));']
        lines += [f'printf("field {name} {field.name} %zu %zu\\n", offsetof({struct}, {field.name}), '
                  f"sizeof((({struct}*)0)->{field.name}));" for field in fields]
        # The compiler refuses this if a field was overlooked.
        zeros = ", ".join("{0}" if field.length else "0" for field in fields)
        lines += [f"{struct} whole_{name} = {{{zeros}}};"]
    folder = tmp_path_factory.mktemp("c")
    (folder / "layout.c").write_text("#include <hitgrid/hitgrid.h>\n#include <stddef.h>\n#include <stdio.h>\n"
                                     "int main(void) {\n" + "\n".join(lines) + "\n}\n")
    printed(os.environ.get("CC", "cc"), "-Werror=missing-field-initializers", f"-I{ENGINE}",
            folder / "layout.c", "-o", folder / "layout")
    return printed(folder / "layout")


def in_python() -> list[str]:
    lines = []
    for name, value in vars(_native).items():
        if isinstance(value, int):
            lines += [f"constant {name} {value}"]
        elif isinstance(value, enum.EnumMeta):
            members: dict[str, int] = dict(value.__members__)
            lines += [f"constant {member} {int(number)}" for member, number in members.items()]
        elif isinstance(value, type) and hasattr(value, "_fields_"):
            struct = re.sub(r"\B([A-Z])", r"_\1", name).lower()
            lines += [f"struct {struct} {ctypes.sizeof(value)}"]
            lines += [f"field {struct} {field} {getattr(value, field).offset} {getattr(value, field).size}"
                      for field, _ in value._fields_]
        elif f"hitgrid_{name}" in FUNCTIONS:
            lines += [f"function hitgrid_{name} {len(getattr(_library.library, 'hitgrid_' + name).argtypes)}"]
    return lines


def in_csharp(folder: Path) -> list[str]:
    printed(os.environ.get("MCS", "mcs"), "-warnaserror", f"-out:{folder}/layout.exe", HERE / "Layout.cs",
            BINDINGS / "csharp/Hitgrid.cs")
    return printed("mono", folder / "layout.exe")


def test_the_declarations_are_those_that_generate_py_writes() -> None:
    subprocess.run([sys.executable, BINDINGS / "generate.py", "--check"], check=True)


@pytest.mark.parametrize("language", ["python", "csharp"])
def test_it_declares_what_c_does(language: str, in_c: list[str], tmp_path: Path) -> None:
    declared = in_python() if language == "python" else in_csharp(tmp_path)
    wanted = in_c + [f"function {name} {count}" for name, count in FUNCTIONS.items()]
    assert len(FUNCTIONS) > 80 and len(in_c) > 200
    assert sorted(line for line in declared if not line.startswith("constant")) == sorted(
        line for line in wanted if not line.startswith("constant"))

    # An enum's members leave out the words that its name gives.
    def constants(lines: list[str]) -> list[str]:
        return [line[9:].replace("_", "").upper() for line in lines if line.startswith("constant")]

    ours = constants(declared)
    for constant in sorted(constants(wanted), key=len):
        matches = [line for line in ours if constant.endswith(line)]
        assert matches, f"{language} lacks {constant}"
        ours.remove(max(matches, key=len))
    assert ours == []


@pytest.mark.parametrize("source, prefix", [(PYTHON, "_native."), (CSHARP, "hitgrid_")],
                         ids=["python", "csharp"])
def test_it_offers_every_function(source: str, prefix: str) -> None:
    names = {SUPERSEDED.get(name[8:], name[8:]) for name in FUNCTIONS}
    assert [name for name in names if not re.search(rf"{prefix}{name}\b", source)] == []


def fields_of(struct: str) -> set[str]:
    return {field.name for field in HEADER.structs[struct] if not re.match("size$|reserved", field.name)}


@pytest.mark.parametrize("struct", HEADER.structs)
def test_csharp_sets_or_reads_every_field(struct: str) -> None:
    made = " ".join(re.findall(rf"new hitgrid_{struct} \{{(.*?)\}}[;)]", CSHARP, re.DOTALL))
    read = " ".join(re.findall(r'\b(?:found|hit|flight|State\(\))\.(\w+)', CSHARP))
    used = set(re.findall(r"(\w+) = ", made))
    if used <= {"size"}:  # The library fills this one.
        used = {*read.split(), "message"}
    assert fields_of(struct) - used == set()


@pytest.mark.parametrize("struct", HEADER.structs)
def test_python_sets_or_reads_every_field(struct: str) -> None:
    """Each must be named in a module that names the struct, or in one that fills structs for it."""
    modules = {path.stem: path.read_text("utf-8") for path in (BINDINGS / "python/hitgrid").glob("*.py")}
    helper = {"error": "_library", "wall": "_areas"}.get(struct)
    users = [text for name, text in modules.items()
             if name == helper or re.search(rf"_native\.{GENERATOR['pascal'](struct)}\b", text)]
    code = re.sub(r'""".*?"""', "", "\n".join(users), flags=re.DOTALL)
    assert fields_of(struct) - {"flags", *re.findall(r"\w+", code)} == set()
