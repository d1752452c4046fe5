"""Real and complex arithmetic. NumPy's follows IEEE; Python's raises in place of some results."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import math
from collections.abc import Callable

from ..ir import Value, integer, real
from .emitter import FALSE, TRUE, Emitter
from .scalars import choose, constant, pack, truth, unpack
from .values import PYTHON_KINDS, Scalar, element_type, width


def _parts(x: Scalar) -> tuple[Value, Value]:
    assert x.imag
    return x.value, x.imag


def _partwise(name: str) -> Callable[[Emitter, Scalar, Scalar], Scalar]:
    def apply(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
        imag = e.binary(name, x.imag, y.imag) if x.imag and y.imag else None
        return Scalar(x.kind, e.binary(name, x.value, y.value), imag)

    return apply


add, subtract = _partwise("addf"), _partwise("subf")


def _negate(e: Emitter, value: Value) -> Value:
    return e.pure(f"arith.negf {value} : {value.type}", value.type)


def negative(e: Emitter, x: Scalar) -> Scalar:
    return Scalar(x.kind, _negate(e, x.value), x.imag and _negate(e, x.imag))


def conjugate(e: Emitter, x: Scalar) -> Scalar:
    return Scalar(x.kind, x.value, x.imag and _negate(e, x.imag))


def multiply(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    if not x.imag:
        return Scalar(x.kind, e.binary("mulf", x.value, y.value))
    (a, b), (c, d) = _parts(x), _parts(y)
    return Scalar(
        x.kind,
        e.binary("subf", e.binary("mulf", a, c), e.binary("mulf", b, d)),
        e.binary("addf", e.binary("mulf", a, d), e.binary("mulf", b, c)),
    )


def magnitude(e: Emitter, value: Value) -> Value:
    return e.kernel("abs", [value], value.type)


def _check_divisor(e: Emitter, y: Scalar) -> None:
    if y.kind in PYTHON_KINDS:
        e.check(truth(e, y), ZeroDivisionError, "division by zero")


def divide(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    _check_divisor(e, y)
    if not x.imag:
        return Scalar(x.kind, e.binary("divf", x.value, y.value))
    # Smith's method, which scales by the larger part of the divisor.
    (a, b), (c, d) = _parts(x), _parts(y)
    is_flat = e.compare_reals("oge", magnitude(e, c), magnitude(e, d))
    large, small = e.select(is_flat, c, d), e.select(is_flat, d, c)
    first, second = e.select(is_flat, a, b), e.select(is_flat, b, a)
    ratio = e.select(truth(e, y), e.binary("divf", small, large), real(0, a.type))
    scale = e.binary("addf", large, e.binary("mulf", small, ratio))
    cross = e.binary("mulf", first, ratio)
    imag = e.select(is_flat, e.binary("subf", second, cross), e.binary("subf", cross, second))
    value = e.binary("addf", first, e.binary("mulf", second, ratio))
    return Scalar(x.kind, e.binary("divf", value, scale), e.binary("divf", imag, scale))


def _copy_sign(e: Emitter, size: Value, source: Value) -> Value:
    bits = e.cast("bitcast", source, "i" + source.type[1:])
    size = magnitude(e, size)
    return e.select(e.compare("slt", bits, integer(0, bits.type)), _negate(e, size), size)


def copysign(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    return Scalar(x.kind, _copy_sign(e, x.value, y.value))


def fmod(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    return Scalar(x.kind, e.binary("remf", x.value, y.value))


def _truncated_remainder(e: Emitter, x: Scalar, y: Scalar) -> tuple[Value, Value]:
    """C's remainder, and whether it has the wrong sign for Python."""
    _check_divisor(e, y)
    rest, zero = fmod(e, x, y).value, real(0, x.value.type)
    signs = [e.compare_reals("olt", value, zero) for value in (rest, y.value)]
    return rest, e.both(e.compare_reals("one", rest, zero), e.binary("xori", *signs))


