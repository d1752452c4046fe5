"""Calls. A compiled function is inlined, so that views pass as they are and its loops fuse with
its caller's. Only a recursive one becomes a function of the module."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from ..ir import Value, commas, quote, types_of
from . import library, prelude, views
from .definition import Assumption, Compilable, Definition
from .emitter import Emitter, Findings
from .expressions import Expressions, lift
from .joins import Diverted, Edge, Join, meet
from .statements import RESULT, Frame
from .values import Item, Static, Unsupported, View, buffers_in

T = TypeVar("T")
#: The owner of what a recursive function is given.
_CALLER = -1


class FoundRecursion(Exception):
    """The module must be compiled again, without inlining this function."""


class _Widened(Exception):
    """A recursive call has arguments that the function was not being compiled for."""


@dataclass
class _Instance:
    """A recursive function, and the guesses at its parameters and results."""

    name: str
    parameters: Join
    results: Join | None = None


@cache
def _prelude(function: FunctionType) -> Definition:
    return Definition(function)


def _bind(signature: inspect.Signature, name: str, *arguments: Any, **named: Any) -> Any:
    try:
        return signature.bind(*arguments, **named)
    except TypeError as error:
        raise Unsupported(f"this call of {name}() is not supported: {error}") from None


def _substitute(thing: T, values: dict[str, Value], keys: dict[str, str]) -> T:
    """An item or a buffer of the callee, as its caller sees it."""
    result: Any = thing
    if isinstance(thing, Value):
        result = replace(thing, name=values[thing.name].name) if thing.name in values else thing
    elif isinstance(thing, tuple):
        result = tuple(_substitute(part, values, keys) for part in thing)
    elif is_dataclass(thing) and not isinstance(thing, Static | type):
        parts = {f.name: _substitute(getattr(thing, f.name), values, keys) for f in fields(thing)}
        if isinstance(thing, View):
            parts["buffer"] = keys[thing.buffer]
        result = type(thing)(**parts)
    return result  # type: ignore[no-any-return]


class Module:
    def __init__(self, recursive: set[Definition]) -> None:
        self.findings = Findings()
        self.assumptions: list[Assumption] = []
        self.functions: list[Emitter] = []
        self._recursive = recursive
        self._inlining: list[Definition] = []
        self._instances: dict[Definition, _Instance] = {}

    def call(
        self, caller: Expressions, callee: object, arguments: list[Item], named: dict[str, Item]
    ) -> Item:
        name = getattr(callee, "__name__", str(callee))
        function: Callable[..., Any] | None = None
        if isinstance(callee, Hashable):
            if function := library.FUNCTIONS.get(callee):
                _bind(_signature(function), name, caller.e, *arguments, **named)
                return function(caller.e, *arguments, **named)
            function = prelude.FUNCTIONS.get(callee)
        if not function and not isinstance(callee, Compilable):
            is_own = isinstance(callee, FunctionType) and not callee.__module__.startswith("numpy")
            hint = "; decorate it with @jit" if is_own else " here" if callee is range else ""
            raise Unsupported(f"{name}() is not supported{hint}")
        definition = callee.definition if isinstance(callee, Compilable) else _prelude(function)
        bound = _bind(definition.signature, name, *arguments, **named)
        items = {}
        for key, parameter in definition.signature.parameters.items():
            if parameter.kind == parameter.VAR_KEYWORD:
                raise Unsupported(f"{name}() has ** parameters, which are not supported")
            default = () if parameter.kind == parameter.VAR_POSITIONAL else parameter.default
            items[key] = bound.arguments[key] if key in bound.arguments else lift(default)
        return self.enter(caller.e, definition, items, caller.e.location, bool(function))

    def enter(
        self,
        e: Emitter,
        definition: Definition,
        arguments: dict[str, Item],
        call_site: str | None,
        is_library: bool = False,
    ) -> Item:
        if definition in self._recursive:
            return self._call_recursive(e, definition, arguments)
        if definition in self._inlining:
            self._recursive.add(definition)
            raise FoundRecursion
        frame = Frame(self, e, definition, call_site)
        frame.is_library = is_library
        start, pins = e.block, list(e.heap)
        self._inlining.append(definition)
        try:
            returns = frame.run(arguments)
        finally:
            self._inlining.pop()
        with frame.at(definition.tree):
            return meet(e, returns, start, pins)[RESULT]

    def _call_recursive(self, e: Emitter, definition: Definition, items: dict[str, Item]) -> Item:
        e.findings.may_run_long = True

        def match(*guesses: Edge) -> Join:
            heap = {
                key: replace(buffer, is_written=False, owners=buffer.owners | {_CALLER})
                for key, buffer in e.heap.items()
            }
            return Join(e, "given", [Edge(e.block, items, heap), *guesses], (), True, is_call=True)

            # The optimizer takes a call to leave its operands alone unless they are unshared first.

        for key in dict.fromkeys(buffers_in(tuple(items.values()))):
            views.unshare(e, key)
        instance = self._instances.get(definition)

        if instance is None:
            instance = _Instance(f"{definition.name}.{e.name}{e.fresh('.')}", match())
            self._define(definition, instance)
        given = match(instance.parameters.guess())
        if not given.agrees_with(instance.parameters):
            instance.parameters, instance.results = given, None
            raise _Widened(instance)
        results = instance.results
        if results is None and definition in self._instances:
            # No path is yet known on which it returns.
            e.emit("mat.unreachable")
            raise Diverted
        operands, returned = given.operands[0], results.parameters if results else []
        signature = f"({types_of(operands)}) -> ({types_of(returned)})"
        text = f"func.call @{quote(instance.name)}({commas(operands)}) : {signature}"
        values = e.emit(text, [value.type for value in returned])
        if results is None:
            e.emit("mat.unreachable")
            raise Diverted
        return _receive(e, given, results, values)

    def _define(self, definition: Definition, instance: _Instance) -> None:
        inlining, self._inlining = self._inlining, []
        self._instances[definition] = instance
        count = len(self.functions)
        try:
            while not self._attempt(definition, instance):
                del self.functions[count:]
        finally:
            self._inlining = inlining
            del self._instances[definition]

    def _attempt(self, definition: Definition, instance: _Instance) -> bool:
        """Compiles the function for the present guesses, and says whether they held."""
        given, guess = instance.parameters, instance.results
        e = Emitter(instance.name, given.parameters, self.findings, is_public=False)
        e.attributes.append(f"mat.name = {quote(definition.name)}")
        e.heap = dict(given.heap)
        frame = Frame(self, e, definition, None)
        try:
            returns = frame.run(given.items)
        except _Widened as widened:
            if widened.args[0] is not instance:
                raise
            return False
        if returns:
            edges = [*returns, *([guess.guess()] if guess else [])]
            with frame.at(definition.tree):
                instance.results = Join(e, "result", edges, list(given.heap), True, is_call=True)
            if guess is None or not instance.results.agrees_with(guess):
                return False
            for edge, operands in zip(returns, instance.results.operands, strict=False):
                e.block = edge.block
                e.give(operands)
        self.functions.append(e)
        return True


_signature = cache(inspect.signature)


def _receive(e: Emitter, given: Join, results: Join, values: list[Value]) -> Item:
    """Brings what a recursive function has returned and written into its caller's state."""
    renamed = {old.name: new for old, new in zip(results.parameters, values, strict=True)}
    keys = {key: given.sources.get(key, [None])[0] or e.fresh("buffer") for key in results.heap}
    before = dict(e.heap)
    for key, buffer in results.heap.items():
        if key in given.heap and not buffer.is_written and buffer.value:
            continue
        old = before.get(keys[key])
        if old and e.heap[keys[key]].value:
            views.begin_write(e, keys[key])
        new = _substitute(buffer, renamed, keys)
        if old:
            # What two parameters shared is stale if either of them is.
            new = replace(old, extents=new.extents, value=new.value, is_written=True)
            new = new if e.heap[keys[key]].value else replace(new, value=None)
        e.heap[keys[key]] = new if old else replace(new, aliases=frozenset())
    for key in results.heap.keys() - given.heap.keys():
        for alias in results.heap[key].aliases:
            views.share(e, keys[key], keys[alias])
    return _substitute(results.items[RESULT], renamed, keys)
