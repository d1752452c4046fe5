"""The arguments of a function under `@jit`: what its code depends on, and what is passed."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Collection, Hashable, Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

from .frontend.boundary import Contiguous, Form, Strided
from .frontend.definition import Definition
from .frontend.values import PYTHON_KINDS, Static, Unsupported, kind_of

Array = np.ndarray[Any, Any]
#: As in python/native/Dispatch.cpp.
_MAX_WIDTH = 4
_TANGLED = "arguments overlap in parts of their elements, and one is written to"


def _bounds(array: Array) -> tuple[int, int]:
    """The first address of the elements, and the one after them."""
    start = array.__array_interface__["data"][0]
    if array.size == 0:
        return start, start
    reaches = [
        (extent - 1) * stride for extent, stride in zip(array.shape, array.strides, strict=True)
    ]
    below, above = sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches)
    return start + below, start + above + array.itemsize


def _is_aligned(array: Array) -> bool:
    """One that came over a network may not be, and is passed as a copy."""
    return array.flags.aligned and not any(stride % array.itemsize for stride in array.strides)


def _span(arrays: list[Array]) -> Array:
    """A vector of all the memory that `arrays` lie in."""
    start, end = min(_bounds(a)[0] for a in arrays), max(_bounds(a)[1] for a in arrays)
    interface = {
        "data": (start, not all(array.flags.writeable for array in arrays)),
        "shape": ((end - start) // arrays[0].itemsize,),
        "typestr": arrays[0].dtype.str,
        "version": 3,
    }
    return np.asarray(SimpleNamespace(__array_interface__=interface, keeps=arrays))


class Arguments:
    def __init__(self, definition: Definition, given: Mapping[str, Any]) -> None:
        self._definition, self._given = definition, given
        #: Arrays that go in one span, by their identities.
        self._groups: dict[int, list[Array]] = {}
        self._describe()

    def _describe(self) -> None:
        self.boxes: list[Any] = []
        self._arrays: list[tuple[int, Array]] = []
        self._spans: dict[int, int] = {}
        forms = []
        for name, thing in self._given.items():
            try:
                forms.append(self._add(thing))
            except Unsupported as error:
                raise self._definition.error(f"for '{name}': {error}") from None
        self.forms = tuple(forms)

    def _add(self, thing: Any) -> Form:
        if type(thing) in PYTHON_KINDS or isinstance(thing, np.number | np.bool_):
            self.boxes.append(thing)
            return kind_of(thing)
        if type(thing) in (np.ndarray, np.memmap) and thing.ndim:
            return self._add_array(np.asarray(thing))
        if type(thing) is tuple:
            return tuple(map(self._add, thing))
        is_fixed = thing is None or isinstance(thing, str | np.dtype) or callable(thing)
        if is_fixed and isinstance(thing, Hashable):
            return Static(thing)
        what = "0-D array" if type(thing) is np.ndarray else type(thing).__name__
        raise Unsupported(f"a {what} is not supported; pass a number, an array or a tuple")

    def _add_array(self, array: Array) -> Form:
        kind, size = kind_of(array), array.itemsize
        if array.ndim > 4:
            raise Unsupported("an array has at most 4 dimensions here")
        if (array.flags.c_contiguous and id(array) not in self._groups) or not _is_aligned(array):
            self._arrays.append((len(self.boxes), array))
            self.boxes.append(array if _is_aligned(array) else array.copy())
            is_narrow = array.ndim > 1 and 0 < array.shape[-1] <= _MAX_WIDTH
            return Contiguous(kind, array.ndim, array.shape[-1] if is_narrow else None)
        group = self._groups.get(id(array), [array])
        if id(group[0]) not in self._spans:
            self._spans[id(group[0])] = len(self.boxes)
            self.boxes.append(_span(group))
        position = self._spans[id(group[0])]
        self._arrays.append((position, array))
        offset = array.__array_interface__["data"][0] - _bounds(self.boxes[position])[0]
        steps = [offset, *array.strides] if array.size else [0] * (1 + array.ndim)
        if steps[0] % size:
            raise ValueError(_TANGLED)
        self.boxes += [steps[0] // size, *array.shape, *(step // size for step in steps[1:])]
        return Strided(kind, array.ndim, position)

    def join_overlapping(self, written: Collection[int]) -> bool:
        """Makes one buffer of each array that is written to and all that may share its memory,
        so that each sees the other's writes. Says whether there were any."""
        targets = [array for position, array in self._arrays if position in written]
        if not all(target.flags.writeable for target in targets):
            raise ValueError("assignment destination is read-only")
        if not all(map(_is_aligned, targets)):
            raise ValueError("an array that is written to must be aligned; pass a .copy()")
        for position, target in self._arrays:
            for other_position, other in self._arrays if position in written else ():
                if position != other_position and np.may_share_memory(target, other):
                    self._join(target, other)
        if self._groups:
            self._describe()
        return bool(self._groups)

    def _join(self, first: Array, second: Array) -> None:
        if first.dtype != second.dtype or not _is_aligned(second):
            raise ValueError(_TANGLED)
        group = [*self._groups.get(id(first), [first]), *self._groups.get(id(second), [second])]
        unique = list({id(array): array for array in group}.values())
        self._groups.update(dict.fromkeys(map(id, unique), unique))
