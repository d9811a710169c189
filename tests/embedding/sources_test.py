"""What breaks other people's builds, though not ours. Usage: sources_test.py BUILD"""

import collections
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop())


def sources(*folders: str) -> dict[Path, str]:
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp"))
    return {path.relative_to(ROOT): path.read_text(encoding="utf-8") for path in paths}


class Sources(unittest.TestCase):
    def test_fmt_is_included_as_its_newest_release_needs(self) -> None:
        for path, text in sources("sandbox", "tests").items():
            self.assertFalse("<fmt/core.h>" in text, f"{path}: from fmt 12.2, core.h lacks fmt::format")
            if "fmt::join" in text:
                self.assertTrue("<fmt/ranges.h>" in text, f"{path}: from fmt 11, join is in ranges.h")

    def test_no_two_classes_share_a_name(self) -> None:
        """The linker would silently keep the inline members of only one."""
        homes = collections.defaultdict(list)
        for path, text in sources("engine", "sandbox").items():
            space = re.search(r"^namespace (hitgrid[\w:]*)", text, re.MULTILINE)
            for name in re.findall(r"(?m)^(?:class|struct) (\w+)(?: final)?(?: : [^;{]+)? \{", text):
                if space and path.suffix == ".hpp":
                    homes[f"{space[1]}::{name}"].append(str(path))
        self.assertIn("hitgrid::Cast", homes)
        self.assertEqual({name: paths for name, paths in homes.items() if len(paths) > 1}, {})

    def test_the_readmes_program_compiles_without_a_warning(self) -> None:
        blocks = re.findall(r"```cpp\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
        programs = [block for block in blocks if "int main" in block]
        self.assertTrue(programs)
        for program in programs:
            flags = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", f"-I{ROOT}/engine"]
            subprocess.run([os.environ["CXX"], *flags, "-x", "c++", "-"], input=program.encode(), check=True)

    @unittest.skipUnless((BUILD / "build.ninja").exists(), "it asks Ninja")
    def test_run_sh_builds_all_that_is_installed(self) -> None:
        script = (ROOT / "run.sh").read_text(encoding="utf-8")
        targets = re.findall(r"^build_programs\(\).*?--target ([^\n]+)", script, re.DOTALL | re.MULTILINE)[0]
        rules = (BUILD / "cmake_install.cmake").read_text(encoding="utf-8")
        installed = re.findall(rf'"{re.escape(str(BUILD))}/((?:bin|engine)/[^"]+)"', rules)
        if "bin/hitgrid-sandbox" not in installed or "bin/hitgrid" not in installed:
            self.skipTest("this build leaves out a program")
        commands = subprocess.check_output(["ninja", "-t", "commands", *targets.split()], cwd=BUILD).decode()
        self.assertEqual([path for path in installed if path not in commands and ".cmake" not in path], [])


if __name__ == "__main__":
    unittest.main()
