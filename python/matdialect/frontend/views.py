"""Arrays as views of buffers, and the dialect's operations on those.

NumPy's last axis is the dialect's first dimension, so C order is column order. A store updates
its buffer's array in place, and needs no `mat.unshare` because the old value is never used again.
So a write to an argument is a write to the caller's memory.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..ir import BOX, Block, Value, commas, integer, types_of
from .emitter import FALSE, ONE, ZERO, Emitter, within
from .scalars import convert, pack, unpack
from .values import (
    MAX_EXTENT,
    Buffer,
    Item,
    Kind,
    Layout,
    Scalar,
    Unsupported,
    View,
    describe,
    element_type,
    numpy_kind,
)

MAX_RANK = 4
Shape = Sequence[Value]
Indices = list[Value]


def as_view(item: Item) -> View:
    if not isinstance(item, View):
        raise Unsupported(f"an array is needed here, not {describe(item)}")
    return item


def as_extent(value: Value) -> Value:
    return within(value, 0, MAX_EXTENT)


def size(e: Emitter, shape: Shape) -> Value:
    return as_extent(e.product(shape))


def _extents(shape: Shape) -> list[Value]:
    if not 1 <= len(shape) <= MAX_RANK:
        raise Unsupported(f"arrays have 1 to {MAX_RANK} dimensions here, not {len(shape)}")
    return [*reversed(shape), ONE][: max(len(shape), 2)]


def adopt(e: Emitter, buffer: Buffer, shape: Shape) -> View:
    """All of a new buffer."""
    key, rank = e.fresh("buffer"), len(buffer.extents)
    e.heap[key] = buffer
    steps = tuple(
        tuple(ONE if dim == own else ZERO for dim in range(rank))
        for own in reversed(range(len(shape)))
    )
    return View(key, buffer.kind, tuple(map(as_extent, shape)), (ZERO,) * rank, steps, Layout.WHOLE)


def blank(kind: Kind, shape: Shape) -> Buffer:
    return Buffer(numpy_kind(kind), tuple(extent.known for extent in _extents(shape)), None)


def unbox(e: Emitter, box: Value, buffer: Buffer) -> Buffer:
    return replace(buffer, value=e.emit(f"mat.unbox {box} : {buffer.type}", [buffer.type])[0])


def current(e: Emitter, key: str) -> Value:
    value = e.heap[key].value
    if value is None:
        raise Unsupported(
            "this array may or may not share memory with another that has since been written "
            "to; make one of them a .copy()"
        )
    return value


def dimension(e: Emitter, array: Value, dim: int) -> Value:
    return e.pure(f"mat.dim {array}, {dim} : {array.type}", "i64", 0, MAX_EXTENT)


def box(e: Emitter, array: Value) -> Value:
    return e.emit(f"mat.box {array} {{mat.stays_complex}} : {array.type}", [BOX])[0]


def observe(e: Emitter, buffer: Buffer) -> None:
    """Makes the reads and writes so far happen, and happen before what follows."""
    if buffer.value:
        e.emit(f"mat.keep({box(e, buffer.value)})")


def abandon(e: Emitter, buffers: Iterable[Buffer]) -> None:
    """The caller can see a write to its memory, although no operation uses the result."""
    for buffer in buffers:
        if buffer.owners and buffer.is_written:
            observe(e, buffer)


def begin_write(e: Emitter, key: str) -> Value:
    array, buffer = current(e, key), e.heap[key]
    if buffer.is_stand_in:
        raise Unsupported(
            "this array is a copy where NumPy's may be a view, so it cannot be written to; "
            "make it a .copy()"
        )
    for alias in sorted(buffer.aliases):
        observe(e, e.heap[alias])
        e.heap[alias] = replace(e.heap[alias], value=None)
    e.findings.written |= buffer.owners
    return array


def unshare(e: Emitter, key: str) -> None:
    """Lets the optimizer move a buffer that nothing else can see, as a stencil wants."""
    buffer = e.heap[key]
    if buffer.value and not buffer.owners and not buffer.aliases:
        (array,) = e.emit(f"mat.unshare {buffer.value} : {buffer.type}", [buffer.type])
        e.heap[key] = replace(buffer, value=array)


def _end_write(e: Emitter, key: str, text: str) -> None:
    (array,) = e.emit(text, [e.heap[key].type])
    e.heap[key] = replace(e.heap[key], value=array, is_written=True)


def locate(e: Emitter, view: View, indices: Sequence[Value]) -> Indices:
    """The subscripts of the buffer for those of the view."""
    place = list(view.origin)
    for index, steps in zip(indices, view.steps, strict=True):
        place = [e.add(e.multiply(index, step), at) for at, step in zip(place, steps, strict=True)]
    return place


def load(e: Emitter, view: View, indices: Sequence[Value]) -> Scalar:
    array = current(e, view.buffer)
    text = f"mat.load {array}[{commas(locate(e, view, indices))}] : {array.type}"
    return unpack(e, e.pure(text, element_type(view.kind)), view.kind)


def store(e: Emitter, view: View, indices: Sequence[Value], x: Scalar) -> None:
    array, place = begin_write(e, view.buffer), commas(locate(e, view, indices))
    _end_write(e, view.buffer, f"mat.store {array}[{place}] = {pack(e, x)} : {array.type}")


def _indices(body: Block, shape: Shape) -> Indices:
    """The steps of a loop over elements, in NumPy's order."""
    steps = body.arguments[: len(shape)]
    return [within(step, 0, MAX_EXTENT) for step in reversed(steps)]


