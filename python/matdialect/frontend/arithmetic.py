"""Operators and ufuncs on numbers.

The rules of promotion differ between versions of NumPy, so none is written here: the operation
is run on samples of its operands, and the kind of that result decides.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import operator
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..ir import INT_MAX, INT_MIN, Value, real
from . import floats, integers
from .emitter import FALSE, TRUE, Emitter
from .scalars import (
    EXACT_IN_FLOAT,
    choose,
    constant,
    convert,
    convert_exactly,
    distribute,
    from_index,
    pack,
)
from .values import (
    Kind,
    Number,
    Scalar,
    Unsupported,
    family,
    is_whole,
    kind_of,
    numpy_kind,
)

Operation = Callable[..., Any]
Body = Callable[..., Number]

_RELATIONS: dict[Operation, str] = {
    np.equal: "eq",
    np.not_equal: "ne",
    np.less: "lt",
    np.less_equal: "le",
    np.greater: "gt",
    np.greater_equal: "ge",
}
#: The ufunc that computes what each operator does.
_UFUNCS: dict[Operation, Operation] = {
    **{getattr(operator, relation): ufunc for ufunc, relation in _RELATIONS.items()},
    operator.add: np.add,
    operator.sub: np.subtract,
    operator.mul: np.multiply,
    operator.truediv: np.true_divide,
    operator.floordiv: np.floor_divide,
    operator.mod: np.remainder,
    operator.pow: np.power,
    operator.and_: np.bitwise_and,
    operator.or_: np.bitwise_or,
    operator.xor: np.bitwise_xor,
    operator.lshift: np.left_shift,
    operator.rshift: np.right_shift,
    operator.neg: np.negative,
    operator.pos: np.positive,
    operator.invert: np.invert,
    operator.abs: np.absolute,
}


def _same(_: Emitter, x: Scalar) -> Scalar:
    return x


def _extreme(relation: str) -> Body:
    def apply(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
        is_nan = FALSE if is_whole(x.kind) else floats.is_nan(e, x)
        return choose(e, e.either(compare(e, relation, x, y), is_nan), x, y)

    return apply


def _test(on_floats: Callable[[Emitter, Scalar], Value], on_integers: Value) -> Body:
    return lambda e, x: from_index(on_integers if is_whole(x.kind) else on_floats(e, x), np.bool_)


def _part_of_complex(name: str) -> Body:
    def apply(e: Emitter, x: Scalar) -> Scalar:
        return Scalar(kind_of(x.kind(0).real), e.kernel(name, [pack(e, x)], x.value.type))

    return apply


def _square(multiply: Body) -> Body:
    return lambda e, x: multiply(e, x, x)


def _kernels(families: str, *names: str, **renamed: str) -> dict[Operation, dict[str, Body]]:
    kernels = {name: name for name in names} | renamed
    return {getattr(np, name): {families: floats.elementary(k)} for name, k in kernels.items()}


_LOGICAL: dict[Operation, dict[str, Body]] = {
    np.logical_and: {"b": integers.bitwise_and},
    np.logical_or: {"b": integers.bitwise_or},
    np.logical_xor: {"b": integers.bitwise_xor},
    np.logical_not: {"b": integers.invert},
}
#: These compute in the kind of their operand, not of their result.
_OBSERVERS: dict[Operation, dict[str, Body]] = {
    np.absolute: {
        "b": _same,
        "iu": integers.absolute,
        "f": floats.elementary("abs"),
        "c": _part_of_complex("abs"),
    },
    np.isnan: {"biufc": _test(floats.is_nan, FALSE)},
    np.isinf: {"biufc": _test(floats.is_infinite, FALSE)},
    np.isfinite: {"biufc": _test(floats.is_finite, TRUE)},
}
#: The body of each ufunc, by the families of kinds that it serves.
_BODIES: dict[Operation, dict[str, Body]] = {
    **_LOGICAL,
    **_OBSERVERS,
    np.add: {"b": integers.bitwise_or, "iu": integers.add, "fc": floats.add},
    np.subtract: {"iu": integers.subtract, "fc": floats.subtract},
    np.multiply: {"b": integers.bitwise_and, "iu": integers.multiply, "fc": floats.multiply},
    np.true_divide: {"fc": floats.divide},
    np.floor_divide: {"iu": integers.floor_divide, "f": floats.floor_divide},
    np.remainder: {"iu": integers.remainder, "f": floats.remainder},
    np.fmod: {"f": floats.fmod},
    np.power: {"iu": integers.power, "fc": floats.power},
    np.square: {"iu": _square(integers.multiply), "fc": _square(floats.multiply)},
    np.negative: {"iu": integers.negative, "fc": floats.negative},
    np.positive: {"iufc": _same},
    np.conjugate: {"iu": _same, "fc": floats.conjugate},
    np.sign: {"iu": integers.sign, "f": floats.sign},
    np.copysign: {"f": floats.copysign},
    np.maximum: {"biuf": _extreme("ge")},
    np.minimum: {"biuf": _extreme("le")},
    np.bitwise_and: {"biu": integers.bitwise_and},
    np.bitwise_or: {"biu": integers.bitwise_or},
    np.bitwise_xor: {"biu": integers.bitwise_xor},
    np.invert: {"biu": integers.invert},
    np.left_shift: {"iu": integers.left_shift},
    np.right_shift: {"iu": integers.right_shift},
    np.rint: {"f": floats.rint},
    np.floor: {"biu": _same, "f": floats.elementary("floor")},
    np.ceil: {"biu": _same, "f": floats.elementary("ceil")},
    np.trunc: {"biu": _same, "f": floats.elementary("fix")},
    **_kernels("fc", "sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan"),
    **_kernels("fc", "sinh", "cosh", "tanh"),
    **_kernels("f", "expm1", "log1p", "hypot", fabs="abs", arctan2="atan2"),
    **_kernels("f", "deg2rad", "rad2deg", radians="deg2rad", degrees="rad2deg"),
    **_kernels("f", arcsin="asin", arccos="acos", arctan="atan"),
    **_kernels("f", arcsinh="asinh", arccosh="acosh", arctanh="atanh"),
}
UFUNCS = [*_BODIES, *_RELATIONS]


def _compare_with_float(e: Emitter, relation: str, x: Scalar, y: Scalar) -> Value:
    """Python compares an int with a float exactly, which matters if they round to the same."""
    near = [convert(e, z, float) for z in (x, y)]
    rough = floats.compare(e, relation, *near)
    whole, other = (x, y) if x.kind is int else (y, x)
    is_small = max(-whole.value.low, whole.value.high) <= EXACT_IN_FLOAT
    if is_small or (other.literal is not None and abs(other.literal) < EXACT_IN_FLOAT):
        return rough
    exact = integers.compare(e, relation, convert(e, x, int), convert(e, y, int))
    beyond = getattr(operator, relation)(*((0, 1) if whole is x else (1, 0)))
    is_beyond = e.compare_reals("oeq", other.value, real(2.0**63))
    exact = e.select(is_beyond, TRUE if beyond else FALSE, exact)
    return e.select(floats.compare(e, "eq", *near), exact, rough)


def compare(e: Emitter, relation: str, x: Scalar, y: Scalar) -> Value:
    if is_whole(x.kind) and is_whole(y.kind):
        return integers.compare(e, relation, x, y)
    if x.kind is not y.kind:
        return _compare_with_float(e, relation, x, y)
    if x.imag and relation not in ("eq", "ne"):
        raise Unsupported("complex numbers have no order")
    return floats.compare(e, relation, x, y)


def sample(x: Scalar) -> Any:
    return x.kind(1) if x.literal is None else x.literal


def _run(operation: Operation, samples: Sequence[Any]) -> Any:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return operation(*samples)


def result_kind(operation: Operation, samples: Sequence[Any]) -> Kind:
    plain = [x if isinstance(x, np.ndarray) else type(x)(1) for x in samples]
    try:
        # NumPy 1 goes by the value of a number that meets an array.
        if any(isinstance(x, np.ndarray) for x in samples):
            with suppress(ArithmeticError, ValueError):
                return kind_of(_run(operation, samples))
        return kind_of(_run(operation, plain))
    except TypeError as error:
        raise Unsupported(str(error)) from None


@dataclass(frozen=True)
class Plan:
    """How one operation is done for given kinds."""

    ufunc: Operation
    operands: tuple[Kind, ...]
    result: Kind

    def compute(self, e: Emitter, operands: Sequence[Scalar]) -> Number:
        """Given operands of the planned kinds."""
        if self.ufunc in _RELATIONS:
            return from_index(compare(e, _RELATIONS[self.ufunc], *operands), self.result)
        for families, body in _BODIES[self.ufunc].items():
            if family(self.operands[0]) in families:
                return body(e, *operands)
        raise Unsupported(f"{self.ufunc.__name__} of {self.operands[0].__name__} is not supported")

    @property
    def needs_natural_exponent(self) -> bool:
        return self.ufunc is np.power and family(self.result) == "i" and self.result is not int


NEGATIVE_POWER = "Integers to negative integer powers are not allowed."


def plan(operation: Operation, samples: Sequence[Any]) -> Plan:
    ufunc = _UFUNCS.get(operation, operation)
    result = result_kind(operation, samples)
    own = tuple(map(kind_of, samples))
    common = result
    if ufunc in _LOGICAL:
        common = np.bool_
    elif ufunc in _OBSERVERS and result is not int:
        common = own[0] if ufunc is not operation else numpy_kind(own[0])
    elif ufunc in _RELATIONS:
        if all(map(is_whole, own)) or set(own) == {int, float}:
            return Plan(ufunc, own, result)
        common = result_kind(operator.add, samples)
    return Plan(ufunc, (common,) * len(samples), result)


def _fold(operation: Operation, operands: Sequence[Scalar]) -> Scalar | None:
    literals = [x.literal for x in operands]
    if any(literal is None for literal in literals):
        return None
    is_growth = operation in (operator.pow, operator.lshift) and type(literals[1]) is int
    if is_growth and literals[1] > 1024:
        return None
    with suppress(ArithmeticError, ValueError, TypeError):
        result = _run(operation, literals)
        if type(result) is not int or INT_MIN <= result <= INT_MAX:
            return constant(result)
    return None


def apply(e: Emitter, operation: Operation, *operands: Number) -> Number:
    """An operator of `operator`, or a ufunc."""

    def one(*scalars: Scalar) -> Number:
        if folded := _fold(operation, scalars):
            return folded
        chosen = plan(operation, [sample(x) for x in scalars])
        given = [convert_exactly(e, *pair) for pair in zip(scalars, chosen.operands, strict=True)]
        if chosen.needs_natural_exponent:
            e.check(compare(e, "ge", given[1], constant(0)), ValueError, NEGATIVE_POWER)
        return chosen.compute(e, given)

    return distribute(e, one, *operands)
