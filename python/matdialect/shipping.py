"""A function under `@jit` pickles by value, so a worker needs none of the sender's modules."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import ast
import importlib
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .frontend.definition import Definition, parse


@dataclass(frozen=True)
class Blueprint:
    source: str
    file: str
    line: int


@dataclass(frozen=True)
class _Module:
    name: str


_DEFAULTS = ".defaults"


def take_apart(definition: Definition) -> tuple[Blueprint, dict[str, Any]]:
    """The second part is what its names stand for, which may include the function itself."""
    function = definition.function
    names: dict[str, Any] = {_DEFAULTS: (function.__defaults__, function.__kwdefaults__)}
    for name in (*function.__code__.co_names, *function.__code__.co_freevars):
        is_read = any(isinstance(n, ast.Name) and n.id == name for n in ast.walk(definition.tree))
        if is_read and (name in function.__globals__ or name in definition.cells):
            thing = definition.look_up(name, [])
            names[name] = _Module(thing.__name__) if isinstance(thing, ModuleType) else thing
    return Blueprint(definition.source, definition.file, definition.line), names


def put_together(blueprint: Blueprint) -> FunctionType:
    """The function alone: its decorators, defaults and annotations are not evaluated."""
    tree = ast.Module([parse(blueprint.source, blueprint.line)], [])
    constants = compile(tree, blueprint.file, "exec").co_consts
    code = [constant for constant in constants if isinstance(constant, CodeType)][-1]
    return FunctionType(code, {"__name__": "__unpickled__"})


def fill_in(definition: Definition, names: dict[str, Any]) -> None:
    function = definition.function
    function.__defaults__, function.__kwdefaults__ = names[_DEFAULTS]
    for name, thing in names.items():
        is_module = isinstance(thing, _Module)
        function.__globals__[name] = importlib.import_module(thing.name) if is_module else thing
