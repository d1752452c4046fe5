"""The function that Python calls: how arguments become boxes, and boxes results."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ..ir import BOX, Value, integer, quote
from . import views
from .calls import FoundRecursion, Module
from .definition import Assumption, Definition
from .emitter import Emitter, Findings
from .joins import Diverted
from .scalars import options, pack, unpack
from .values import (
    NONE,
    Buffer,
    Item,
    Kind,
    Layout,
    Mixed,
    Scalar,
    Static,
    Unsupported,
    View,
    element_type,
)

ENTRY = "entry"


@dataclass(frozen=True)
class Contiguous:
    """An array in C order, passed as it is."""

    kind: Kind
    ndim: int
    #: The length of the last axis, if that is short enough to unroll.
    width: int | None


@dataclass(frozen=True)
class Strided:
    """Any other array. It is passed as its offset, shape and strides within a span of memory,
    which goes before the first array that lies in it."""

    kind: Kind
    ndim: int
    span: int


#: What the code depends on of an argument.
Form: TypeAlias = "Kind | Contiguous | Strided | Static | tuple[Form, ...]"
#: Makes a result from the next few things that the code returns.
Decoder = Callable[[Iterator[Any], dict[str, Any]], Any]


@dataclass
class Translation:
    text: str
    findings: Findings
    assumptions: list[Assumption]
    #: For each box that is returned, `a` for an array or `n` for a number.
    results: bytes
    #: Makes the result of the call from those. A class is a NumPy scalar's, of the only
    #: one. None takes that as it is, or gives None.
    finish: Callable[..., Any] | None


class _Entry:
    def __init__(self, findings: Findings) -> None:
        self.parameters: list[Value] = []
        self.e = Emitter(ENTRY, self.parameters, findings, is_public=True)
        self.boxes: list[Value] = []
        self.results = bytearray()
        self._spans: dict[int, str] = {}
        self._returned: set[str] = set()

    def _parameter(self) -> Value:
        self.parameters.append(Value(f"%argument{len(self.parameters)}", BOX))
        return self.parameters[-1]

    def _number(self, kind: Kind) -> Scalar:
        type = element_type(kind)
        return unpack(self.e, self.e.pure(f"mat.unbox {self._parameter()} : {type}", type), kind)

    def _array(self, kind: Kind, ndim: int, width: int | None) -> View:
        e, owners = self.e, frozenset([len(self.parameters)])
        extents = (width, *[None] * (ndim - 1)) if ndim > 1 else (None, 1)
        buffer = views.unbox(e, self._parameter(), Buffer(kind, extents, None, owners=owners))
        assert buffer.value
        shape = [views.dimension(e, buffer.value, dim) for dim in reversed(range(ndim))]
        return views.adopt(e, buffer, [*shape[:-1], integer(width) if width else shape[-1]])

    def take(self, form: Form) -> Item:
        if isinstance(form, Contiguous):
            return self._array(form.kind, form.ndim, form.width)
        if isinstance(form, Strided):
            if form.span not in self._spans:
                self._spans[form.span] = self._array(form.kind, 1, None).buffer
            offset, *numbers = (self._number(int).value for _ in range(1 + 2 * form.ndim))
            shape = tuple(map(views.as_extent, numbers[: form.ndim]))
            steps = tuple((stride,) for stride in numbers[form.ndim :])
            return View(self._spans[form.span], form.kind, shape, (offset,), steps, Layout.ANY)
        if isinstance(form, tuple):
            return tuple(map(self.take, form))
        return form if isinstance(form, Static) else self._number(form)

    def _give_number(self, x: Scalar) -> None:
        value = pack(self.e, x)
        self.boxes += self.e.emit(f"mat.box {value} : {value.type}", [BOX])
        self.results += b"n"

    def _give_view(self, view: View) -> Decoder:
        is_first, is_whole = view.buffer not in self._returned, view.layout == Layout.WHOLE
        if is_first:
            self._returned.add(view.buffer)
            self.boxes.append(views.box(self.e, views.current(self.e, view.buffer)))
            self.results += b"a"
        linear = views.linearize(self.e, view)
        for value in view.shape + (() if is_whole else linear.origin + sum(linear.steps, ())):
            self._give_number(Scalar(int, value))
        dtype: np.dtype[Any] = np.dtype(view.kind)

        def decode(stream: Iterator[Any], memories: dict[str, Any]) -> Any:
            memory = memories[view.buffer] = next(stream) if is_first else memories[view.buffer]
            shape = tuple(itertools.islice(stream, view.ndim))
            if is_whole:
                if getattr(memory, "shape", None) != shape:
                    memory = memories[view.buffer] = np.ndarray(shape, dtype, memory)
                return memory
            offset, *strides = (n * dtype.itemsize for n in itertools.islice(stream, view.ndim + 1))
            if 0 in shape:
                return np.empty(shape, dtype)
            return np.ndarray(shape, dtype, memory, offset, strides)

        return decode

    def give(self, item: Item) -> Decoder:
        if isinstance(item, Scalar):
            kind = type(item.kind(0).real) if item.imag else item.kind
            for part in filter(None, (item.value, item.imag)):
                self._give_number(Scalar(kind, part))
            if item.imag:
                return lambda stream, _: item.kind(complex(next(stream), next(stream)))
            return lambda stream, _: item.kind(next(stream))
        if isinstance(item, Mixed):
            choices = self.give((Scalar(int, item.tag), *(x for _, x in options(self.e, item))))
            return lambda stream, memories: (row := choices(stream, memories))[row[0] + 1]
        if isinstance(item, View):
            return self._give_view(item)
        if isinstance(item, tuple):
            parts = [self.give(part) for part in item]
            return lambda stream, memories: tuple([part(stream, memories) for part in parts])
        assert isinstance(item, Static)
        return lambda *_: item.object


def _finish(decode: Decoder, *returned: Any) -> Any:
    return decode(iter(returned), {})


def _translate(definition: Definition, forms: dict[str, Form], module: Module) -> Translation:
    entry = _Entry(module.findings)
    e = entry.e
    finish: Callable[..., Any] | None = None
    e.attributes.append(f"mat.name = {quote(definition.name)}")
    arguments = {name: entry.take(form) for name, form in forms.items()}
    with suppress(Diverted):
        result = module.enter(e, definition, arguments, None)
        views.abandon(e, e.heap.values())
        decode = entry.give(result)
        e.give(entry.boxes)
        if isinstance(result, Scalar) and not result.imag:
            finish = None if result.kind in (bool, int, float) else result.kind
        elif result != NONE:
            finish = partial(_finish, decode)
    if not module.findings.may_run_long:
        # Without a loop nothing would be optimized, although Python may call it in one.
        e.attributes.append("mat.repeated")
    text = "".join(map(str, [e, *module.functions]))
    assumptions = list({(id(a[0]), a[1]): a for a in module.assumptions}.values())
    return Translation(text, module.findings, assumptions, bytes(entry.results), finish)


def translate(definition: Definition, forms: Sequence[Form]) -> Translation:
    named = dict(zip(definition.signature.parameters, forms, strict=True))
    recursive: set[Definition] = set()
    while True:
        try:
            return _translate(definition, named, Module(recursive))
        except FoundRecursion:
            continue
        except Unsupported as error:
            raise definition.error(str(error), definition.tree) from None
