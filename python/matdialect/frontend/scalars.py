"""Numbers: constants, conversions, and those whose kind depends on the path."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import itertools
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ..ir import INT_MIN, Value, integer, real
from .emitter import FALSE, TRUE, ZERO, Emitter, within
from .values import (
    Item,
    Kind,
    Mixed,
    Number,
    Scalar,
    Static,
    Unsupported,
    describe,
    element_type,
    family,
    is_whole,
    kind_of,
    limits,
    register_type,
    width,
)

#: A float holds every integer up to this one.
EXACT_IN_FLOAT = 2**53
Option = tuple[Value, Scalar]


def constant(number: Any) -> Scalar:
    kind = kind_of(number)
    type = register_type(kind)
    if not is_whole(kind):
        imag = real(number.imag, type) if family(kind) == "c" else None
        return Scalar(kind, real(number.real, type), imag, number)
    bits = int(number)
    if family(kind) == "u" and bits >> (width(kind) - 1):
        bits -= 2 ** width(kind)
    return Scalar(kind, integer(bits, type), None, number)


def from_index(value: Value, kind: Kind = int) -> Scalar:
    """The number that an `i64` or an `i1` stands for."""
    return Scalar(kind, value) if value.known is None else constant(kind(value.known))


def as_number(item: Item) -> Number:
    if isinstance(item, Static) and type(item.object) is int:
        raise Unsupported(f"{item.object} does not fit in 64 bits; write np.uint64() or float()")
    if not isinstance(item, Number):
        raise Unsupported(f"a number is needed here, not {describe(item)}")
    return item


def pack(e: Emitter, x: Scalar) -> Value:
    """A number as the dialect's arrays and boxes hold it."""
    type = element_type(x.kind)
    return e.kernel("complex", [x.value, x.imag], type) if x.imag else _retype(e, x.value, type)


def unpack(e: Emitter, value: Value, kind: Kind) -> Scalar:
    type = register_type(kind)
    if family(kind) == "c":
        return Scalar(kind, e.kernel("real", [value], type), e.kernel("imag", [value], type))
    return Scalar(kind, _retype(e, value, type))


def _retype(e: Emitter, value: Value, type: str) -> Value:
    """The dialect's integers have a sign, and those of `arith` have none."""
    if value.type == type:
        return value
    return e.pure(f"builtin.unrealized_conversion_cast {value} : {value.type} to {type}", type)


def _resize(e: Emitter, value: Value, type: str, is_signed: bool = True) -> Value:
    if value.type == type:
        return value
    grows = int(type[1:]) > int(value.type[1:])
    if type[0] == "f":
        return e.cast("extf" if grows else "truncf", value, type)
    return e.cast(("extsi" if is_signed else "extui") if grows else "trunci", value, type)


def extend(e: Emitter, x: Scalar, type: str = "i64") -> Value:
    """An integer in more bits."""
    if x.wide and x.wide.type == type:
        return x.wide
    result = _resize(e, x.value, type, family(x.kind) == "i")
    return within(result, *limits(x.kind)) if type == "i64" and width(x.kind) < 64 else result


def _is_true(e: Emitter, x: Scalar) -> Value:
    if family(x.kind) == "b":
        return x.value
    if is_whole(x.kind):
        return e.compare("ne", x.value, integer(0, x.value.type))
    zero = real(0, x.value.type)
    imag = e.compare_reals("une", x.imag, zero) if x.imag else FALSE
    return e.either(e.compare_reals("une", x.value, zero), imag)


def _is_in_range(e: Emitter, value: Value, low: float, end: float) -> Value:
    above = e.compare_reals("oge", value, real(low, value.type))
    return e.both(above, e.compare_reals("olt", value, real(end, value.type)))


def _truncate(e: Emitter, value: Value, kind: Kind) -> Value:
    """Out of range NumPy's result is unspecified, but it must not be LLVM's poison."""
    fits = _is_in_range(e, value, INT_MIN, 2.0**63)
    result = e.select(fits, e.cast("fptosi", value, "i64"), integer(INT_MIN))
    if kind is np.uint64:
        is_large = _is_in_range(e, value, 2.0**63, 2.0**64)
        result = e.select(is_large, e.cast("fptoui", value, "i64"), result)
    return _resize(e, result, register_type(kind))


