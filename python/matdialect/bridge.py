"""The half of the conversions that is easier in Python. The extension module calls it."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import os
import re
import sys
import threading
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import _native
from .errors import CompileError, MatlabError, StackEntry, with_stack

_DTYPES = {"double": "float64", "single": "float32", "logical": "bool", "char": "uint16"}


class MatlabObject:
    """A value that stays in MATLAB, to be passed back to the program that made it."""

    def __init__(self, value: _native.Value) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"<MATLAB {self.value.class_name}>"


class Handle(MatlabObject):
    """A function handle."""

    def __call__(self, *arguments: Any, nargout: int | None = None) -> Any:
        """Gives one result as it is and several as a tuple. By default it asks for one, if
        the function has any."""
        if nargout is None:
            nargout = int(self.value.num_results > 0)
        elif not 0 <= nargout <= 1 << 20:
            raise ValueError(f"nargout cannot be {nargout}")
        elif nargout == 0:
            self.value.call(0, arguments)
            return None
        results = self.value.call(nargout, arguments)
        return tuple(results) if nargout > 1 else results[0]


def _sparse_parts(matrix: Any) -> tuple[Any, ...]:
    matrix = matrix.tocsc()
    matrix.check_format()
    data = matrix.data
    imaginary = data.imag if data.dtype.kind == "c" else data[:0]
    return (
        *matrix.shape,
        *(part.astype(np.int64).tobytes() for part in (matrix.indptr, matrix.indices)),
        *(part.astype(np.float64).tobytes() for part in (data.real, imaginary)),
        data.dtype.kind == "b",
    )


def _container(form: str, items: Any, shape: tuple[int, ...]) -> tuple[str, Any, bytes]:
    return form, items, np.array((1, 1, *shape)[-max(len(shape), 2) :], np.int64).tobytes()


def _adapt_array(array: np.ndarray[Any, Any]) -> tuple[str, Any, bytes]:
    dtype = array.dtype
    if dtype.names:
        items = [{name: item[name] for name in dtype.names} for item in array.ravel("F")]
        return _container("struct", items, array.shape)
    if dtype.kind in "OUT":
        form = "cell" if dtype.kind == "O" else "string"
        return _container(form, array.ravel("F").tolist(), array.shape)
    if dtype.kind not in "biufc" or dtype.char in "egG" or array.ndim > 32:
        raise TypeError(f"a {array.ndim}-D array of {dtype} has no counterpart in MATLAB")
    return "same", np.array(array, dtype.name, order="F"), b""


def adapt(thing: Any) -> tuple[str, Any, bytes]:
    """Says what to make of an object that is no plain number, text or array in column order:
    the form, its content, and the extents of a container."""
    if isinstance(thing, list | tuple):
        return _container("cell", thing, (1, len(thing)) if thing else (0, 0))
    if isinstance(thing, Mapping):
        return _container("struct", [thing], ())
    if isinstance(thing, MatlabObject):
        return "same", thing.value, b""
    if thing is None:
        return "same", np.empty((0, 0)), b""
    if isinstance(thing, os.PathLike):
        return "same", os.fsdecode(thing), b""
    if isinstance(thing, range | bytes):
        array = np.array(thing, float) if isinstance(thing, range) else np.frombuffer(thing, "u1")
        return "same", array, b""
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(thing):
        return "sparse", _sparse_parts(thing), b""
    if type(thing) is not np.ndarray and isinstance(thing, np.ma.MaskedArray):
        raise TypeError("a masked array has no counterpart in MATLAB; pass its .filled()")
    if type(thing) is np.ndarray:
        return _adapt_array(thing)
    if isinstance(thing, complex) or hasattr(type(thing), "__array__"):
        return "same", np.asarray(thing), b""
    if callable(thing):
        return "callable", thing, b""
    raise TypeError(f"a {type(thing).__name__} has no counterpart in MATLAB")


def list_fields(fields: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    for name in fields:
        if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)):
            raise ValueError(f"{name!r} cannot be the name of a field of a struct")
    return list(fields.items())


def make_array(class_name: str, is_complex: bool, shape: list[int], memory: Any) -> Any:
    dtype = np.dtype(_DTYPES.get(class_name, class_name))
    if is_complex:
        dtype = np.result_type(dtype, np.complex64)
    array: np.ndarray[Any, Any] = np.ndarray(shape, dtype, memory, order="F")
    if class_name == "char":
        return np.apply_along_axis(_decode, 1, array).tolist()
    if array.size != 1:
        return array
    return array.item() if class_name == "double" else array.flat[0]


def _decode(units: np.ndarray[Any, Any]) -> Any:
    return np.array(units.tobytes().decode("utf-16-le", "replace"), object)


def make_container(class_name: str, shape: list[int], items: list[Any]) -> Any:
    if class_name == "string":
        items = [item if isinstance(item, str) else None for item in items]
    if class_name != "cell" and len(items) == 1:
        return items[0]
    if not items or len(items) in shape:
        return items
    return np.fromiter(items, object, len(items)).reshape(shape, order="F")


def make_sparse(
    shape: list[int],
    starts: bytes,
    rows: bytes | None,
    real: bytes | None,
    imaginary: bytes | None,
    is_logical: bool,
) -> Any:
    from scipy.sparse import csc_array

    data: Any = np.frombuffer(real or b"").astype(
        complex if imaginary else bool if is_logical else float
    )
    if imaginary:
        data.imag = np.frombuffer(imaginary)
    indices = (np.frombuffer(part or b"", np.int64).copy() for part in (rows, starts))
    return csc_array((data, *indices), shape=tuple(shape))


def make_opaque(value: _native.Value) -> MatlabObject:
    return (Handle if value.class_name == "function_handle" else MatlabObject)(value)


def call_back(function: Callable[..., Any], arguments: tuple[Any, ...], nargout: int) -> list[Any]:
    result = function(*arguments)
    if nargout <= 1:
        return [] if result is None and nargout == 0 else [result]
    if not isinstance(result, tuple) or len(result) < nargout:
        raise ValueError(f"MATLAB asks {function!r} for a tuple of {nargout} results")
    return list(result[:nargout])


def explain(
    identifier: str,
    message: str,
    frames: list[tuple[str, str, int]],
    is_catchable: bool,
    exit_code: int,
) -> BaseException:
    stack = [StackEntry(*frame) for frame in frames]
    if identifier == "MatDialect:compile":
        place = re.search(r"^(.*):(\d+):\d+: error: ", message, re.MULTILINE)
        return CompileError(message, place[1], int(place[2])) if place else CompileError(message)
    if is_catchable:
        return with_stack(MatlabError(message, identifier, stack), stack)
    is_interrupt = identifier == "MATLAB:interrupt"
    return with_stack(KeyboardInterrupt() if is_interrupt else SystemExit(exit_code), stack)


_samples = [np.empty(1, letter) for letter in "dlfi?BbhHILDF"]
_native.connect(
    sys.modules[__name__], np.ndarray, np.generic, _samples, threading.main_thread().ident
)
