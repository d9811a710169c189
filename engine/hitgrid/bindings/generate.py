"""Writes the bindings' declarations from hitgrid.h. Run it when that changes; --check only compares."""

import re
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PYTHON = HERE / "python/hitgrid/_native.py"
CSHARP = HERE / "csharp/Hitgrid.cs"
CSHARP_MARK = "    // ---- From here on, generate.py writes this file from hitgrid.h. ----\n"

# The header's enums have no names. By its first constant: the name, and the prefix that its members lose.
# One that is not listed is named after the words that all its constants begin with.
ENUMS = {
    "OK": ("Status", ""),
    "CIRCLE": ("Shape", "SHAPE_"),
    "HAS_AIM": ("CastFlags", "HAS_"),
    "HAS_MIN_Z": ("HeightFlags", "HAS_"),
    "EXACT": ("Algorithm", "BY_"),
    "CENTRE": ("BakeRule", ""),
    "LEAVE": ("EventKind", ""),
    "VIEW_CIRCLE": ("ViewKind", "VIEW_"),
    "WALL_SEGMENTS": ("WallKind", "WALL_"),
    "POLYGON": ("Outline", ""),
    "STAGGERED": ("Pattern", ""),
}
# In ctypes, and in C#.
SCALARS = {
    "double": ("c_double", "double"),
    "int32_t": ("c_int32", "int"),
    "uint8_t": ("c_uint8", "byte"),
    "uint32_t": ("c_uint32", "uint"),
    "uint64_t": ("c_uint64", "ulong"),
    "char": ("c_char", "byte"),
    "hitgrid_status": ("c_int32", "Status"),
}


class Value(NamedTuple):
    """A field, a parameter, or a function by its result."""

    name: str
    kind: str
    stars: int = 0
    const: bool = False
    length: int = 0


class Header(NamedTuple):
    defines: dict[str, str]
    enums: dict[str, dict[str, str]]
    structs: dict[str, list[Value]]
    functions: dict[Value, list[Value]]


def values_of(declaration: str) -> list[Value]:
    if callback := re.match(r"\w+ \(\*(\w+)\)", declaration):
        return [Value(callback[1], "void", 1)]
    kind, names = re.sub(r"\bconst\b|\*", " ", declaration).split(maxsplit=1)
    return [Value(name, kind, declaration.count("*"), declaration.startswith("const "), int(length or 0))
            for name, length in re.findall(r"(\w+)(?:\[(\d+)\])?", names)]


def enum_of(body: str) -> tuple[str, dict[str, str]]:
    constants = dict(re.findall(r"HITGRID_(\w+) = (\w+)", body))
    first = next(iter(constants))
    shared = ""
    for word in first.split("_")[:-1]:
        if all(constant.startswith(f"{shared}{word}_") for constant in constants):
            shared += word + "_"
    name, prefix = ENUMS.get(first, (pascal(shared), shared))
    if not name:
        raise SystemExit(f"name the enum of HITGRID_{first} in ENUMS")
    return name, {constant.removeprefix(prefix): value for constant, value in constants.items()}


def parse(text: str) -> Header:
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    defines = dict(re.findall(r"#define HITGRID_(\w+) (0x[0-9A-F]+|\d+)u?\b", text))
    text = " ".join(re.sub(r"(?m)^#.*", "", text).split())

    def listed(body: str, separator: str) -> list[Value]:
        parts = [part.strip() for part in body.split(separator)]
        return [value for part in parts if part not in ("", "void") for value in values_of(part)]

    structs = re.findall(r"typedef struct hitgrid_(\w+) \{(.*?)\}", text)
    functions = re.findall(r"HITGRID_API (.*?)\((.*?)\);", text)
    return Header(defines, dict(map(enum_of, re.findall(r"enum \{(.*?)\}", text))),
                  {name: listed(body, ";") for name, body in structs},
                  {values_of(result)[0]: listed(parameters, ",") for result, parameters in functions})


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def call_lines(start: str, items: list[str], end: str, indent: int) -> list[str]:
    """Wrapped between the items."""
    margin = " " * indent
    joined = ", ".join(item.replace(" ", "\0") for item in items) + end
    if len(margin + start + joined) <= 110:
        return [margin + start + joined.replace("\0", " ")]
    lines = textwrap.wrap(joined, 106 - indent)
    return [margin + start] + [f"{margin}    " + line.replace("\0", " ") for line in lines]


