"""Where paths meet: one state that covers the state on each edge.

What differs between the edges becomes a parameter of the block. A variable that views another
buffer on each edge gets a buffer of its own. If those others are still in reach, the two are
marked as aliases, and a write to either makes it an error to read the other.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter
from typing import TypeVar

from ..ir import INT_MAX, INT_MIN, Block, Value, integer, is_constant, real
from . import views
from .emitter import FALSE, TRUE, ZERO, Emitter
from .scalars import common_form, constant, kinds_of, options, represent
from .values import (
    Buffer,
    Item,
    Maybe,
    Mixed,
    Number,
    Scalar,
    Unsupported,
    View,
    buffers_in,
    describe,
)

T = TypeVar("T")
U = TypeVar("U")
#: One entry for each edge: None where the variable is not assigned.
Column = Sequence[T | None]


class Diverted(Exception):
    """Control does not go on from here: it has returned, raised or left the loop."""


@dataclass
class Edge:
    """A block that is yet to be ended, and the state at its end."""

    block: Block
    items: dict[str, Item]
    heap: dict[str, Buffer]


def _present(column: Column[T]) -> list[T]:
    return [entry for entry in column if entry is not None]


def _each(column: Column[T], part: Callable[[T], U]) -> list[U | None]:
    return [None if entry is None else part(entry) for entry in column]


@dataclass
class Join:
    e: Emitter
    label: str
    edges: list[Edge]
    #: The buffers that something other than the items refers to.
    pins: Collection[str]
    #: The last edge is an earlier guess at the result, so bounds are widened until they settle.
    is_repeated: bool = False
    #: The variables that are sure to change, and those whose buffers are.
    assigned: Collection[str] = ()
    stored: Collection[str] = ()
    #: The edges are in another function, so only constants can stay as they are.
    is_call: bool = False

    def __post_init__(self) -> None:
        self.parameters: list[Value] = []
        self.operands: list[list[Value]] = [[] for _ in self.edges]
        #: For each buffer, the one that it is on each edge.
        self.sources: dict[str, Column[str]] = {key: (key,) * len(self.edges) for key in self.pins}
        self._shared: dict[tuple[str | None, ...], Value] = {}
        self._name = ""
        self.items: dict[str, Item] = {}
        for name in sorted({name for edge in self.edges for name in edge.items}):
            self._name = name
            self.items[name] = self._variable([edge.items.get(name) for edge in self.edges])
        self._name = ""
        self._changing = {
            key
            for name in self.stored
            if name in self.items
            for key in buffers_in(self.items[name])
        }
        self.heap = {key: self._buffer(key) for key in sorted(self.sources)}
        for position, edge in enumerate(self.edges):
            self._relate(position, edge)

    def guess(self) -> Edge:
        return Edge(Block("^guess"), dict(self.items), dict(self.heap))

    def agrees_with(self, other: "Join") -> bool:
        return (self.items, self.heap) == (other.items, other.heap)

    @contextmanager
    def _on(self, edge: Edge) -> Iterator[None]:
        heap, self.e.heap = self.e.heap, edge.heap
        with self.e.at(edge.block):
            yield
        self.e.heap = heap

    def _value(self, column: Column[Value], is_forced: bool = False) -> Value:
        present = _present(column)
        first = present[0]
        low, high = min(v.low for v in present), max(v.high for v in present)
        dominates = is_constant(first) or (len(present) == len(column) and not self.is_call)
        if dominates and not is_forced and all(v.name == first.name for v in present):
            return Value(first.name, first.type, low, high)
        # Values that are equal on every edge stay so, which spares tests of equal shapes.
        names = tuple(_each(column, lambda value: value.name))
        if is_forced or names not in self._shared:
            if first.type != "i64" or (self.is_repeated and low < 0):
                low, high = INT_MIN, INT_MAX
            elif self.is_repeated:
                low, high = 0, INT_MAX
            parameter = Value(f"%{self.label}.{len(self.parameters)}", first.type, low, high)
            self.parameters.append(parameter)
            for operands, value in zip(self.operands, column, strict=True):
                operands.append(value or (real if first.type[0] == "f" else integer)(0, first.type))
            if is_forced:
                return parameter
            self._shared[names] = parameter
        return self._shared[names]

    def _values(self, column: Column[tuple[Value, ...]]) -> tuple[Value, ...]:
        count = len(_present(column)[0])
        return tuple(self._value(_each(column, itemgetter(k))) for k in range(count))

    def _variable(self, column: Column[Item]) -> Item:
        flags = [
            x.is_bound if isinstance(x, Maybe) else FALSE if x is None else TRUE for x in column
        ]
        item = self._item([x.item if isinstance(x, Maybe) else x for x in column])
        return item if all(flag == TRUE for flag in flags) else Maybe(self._value(flags), item)

    def _item(self, column: Column[Item]) -> Item:
        first, *others = (item for item in column if item is not None)
        for other in others:
            if not _are_alike(first, other):
                what = f"'{self._name}'" if self._name.isidentifier() else self._name
                raise Unsupported(
                    f"{what} is {describe(first)} on one path and {describe(other)} on another"
                )
        if isinstance(first, Number):
            return self._number([x if isinstance(x, Number) else None for x in column])
        if isinstance(first, View):
            return self._view([x if isinstance(x, View) else None for x in column])
        if isinstance(first, tuple):
            rows = [x if isinstance(x, tuple) else None for x in column]
            return tuple(self._item(_each(rows, itemgetter(k))) for k in range(len(first)))
        return first

    def _number(self, column: Column[Number]) -> Number:
        present, is_forced = [x for x in column if x], self._name in self.assigned
        is_fixed = isinstance(present[0], Scalar) and present[0].literal is not None
        if is_fixed and not is_forced and all(x == present[0] for x in present):
            return present[0]
        kinds, keeps_whole = common_form(present)
        if self.is_repeated and kinds != kinds_of(present[-1]):
            # The guess was wrong anyway, and its widened bounds must not spoil the next.
            keeps_whole = common_form([present[0], *(constant(kind(0)) for kind in kinds)])[1]
        rows: list[Number | None] = []
        for edge, x in zip(self.edges, column, strict=True):
            if x and (
                kinds_of(x) != kinds or isinstance(x, Mixed) and bool(x.whole) != keeps_whole
            ):
                with self._on(edge):
                    x = represent(self.e, options(self.e, x), kinds, keeps_whole)
            rows.append(x)

        def part(field: str) -> Value | None:
            values = [getattr(x, field, None) for x in rows]
            return self._value(values, is_forced) if any(values) else None

        first = part("value" if len(kinds) == 1 else "tag")
        assert first
        if len(kinds) == 1:
            return Scalar(kinds[0], first, part("imag"))
        return Mixed(kinds, first, part("whole"), part("real"), part("imag"))

    def _view(self, column: Column[View]) -> View:
        edges = list(zip(self.edges, column, strict=True))
        forms = {(len(v.origin), len(edge.heap[v.buffer].extents)) for edge, v in edges if v}
        rows: list[View | None] = []
        for edge, view in edges:
            with self._on(edge):
                rows.append(views.linearize(self.e, view) if view and len(forms) > 1 else view)
        first, steps = _present(rows)[0], _each(rows, attrgetter("steps"))
        return View(
            self._key(tuple(_each(rows, lambda view: view.buffer))),
            first.kind,
            tuple(map(views.as_extent, self._values(_each(rows, attrgetter("shape"))))),
            self._values(_each(rows, attrgetter("origin"))),
            tuple(self._values(_each(steps, itemgetter(k))) for k in range(first.ndim)),
            max(view.layout for view in _present(rows)),
        )

    def _key(self, column: tuple[str | None, ...]) -> str:
        key = _present(column)[0]
        is_kept = all(other in (key, None) for other in column) and (
            key in self.pins or not self.is_call and all(key in edge.heap for edge in self.edges)
        )
        if is_kept:
            self.sources[key] = (key,) * len(column)
            return key
        for known, sources in self.sources.items():
            if sources == column:
                return known
        key = f"{self.label}.{len(self.sources)}"
        self.sources[key] = column
        return key

    def _buffer(self, key: str) -> Buffer:
        edges = zip(self.edges, self.sources[key], strict=True)
        column = [edge.heap[source] if source else None for edge, source in edges]
        present = _present(column)
        rank = max(len(buffer.extents) for buffer in present)
        shapes = [b.extents if b and len(b.extents) == rank else (None,) * rank for b in column]
        merged = Buffer(
            present[0].kind,
            tuple(dim[0] if len(set(dim)) == 1 else None for dim in zip(*shapes, strict=True)),
            None,
            owners=frozenset().union(*(buffer.owners for buffer in present)),
            is_written=key in self._changing or any(buffer.is_written for buffer in present),
            is_stand_in=any(buffer.is_stand_in for buffer in present),
        )
        is_stale = any(buffer.value is None for buffer in present)
        arrays = []
        for edge, buffer in zip(self.edges, column, strict=True):
            with self._on(edge):
                if not is_stale:
                    arrays.append(self._array(buffer, merged))
                elif buffer:
                    views.observe(self.e, buffer)
        if is_stale:
            return merged
        # An array that two buffers shared would be written through both.
        self._shared.clear()
        return replace(merged, value=self._value(arrays, key in self._changing))

    def _array(self, buffer: Buffer | None, merged: Buffer) -> Value:
        if buffer is None:
            nothing = views.generate(self.e, merged.kind, [ZERO], lambda _: constant(0))
            buffer = self.e.heap.pop(nothing.buffer)
        assert buffer.value
        if buffer.type == merged.type:
            return buffer.value
        text = f"mat.cast {buffer.value} : {buffer.type} to {merged.type}"
        return self.e.emit(text, [merged.type])[0]

    def _relate(self, position: int, edge: Edge) -> None:
        """Notes which buffers share memory on one edge, and lets go of those out of reach."""
        heirs: dict[str, set[str]] = {}
        for key, sources in self.sources.items():
            if source := sources[position]:
                heirs.setdefault(source, set()).add(key)
        for source, keys in heirs.items():
            sharers = keys.union(*(heirs.get(alias, ()) for alias in edge.heap[source].aliases))
            for key in keys if len(sharers) > 1 else ():
                buffer = self.heap[key]
                self.heap[key] = replace(buffer, aliases=buffer.aliases | sharers - {key})
        with self._on(edge):
            views.abandon(self.e, [b for key, b in edge.heap.items() if key not in heirs])


def _are_alike(a: Item, b: Item) -> bool:
    if isinstance(a, View) and isinstance(b, View):
        return (a.kind, a.ndim) == (b.kind, b.ndim)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b)
    return isinstance(a, Number) and isinstance(b, Number) or a == b


def leave(e: Emitter, items: dict[str, Item]) -> Edge:
    return Edge(e.block, items, dict(e.heap))


def meet(e: Emitter, edges: list[Edge], dominator: Block, pins: Collection[str]) -> dict[str, Item]:
    """Goes on in a block that all of `edges` lead to."""
    if not edges:
        raise Diverted
    if len(edges) == 1:
        e.block, e.heap = edges[0].block, edges[0].heap
        return edges[0].items
    join = Join(e, e.fresh("j"), edges, pins)
    target = e.add_block(dominator, join.parameters)
    for edge, operands in zip(edges, join.operands, strict=True):
        e.block = edge.block
        e.jump(target, operands)
    e.block, e.heap = target, join.heap
    return join.items
