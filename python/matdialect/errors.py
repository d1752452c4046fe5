"""The exceptions of the package, and tracebacks through compiled code."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Sequence
from types import TracebackType
from typing import Any, NamedTuple, TypeVar

E = TypeVar("E", bound=BaseException)


class StackEntry(NamedTuple):
    function: str
    file: str
    line: int


class CompileError(Exception):
    """Code that cannot be compiled. The text has each diagnostic; `file` and `line` are those of
    the first."""

    def __init__(self, text: str, file: str = "", line: int = 0) -> None:
        super().__init__(text)
        self.file, self.line = file, line


class MatlabError(Exception):
    """An error that MATLAB code did not catch. The stack starts at the innermost function."""

    def __init__(self, message: str, identifier: str = "", stack: Sequence[StackEntry] = ()):
        super().__init__(message)
        self.message, self.identifier, self.stack = message, identifier, list(stack)


def with_stack(error: E, stack: Sequence[StackEntry]) -> E:
    """Gives `error` a traceback with the lines of compiled code."""
    # Endless recursion leaves more entries than anyone reads.
    shown = 100
    traceback = None
    for entry in stack[:shown]:
        code = compile("__import__('sys')._getframe()", entry.file, "eval")
        frame: Any = eval(code.replace(co_name=entry.function))
        traceback = TracebackType(traceback, frame, -1, entry.line)
    return error.with_traceback(traceback)
