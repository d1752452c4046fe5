"""The functions and attributes that a compiled function may use."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import cmath
import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..ir import real
from . import arithmetic, construction, elementwise, floats, reductions, subscripts, views
from .arithmetic import Operation
from .emitter import Emitter
from .scalars import (
    as_number,
    as_numpy_does,
    constant,
    convert,
    convert_exactly,
    distribute,
    from_index,
    kinds_of,
    mix,
    truth,
)
from .values import (
    NONE,
    Item,
    Kind,
    Number,
    Scalar,
    Static,
    Unsupported,
    View,
    describe,
    family,
    is_whole,
    kind_of,
    numpy_kind,
)

Function = Callable[..., Item]


def _ufunc(ufunc: Any) -> Function:
    def call(e: Emitter, *operands: Item, out: Item = NONE) -> Item:
        if len(operands) == ufunc.nin + 1 and out == NONE:
            operands, out = operands[:-1], operands[-1]
        if len(operands) != ufunc.nin:
            raise Unsupported(f"{ufunc.__name__}() takes {ufunc.nin} operands")
        if out == NONE:
            return elementwise.apply(e, ufunc, *operands)
        return elementwise.apply_into(e, views.as_view(out), ufunc, *operands)

    return call


def _construct(number: Any, kind: Kind) -> object:
    return kind(number)


def _conversion(kind: Kind) -> Function:
    def call(e: Emitter, x: Item = reductions.NO, /) -> Item:
        if isinstance(x, View) and kind not in (int, float):
            return construction.FUNCTIONS[np.asarray](e, x, Static(kind))
        if isinstance(x, Static) and type(x.object) is int and x.object in range(2**64):
            x = constant(np.uint64(x.object))
        if kind is int:
            return convert_exactly(e, as_number(x), int)
        return as_numpy_does(e, as_number(x), kind, _construct)

    return call


def _float(e: Emitter, x: Item = reductions.NO, /) -> Item:
    if isinstance(x, Static) and isinstance(x.object, str | int):
        try:
            return constant(float(x.object))
        except (OverflowError, ValueError) as error:
            raise Unsupported(str(error)) from None
    return _real(e, x)


def _real(e: Emitter, x: Item) -> Scalar:
    return convert(e, as_number(x), float)


def _complex(e: Emitter, real: Item = reductions.NO, imag: Item = NONE) -> Item:
    if imag == NONE:
        return convert(e, as_number(real), complex)
    return Scalar(complex, _real(e, real).value, _real(e, imag).value)


def _len(_: Emitter, sized: Item, /) -> Item:
    if isinstance(sized, tuple):
        return constant(len(sized))
    return from_index(views.as_view(sized).shape[0])


def _pick(is_better: Operation, of_array: object) -> Function:
    def call(e: Emitter, first: Item, /, *others: Item) -> Item:
        if isinstance(first, View) and first.ndim == 1 and not others:
            # Python's own never leaves a NaN that comes first, and skips any other.
            head = subscripts.read(e, first, [constant(0)])
            rest = elementwise.apply(e, is_better, first, head)
            return reductions.FUNCTIONS[of_array](e, elementwise.where(e, rest, first, head))
        items = first if isinstance(first, tuple) and first and not others else (first, *others)
        best, *candidates = map(as_number, items)
        for candidate in candidates:
            wins = truth(e, arithmetic.apply(e, is_better, candidate, best))
            best = mix(e, [(e.negate(wins), best), (wins, candidate)])
        return best

    return call


def _rounding(ufunc: Operation) -> Function:
    def call(e: Emitter, x: Item, /) -> Item:
        def one(number: Scalar) -> Number:
            whole = number if is_whole(number.kind) else arithmetic.apply(e, ufunc, number)
            return convert_exactly(e, whole, int)

        return distribute(e, one, as_number(x))

    return call


def _math(kernel: str, low: float = -math.inf, high: float = math.inf) -> Function:
    """A function of `math`, which raises outside its domain and where it overflows."""

    def call(e: Emitter, x: Item, /) -> Item:
        number = _real(e, x)
        for predicate, limit in ("uge", low), ("ule", high):
            if math.isfinite(limit):
                is_inside = e.compare_reals(predicate, number.value, real(limit))
                e.check(is_inside, ValueError, "math domain error")
        result = floats.elementary(kernel)(e, number)
        if kernel in ("exp", "expm1", "sinh", "cosh"):
            floats.check_range(e, result, number)
        return result

    return call


def _log(e: Emitter, x: Item, base: Item = NONE, /) -> Item:
    natural = _math("log", _TINY)
    if base == NONE:
        return natural(e, x)
    return elementwise.apply(e, operator.truediv, natural(e, x), natural(e, base))


def _on(kind: Kind, ufunc: Any, result: Kind) -> Function:
    """A function of `math` or `cmath` that never raises, and so is a ufunc."""

    def call(e: Emitter, *operands: Item) -> Item:
        given = [convert(e, as_number(x), kind) for x in operands]
        return convert(e, as_number(_ufunc(ufunc)(e, *given)), result)

    return call


def _pow(e: Emitter, x: Item, y: Item, /) -> Item:
    return elementwise.apply(e, operator.pow, x, y)


def _part(e: Emitter, x: Item, name: str) -> Item:
    def one(number: Scalar) -> Scalar:
        kind = kind_of(getattr(number.kind(0), name))
        if number.imag:
            return Scalar(kind, number.value if name == "real" else number.imag)
        return convert(e, number, kind) if name == "real" else constant(kind(0))

    if not isinstance(x, View):
        return distribute(e, one, as_number(x))
    if name == "real" and family(x.kind) != "c":
        return x
    result = views.as_view(elementwise.transform(e, x, kind_of(x.kind(0).real), one))
    return views.stand_in(e, result, x)


def _where(e: Emitter, condition: Item, x: Item = NONE, y: Item = NONE, /) -> Item:
    if (x, y) == (NONE, NONE):
        return subscripts.nonzero(e, views.as_view(condition))
    return elementwise.where(e, condition, x, y)


def _round(e: Emitter, a: Item) -> Item:
    kinds = [a.kind] if isinstance(a, View) else kinds_of(as_number(a))
    return elementwise.apply(e, np.positive if all(map(is_whole, kinds)) else np.rint, a)


def _of_dtypes(function: Any) -> Function:
    return lambda _, dtype: Static(function(reductions.as_kind(dtype, float)))


_TINY, _HUGE, _ALMOST_ONE = math.ulp(0), math.nextafter(math.inf, 0), math.nextafter(1, 0)
_KINDS = [np.bool_, np.float32, np.float64, np.complex64, np.complex128]
_KINDS += [np.dtype(f"{letter}{size}").type for letter in "iu" for size in (1, 2, 4, 8)]

FUNCTIONS: dict[object, Function] = {
    **construction.FUNCTIONS,
    **reductions.FUNCTIONS,
    **{ufunc: _ufunc(ufunc) for ufunc in arithmetic.UFUNCS},
    **{kind: _conversion(numpy_kind(kind)) for kind in _KINDS},
    **{function: _of_dtypes(function) for function in (np.dtype, np.finfo, np.iinfo)},
    np.where: _where,
    np.real: lambda e, val: _part(e, val, "real"),
    np.imag: lambda e, val: _part(e, val, "imag"),
    np.round: _round,
    np.around: _round,
    int: _conversion(int),
    float: _float,
    complex: _complex,
    bool: lambda e, x, /: from_index(elementwise.truth_of(e, x), bool),
    len: _len,
    abs: lambda e, x, /: elementwise.apply(e, operator.abs, x),
    pow: _pow,
    min: _pick(operator.lt, np.min),
    max: _pick(operator.gt, np.max),
    round: _rounding(np.rint),
    math.floor: _rounding(np.floor),
    math.ceil: _rounding(np.ceil),
    math.trunc: _rounding(np.trunc),
    math.log: _log,
    math.log2: _math("log2", _TINY),
    math.log10: _math("log10", _TINY),
    math.log1p: _math("log1p", -_ALMOST_ONE),
    math.sqrt: _math("sqrt", 0),
    math.acosh: _math("acosh", 1),
    math.atanh: _math("atanh", -_ALMOST_ONE, _ALMOST_ONE),
    math.fabs: _math("abs"),
    math.radians: _math("deg2rad"),
    math.degrees: _math("rad2deg"),
    **{getattr(math, name): _math(name, -1, 1) for name in ("asin", "acos")},
    **{getattr(math, name): _math(name, -_HUGE, _HUGE) for name in ("sin", "cos", "tan")},
    **{getattr(math, name): _math(name) for name in ("exp", "expm1", "sinh", "cosh", "tanh")},
    **{getattr(math, name): _math(name) for name in ("atan", "asinh", "erf", "erfc")},
    **{getattr(math, n): _on(float, getattr(np, n), bool) for n in ("isnan", "isinf", "isfinite")},
    math.atan2: _on(float, np.arctan2, float),
    math.hypot: _on(float, np.hypot, float),
    math.copysign: _on(float, np.copysign, float),
    cmath.sqrt: _on(complex, np.sqrt, complex),
}
_METHODS_LIKE_FUNCTIONS = {
    *("all", "any", "argmax", "argmin", "clip", "conj", "conjugate", "cumsum", "dot", "max"),
    *("mean", "min", "nonzero", "prod", "ravel", "round", "std", "sum", "var"),
}


def method(receiver: Item, name: str) -> object:
    """The key of FUNCTIONS or of the prelude that takes `receiver` as its first argument."""
    if isinstance(receiver, View) and name in construction.METHODS:
        return name
    if isinstance(receiver, View) and name in _METHODS_LIKE_FUNCTIONS:
        return getattr(np, name)
    if isinstance(receiver, Number) and name == "conjugate":
        return name
    raise Unsupported(f"the method {name}() of {describe(receiver)} is not supported")


FUNCTIONS.update(construction.METHODS.items())
FUNCTIONS["conjugate"] = lambda e, x: distribute(
    e, lambda z: floats.conjugate(e, z) if z.imag else z, x
)


def attribute(e: Emitter, item: Item, name: str) -> Item:
    if isinstance(item, View | Number) and name in ("real", "imag"):
        return _part(e, item, name)
    if isinstance(item, View):
        attributes: dict[str, Callable[[], Item]] = {
            "shape": lambda: tuple(map(from_index, item.shape)),
            "ndim": partial(constant, item.ndim),
            "size": lambda: from_index(views.size(e, item.shape)),
            "dtype": partial(Static, np.dtype(item.kind)),
            "T": partial(FUNCTIONS[np.transpose], e, item),
        }
        if name in attributes:
            return attributes[name]()
    raise Unsupported(f"the attribute {name} of {describe(item)} is not supported")