def _convert(e: Emitter, x: Scalar, kind: Kind) -> Scalar:
    if x.kind is kind:
        return x
    if x.imag and family(kind) not in "bc":
        raise Unsupported(f"a complex number cannot become {kind.__name__}; take its .real")
    if x.literal is not None and (
        not is_whole(kind) or (is_whole(x.kind) and fits(e, x, kind).known)
    ):
        with np.errstate(all="ignore"):
            return constant(kind(x.literal))
    if family(kind) == "b":
        return from_index(_is_true(e, x), kind)
    type = register_type(kind)
    if is_whole(kind):
        whole = _resize(e, extend(e, x), type) if is_whole(x.kind) else _truncate(e, x.value, kind)
        return Scalar(kind, whole)
    source = x.wide if x.wide and x.wide.type == "f64" else x.value
    if source.type[0] == "f":
        value = _resize(e, source, type)
    else:
        value = e.cast("sitofp" if family(x.kind) == "i" else "uitofp", source, type)
    if family(kind) == "f":
        return Scalar(kind, value)
    return Scalar(kind, value, _resize(e, x.imag, type) if x.imag else real(0, type))


def convert(e: Emitter, x: Number, kind: Kind) -> Scalar:
    """As `astype`, so it never fails."""
    return uniformly(e, lambda option: _convert(e, option, kind), x)


def truth(e: Emitter, x: Number) -> Value:
    return convert(e, x, bool).value


def fits(e: Emitter, x: Scalar, kind: Kind) -> Value:
    """Whether one integer is in the range of another kind."""
    low, high = limits(kind)
    if x.literal is not None:
        return TRUE if low <= int(x.literal) <= high else FALSE
    if x.kind is np.uint64:
        return TRUE if kind is np.uint64 else e.between(x.value, 0, high)
    return e.between(extend(e, x), low, high)


def convert_exactly(e: Emitter, x: Number, kind: Kind) -> Scalar:
    """Converts, and raises where Python's `int` would or an integer does not fit."""

    def one(option: Scalar) -> Scalar:
        if family(kind) in "iu" and family(option.kind) == "f":
            value = option.value
            message = "cannot convert float NaN to integer"
            e.check(e.compare_reals("ord", value, value), ValueError, message)
            low, high = (0, 2.0**64) if kind is np.uint64 else (INT_MIN, 2.0**63)
            message = "the float is too large for an integer of 64 bits"
            e.check(_is_in_range(e, value, low, high), OverflowError, message)
            option = _convert(e, option, np.uint64 if kind is np.uint64 else int)
        if family(kind) in "iu" and is_whole(option.kind):
            message = f"integer out of bounds for {kind.__name__}"
            e.check(fits(e, option, kind), OverflowError, message)
        return _convert(e, option, kind)

    return uniformly(e, one, x)


@cache
def _raises(convert: Callable[[Any, Kind], object], source: Kind, target: Kind) -> bool:
    """Whether the installed NumPy refuses a number out of range, or lets it wrap."""
    low, high = limits(source) if is_whole(source) else (-1e30, 1e30)
    with warnings.catch_warnings(action="ignore"):
        try:
            convert(source(low), target)
            convert(source(high), target)
        except OverflowError:
            return True
    return False


def as_numpy_does(e: Emitter, x: Number, kind: Kind, way: Callable[[Any, Kind], object]) -> Scalar:
    """Converts with a check of the range if `way` of converting has one."""

    def one(option: Scalar) -> Scalar:
        is_narrowed = family(kind) in "iu" and not option.imag
        is_checked = is_narrowed and _raises(way, option.kind, kind)
        return (convert_exactly if is_checked else convert)(e, option, kind)

    return uniformly(e, one, x)


def to_index(e: Emitter, item: Item) -> Value:
    """As `operator.index`."""
    kinds = kinds_of(item) if isinstance(item, Number) else [float]
    if not all(family(kind) in "iu" for kind in kinds):
        raise Unsupported(f"an integer is needed here, not {describe(item)}")
    return convert_exactly(e, as_number(item), int).value


def choose(e: Emitter, condition: Value, a: Scalar, b: Scalar) -> Scalar:
    """One of two numbers of the same kind."""
    if condition.known is not None:
        return a if condition.known else b
    imag = e.select(condition, a.imag, b.imag) if a.imag and b.imag else None
    return Scalar(a.kind, e.select(condition, a.value, b.value), imag)


