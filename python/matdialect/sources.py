"""The text of the MATLAB files that a program can reach, so that it can be sent elsewhere."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    #: The search path, which starts with the folder of the main file.
    folders: tuple[Path, ...]
    #: For each file its folder's position, its path from there and its bytes. The main is first.
    files: tuple[tuple[int, Path, bytes], ...]

    @staticmethod
    def gather(main: Path, folders: list[Path]) -> "Sources":
        """Takes every file that any word of another may name, as `feval('f')` does."""
        root = main.parent
        while root.name.startswith(("+", "@")) or root.name == "private":
            root = root.parent
        path = tuple(dict.fromkeys([root, *folders]))
        named: dict[str, list[tuple[int, Path]]] = {}
        for position, folder in enumerate(path):
            for file in _files_in(folder):
                relative = file.relative_to(folder)
                # A class needs all of its methods, whether or not they are named.
                for word in {file.stem, *(part[1:] for part in relative.parts if part[0] == "@")}:
                    named.setdefault(word, []).append((position, relative))
        found = {(0, main.relative_to(root)): main.read_bytes()}
        pending = list(found.values())
        while pending:
            for word in re.findall(r"\w+", pending.pop().replace(b"\0", b"").decode("latin-1")):
                for position, relative in named.pop(word, []):
                    if (position, relative) not in found:
                        pending.append((path[position] / relative).read_bytes())
                        found[position, relative] = pending[-1]
        return Sources(path, tuple((*place, text) for place, text in found.items()))

    def locate(self) -> tuple[Path, tuple[Path, ...]]:
        """The main file and the search path: the originals if they are here and unchanged."""
        try:
            is_here = all((self.folders[k] / f).read_bytes() == text for k, f, text in self.files)
        except OSError:
            is_here = False
        folders = self.folders if is_here else _unpack(self)
        return folders[0] / self.files[0][1], folders


def _files_in(folder: Path) -> Iterator[Path]:
    for entry in os.scandir(folder) if os.access(folder, os.R_OK) else ():
        if entry.name.endswith(".m") and entry.is_file():
            yield folder / entry.name
        elif (entry.name[0] in "+@" or entry.name == "private") and entry.is_dir():
            yield from _files_in(folder / entry.name)


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _unpack(sources: Sources) -> tuple[Path, ...]:
    root = Path(tempfile.mkdtemp(prefix="matdialect-"))
    atexit.register(_remove, root, os.getpid())
    folders = tuple(root / str(position) for position in range(len(sources.folders)))
    for folder in folders:
        folder.mkdir()
    for position, relative, text in sources.files:
        (folders[position] / relative).parent.mkdir(parents=True, exist_ok=True)
        (folders[position] / relative).write_bytes(text)
    return folders
