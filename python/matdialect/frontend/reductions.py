"""Sums, extremes and products of matrices."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import math
import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from ..ir import INT_MAX, Value, integer
from . import arithmetic, elementwise, floats, runtime, views
from .arithmetic import Operation
from .elementwise import Reader
from .emitter import FALSE, ONE, ZERO, Emitter
from .scalars import constant, convert, from_index, pack, unpack
from .values import (
    NONE,
    Item,
    Kind,
    Layout,
    Scalar,
    Static,
    Unsupported,
    View,
    describe,
    family,
    is_whole,
    limits,
    numpy_kind,
)
from .views import Indices, Shape

NO = constant(False)
#: Makes one number of the elements within a shape.
Fold = Callable[[Shape, Reader], Scalar]


def fixed(item: Item, what: str) -> int:
    if not isinstance(item, Scalar) or item.literal is None or not is_whole(item.kind):
        raise Unsupported(f"{what} must be a constant")
    return int(item.literal)


def as_axis(item: Item, ndim: int) -> int:
    axis = fixed(item, "the axis")
    if not -ndim <= axis < ndim:
        raise Unsupported(f"axis {axis} is out of bounds for a {ndim}-D array")
    return axis % ndim


def as_kind(dtype: Item, default: Kind) -> Kind:
    if not isinstance(dtype, Static):
        raise Unsupported(f"a dtype is needed here, not {describe(dtype)}")
    try:
        return numpy_kind(default if dtype == NONE else dtype.object)
    except TypeError as error:
        raise Unsupported(str(error)) from None


def _axes(a: View, axis: Item) -> list[int]:
    if axis == NONE:
        return list(range(a.ndim))
    axes = sorted(as_axis(item, a.ndim) for item in (axis if isinstance(axis, tuple) else [axis]))
    if not axes or len(set(axes)) < len(axes):
        raise Unsupported("the axes must differ, and there must be one")
    return axes


def _count(e: Emitter, a: View, axis: Item) -> Value:
    return views.size(e, [a.shape[k] for k in _axes(a, axis)])


def _along(e: Emitter, a: View, axis: Item, keepdims: Item, kind: Kind, fold: Fold) -> Item:
    axes, keeps = _axes(a, axis), fixed(keepdims, "keepdims")
    kept = [k for k in range(a.ndim) if keeps or k not in axes]

    def element(outer: Indices) -> Scalar:
        def read(inner: Indices) -> Scalar:
            place = dict(zip(kept, outer, strict=True)) | dict(zip(axes, inner, strict=True))
            return views.load(e, a, [place[k] for k in range(a.ndim)])

        return fold([a.shape[k] for k in axes], read)

    shape = [ONE if k in axes else a.shape[k] for k in kept]
    return views.like(views.generate(e, kind, shape, element), a) if kept else element([])


def _combine(e: Emitter, ufunc: Operation, so_far: Scalar, x: Scalar) -> Scalar:
    kind = so_far.kind
    x = convert(e, x, kind)
    if family(kind) == "f" and ufunc in (np.maximum, np.minimum):
        # Unlike a comparison and a select, these vectorize as reductions.
        return Scalar(kind, e.binary(f"{ufunc.__name__}f", so_far.value, x.value))
    return convert(e, arithmetic.Plan(ufunc, (kind, kind), kind).compute(e, [so_far, x]), kind)


def _fold(e: Emitter, ufunc: Operation, initial: Scalar, shape: Shape, read: Reader) -> Scalar:
    kind = initial.kind

    def step(first: Indices, so_far: Value) -> Value:
        if len(shape) > 1:
            x = _fold(e, ufunc, initial, shape[1:], lambda rest: read(first + rest))
        else:
            x = read(first)
        return pack(e, _combine(e, ufunc, unpack(e, so_far, kind), x))

    in_lanes = family(kind) == "f" and ufunc is np.add and len(shape) == 1
    attributes = "attributes {mat.lanes}" if in_lanes else ""
    return unpack(e, views.accumulate(e, shape[:1], pack(e, initial), step, attributes), kind)


def _reduce(
    e: Emitter, a: View, axis: Item, keepdims: Item, ufunc: Operation, initial: Scalar
) -> Item:
    """Across long rows it takes in a row at a time, so that it reads memory in order."""
    along, *others = _axes(a, axis)
    if others or along == a.ndim - 1 or a.shape[-1].high <= 4 or a.layout == Layout.ANY:
        return _along(e, a, axis, keepdims, initial.kind, partial(_fold, e, ufunc, initial))
    keeps = bool(fixed(keepdims, "keepdims"))
    shape = [*a.shape[:along], *[ONE] * keeps, *a.shape[along + 1 :]]
    result = views.generate(e, initial.kind, shape, lambda _: initial)

    def take_in(row: Value, indices: Indices) -> tuple[Indices, Scalar]:
        x = views.load(e, a, [*indices[:along], row, *indices[along + keeps :]])
        return indices, _combine(e, ufunc, views.load(e, result, indices), x)

    views.repeat(
        e, result, a.shape[along], lambda row: views.update(e, result, shape, partial(take_in, row))
    )
    return result


def _arithmetic(function: Operation, ufunc: np.ufunc) -> Callable[..., Item]:
    def reduce(
        e: Emitter, a: Item, axis: Item = NONE, dtype: Item = NONE, *, keepdims: Item = NO
    ) -> Item:
        a = views.as_view(a)
        kind = as_kind(dtype, arithmetic.result_kind(function, [np.ones(1, a.kind)]))
        return _reduce(e, a, axis, keepdims, ufunc, constant(kind(ufunc.identity)))

    return reduce


def _counting(kind: Kind, ufunc: np.ufunc) -> Callable[..., Item]:
    def reduce(e: Emitter, a: Item, axis: Item = NONE, *, keepdims: Item = NO) -> Item:
        def fold(shape: Shape, read: Reader) -> Scalar:
            initial = constant(kind(ufunc.identity))
            return _fold(e, ufunc, initial, shape, lambda i: convert(e, read(i), np.bool_))

        return _along(e, views.as_view(a), axis, keepdims, kind, fold)

    return reduce


total = _arithmetic(np.sum, np.add)


def _count_nonzero(e: Emitter, a: Item, axis: Item = NONE, *, keepdims: Item = NO) -> Item:
    count = _counting(np.int64, np.add)(e, a, axis, keepdims=keepdims)
    return convert(e, count, type(np.count_nonzero([]))) if isinstance(count, Scalar) else count


def _mean(e: Emitter, a: Item, axis: Item = NONE, *, keepdims: Item = NO) -> Item:
    a = views.as_view(a)
    kind = np.float64 if is_whole(a.kind) else a.kind
    count = convert(e, from_index(_count(e, a, axis)), kind)
    summed = total(e, a, axis, Static(kind), keepdims=keepdims)
    return elementwise.apply(e, operator.truediv, summed, count)


def _extreme(ufunc: np.ufunc, finds_place: bool) -> Callable[..., Item]:
    def reduce(e: Emitter, a: Item, axis: Item = NONE, *, keepdims: Item = NO) -> Item:
        a = views.as_view(a)
        if family(a.kind) == "c":
            raise Unsupported("complex numbers have no order")
        message = f"an empty array has no {ufunc.__name__}"
        e.check(e.compare("ne", _count(e, a, axis), ZERO), ValueError, message)
        ends = limits(a.kind) if is_whole(a.kind) else (-math.inf, math.inf)
        worst = constant(a.kind(ends[ufunc is np.minimum]))
        if not finds_place:
            return _reduce(e, a, axis, keepdims, ufunc, worst)

        def place(shape: Shape, read: Reader) -> Scalar:
            wanted = _fold(e, ufunc, worst, shape, read)

            def candidate(indices: Indices) -> Scalar:
                x, position = read(indices), ZERO
                for index, extent in zip(indices, shape, strict=True):
                    position = e.add(e.multiply(position, extent), index)
                is_nan = FALSE if is_whole(x.kind) else floats.is_nan(e, x)
                is_it = e.either(arithmetic.compare(e, "eq", x, wanted), is_nan)
                return Scalar(np.int64, e.select(is_it, position, integer(INT_MAX)))

            return _fold(e, np.minimum, constant(np.int64(INT_MAX)), shape, candidate)

        return _along(e, a, axis, keepdims, np.int64, place)

    return reduce


def matmul(e: Emitter, first: Item, second: Item) -> Item:
    a, b = views.as_view(first), views.as_view(second)
    if max(a.ndim, b.ndim) > 2:
        raise Unsupported("a product of arrays with more than two dimensions is not supported")
    length = a.shape[-1]
    e.check(e.compare("eq", length, b.shape[0]), ValueError, "the shapes of a product do not match")
    kind = numpy_kind(np.result_type(a.kind, b.kind))
    shape = [*a.shape[:-1], *b.shape[1:]]
    is_tiny = max(extent.high for extent in (length, *b.shape[1:])) <= 4
    runs_along_rows = b.ndim == 1 and (a.ndim == 1 or a.layout < Layout.ANY)
    if not (is_whole(kind) or is_tiny or runs_along_rows):
        if b.ndim == 1:
            a, b = b, views.transpose(a, [1, 0])
        return runtime.multiply(e, a, b, kind, shape)
    times = arithmetic.Plan(np.multiply, (kind, kind), kind)

    def element(outer: Indices) -> Scalar:
        def term(inner: Indices) -> Scalar:
            x = views.load(e, a, outer[: a.ndim - 1] + inner)
            y = views.load(e, b, inner + outer[a.ndim - 1 :])
            return convert(e, times.compute(e, [convert(e, x, kind), convert(e, y, kind)]), kind)

        return _fold(e, np.add, constant(kind(0)), [length], term)

    return views.generate(e, kind, shape, element) if shape else element([])


def _dot(e: Emitter, a: Item, b: Item) -> Item:
    if isinstance(a, View) and isinstance(b, View):
        return matmul(e, a, b)
    raise Unsupported("dot() takes two arrays; multiply by a number with *")


FUNCTIONS: dict[object, Callable[..., Item]] = {
    np.sum: total,
    np.prod: _arithmetic(np.prod, np.multiply),
    np.any: _counting(np.bool_, np.logical_or),
    np.all: _counting(np.bool_, np.logical_and),
    np.count_nonzero: _count_nonzero,
    np.mean: _mean,
    **dict.fromkeys([np.min, np.amin], _extreme(np.minimum, finds_place=False)),
    **dict.fromkeys([np.max, np.amax], _extreme(np.maximum, finds_place=False)),
    np.argmin: _extreme(np.minimum, finds_place=True),
    np.argmax: _extreme(np.maximum, finds_place=True),
    np.matmul: matmul,
    np.dot: _dot,
}
