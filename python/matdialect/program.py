"""Compiled MATLAB, or compiled IR, as functions to call."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from . import _native
from .bridge import Handle
from .sources import Sources

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Recipe:
    """All that is needed to compile a program, here or in another process."""

    #: MATLAB files, or the text of a module.
    code: Sources | str
    optimizes: bool

    def compile(self) -> dict[str, Handle]:
        if isinstance(self.code, str):
            return _native.compile(self.code.encode(), False, [], self.optimizes, None)
        main, folders = self.code.locate()
        path = list(map(os.fsencode, folders))
        return _native.compile(os.fsencode(main), True, path, self.optimizes, None)


class Program:
    """Each thread runs its own instance, with its own globals, persistents and random stream."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._local = threading.local()

    @property
    def handles(self) -> dict[str, Handle]:
        try:
            handles: dict[str, Handle] = self._local.handles
        except AttributeError:
            handles = self._local.handles = self._recipe.compile()
        return handles

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._recipe,)


@lru_cache(maxsize=64)
def _restore(recipe: Recipe) -> Program:
    """A worker gets the same function with every task, and compiles it once."""
    return Program(recipe)


class Function:
    """A function of a program. It can be pickled, and called from several threads at once."""

    def __init__(self, program: Program, name: str) -> None:
        self._program = program
        self.__name__ = name

    def __call__(self, *arguments: Any, nargout: int | None = None) -> Any:
        """Gives one result as it is, and several as a tuple."""
        return self._program.handles[self.__name__](*arguments, nargout=nargout)

    def __repr__(self) -> str:
        return f"<matdialect function {self.__name__}>"


def compile_functions(recipe: Recipe) -> dict[str, Function]:
    program = Program(recipe)
    return {name: Function(program, name) for name in program.handles}


def load(path: PathLike, *, include: Iterable[PathLike] = (), optimize: bool = True) -> Function:
    """The main function of a MATLAB file, or its script.

    It finds other functions in its own folder, the current one and those in `include`.
    """
    if isinstance(include, str | os.PathLike):
        raise TypeError("include takes a list of folders")
    folders = [Path.cwd(), *(Path(folder).resolve(strict=True) for folder in include)]
    sources = Sources.gather(Path(path).absolute(), folders)
    return next(iter(compile_functions(Recipe(sources, optimize)).values()))
