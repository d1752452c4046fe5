"""The source of a Python function, and the names that it sees."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import ast
import builtins
import inspect
from functools import cached_property
from types import CellType, FunctionType
from typing import Any

from ..errors import CompileError
from .liveness import Liveness
from .values import Unsupported

#: A dict and a key, or a cell and its attribute, and the object that was there while compiling.
Assumption = tuple[dict[str, Any] | CellType, str, object]


def is_current(assumption: Assumption) -> bool:
    place, name, thing = assumption
    if isinstance(place, dict):
        return name in place and place[name] is thing
    return place.cell_contents is thing


class Definition:
    def __init__(self, function: FunctionType, source: str | None = None) -> None:
        code = function.__code__
        self.function, self.name, self.file = function, code.co_name, code.co_filename
        self.line = code.co_firstlineno
        try:
            self.source = source or "".join(inspect.getsourcelines(code)[0])
        except OSError:
            raise self.error("@jit needs the source of the function, in a file or a cell") from None
        if code.co_name == "<lambda>" or code.co_flags & inspect.CO_COROUTINE:
            raise self.error("@jit takes a function made by `def`")

    def error(self, message: str, node: ast.stmt | ast.expr | None = None) -> CompileError:
        line, column = (node.lineno, node.col_offset + 1) if node else (self.line, 1)
        text = "".join(self.source.splitlines()[line - self.line :][:1]).strip() if node else ""
        return CompileError(
            f"{self.file}:{line}:{column}: error: {message}" + (text and f"\n    {text}"),
            self.file,
            line,
        )

    @cached_property
    def tree(self) -> ast.FunctionDef:
        return parse(self.source, self.line)

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.tree)

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function, follow_wrapped=False)

    @cached_property
    def cells(self) -> dict[str, CellType]:
        names = self.function.__code__.co_freevars
        return dict(zip(names, self.function.__closure__ or (), strict=True))

    def is_local(self, name: str) -> bool:
        return name in self.function.__code__.co_varnames

    def look_up(self, name: str, assumptions: list[Assumption]) -> object:
        """The present value of a name that is not local."""
        try:
            if name in self.cells:
                assumptions.append(
                    (self.cells[name], "cell_contents", self.cells[name].cell_contents)
                )
            elif name in (scope := self.function.__globals__):
                assumptions.append((scope, name, scope[name]))
            else:
                return getattr(builtins, name)
        except (AttributeError, ValueError):
            raise Unsupported(f"name '{name}' is not defined") from None
        return assumptions[-1][2]


def parse(source: str, line: int) -> ast.FunctionDef:
    """Keeps lines and columns as they are in the file."""
    is_nested = source[0].isspace()
    tree: Any = ast.parse("if 1:\n" * is_nested + source).body[0]
    function: ast.FunctionDef = tree.body[0] if is_nested else tree
    return ast.increment_lineno(function, line - 1 - is_nested)


class Compilable:
    """The base of what `@jit` returns, by which one compiled function knows another."""

    definition: Definition
