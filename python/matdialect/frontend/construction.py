"""NumPy's functions that make arrays or rearrange them."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..ir import Value, commas, integer
from . import arithmetic, elementwise, integers, runtime, subscripts, views
from .emitter import ONE, ZERO, Emitter
from .reductions import as_axis, as_kind
from .scalars import (
    as_number,
    constant,
    convert,
    convert_exactly,
    from_index,
    kinds_of,
    pack,
    to_index,
)
from .subscripts import Slice
from .values import NONE, Item, Kind, Layout, Scalar, Unsupported, View, is_whole, numpy_kind
from .views import Indices, Shape, as_view

_ZERO, _ONE = constant(0), constant(1)


def _integers(e: Emitter, item: Item) -> list[Value]:
    return [to_index(e, part) for part in (item if isinstance(item, tuple) else [item])]


def _shape(e: Emitter, item: Item) -> list[Value]:
    shape = _integers(e, item)
    for extent in shape:
        e.check(e.compare("sge", extent, ZERO), ValueError, "negative dimensions are not allowed")
    return shape


def _filled(e: Emitter, shape: Shape, item: Item, kind: Kind) -> View:
    source = views.fit(e, item, shape) if isinstance(item, View) else item
    return views.generate(e, kind, shape, elementwise.read_as(e, source, kind, shape))


def _natural_kind(e: Emitter, items: Sequence[Item]) -> Kind:
    """What `numpy.array` would make of these."""
    return elementwise.decide(e, items, lambda s: numpy_kind(np.result_type(*map(_typed, s))))


def _typed(sample: Any) -> Any:
    return np.asarray(sample).dtype


def _full(e: Emitter, shape: Item, fill_value: Item, dtype: Item = NONE) -> View:
    kind = _natural_kind(e, [fill_value]) if dtype == NONE else as_kind(dtype, float)
    return _filled(e, _shape(e, shape), fill_value, kind)


def _full_like(e: Emitter, a: Item, fill_value: Item, dtype: Item = NONE) -> View:
    a = as_view(a)
    return views.like(_filled(e, a.shape, fill_value, as_kind(dtype, a.kind)), a)


def _uniform(number: Scalar) -> Callable[..., Item]:
    return lambda e, shape, dtype=NONE: _filled(e, _shape(e, shape), number, as_kind(dtype, float))


def _uniform_like(number: Scalar) -> Callable[..., Item]:
    return lambda e, a, dtype=NONE: _full_like(e, a, number, dtype)


def _eye(e: Emitter, N: Item, M: Item = NONE, *, dtype: Item = NONE) -> View:
    shape = _shape(e, (N, N if M == NONE else M))
    kind = as_kind(dtype, float)
    return views.generate(e, kind, shape, lambda i: from_index(e.compare("eq", *i), bool))


def _arange(
    e: Emitter, start: Item, stop: Item = NONE, step: Item = _ONE, dtype: Item = NONE
) -> View:
    given = [_ZERO, start, step] if stop == NONE else [start, stop, step]
    natural = _natural_kind(e, [*given, _ZERO])
    kind, working = as_kind(dtype, natural), int if is_whole(natural) else float
    if is_whole(kind) and working is float:
        raise Unsupported("arange() of floats with an integer dtype is not supported")
    first, end, stride = (convert_exactly(e, as_number(x), working) for x in given)
    distance = arithmetic.apply(e, operator.sub, end, first)
    trips = arithmetic.apply(e, np.ceil, arithmetic.apply(e, operator.truediv, distance, stride))
    count = e.maximum(convert_exactly(e, trips, int).value, ZERO)
    if working is int and stride.literal == 1:
        count = e.maximum(convert(e, distance, int).value, ZERO)
    # NumPy steps by the difference of the first two elements, as they are rounded.
    origin, second = (
        convert(e, x, kind) for x in (first, arithmetic.apply(e, np.add, first, stride))
    )
    delta = arithmetic.apply(e, operator.sub, second, origin)

    def element(indices: Indices) -> Scalar:
        offset = arithmetic.apply(e, operator.mul, convert(e, from_index(indices[0]), kind), delta)
        return convert(e, arithmetic.apply(e, operator.add, origin, offset), kind)

    return views.generate(e, kind, [count], element)


def _leaves(item: Item) -> tuple[list[int], list[Item]]:
    if not isinstance(item, tuple):
        return [], [item]
    parts = [_leaves(part) for part in item]
    if any(shape != parts[0][0] for shape, _ in parts):
        raise Unsupported("the rows of an array must have one length")
    return [len(item), *(parts[0][0] if parts else [])], [x for _, row in parts for x in row]


def array(e: Emitter, object: Item, dtype: Item = NONE) -> View:
    if isinstance(object, View):
        return views.like(views.copy(e, object, as_kind(dtype, object.kind)), object)
    extents, leaves = _leaves(object)
    if any(isinstance(leaf, View) for leaf in leaves):
        return _asarray(e, _stack(e, object), dtype)
    shape = list(map(integer, extents))
    kind = as_kind(dtype, float)
    if dtype == NONE and leaves:
        distinct = {kinds_of(as_number(leaf)): leaf for leaf in leaves}
        kind = _natural_kind(e, list(distinct.values()))
    if not leaves:
        return _filled(e, shape, _ZERO, kind)
    buffer = views.blank(kind, shape)
    elements = [pack(e, subscripts.to_element(e, leaf, kind)) for leaf in leaves]
    (value,) = e.emit(f"mat.from_elements {commas(elements)} : {buffer.type}", [buffer.type])
    return views.adopt(e, replace(buffer, value=value), shape)


def _asarray(e: Emitter, a: Item, dtype: Item = NONE) -> View:
    return a if isinstance(a, View) and as_kind(dtype, a.kind) is a.kind else array(e, a, dtype)


def _concatenate(e: Emitter, arrays: Item, axis: Item = _ZERO) -> View:
    if not isinstance(arrays, tuple) or not arrays:
        raise Unsupported("a tuple of arrays is needed here")
    parts = [_asarray(e, part) for part in arrays]
    if any(part.ndim != parts[0].ndim for part in parts):
        raise Unsupported("all the arrays must have the same number of dimensions")
    along, shape, ends = as_axis(axis, parts[0].ndim), list(parts[0].shape), [ZERO]
    for part in parts:
        for own, extent in (
            pair for k, pair in enumerate(zip(part.shape, shape, strict=True)) if k != along
        ):
            e.check(e.compare("eq", own, extent), ValueError, "the shapes of the arrays differ")
        ends.append(e.add(ends[-1], part.shape[along]))
    shape[along] = ends[-1]
    result = _filled(e, shape, _ZERO, _natural_kind(e, parts))
    for part, start in zip(parts, ends, strict=False):
        corner = [start if k == along else ZERO for k in range(result.ndim)]
        room = replace(result, shape=part.shape, origin=tuple(views.locate(e, result, corner)))
        subscripts.assign(e, room, [], part)
    return views.like(result, *parts)


def _stack(e: Emitter, arrays: Item, axis: Item = _ZERO) -> View:
    if not isinstance(arrays, tuple):
        raise Unsupported("a tuple of arrays is needed here")
    parts = [_asarray(e, part) for part in arrays]
    lifted = (subscripts.read(e, p, [*[Slice()] * as_axis(axis, p.ndim + 1), NONE]) for p in parts)
    return _concatenate(e, tuple(lifted), axis)


def _transpose(_: Emitter, a: Item, axes: Item = NONE) -> View:
    a = as_view(a)
    order = list(reversed(range(a.ndim)))
    if axes != NONE:
        order = [as_axis(axis, a.ndim) for axis in (axes if isinstance(axes, tuple) else [axes])]
    if sorted(order) != list(range(a.ndim)):
        raise Unsupported("the axes do not match the array")
    return views.transpose(a, order)


def _roll(e: Emitter, a: Item, shift: Item, axis: Item = NONE) -> View:
    a = as_view(a)
    if axis == NONE:
        return views.reshape(e, _roll(e, views.flat(e, a), shift, _ZERO), a.shape)
    along = as_axis(axis, a.ndim)
    extent = a.shape[along]
    cut = integers.remainder(
        e, Scalar(int, to_index(e, shift)), Scalar(int, e.maximum(extent, ONE))
    )
    lead = [Slice()] * along
    middle = e.subtract(extent, cut.value)
    halves = (subscripts.read(e, a, [*lead, part]) for part in (Slice(middle), Slice(ZERO, middle)))
    return replace(_concatenate(e, tuple(halves), axis), shape=a.shape)


def _ravel(e: Emitter, a: Item) -> View:
    a = as_view(a)
    return views.reshape(e, a, [views.size(e, a.shape)])


def _contiguous(e: Emitter, a: Item) -> View:
    a = as_view(a)
    return views.reshape(e, a, a.shape) if a.layout > Layout.CONTIGUOUS else a


def _fill(e: Emitter, a: Item, value: Item) -> Item:
    subscripts.assign(e, as_view(a), [], as_number(value))
    return NONE


def _sort_in_place(e: Emitter, a: Item) -> Item:
    subscripts.assign(e, as_view(a), [], runtime.sort(e, as_view(a)))
    return NONE


def _reshape(e: Emitter, a: Item, shape: Item) -> View:
    return views.reshape(e, as_view(a), _integers(e, shape))


def _gathered(items: tuple[Item, ...]) -> Item:
    return items[0] if len(items) == 1 else items or NONE


FUNCTIONS: dict[object, Callable[..., Item]] = {
    **dict.fromkeys([np.zeros, np.empty], _uniform(_ZERO)),
    **dict.fromkeys([np.zeros_like, np.empty_like], _uniform_like(_ZERO)),
    np.ones: _uniform(_ONE),
    np.ones_like: _uniform_like(_ONE),
    np.full: _full,
    np.full_like: _full_like,
    np.eye: _eye,
    np.identity: lambda e, n, dtype=NONE: _eye(e, n, dtype=dtype),
    np.arange: _arange,
    np.array: array,
    np.asarray: _asarray,
    np.ascontiguousarray: _contiguous,
    np.copy: lambda e, a: array(e, a),
    np.concatenate: _concatenate,
    np.stack: _stack,
    np.transpose: _transpose,
    np.reshape: _reshape,
    np.ravel: _ravel,
    np.roll: _roll,
    np.sort: lambda e, a: runtime.sort(e, as_view(a)),
    np.flatnonzero: lambda e, a: runtime.flatnonzero(e, as_view(a)),
    np.nonzero: lambda e, a: subscripts.nonzero(e, as_view(a)),
}
#: The methods that differ from the function of their name.
METHODS: dict[str, Callable[..., Item]] = {
    "astype": lambda e, a, dtype: array(e, a, dtype),
    "copy": lambda e, a: views.copy(e, a),
    "fill": _fill,
    "flatten": lambda e, a: _ravel(e, views.copy(e, a)),
    "reshape": lambda e, a, *shape: _reshape(e, a, _gathered(shape)),
    "sort": _sort_in_place,
    "transpose": lambda e, a, *axes: _transpose(e, a, _gathered(axes)),
}
