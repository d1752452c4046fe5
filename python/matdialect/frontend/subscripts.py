"""Reading and assigning through subscripts: integers, slices, masks and arrays of indices."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..ir import Value, integer
from . import elementwise, runtime, views
from .emitter import ONE, ZERO, Emitter, within
from .scalars import as_number, as_numpy_does, choose, convert, from_index, to_index
from .values import (
    MAX_EXTENT,
    NONE,
    Item,
    Kind,
    Layout,
    Number,
    Scalar,
    Static,
    Unsupported,
    View,
    family,
)
from .views import Indices, Shape

OUT_OF_BOUNDS = "index is out of bounds"
_ELLIPSIS = Static(...)


@dataclass(frozen=True)
class Slice:
    start: Value | None = None
    stop: Value | None = None
    step: Value = ONE


Subscript = Any  # An Item or a Slice.


def _from_end(e: Emitter, index: Value, extent: Value) -> Value:
    if index.low >= 0:
        return index
    return e.select(e.compare("slt", index, ZERO), e.add(index, extent), index)


def position(e: Emitter, index: Value, extent: Value) -> Value:
    index = _from_end(e, index, extent)
    if index.low < 0 or index.high >= extent.low:
        e.emit(f"mat.check_index {index} in {extent}")
    return views.as_extent(index)


def _constant_or(bound: Value | None, otherwise: int) -> int:
    return 0 if bound is None else otherwise if bound.known is None else bound.known


def _resolve(e: Emitter, part: Slice, extent: Value) -> tuple[Value, Value, Value]:
    """The first index, the step and the length."""
    start, stop, step = part.start, part.stop, part.step
    head, tail = _constant_or(start, -1), _constant_or(stop, 0)
    if (
        step.known == 1
        and head in range(MAX_EXTENT)
        and (not stop or tail in range(-MAX_EXTENT, 0))
    ):
        # Slices that drop as many elements have one length, which shows equal shapes.
        return integer(head), ONE, e.maximum(e.add(extent, integer(tail - head)), ZERO)
    e.check(e.compare("ne", step, ZERO), ValueError, "slice step cannot be zero")
    descends = e.compare("slt", step, ZERO)
    if max(-step.low, step.high) > 1024:
        longest = e.maximum(extent, ONE)
        step = e.maximum(e.minimum(step, longest), e.subtract(ZERO, longest))
    lowest = e.select(descends, integer(-1), ZERO)
    highest = e.add(extent, lowest)

    def clamp(bound: Value) -> Value:
        is_negative = e.compare("slt", bound, ZERO)
        from_end = e.maximum(e.add(bound, extent), lowest)
        return within(e.select(is_negative, from_end, e.minimum(bound, highest)), -1, MAX_EXTENT)

    first = clamp(start) if start else e.select(descends, highest, lowest)
    end = clamp(stop) if stop else e.select(descends, lowest, highest)
    return first, step, views.as_extent(e.count_trips(first, end, step))


def _is_mask(part: Subscript) -> bool:
    return isinstance(part, View) and part.kind is np.bool_


def _check_mask(e: Emitter, mask: View, shape: Shape) -> None:
    for own, extent in zip(mask.shape, shape, strict=False):
        message = "boolean index did not match indexed array"
        e.check(e.compare("eq", own, extent), IndexError, message)


def nonzero(e: Emitter, array: View) -> tuple[View, ...]:
    rest: Item = runtime.flatnonzero(e, array)
    result = []
    for extent in map(from_index, reversed(array.shape[1:])):
        result.append(elementwise.apply(e, operator.mod, rest, extent))
        rest = elementwise.apply(e, operator.floordiv, rest, extent)
    return tuple(map(views.as_view, [rest, *reversed(result)]))


def _complete(view: View, parts: Sequence[Subscript]) -> list[Subscript]:
    """Adds whole slices for an ellipsis, and for the axes that are left out."""
    used = sum(p.ndim if _is_mask(p) else p not in (NONE, _ELLIPSIS) for p in parts)
    if used > view.ndim:
        raise Unsupported(f"too many indices for a {view.ndim}-D array")
    at = parts.index(_ELLIPSIS) + 1 if _ELLIPSIS in parts else len(parts)
    if _ELLIPSIS in parts[at:]:
        raise Unsupported("an index can only have a single ellipsis")
    return [*parts[:at], *[Slice()] * (view.ndim - used), *parts[at:]]


def _layout(view: View, parts: Sequence[Subscript]) -> Layout:
    if all(part in (Slice(), _ELLIPSIS) for part in parts):
        return view.layout
    axes = [part for part in parts if not isinstance(part, Static)]
    while axes and isinstance(axes[0], Number):
        del axes[0]
    is_run = not axes or (
        isinstance(axes[0], Slice) and axes[0].step == ONE and all(p == Slice() for p in axes[1:])
    )
    return max(view.layout, Layout.CONTIGUOUS if is_run else Layout.ORDERED)


@dataclass
class _Selection:
    """What the integers and slices leave of an array, and the arrays that index its axes."""

    view: View
    indexers: dict[int, View]
    #: Where the shape of the indexers goes among the other axes.
    place: int


def _select(e: Emitter, view: View, given: Sequence[Subscript]) -> _Selection:
    parts = _complete(view, given)
    starts: Indices = []
    shape: list[Value] = []
    steps: list[tuple[Value, ...]] = []
    indexers: dict[int, View] = {}
    for part in parts:
        axis = len(starts)
        if part == NONE:
            shape.append(ONE)
            steps.append((ZERO,) * len(view.origin))
        elif isinstance(part, Slice):
            first, step, length = _resolve(e, part, view.shape[axis])
            starts.append(first)
            shape.append(length)
            steps.append(tuple(e.multiply(own, step) for own in view.steps[axis]))
        elif isinstance(part, View):
            if _is_mask(part):
                _check_mask(e, part, view.shape[axis:])
            for indexer in nonzero(e, part) if _is_mask(part) else [part]:
                indexers[len(shape)] = indexer
                shape.append(view.shape[len(starts)])
                steps.append(view.steps[len(starts)])
                starts.append(ZERO)
        elif part != _ELLIPSIS:
            starts.append(position(e, to_index(e, part), view.shape[axis]))
    advanced = [k for k, part in enumerate(parts) if isinstance(part, View | Number)]
    is_together = indexers and advanced[-1] - advanced[0] < len(advanced)
    origin = tuple(views.locate(e, view, starts))
    rest = View(view.buffer, view.kind, tuple(shape), origin, tuple(steps), _layout(view, parts))
    return _Selection(rest, indexers, min(indexers) if is_together else 0)


def _spread(e: Emitter, chosen: _Selection) -> tuple[Shape, Callable[[Indices], Indices]]:
    """The shape that arrays of indices select, and where each of its elements is."""
    view, place = chosen.view, chosen.place
    common = views.broadcast(e, [indexer.shape for indexer in chosen.indexers.values()])
    is_unused = e.compare("eq", views.size(e, common), ZERO)
    readers = {}
    for axis, indexer in chosen.indexers.items():
        if family(indexer.kind) not in "iu":
            raise Unsupported("arrays used as indices must be of integer or boolean type")
        extent = view.shape[axis]

        def is_inside(x: Scalar, extent: Value = extent) -> Value:
            return e.compare("ult", _from_end(e, convert(e, x, int).value, extent), extent)

        is_fine = e.either(is_unused, elementwise.holds_everywhere(e, indexer, is_inside))
        e.check(is_fine, IndexError, OUT_OF_BOUNDS)
        readers[axis] = elementwise.read_as(e, indexer, int, common)
    others = [extent for axis, extent in enumerate(view.shape) if axis not in readers]

    def locate(indices: Indices) -> Indices:
        inner = indices[place : place + len(common)]
        outer = iter(indices[:place] + indices[place + len(common) :])
        return [
            _from_end(e, readers[axis](inner).value, extent) if axis in readers else next(outer)
            for axis, extent in enumerate(view.shape)
        ]

    return [*others[:place], *common, *others[place:]], locate


def is_advanced(parts: Sequence[Subscript]) -> bool:
    """Whether reading gives a copy."""
    return any(isinstance(part, View) for part in parts)


def _whole_mask(e: Emitter, view: View, parts: Sequence[Subscript]) -> View | None:
    if len(parts) != 1 or not _is_mask(parts[0]) or parts[0].ndim != view.ndim:
        return None
    _check_mask(e, parts[0], view.shape)
    return replace(views.as_view(parts[0]), shape=view.shape)


def read(e: Emitter, view: View, parts: Sequence[Subscript]) -> Scalar | View:
    if mask := _whole_mask(e, view, parts):
        view, parts = views.flat(e, view), [runtime.flatnonzero(e, mask)]
    chosen = _select(e, view, parts)
    if not chosen.indexers:
        return chosen.view if chosen.view.ndim else views.load(e, chosen.view, [])
    shape, locate = _spread(e, chosen)
    result = views.generate(e, view.kind, shape, lambda i: views.load(e, chosen.view, locate(i)))
    is_plain = result.ndim == 1 or (list(chosen.indexers) == [0] and view.layout < Layout.ANY)
    return result if is_plain else replace(result, layout=Layout.ANY)


def _set_item(number: Any, kind: Kind) -> None:
    np.zeros(1, kind)[0] = number


def _set_items(number: Any, kind: Kind) -> None:
    np.zeros(2, kind)[np.ones(2, bool)] = number


def to_element(e: Emitter, item: Item, kind: Kind, is_fancy: bool = False) -> Scalar:
    return as_numpy_does(e, as_number(item), kind, _set_items if is_fancy else _set_item)


def assign(e: Emitter, view: View, parts: Sequence[Subscript], item: Item) -> None:
    parts = [elementwise.detach(e, p, view) if isinstance(p, View) else p for p in parts]
    if not isinstance(item, View) and (mask := _whole_mask(e, view, parts)):
        number = to_element(e, item, view.kind, is_fancy=True)

        def step(indices: Indices) -> tuple[Indices, Scalar]:
            is_set = views.load(e, mask, indices).value
            return indices, choose(e, is_set, number, views.load(e, view, indices))

        return views.update(e, view, view.shape, step)
    chosen = _select(e, view, parts)
    target = chosen.view
    if not target.ndim:
        return views.store(e, target, [], to_element(e, item, view.kind))
    if isinstance(item, View):
        item = elementwise.detach(e, item, target)
    else:
        item = to_element(e, item, view.kind, bool(chosen.indexers))
    shape, locate = _spread(e, chosen) if chosen.indexers else (target.shape, list)
    source = views.fit(e, item, shape) if isinstance(item, View) else item
    element = elementwise.read_as(e, source, view.kind, shape)
    views.update(e, target, shape, lambda i: (locate(i), element(i)), not chosen.indexers)
