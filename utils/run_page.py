"""Runs the examples of a page of the manual in the current folder.

The first line of a fenced block says what it is:

  ```c file=main.c         is written to that file
  ```cpp from=PATH         must be part of that file of the project
  ```console               has commands after `$ `, each followed by what it prints,
                           in which `...` stands for anything
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import re
import subprocess
import sys
from pathlib import Path

from project import ROOT

BLOCK = re.compile(r"^```(\w+)(?: (file|from)=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_session(session: str) -> int:
    """Gives the number of commands."""
    steps = re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]
    for step in steps:
        command, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        pattern = ".*".join(re.escape(part) for part in re.split(r"\.\.\.\n?", expected))
        has_failed = done.returncode != 0 and not re.search("rror|exceeds", expected)
        if has_failed or not re.fullmatch(pattern, done.stdout, re.DOTALL):
            sys.exit(f"$ {command}\nexpected:\n{expected}exit {done.returncode}:\n{done.stdout}")
    return len(steps)


def main(page: Path) -> None:
    commands = 0
    for language, role, path, text in BLOCK.findall(page.read_text()):
        if role == "file":
            Path(path).write_text(text)
        elif role == "from" and text not in (ROOT / path).read_text():
            sys.exit(f"{path} does not have:\n{text}")
        elif language == "console":
            commands += run_session(text)
    if not commands:
        sys.exit(f"{page} has no command")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