def _yield(e: Emitter, *values: Value) -> None:
    e.block.lines.append(f"mat.yield {commas(values)} : {types_of(values)}")


def _count_loop(e: Emitter, shape: Shape) -> None:
    e.findings.may_run_long |= any(extent.high > 64 for extent in shape)


def generate(e: Emitter, kind: Kind, shape: Shape, element: Callable[[Indices], Scalar]) -> View:
    """A new array whose elements are a function of their indices."""
    buffer, extents = blank(kind, shape), _extents(shape)
    _count_loop(e, shape)
    with e.region(["i64"] * len(extents)) as body:
        _yield(e, pack(e, convert(e, element(_indices(body, shape)), buffer.kind)))
    text = f"mat.map ({commas(extents)}) -> {buffer.type} {{\n{body}\n}}"
    return adopt(e, replace(buffer, value=e.emit(text, [buffer.type])[0]), shape)


def update(
    e: Emitter,
    view: View,
    shape: Shape,
    step: Callable[[Indices], tuple[Indices, Scalar]],
    is_independent: bool = True,
) -> None:
    """Stores many elements. A step may read of the buffer only the one that it replaces."""
    unshare(e, view.buffer)
    array, extents = begin_write(e, view.buffer), _extents(shape)
    buffer = e.heap[view.buffer]
    _count_loop(e, shape)
    with e.region([*["i64"] * len(extents), array.type]) as body:
        e.heap[view.buffer] = replace(buffer, value=body.arguments[-1])
        indices, x = step(_indices(body, shape))
        _yield(e, pack(e, convert(e, x, view.kind)), *locate(e, view, indices))
    attributes = "attributes {mat.independent}" if is_independent else ""
    text = f"mat.update {array} ({commas(extents)}) : {array.type} {attributes} {{\n{body}\n}}"
    _end_write(e, view.buffer, text)


def repeat(e: Emitter, view: View, count: Value, body: Callable[[Value], None]) -> None:
    """A counted loop whose body changes nothing but one buffer that has no aliases."""
    buffer, trip = e.heap[view.buffer], Value(e.fresh(), "i64", 0, MAX_EXTENT)
    carried = Value(e.fresh(), buffer.type)
    header, inside, end = (e.add_block(e.block, given) for given in ([trip, carried], (), ()))
    e.jump(header, [ZERO, current(e, view.buffer)])
    e.block = header
    e.count_to(trip, count, inside, end)
    e.block, e.heap[view.buffer] = inside, replace(buffer, value=carried)
    body(trip)
    e.jump(header, [e.add(trip, ONE), current(e, view.buffer)])
    e.block, e.heap[view.buffer] = end, replace(buffer, value=carried)


def accumulate(
    e: Emitter,
    shape: Shape,
    initial: Value,
    step: Callable[[Indices, Value], Value],
    attributes: str = "",
) -> Value:
    _count_loop(e, shape)
    with e.region([*["i64"] * len(shape), initial.type]) as body:
        _yield(e, step(_indices(body, shape), body.arguments[-1]))
    header = f"mat.reduce ({commas(reversed(shape))}) from {initial} : {initial.type}"
    return e.pure(f"{header} {attributes} {{\n{body}\n}}", initial.type)


def copy(e: Emitter, view: View, kind: Kind | None = None) -> View:
    return generate(e, kind or view.kind, view.shape, lambda indices: load(e, view, indices))


def like(result: View, *sources: View) -> View:
    """NumPy lays a result out as its operands are, which decides what reshaping it does."""
    is_unknown = result.ndim > 1 and any(source.layout == Layout.ANY for source in sources)
    return replace(result, layout=Layout.ANY) if is_unknown else result


def transpose(view: View, axes: Sequence[int]) -> View:
    if list(axes) == list(range(view.ndim)):
        return view
    shape, steps = (tuple(view.shape[a] for a in axes), tuple(view.steps[a] for a in axes))
    return replace(view, shape=shape, steps=steps, layout=Layout.ANY)