def remainder(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    rest, is_off = _truncated_remainder(e, x, y)
    rest = e.select(is_off, e.binary("addf", rest, y.value), rest)
    return Scalar(x.kind, _copy_sign(e, rest, y.value))


def floor_divide(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    rest, is_off = _truncated_remainder(e, x, y)
    type = rest.type
    near = e.binary("divf", e.binary("subf", x.value, rest), y.value)
    near = e.select(is_off, e.binary("subf", near, real(1, type)), near)
    below = e.kernel("floor", [near], type)
    is_short = e.compare_reals("ogt", e.binary("subf", near, below), real(0.5, type))
    whole = e.select(is_short, e.binary("addf", below, real(1, type)), below)
    plain = e.binary("divf", x.value, y.value)
    return Scalar(x.kind, e.select(truth(e, y), _copy_sign(e, whole, plain), plain))


def is_nan(e: Emitter, x: Scalar) -> Value:
    return e.compare_reals("uno", x.value, x.imag or x.value)


def is_infinite(e: Emitter, x: Scalar) -> Value:
    result = FALSE
    for part in filter(None, (x.value, x.imag)):
        test = e.compare_reals("oeq", magnitude(e, part), real(math.inf, part.type))
        result = e.either(result, test)
    return result


def is_finite(e: Emitter, x: Scalar) -> Value:
    return e.negate(e.either(is_nan(e, x), is_infinite(e, x)))


def check_range(e: Emitter, result: Scalar, *operands: Scalar) -> None:
    """Python raises where finite operands give an infinite result."""
    is_fine = e.negate(is_infinite(e, result))
    for operand in operands:
        is_fine = e.either(is_fine, is_infinite(e, operand))
    e.check(is_fine, OverflowError, "the result is too large for a float")


def elementary(name: str) -> Callable[..., Scalar]:
    """A function that the runtime has a kernel for."""

    def apply(e: Emitter, *operands: Scalar) -> Scalar:
        kind = operands[0].kind
        return unpack(e, e.kernel(name, [pack(e, x) for x in operands], element_type(kind)), kind)

    return apply


def _multiply_out(e: Emitter, x: Scalar, exponent: int) -> Scalar:
    if exponent < 2:
        return x if exponent else constant(x.kind(1))
    half = _multiply_out(e, multiply(e, x, x), exponent // 2)
    return multiply(e, x, half) if exponent % 2 else half


def power(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    exponent, is_python = y.literal, x.kind in PYTHON_KINDS
    if exponent is not None and exponent in range(100 if x.imag else 3):
        result = _multiply_out(e, x, int(exponent.real))
    else:
        result = elementary("power")(e, x, y)
        if is_python:
            zero = real(0)
            is_falling = e.compare_reals("olt", y.value, zero)
            is_pole = e.both(e.negate(truth(e, x)), e.both(is_falling, is_finite(e, y)))
            e.check(e.negate(is_pole), ZeroDivisionError, "0 cannot be raised to a negative power")
        if x.kind is float:
            is_real = e.either(e.negate(is_nan(e, result)), e.either(is_nan(e, x), is_nan(e, y)))
            message = "a fractional power of a negative float is complex; make the base complex"
            e.check(is_real, ValueError, message)
    if is_python:
        check_range(e, result, x, y)
    return result


def rint(e: Emitter, x: Scalar) -> Scalar:
    """Adding and taking away the number above which all are whole rounds halves to even."""
    limit = real(2.0**52 if width(x.kind) == 64 else 2.0**23, x.value.type)
    size = magnitude(e, x.value)
    rounded = _copy_sign(e, e.binary("subf", e.binary("addf", size, limit), limit), x.value)
    return Scalar(x.kind, e.select(e.compare_reals("olt", size, limit), rounded, x.value))


def sign(e: Emitter, x: Scalar) -> Scalar:
    unit = Scalar(x.kind, _copy_sign(e, real(1, x.value.type), x.value))
    return choose(e, is_nan(e, x), x, choose(e, truth(e, x), unit, constant(x.kind(0))))


def compare(e: Emitter, relation: str, x: Scalar, y: Scalar) -> Value:
    if relation == "ne":
        return e.negate(compare(e, "eq", x, y))
    imag = e.compare_reals("oeq", x.imag, y.imag) if x.imag and y.imag else TRUE
    return e.both(e.compare_reals("o" + relation, x.value, y.value), imag)
