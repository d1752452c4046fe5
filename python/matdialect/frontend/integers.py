"""Integer arithmetic. NumPy's wraps and never fails; Python's is exact or raises."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Callable

from ..ir import INT_MAX, INT_MIN, Value, integer, real
from .emitter import FALSE, ONE, TRUE, ZERO, Emitter, bounds, within
from .scalars import constant, convert, extend, from_index, mix, pack, unpack
from .values import Kind, Number, Scalar, family, register_type, width
from .views import accumulate

_TOO_LARGE = "the result does not fit in an integer of 64 bits"


def _literal(number: int, kind: Kind) -> Value:
    return integer(number, register_type(kind))


def _overflows(e: Emitter, operation: str, a: Value, b: Value, result: Value) -> Value:
    if operation == "mul":
        high = e.pure(f"arith.shrsi {result}, {integer(63)} : i64", "i64")
        _, exact = e.emit(f"arith.mulsi_extended {a}, {b} : i64", ["i64", "i64"])
        return e.compare("ne", exact, high)
    second = e.binary("xori", b, result if operation == "add" else a)
    return e.compare("slt", e.binary("andi", e.binary("xori", a, result), second), ZERO)


def _room(operation: str, b: Value) -> int:
    """How well `b` serves as the operand from which the other's limits are computed."""
    return 2 if b.known else operation != "mul" and (b.low >= 0 or b.high <= 0)