def linearize(e: Emitter, view: View) -> View:
    """The same elements, by their positions in the buffer."""
    if len(view.origin) == 1:
        return view
    array, known = current(e, view.buffer), e.heap[view.buffer].extents

    def flatten(place: Sequence[Value]) -> tuple[Value]:
        position = ZERO
        for dim in reversed(range(len(place))):
            extent = known[dim]
            stride = dimension(e, array, dim) if extent is None else integer(extent)
            position = e.add(e.multiply(position, stride), place[dim])
        return (position,)

    layout = max(view.layout, Layout.CONTIGUOUS)
    return replace(
        view, origin=flatten(view.origin), steps=tuple(map(flatten, view.steps)), layout=layout
    )


def _complete(e: Emitter, shape: Shape, count: Value) -> list[Value]:
    """Works out the extent that is given as -1."""
    message = "cannot reshape the array into this shape"
    given = [extent for extent in shape if extent.known != -1]
    if len(shape) - len(given) > 1:
        raise Unsupported("only one extent can be left unknown")
    total = ONE
    for extent in given:
        # Each factor is held to what keeps the product from overflowing.
        most = e.binary("divui", integer(MAX_EXTENT), e.maximum(total, ONE))
        is_small = e.compare("sle", extent, most if total.known != 1 else integer(MAX_EXTENT))
        e.check(e.both(e.compare("sge", extent, ZERO), is_small), ValueError, message)
        total = as_extent(e.multiply(total, extent))
    rest = ONE
    if len(given) < len(shape):
        e.check(e.compare("ne", total, ZERO), ValueError, message)
        rest = count if total.known == 1 else e.binary("divui", count, total)
    e.check(e.compare("eq", e.multiply(total, rest), count), ValueError, message)
    return [as_extent(rest if extent.known == -1 else extent) for extent in shape]


def share(e: Emitter, key: str, source: str) -> None:
    """Notes that one buffer may be another, or any that that may be."""
    for other in (e.heap[source].aliases | {source}) - {key}:
        for a, b in (key, other), (other, key):
            e.heap[a] = replace(e.heap[a], aliases=e.heap[a].aliases | {b})


def stand_in(e: Emitter, duplicate: View, source: View) -> View:
    """Marks a copy that NumPy may have made a view, so that no write can tell the two apart."""
    e.heap[duplicate.buffer] = replace(e.heap[duplicate.buffer], is_stand_in=True)
    share(e, duplicate.buffer, source.buffer)
    return duplicate


def reshape(e: Emitter, view: View, shape: Shape) -> View:
    shape = _complete(e, shape, size(e, view.shape))
    _extents(shape)
    if view.layout > Layout.CONTIGUOUS:
        view = stand_in(e, copy(e, view), view)
    if tuple(shape) == view.shape:
        return view
    steps = tuple((e.product(shape[axis + 1 :]),) for axis in range(len(shape)))
    return replace(linearize(e, view), shape=tuple(shape), steps=steps)


def flat(e: Emitter, view: View) -> View:
    """All elements in C order, to read at once."""
    if view.ndim == 1:
        return view
    return reshape(e, view if view.layout <= Layout.CONTIGUOUS else copy(e, view), [integer(-1)])


def broadcast(e: Emitter, shapes: Sequence[Shape]) -> list[Value]:
    result = []
    for axis in range(-max(map(len, shapes)), 0):
        extent = ONE
        for shape in shapes:
            own = shape[axis] if len(shape) >= -axis else ONE
            is_one, is_own_one = e.compare("eq", extent, ONE), e.compare("eq", own, ONE)
            agrees = e.either(e.compare("eq", extent, own), e.either(is_one, is_own_one))
            e.check(agrees, ValueError, "operands could not be broadcast together")
            if is_one.known == 1 or is_own_one.known == 0:
                extent = own
            elif own.known != 1:
                extent = e.select(is_one, own, extent)
        result.append(extent)
    return result


def reader(e: Emitter, view: View, shape: Shape) -> Callable[[Indices], Scalar]:
    """Reads `view` as if it had been broadcast to `shape`."""
    is_full = [
        FALSE if own.known == 1 else e.compare("eq", own, extent)
        for own, extent in zip(view.shape, shape[len(shape) - view.ndim :], strict=True)
    ]

    def stretch(index: Value, own: Value, is_same: Value) -> Value:
        if is_same.known is not None:
            return index if is_same.known else ZERO
        general = e.binary("minsi", index, e.subtract(own, ONE))
        return e.pure(f"mat.shortcut {index} if {is_same} else {general}", "i64", 0, MAX_EXTENT)

    return lambda indices: load(
        e, view, list(map(stretch, indices[-view.ndim :], view.shape, is_full))
    )


def fit(e: Emitter, view: View, shape: Shape) -> View:
    """Checks that `view` can be assigned to an array of `shape`."""
    extra = max(view.ndim - len(shape), 0)
    for own, extent in zip(reversed(view.shape), [*reversed(shape), *[ONE] * extra], strict=False):
        agrees = e.either(e.compare("eq", own, extent), e.compare("eq", own, ONE))
        e.check(agrees, ValueError, "could not broadcast the array into the shape of its target")
    return replace(view, shape=view.shape[extra:], steps=view.steps[extra:])
