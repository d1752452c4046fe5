"""Operators and ufuncs on arrays. Each is a `mat.map` of its own, which `--mat-fuse` joins."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, TypeVar

import numpy as np

from ..ir import Value
from . import arithmetic, views
from .arithmetic import Operation, Plan
from .emitter import ONE, TRUE, ZERO, Emitter
from .scalars import (
    as_number,
    choose,
    constant,
    convert,
    convert_exactly,
    distribute,
    options,
    truth,
)
from .values import (
    Item,
    Kind,
    Mixed,
    Number,
    Scalar,
    Unsupported,
    View,
    describe,
)
from .views import Indices, Shape

T = TypeVar("T")
Reader = Callable[[Indices], Scalar]


def decide(e: Emitter, operands: Sequence[Item], question: Callable[[list[Any]], T]) -> T:
    """Asks about samples of the operands. The answer must not depend on the path taken."""

    def samples(operand: Item) -> list[Any]:
        if isinstance(operand, View):
            return [np.ones((1,) * operand.ndim, operand.kind)]
        return [arithmetic.sample(x) for _, x in options(e, as_number(operand))]

    first, *others = (question(list(chosen)) for chosen in product(*map(samples, operands)))
    if any(other != first for other in others):
        culprit = next(operand for operand in operands if isinstance(operand, Mixed))
        raise Unsupported(
            f"the dtype of the result depends on the path taken, because of {describe(culprit)}; "
            "convert that first, as with float()"
        )
    return first


def read_as(e: Emitter, operand: Item, kind: Kind, shape: Shape) -> Reader:
    """Gives the elements of a number or an array. What can fail comes before the loop."""
    if not isinstance(operand, View):
        number = convert_exactly(e, as_number(operand), kind)
        return lambda _: number
    read = views.reader(e, operand, shape)
    return lambda indices: convert(e, read(indices), kind)


def holds_everywhere(e: Emitter, view: View, test: Callable[[Scalar], Value]) -> Value:
    def step(indices: Indices, so_far: Value) -> Value:
        return e.both(so_far, test(views.load(e, view, indices)))

    return views.accumulate(e, view.shape, TRUE, step)


def _plan(e: Emitter, operation: Operation, operands: Sequence[Item]) -> Plan:
    def question(samples: list[Any]) -> Plan:
        plan = arithmetic.plan(operation, samples)
        # Comparisons of integers are exact, so Python's may as well be NumPy's.
        kinds = tuple(np.int64 if kind is int else kind for kind in plan.operands)
        return Plan(plan.ufunc, kinds, plan.result)

    plan = decide(e, operands, question)
    if plan.needs_natural_exponent:
        exponent = operands[1]
        is_natural = partial(arithmetic.compare, e, "le", constant(0))
        if isinstance(exponent, View):
            is_fine = holds_everywhere(e, exponent, is_natural)
        else:
            is_fine = is_natural(convert(e, as_number(exponent), int))
        e.check(is_fine, ValueError, arithmetic.NEGATIVE_POWER)
    return plan


def _element(e: Emitter, plan: Plan, operands: Sequence[Item], shape: Shape) -> Reader:
    readers = [read_as(e, x, kind, shape) for x, kind in zip(operands, plan.operands, strict=True)]
    return lambda indices: convert(e, plan.compute(e, [r(indices) for r in readers]), plan.result)


def _arrays(operands: Sequence[Item]) -> list[View]:
    return [operand for operand in operands if isinstance(operand, View)]


def apply(e: Emitter, operation: Operation, *operands: Item) -> Number | View:
    arrays = _arrays(operands)
    if not arrays:
        return arithmetic.apply(e, operation, *map(as_number, operands))
    plan = _plan(e, operation, operands)
    shape = views.broadcast(e, [array.shape for array in arrays])
    result = views.generate(e, plan.result, shape, _element(e, plan, operands, shape))
    return views.like(result, *arrays)


def detach(e: Emitter, source: View, target: View) -> View:
    """`source` in memory that a write to `target` cannot reach. Fusion takes the copy back
    where it can see that no element is read after it is written."""
    shares = source.buffer == target.buffer or source.buffer in e.heap[target.buffer].aliases
    return views.copy(e, source) if shares else source


def apply_into(e: Emitter, target: View, operation: Operation, *operands: Item) -> View:
    """As a ufunc does with `out=target`."""
    plan = _plan(e, operation, operands)
    if not np.can_cast(plan.result, target.kind, "same_kind"):
        raise Unsupported(f"a result of {plan.result.__name__} cannot go into {describe(target)}")
    if any(array.ndim > target.ndim for array in _arrays(operands)):
        raise Unsupported(f"the result has more dimensions than {describe(target)}")
    safe = [
        detach(e, views.fit(e, x, target.shape), target)
        if isinstance(x, View) and x != target
        else x
        for x in operands
    ]
    element = _element(e, plan, safe, target.shape)
    views.update(e, target, target.shape, lambda indices: (indices, element(indices)))
    return target


def transform(e: Emitter, x: Item, kind: Kind, function: Callable[[Scalar], Scalar]) -> Item:
    """Applies to a number, or to each element, what cannot fail."""
    if not isinstance(x, View):
        return distribute(e, function, as_number(x))
    return views.like(views.generate(e, kind, x.shape, lambda i: function(views.load(e, x, i))), x)


def where(e: Emitter, condition: Item, x: Item, y: Item) -> View:
    operands = [condition, x, y]
    arrays = _arrays(operands)
    if not arrays:
        raise Unsupported("where() of three numbers gives a 0-D array; write `x if c else y`")
    kind = decide(e, [x, y], lambda s: arithmetic.result_kind(partial(np.where, True), s))
    shape = views.broadcast(e, [array.shape for array in arrays])
    test = read_as(e, condition, bool, shape)
    first, second = (read_as(e, operand, kind, shape) for operand in (x, y))
    result = views.generate(e, kind, shape, lambda i: choose(e, test(i).value, first(i), second(i)))
    return views.like(result, *arrays)


def truth_of(e: Emitter, item: Item) -> Value:
    if isinstance(item, View):
        message = "The truth value of an array with more than one element is ambiguous."
        e.check(e.compare("eq", views.size(e, item.shape), ONE), ValueError, message)
        item = views.load(e, item, [ZERO] * item.ndim)
    return truth(e, as_number(item))