def kinds_of(x: Number) -> tuple[Kind, ...]:
    return x.kinds if isinstance(x, Mixed) else (x.kind,)


def _take(e: Emitter, x: Mixed, kind: Kind) -> Scalar:
    type = register_type(kind)
    if is_whole(kind) and x.whole:
        return Scalar(kind, _resize(e, x.whole, type), wide=x.whole)
    assert x.real
    if is_whole(kind):
        whole = _truncate(e, x.real, int)
        whole = within(whole, -EXACT_IN_FLOAT, EXACT_IN_FLOAT)
        return Scalar(kind, _resize(e, whole, type), wide=x.real)
    imag = _resize(e, x.imag, type) if x.imag and family(kind) == "c" else None
    return Scalar(kind, _resize(e, x.real, type), imag, wide=x.real)


def options(e: Emitter, x: Number) -> list[Option]:
    """Each number that `x` may be, and when it is."""
    if isinstance(x, Scalar):
        return [(TRUE, x)]
    return [
        (e.compare("eq", x.tag, integer(position)), _take(e, x, kind))
        for position, kind in enumerate(x.kinds)
    ]


def _is_small(x: Number) -> bool:
    """Whether a float holds it exactly."""
    if isinstance(x, Mixed):
        return x.whole is None or all(not is_whole(k) or width(k) < 64 for k in x.kinds)
    if not is_whole(x.kind) or width(x.kind) < 64:
        return True
    low = 0 if x.kind is np.uint64 else -EXACT_IN_FLOAT
    return low <= x.value.low and x.value.high <= EXACT_IN_FLOAT


def common_form(numbers: Sequence[Number]) -> tuple[tuple[Kind, ...], bool]:
    """The kinds among `numbers`, and whether their integers need a register of their own."""
    kinds = {kind for number in numbers for kind in kinds_of(number)}
    keeps_whole = all(map(is_whole, kinds)) or not all(map(_is_small, numbers))
    return tuple(sorted(kinds, key=repr)), keeps_whole


def represent(
    e: Emitter, among: Sequence[Option], kinds: tuple[Kind, ...], keeps_whole: bool
) -> Number:
    """The one of `among` whose condition holds, in a form from `common_form`."""

    def pick(candidates: Iterable[tuple[Value, Value]], default: Value) -> Value:
        result = None
        for condition, value in candidates:
            result = e.select(condition, value, result) if result else value
        return result or default

    if len(kinds) == 1:
        result = among[0][1]
        for condition, x in among[1:]:
            result = choose(e, condition, x, result)
        return result
    wholes = [(when, extend(e, x)) for when, x in among if keeps_whole and is_whole(x.kind)]
    floats = [
        (when, _convert(e, x, complex))
        for when, x in among
        if not (keeps_whole and is_whole(x.kind))
    ]
    families = set(map(family, kinds))
    return Mixed(
        kinds,
        pick(((when, integer(kinds.index(x.kind))) for when, x in among), ZERO),
        pick(wholes, ZERO) if keeps_whole else None,
        pick(((when, x.value) for when, x in floats), real(0)) if families & {"f", "c"} else None,
        pick(((when, x.imag) for when, x in floats if x.imag), real(0))
        if "c" in families
        else None,
    )


def mix(e: Emitter, among: Sequence[tuple[Value, Number]]) -> Number:
    """The one of `among` whose condition holds."""
    flat = [
        (e.both(outer, inner), x)
        for outer, number in among
        if outer.known != 0
        for inner, x in options(e, number)
    ]
    return represent(e, flat, *common_form([x for _, x in flat]))


def distribute(e: Emitter, operation: Callable[..., Number], *operands: Number) -> Number:
    """Applies `operation` to each combination of kinds, without a branch."""
    if all(isinstance(operand, Scalar) for operand in operands):
        return operation(*operands)
    outer, results = e.guard, []
    for combination in itertools.product(*(options(e, operand) for operand in operands)):
        condition = TRUE
        for when, _ in combination:
            condition = e.both(condition, when)
        e.guard = e.both(outer, condition)
        results.append((condition, operation(*(x for _, x in combination))))
    e.guard = outer
    return mix(e, results)


def uniformly(e: Emitter, operation: Callable[..., Scalar], *operands: Number) -> Scalar:
    """The same, for an operation whose result has one kind."""
    result = distribute(e, operation, *operands)
    assert isinstance(result, Scalar)
    return result
