"""A function being compiled, and the integer arithmetic of its subscripts.

Each integer carries bounds. They fold what is constant, and show most tests for overflow and
for a negative index to be needless before any is emitted.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce

from ..ir import INT_MAX, INT_MIN, Function, Value, commas, integer, quote, types_of
from .values import Buffer

ZERO, ONE = integer(0), integer(1)
FALSE, TRUE = integer(0, "i1"), integer(1, "i1")

_EXACT = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
_ORDERS = {"slt": operator.lt, "sle": operator.le, "sgt": operator.gt, "sge": operator.ge}


def bounds(operation: str, a: Value, b: Value) -> tuple[int, int]:
    """Of the exact sum, difference or product."""
    corners = [_EXACT[operation](x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
    return min(corners), max(corners)


def within(value: Value, low: int, high: int) -> Value:
    """The same value, with a promise."""
    low, high = max(value.low, low), min(value.high, high)
    return Value(value.name, value.type, low, high) if low <= high else value


@dataclass
class Findings:
    """What all the functions of one module add to."""

    #: An error's identifier holds a position in this list.
    exceptions: list[type[BaseException]] = field(default_factory=list)
    #: The arguments that may be written to.
    written: set[int] = field(default_factory=set)
    may_run_long: bool = False


class Emitter(Function):
    def __init__(
        self, name: str, parameters: Sequence[Value], findings: Findings, is_public: bool
    ) -> None:
        super().__init__(name, parameters, is_public=is_public)
        self.findings = findings
        self.heap: dict[str, Buffer] = {}
        #: Checks apply only where this holds.
        self.guard = TRUE

    def check(self, condition: Value, exception: type[BaseException], message: str) -> None:
        condition = self.either(self.negate(self.guard), condition)
        if condition.known == 1:
            return
        if exception not in self.findings.exceptions:
            self.findings.exceptions.append(exception)
        position = self.findings.exceptions.index(exception)
        self.emit(f'mat.check {condition}, "Python:raise{position}", {quote(message)}')

    def binary(self, name: str, a: Value, b: Value) -> Value:
        return self.pure(f"arith.{name} {a}, {b} : {a.type}", a.type)

    def cast(self, name: str, value: Value, type: str) -> Value:
        return self.pure(f"arith.{name} {value} : {value.type} to {type}", type)

    def kernel(self, name: str, operands: Sequence[Value], type: str) -> Value:
        signature = f"({types_of(operands)}) -> {type}"
        return self.pure(f'mat.kernel "{name}"({commas(operands)}) : {signature}', type)

    def exact(self, operation: str, a: Value, b: Value, flags: str = "overflow<nsw>") -> Value:
        """A sum, difference or product that is known not to overflow."""
        low, high = bounds(operation, a, b)
        if low == high and INT_MIN <= low <= INT_MAX:
            return integer(low)
        if operation == "sub" and a.name == b.name:
            return ZERO
        if operation != "sub" and a.known is not None:
            a, b = b, a
        if b.known == (operation == "mul"):
            return a
        result = self.pure(f"arith.{operation}i {a}, {b} {flags} : i64", "i64")
        return within(result, low, high)

    def add(self, a: Value, b: Value) -> Value:
        return self.exact("add", a, b)

    def subtract(self, a: Value, b: Value) -> Value:
        return self.exact("sub", a, b)

    def multiply(self, a: Value, b: Value) -> Value:
        return self.exact("mul", a, b)

    def product(self, factors: Iterable[Value]) -> Value:
        return reduce(self.multiply, factors, ONE)

    def maximum(self, a: Value, b: Value) -> Value:
        if a.low >= b.high or b.low >= a.high:
            return a if a.low >= b.high else b
        return within(self.binary("maxsi", a, b), max(a.low, b.low), max(a.high, b.high))

    def minimum(self, a: Value, b: Value) -> Value:
        if a.high <= b.low or b.high <= a.low:
            return a if a.high <= b.low else b
        return within(self.binary("minsi", a, b), min(a.low, b.low), min(a.high, b.high))

    def compare(self, predicate: str, a: Value, b: Value) -> Value:
        outcomes = set()
        if predicate in _ORDERS:
            outcomes = {_ORDERS[predicate](a.low, b.high), _ORDERS[predicate](a.high, b.low)}
        elif predicate in ("eq", "ne") and (a.name == b.name or a.high < b.low or b.high < a.low):
            outcomes = {(a.name == b.name) == (predicate == "eq")}
        if len(outcomes) == 1:
            return TRUE if outcomes.pop() else FALSE
        return self.pure(f"arith.cmpi {predicate}, {a}, {b} : {a.type}", "i1")

    def compare_reals(self, predicate: str, a: Value, b: Value) -> Value:
        return self.pure(f"arith.cmpf {predicate}, {a}, {b} : {a.type}", "i1")

    def between(self, value: Value, low: int, high: int) -> Value:
        above = self.compare("sge", value, integer(max(low, INT_MIN)))
        return self.both(above, self.compare("sle", value, integer(min(high, INT_MAX))))

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        if condition.known is not None:
            return a if condition.known else b
        low, high = min(a.low, b.low), max(a.high, b.high)
        if a.name == b.name:
            return Value(a.name, a.type, low, high)
        return within(
            self.pure(f"arith.select {condition}, {a}, {b} : {a.type}", a.type), low, high
        )

    def both(self, a: Value, b: Value) -> Value:
        if a.known == 1 or b.known == 0 or a == b:
            return b
        return a if b.known == 1 or a.known == 0 else self.binary("andi", a, b)

    def either(self, a: Value, b: Value) -> Value:
        if a.known == 0 or b.known == 1 or a == b:
            return b
        return a if b.known == 0 or a.known == 1 else self.binary("ori", a, b)

    def negate(self, a: Value) -> Value:
        return self.binary("xori", a, TRUE) if a.known is None else FALSE if a.known else TRUE

    def count_trips(self, start: Value, stop: Value, step: Value) -> Value:
        """`len(range(start, stop, step))`, for a step that is not zero."""
        if step.known == 1:
            return self.maximum(self.subtract(stop, start), ZERO)
        last = self.subtract(stop, self.select(self.compare("sgt", step, ZERO), ONE, integer(-1)))
        return self.pure(f"mat.trip_count {start} to {last} step {step}", "i64", 0)