def python_of(header: Header) -> str:
    def ctype(value: Value) -> str:
        name = "c_void_p" if value.stars else SCALARS[value.kind][0]
        return f"c.{name}" + (f" * {value.length}" if value.length else "")

    lines = ['"""hitgrid.h as ctypes sees it. Written by generate.py."""', "", "import ctypes as c",
             "import enum", "import functools", "", "from ._library import Struct, bind, bind_raising", ""]
    lines += [f"{name} = {value}" for name, value in header.defines.items()]
    for name, members in header.enums.items():
        lines += ["", "", f"class {name}(enum.IntEnum):"]
        lines += [f"    {member} = {value}" for member, value in members.items()]
    for name, fields in header.structs.items():
        lines += ["", "", f"class {pascal(name)}(Struct):"]
        lines += call_lines("_fields_ = [", [f'("{field.name}", {ctype(field)})' for field in fields], "]", 4)
    lines += ["", "", "checked = functools.partial(bind_raising, Error, Status)", ""]
    for function, parameters in header.functions.items():
        items = [f'"{function.name}"']
        checked = function.kind == "hitgrid_status"
        if not checked:
            items += ["c.c_char_p" if function.stars else "None" if function.kind == "void"
                      else ctype(function)]
        items += [f'("{value.name}", {ctype(value)})' for value in parameters[:-1 if checked else None]]
        start = f"{function.name.removeprefix('hitgrid_')} = {'checked' if checked else 'bind'}("
        lines += call_lines(start, items, ")", 0)
    return "\n".join(lines) + "\n"


def csharp_parameter(value: Value, header: Header) -> str:
    """A pointer to numbers is an array if it is const, plural or of bytes, and otherwise one result."""
    kind = value.kind.removeprefix("hitgrid_")
    if value.stars == 0:
        return SCALARS[value.kind][1]
    if kind == "error":
        return "[In, Out] byte[]"
    if value.stars == 2:
        return "IntPtr" if value.name.endswith("s") and kind == value.name[:-1] else "out IntPtr"
    if kind in header.structs:
        return f"ref hitgrid_{kind}"
    plural = value.name.endswith("s") and value.name != "bytes"
    if kind in SCALARS and not (value.const or plural or kind == "uint8_t"):
        return "out " + SCALARS[kind][1]
    return "IntPtr"


def csharp_of(header: Header) -> str:
    lines = []
    for name, members in header.enums.items():
        private = name.endswith("Flags")
        items = [f"{pascal(member)} = {value}" for member, value in members.items()]
        start = f"{'[Flags] internal' if private else 'public'} enum {name} {{ "
        lines += [line.rstrip() for line in call_lines(start, items, " }", 4)]
    for name, fields in header.structs.items():
        lines += ["", "    [StructLayout(LayoutKind.Sequential)]", f"    internal struct hitgrid_{name} {{"]
        for field in fields:
            kind = "IntPtr" if field.stars else SCALARS[field.kind][1]
            if field.length:
                lines += [f"        [MarshalAs(UnmanagedType.ByValArray, SizeConst = {field.length})]"]
            lines += [f"        public {kind}{'[]' if field.length else ''} {field.name};"]
        lines += ["    }"]
    lines += ["", "    internal static partial class Native {"]
    lines += [f"        public const uint {pascal(name)} = {text};" for name, text in header.defines.items()]
    for function, parameters in header.functions.items():
        result = "IntPtr" if function.stars else SCALARS.get(function.kind, ("", "void"))[1]
        items = [f"{csharp_parameter(value, header)} {value.name}" for value in parameters]
        lines += ["        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]"]
        lines += call_lines(f"public static extern {result} {function.name}(", items, ");", 8)
    return "\n".join(["", *lines, "    }", "}", ""])


def main() -> None:
    header = parse((HERE.parent / "hitgrid.h").read_text(encoding="utf-8"))
    written = CSHARP.read_text(encoding="utf-8").partition(CSHARP_MARK)[0]
    for path, text in {PYTHON: python_of(header), CSHARP: written + CSHARP_MARK + csharp_of(header)}.items():
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != text:
            raise SystemExit(f"{path.name} does not match hitgrid.h; run python3 {__file__}")


if __name__ == "__main__":
    main()
