"""Checks that includes follow the layers of docs/architecture.md."""

import graphlib
import re
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ["base", "io", "document", "solvers", "simulation", "analysis", "editing", "scenes", "render", "cli",
          "panels", "app"]


def includes() -> Iterator[tuple[Path, Path]]:
    """Each include of one of our files by another, as paths from the root."""
    for top in ("engine/hitgrid", "sandbox"):
        for source in sorted((ROOT / top).rglob("*")):
            if source.suffix not in (".c", ".h", ".cpp", ".hpp"):
                continue
            text = source.read_text(encoding="utf-8")
            for name in re.findall(r'^#include [<"](.+?)[>"]', text, re.MULTILINE):
                for folder in ("engine", "sandbox"):
                    if (ROOT / folder / name).is_file():
                        yield source.relative_to(ROOT), Path(folder, name)


def folder_of(path: Path) -> Path:
    """A detail/ folder is the private half of the one above it."""
    return path.parent.parent if path.parent.name == "detail" else path.parent


class Layout(unittest.TestCase):
    maxDiff = None

    def assert_no_include(self, is_wrong: Callable[[Path, Path], bool]) -> None:
        found = list(includes())
        self.assertGreater(len(found), 1000)
        self.assertEqual([f"{source}: {header}" for source, header in found if is_wrong(source, header)], [])

    def test_every_folder_of_the_programs_is_a_layer(self) -> None:
        self.assertCountEqual([path.name for path in (ROOT / "sandbox").iterdir() if path.is_dir()], LAYERS)

    def test_a_layer_includes_only_those_before_it(self) -> None:
        def rank(path: Path) -> int:
            return LAYERS.index(path.parts[1]) if path.parts[0] == "sandbox" else -1

        self.assert_no_include(lambda source, header: rank(header) > rank(source))

    def test_the_programs_use_only_the_public_headers(self) -> None:
        self.assert_no_include(lambda user, header: user.parts[0] == "sandbox" and "detail" in header.parts)

    def test_folders_form_no_circle(self) -> None:
        uses: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
        for source, header in includes():
            if folder_of(source) != folder_of(header):
                uses.add(folder_of(source).as_posix(), folder_of(header).as_posix())
        try:
            uses.prepare()
        except graphlib.CycleError as error:
            self.fail(" is included by ".join(error.args[1]))


if __name__ == "__main__":
    unittest.main()