def checked(e: Emitter, operation: str, a: Value, b: Value) -> Value:
    """Python's sum, difference or product. Where it can, the test is a comparison that the
    pass for bounds checks can prove or hoist."""
    low, high = bounds(operation, a, b)
    if low >= INT_MIN and high <= INT_MAX:
        return e.exact(operation, a, b)
    if operation != "sub" and _room(operation, a) > _room(operation, b):
        a, b = b, a
    result = e.exact(operation, a, b, flags="")
    if not _room(operation, b):
        safe = e.negate(_overflows(e, operation, a, b, result))
    elif operation == "mul":
        first, last = (INT_MIN, INT_MAX) if b.low > 0 else (INT_MAX, INT_MIN)
        safe = e.between(a, -(-first // b.low), last // b.low)
    else:
        rises = (b.low >= 0) == (operation == "add")
        inverse = "sub" if operation == "add" else "add"
        limit = e.exact(inverse, integer(INT_MAX if rises else INT_MIN), b)
        safe = e.compare("sle" if rises else "sge", a, limit)
    e.check(safe, OverflowError, _TOO_LARGE)
    return result


def _ring(operation: str) -> Callable[[Emitter, Scalar, Scalar], Scalar]:
    def apply(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
        if x.kind is int:
            return from_index(checked(e, operation, x.value, y.value))
        result = e.binary(f"{operation}i", x.value, y.value)
        # The prover of bounds takes an i64 sum for exact, so a cast hides one that may wrap.
        return Scalar(x.kind, e.cast("bitcast", result, "i64") if result.type == "i64" else result)

    return apply


add, subtract, multiply = _ring("add"), _ring("sub"), _ring("mul")


def negative(e: Emitter, x: Scalar) -> Scalar:
    return subtract(e, constant(x.kind(0)), x)


def _is_negative(e: Emitter, x: Scalar) -> Value:
    return e.compare("slt", x.value, _literal(0, x.kind)) if family(x.kind) == "i" else FALSE


def absolute(e: Emitter, x: Scalar) -> Scalar:
    is_negative = _is_negative(e, x)
    if is_negative.known == 0:
        return x
    result = e.select(is_negative, negative(e, x).value, x.value)
    return Scalar(x.kind, within(result, 0, INT_MAX) if x.kind is int else result)


def sign(e: Emitter, x: Scalar) -> Scalar:
    zero = _literal(0, x.kind)
    size = e.select(e.compare("eq", x.value, zero), zero, _literal(1, x.kind))
    return Scalar(x.kind, e.select(_is_negative(e, x), _literal(-1, x.kind), size))


def _divide(e: Emitter, x: Scalar, y: Scalar) -> tuple[Value, Value]:
    """Rounds down. A divisor on which the processor would trap is replaced by one."""
    a, b, kind = x.value, y.value, x.kind
    zero, one, is_signed = _literal(0, kind), _literal(1, kind), family(kind) == "i"
    is_zero = e.compare("eq", b, zero)
    if kind is int:
        e.check(e.negate(is_zero), ZeroDivisionError, "integer division or modulo by zero")
    negates = e.compare("eq", b, _literal(-1, kind)) if is_signed else FALSE
    if is_signed and b.known and b.known > 0 and b.known.bit_count() == 1:
        shift, mask = _literal(b.known.bit_length() - 1, kind), _literal(b.known - 1, kind)
        return e.binary("shrsi", a, shift), e.binary("andi", a, mask)
    divisor = e.select(e.either(is_zero, negates), one, b)
    suffix = "si" if is_signed and min(a.low, b.low) < 0 else "ui"
    quotient, rest = e.binary(f"div{suffix}", a, divisor), e.binary(f"rem{suffix}", a, divisor)
    if suffix == "si":
        differs = e.compare("slt", rest if b.low >= 0 else e.binary("xori", rest, b), zero)
        is_off = differs if b.low >= 0 else e.both(differs, e.compare("ne", rest, zero))
        quotient = e.select(is_off, e.binary("subi", quotient, one), quotient)
        rest = e.select(is_off, e.binary("addi", rest, b), rest)
    quotient = e.select(negates, e.binary("subi", zero, a), quotient)
    return quotient if kind is int else e.select(is_zero, zero, quotient), rest


def floor_divide(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    quotient, _ = _divide(e, x, y)
    a, b = x.value, y.value
    if x.kind is not int:
        return Scalar(x.kind, quotient)
    is_safe = e.either(e.compare("ne", b, integer(-1)), e.compare("ne", a, integer(INT_MIN)))
    e.check(is_safe, OverflowError, _TOO_LARGE)
    if b.low >= 0:
        least = max(b.low, 1)
        quotient = within(quotient, min(a.low // least, 0), max(a.high // least, 0))
    return Scalar(int, quotient)


def remainder(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    _, rest = _divide(e, x, y)
    is_bounded = family(x.kind) == "i" and width(x.kind) == 64 and y.value.low >= 0
    return Scalar(x.kind, within(rest, 0, max(y.value.high - 1, 1)) if is_bounded else rest)


def _bitwise(name: str) -> Callable[[Emitter, Scalar, Scalar], Scalar]:
    def apply(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
        result = e.binary(name, x.value, y.value)
        highs = [v.high for v in (x.value, y.value) if v.low >= 0 and v.type == "i64"]
        if name == "andi" and highs:
            result = within(result, 0, max(min(highs), 1))
        elif len(highs) == 2:
            result = within(result, 0, 2 ** max(*highs, 1).bit_length() - 1)
        return Scalar(x.kind, result)

    return apply


bitwise_and, bitwise_or, bitwise_xor = _bitwise("andi"), _bitwise("ori"), _bitwise("xori")


def invert(e: Emitter, x: Scalar) -> Scalar:
    ones = TRUE if family(x.kind) == "b" else _literal(-1, x.kind)
    return Scalar(x.kind, e.binary("xori", x.value, ones))


def _shift_count(e: Emitter, y: Scalar) -> tuple[Value, Value]:
    """Whether any bit stays, and a count that the processor takes."""
    if y.kind is int:
        e.check(e.compare("sge", y.value, ZERO), ValueError, "negative shift count")
    is_short = e.between(extend(e, y), 0, width(y.kind) - 1)
    return is_short, e.select(is_short, y.value, _literal(width(y.kind) - 1, y.kind))


def left_shift(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    is_short, count = _shift_count(e, y)
    result = e.select(is_short, e.binary("shli", x.value, count), _literal(0, x.kind))
    if x.kind is int:
        e.check(
            e.compare("eq", e.binary("shrsi", result, count), x.value), OverflowError, _TOO_LARGE
        )
        result = within(result, 0 if x.value.low >= 0 else INT_MIN, INT_MAX)
    return Scalar(x.kind, result)


def right_shift(e: Emitter, x: Scalar, y: Scalar) -> Scalar:
    is_short, count = _shift_count(e, y)
    if family(x.kind) == "u":
        shifted = e.binary("shrui", x.value, count)
        return Scalar(x.kind, e.select(is_short, shifted, _literal(0, x.kind)))
    result = e.binary("shrsi", x.value, count)
    return Scalar(x.kind, within(result, min(x.value.low, 0), max(x.value.high, 1)))


def _wrapping_power(e: Emitter, x: Scalar, y: Scalar) -> Value:
    """Squares and multiplies, from the exponent's highest bit down."""
    exponent = extend(e, y)
    bits = exponent.high.bit_length() if exponent.low >= 0 else 64

    def step(indices: list[Value], partial: Value) -> Value:
        so_far = unpack(e, partial, x.kind).value
        shifted = e.binary("shrui", exponent, e.subtract(integer(bits - 1), indices[0]))
        is_set = e.compare("ne", e.binary("andi", shifted, ONE), ZERO)
        factor = e.select(is_set, x.value, _literal(1, x.kind))
        return pack(e, Scalar(x.kind, e.binary("muli", e.binary("muli", so_far, so_far), factor)))

    result = accumulate(e, [integer(bits)], pack(e, constant(x.kind(1))), step)
    return unpack(e, result, x.kind).value


def power(e: Emitter, x: Scalar, y: Scalar) -> Number:
    if y.literal is not None and 0 <= y.literal <= 4:
        result = constant(x.kind(1))
        for position in range(y.literal):
            result = multiply(e, result, x) if position else x
        return result
    whole = _wrapping_power(e, x, y)
    if x.kind is not int:
        return Scalar(x.kind, whole)
    is_fraction = _is_negative(e, y)
    is_defined = e.either(e.negate(is_fraction), e.compare("ne", x.value, ZERO))
    e.check(is_defined, ZeroDivisionError, "0 cannot be raised to a negative power")
    rough = e.kernel("power", [convert(e, x, float).value, convert(e, y, float).value], "f64")
    # Just past the limit a power has the wrong sign, and further out the float shows it.
    is_near = e.compare_reals("olt", e.kernel("abs", [rough], "f64"), real(1.5 * 2.0**63))
    is_odd = e.compare("ne", e.binary("andi", y.value, ONE), ZERO)
    has_sign = e.compare("eq", e.compare("slt", whole, ZERO), e.both(_is_negative(e, x), is_odd))
    e.check(e.either(is_fraction, e.both(is_near, has_sign)), OverflowError, _TOO_LARGE)
    exact = Scalar(int, within(whole, 0 if x.value.low >= 0 else INT_MIN, INT_MAX))
    return mix(e, [(is_fraction, Scalar(float, rough)), (e.negate(is_fraction), exact)])


def compare(e: Emitter, relation: str, x: Scalar, y: Scalar) -> Value:
    """Exactly, whatever the two kinds."""
    is_unsigned = "i" not in (family(x.kind), family(y.kind))
    predicate = relation if relation in ("eq", "ne") else ("u" if is_unsigned else "s") + relation
    if x.kind is y.kind:
        return e.compare(predicate, x.value, y.value)
    has_top_bit = any(family(z.kind) == "u" and width(z.kind) == 64 for z in (x, y))
    if has_top_bit and not is_unsigned:
        return e.compare(predicate, extend(e, x, "i128"), extend(e, y, "i128"))
    return e.compare(predicate, *(convert(e, z, int).value for z in (x, y)))
