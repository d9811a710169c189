"""Runs a line of shell on a pseudo-terminal, and prints all that it wrote there.

Usage: on_terminal.py COLUMNS AWAITED INPUT LINE. The file INPUT reaches the line's standard input only once
the terminal has shown the text AWAITED, so a command lasts just as long as its test needs.
"""

import os
import pty
import select
import subprocess
import sys
import termios
import tty
from pathlib import Path

PATIENCE_SECONDS = 60


def main(columns: str, awaited: str, input_file: str, line: str) -> int:
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    termios.tcsetwinsize(theirs, (24, int(columns)))
    with subprocess.Popen(["sh", "-c", line], stdin=subprocess.PIPE, stdout=theirs, stderr=theirs) as child:
        os.close(theirs)
        assert child.stdin is not None
        seen = b""
        while True:
            if not child.stdin.closed and awaited.encode() in seen:
                child.stdin.write(Path(input_file).read_bytes())
                child.stdin.close()
            if not select.select([ours], [], [], PATIENCE_SECONDS)[0]:
                break
            try:
                seen += os.read(ours, 4096)
            except OSError:  # The other end has closed.
                break
    sys.stdout.buffer.write(seen)
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
