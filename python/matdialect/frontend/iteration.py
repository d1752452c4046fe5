"""What a `for` can run over: a count, and the item of each trip."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import ast
from collections.abc import Callable
from dataclasses import dataclass

from ..ir import Value, integer
from . import integers, subscripts
from .emitter import ONE, ZERO, Emitter, within
from .expressions import Expressions, pick
from .scalars import constant, from_index, to_index
from .values import Item, Static, Unsupported, View, buffers_in, describe

#: No loop lives to make more trips, so its counter cannot overflow.
MAX_TRIPS = 2**56


@dataclass
class Iteration:
    count: Value
    item: Callable[[Value], Item]
    buffers: frozenset[str] = frozenset()


def _range(e: Emitter, bounds: list[Value]) -> Iteration:
    start, stop, step = (*([ZERO] if len(bounds) == 1 else []), *bounds, ONE)[:3]
    e.check(e.compare("ne", step, ZERO), ValueError, "range() arg 3 must not be zero")
    distance = integers.checked(e, "sub", stop, start)
    if step.known == 1:
        count = distance
    elif step.known == -1:
        count = integers.checked(e, "sub", start, stop)
    else:
        count = e.count_trips(start, stop, step)
    ends = [(start.low, stop.high - 1)] * (step.high > 0)
    ends += [(stop.low + 1, start.high)] * (step.low < 0 or not ends)
    low, high = min(end[0] for end in ends), max(end[1] for end in ends)
    return Iteration(
        count, lambda trip: from_index(within(e.add(e.multiply(trip, step), start), low, high))
    )


def _over(e: Emitter, item: Item) -> Iteration:
    if isinstance(item, tuple):
        return Iteration(integer(len(item)), lambda trip: pick(e, item or [constant(0)], trip))
    if not isinstance(item, View):
        raise Unsupported(f"a loop cannot run over {describe(item)}")

    def element(trip: Value) -> Item:
        return subscripts.read(e, item, [from_index(trip)])

    return Iteration(item.shape[0], element, frozenset(buffers_in(item)))


def iterate(frame: Expressions, node: ast.expr) -> Iteration:
    e = frame.e
    with frame.at(node):
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
            return _over(e, frame.sequence(node))
        callee, count = frame.evaluate(node.func), len(node.args)
        names = [keyword.arg for keyword in node.keywords]
        if callee == Static(range) and not names:
            bounds = [to_index(e, x) for x in frame.spread(node.args, frame.evaluate)]
            if 1 <= len(bounds) <= 3:
                return _range(e, bounds)
        if callee == Static(reversed) and count == 1 and not names:
            inner = iterate(frame, node.args[0])
            last = e.subtract(e.maximum(inner.count, ZERO), ONE)
            return Iteration(
                inner.count,
                lambda trip: inner.item(within(e.subtract(last, trip), 0, last.high)),
                inner.buffers,
            )
        if callee == Static(enumerate) and (count, names) in [(1, []), (2, []), (1, ["start"])]:
            inner = iterate(frame, node.args[0])
            given = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
            start = to_index(e, frame.evaluate(given[0])) if given else ZERO
            return Iteration(
                inner.count,
                lambda k: (from_index(integers.checked(e, "add", k, start)), inner.item(k)),
                inner.buffers,
            )
        if callee == Static(zip) and count and not names:
            parts = [iterate(frame, argument) for argument in node.args]
            shortest = parts[0].count
            for part in parts[1:]:
                shortest = e.minimum(shortest, part.count)
            buffers = frozenset().union(*(part.buffers for part in parts))
            return Iteration(shortest, lambda k: tuple(part.item(k) for part in parts), buffers)
        return _over(e, frame.evaluate(node))
