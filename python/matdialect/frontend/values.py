"""What an expression is while its function is being compiled."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ..ir import Value

#: The class of a number: `int`, `float`, `numpy.uint8`.
Kind: TypeAlias = type

PYTHON_KINDS: tuple[Kind, ...] = (bool, int, float, complex)
_NUMPY_KINDS: dict[str, Kind] = {
    name: np.dtype(name).type
    for name in ["bool", "float32", "float64", "complex64", "complex128"]
    + [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
}
#: No array is longer, as the runtime sees to.
MAX_EXTENT = 2**48


class Unsupported(Exception):
    """Becomes a CompileError at the line being compiled."""


def numpy_kind(dtype: Any) -> Kind:
    dtype = np.dtype(dtype)
    if dtype.name not in _NUMPY_KINDS or not dtype.isnative:
        raise Unsupported(f"the dtype {dtype} is not supported")
    return _NUMPY_KINDS[dtype.name]


def kind_of(example: Any) -> Kind:
    """The kind of a number, or of the elements of an array."""
    return type(example) if type(example) in PYTHON_KINDS else numpy_kind(example.dtype)


@cache
def family(kind: Kind) -> str:
    """NumPy's letter: b, i, u, f or c."""
    return str(np.dtype(kind).kind)


def is_whole(kind: Kind) -> bool:
    return family(kind) in "biu"


@cache
def width(kind: Kind) -> int:
    """The bits of a number, or of each part of a complex one."""
    return {"b": 1, "c": 4}.get(family(kind), 8) * int(np.dtype(kind).itemsize)


@cache
def limits(kind: Kind) -> tuple[int, int]:
    return (0, 1) if family(kind) == "b" else (int(np.iinfo(kind).min), int(np.iinfo(kind).max))


def register_type(kind: Kind) -> str:
    """The type that `arith` computes a number, or each of its parts, in."""
    return f"{'i' if is_whole(kind) else 'f'}{width(kind)}"


def element_type(kind: Kind) -> str:
    """The type that `mat` keeps a number in."""
    form = {"i": "s{}", "u": "u{}", "c": "complex<{}>"}.get(family(kind), "{}")
    return form.format(register_type(kind))


@dataclass(frozen=True, slots=True)
class Scalar:
    kind: Kind
    value: Value
    imag: Value | None = None
    #: The number itself, if it is a constant.
    literal: Any = field(default=None, compare=False)
    #: The same number in the `i64` or `f64` that it was taken from.
    wide: Value | None = None


@dataclass(frozen=True, slots=True)
class Mixed:
    """A number whose kind depends on the path taken, as `total` after `total = 0` and a loop
    that adds floats. It is `kinds[tag]`. The kinds share registers, so an operation that is the
    same for all of them never looks at the tag."""

    kinds: tuple[Kind, ...]
    tag: Value
    #: Holds the integers, unless there are floats too and `real` can hold them exactly.
    whole: Value | None
    real: Value | None
    imag: Value | None


Number: TypeAlias = Scalar | Mixed


class Layout(IntEnum):
    """What is known of the order of a view's elements. Each implies the next."""

    WHOLE = 0
    CONTIGUOUS = 1
    #: An array computed from it is in C order.
    ORDERED = 2
    ANY = 3


@dataclass(frozen=True, slots=True)
class View:
    """An array. Its element `(i, j)` is at `origin + i * steps[0] + j * steps[1]` in a buffer.
    Those have one entry for each dimension of the buffer, or a single linear one."""

    buffer: str
    kind: Kind
    shape: tuple[Value, ...]
    origin: tuple[Value, ...]
    steps: tuple[tuple[Value, ...], ...]
    layout: Layout

    @property
    def ndim(self) -> int:
        return len(self.shape)


@dataclass(frozen=True, slots=True)
class Buffer:
    """Python's mutable memory, as the latest of a chain of `!mat.array` values."""

    kind: Kind
    #: In the dialect's order, which is the reverse of NumPy's.
    extents: tuple[int | None, ...]
    #: None after a write to an alias, since the dialect cannot say what it holds then.
    value: Value | None
    #: The other buffers that are this one on some paths.
    aliases: frozenset[str] = frozenset()
    #: The arguments whose memory it may be.
    owners: frozenset[int] = frozenset()
    is_written: bool = False
    #: A copy that stands for what NumPy may have made a view, so it must not be written.
    is_stand_in: bool = False

    @property
    def type(self) -> str:
        extents = "".join(f"{'?' if extent is None else extent}x" for extent in self.extents)
        return f"!mat.array<{extents}{element_type(self.kind)}>"


@dataclass(frozen=True, slots=True)
class Static:
    """An object that exists only while compiling: None, a module, a function, a dtype."""

    object: Any


@dataclass(frozen=True, slots=True)
class Maybe:
    """The content of a variable that some paths do not assign."""

    is_bound: Value
    item: "Item"


Item: TypeAlias = "Number | View | Static | Maybe | tuple[Item, ...]"
NONE = Static(None)


def buffers_in(item: Item) -> Iterator[str]:
    if isinstance(item, View):
        yield item.buffer
    elif isinstance(item, Maybe):
        yield from buffers_in(item.item)
    elif isinstance(item, tuple):
        for part in item:
            yield from buffers_in(part)


def describe(item: Item) -> str:
    """For messages."""
    match item:
        case Scalar():
            return f"a number of type {item.kind.__name__}"
        case Mixed():
            return f"a number of type {' or '.join(kind.__name__ for kind in item.kinds)}"
        case View():
            return f"a {item.ndim}-D array of {item.kind.__name__}"
        case Static():
            return repr(item.object)
        case Maybe():
            return describe(item.item)
    return f"a tuple of {len(item)}"
