"""Expressions, in Python's order of evaluation."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import ast
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from types import ModuleType
from typing import NoReturn, Protocol

import numpy as np

from ..ir import INT_MAX, INT_MIN, Value, integer, quote
from . import construction, elementwise, library, reductions, subscripts, views
from .arithmetic import Operation
from .definition import Assumption, Definition
from .emitter import FALSE, ONE, TRUE, Emitter
from .joins import Diverted, leave, meet
from .scalars import as_number, constant, from_index, mix, to_index
from .subscripts import Slice, Subscript
from .values import (
    NONE,
    PYTHON_KINDS,
    Item,
    Maybe,
    Static,
    Unsupported,
    View,
    describe,
)

OPERATORS: dict[type[ast.AST], Operation] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Linker(Protocol):
    """What the functions of one module share."""

    assumptions: list[Assumption]

    def call(
        self, caller: "Expressions", callee: object, arguments: list[Item], named: dict[str, Item]
    ) -> Item: ...


def lift(thing: object) -> Item:
    """What a function sees of an object that exists while it is compiled."""
    if type(thing) is int and not INT_MIN <= thing <= INT_MAX:
        return Static(thing)
    if type(thing) in PYTHON_KINDS or isinstance(thing, np.number | np.bool_):
        return constant(thing)
    if type(thing) is tuple:
        return tuple(map(lift, thing))
    if isinstance(thing, np.ndarray | list | dict | set):
        raise Unsupported(f"a global {type(thing).__name__} can change; pass an array instead")
    return Static(thing)


def _written_out(node: ast.expr) -> int | None:
    """The value of an integer such as `2**64 - 1`, whose parts may be of any size."""
    match node:
        case ast.Constant(number) if type(number) is int:
            return number
        case ast.UnaryOp(ast.USub(), operand) if (number := _written_out(operand)) is not None:
            return -number
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Pow() | ast.LShift() as op, right):
            b = _written_out(right)
            a = None if b is None else _written_out(left)
            if (
                a is not None
                and b is not None
                and (isinstance(op, ast.Add | ast.Sub) or 0 <= b <= 64)
            ):
                return int(OPERATORS[type(op)](a, b))
    return None


def pick(e: Emitter, items: Sequence[Item], index: Value) -> Item:
    """The item at an index that is in bounds."""
    if index.known is not None:
        return items[index.known]
    rows = [item for item in items if isinstance(item, tuple)]
    if len(rows) == len(items) and len(set(map(len, rows))) == 1:
        return tuple(pick(e, column, index) for column in zip(*rows, strict=True))
    return mix(e, [(e.compare("eq", index, integer(k)), as_number(x)) for k, x in enumerate(items)])


class Expressions:
    """One call of a function, while it is being compiled."""

    def __init__(
        self, linker: Linker, e: Emitter, definition: Definition, call_site: str | None
    ) -> None:
        self.linker, self.e, self.definition = linker, e, definition
        self.call_site = call_site
        self.variables: dict[str, Item] = {}
        #: Errors in a function of the prelude are its caller's.
        self.is_library = False

    @contextmanager
    def at(self, node: ast.stmt | ast.expr) -> Iterator[None]:
        if self.is_library:
            yield
            return
        outer = self.e.location
        place = f"{quote(self.definition.file)}:{node.lineno}:{node.col_offset + 1}"
        if self.call_site:
            place = f"callsite({quote(self.definition.name)}({place}) at {self.call_site})"
        self.e.location = place
        try:
            yield
        except Unsupported as error:
            raise self.definition.error(str(error), node) from None
        finally:
            self.e.location = outer

    def fail(self, exception: type[BaseException], message: str) -> NoReturn:
        views.abandon(self.e, self.e.heap.values())
        self.e.check(FALSE, exception, message)
        self.e.emit("mat.unreachable")
        raise Diverted

    def evaluate(self, node: ast.expr) -> Item:
        with self.at(node):
            match node:
                case ast.Constant():
                    return lift(node.value)
                case ast.Name():
                    return self.read(node.id)
                case ast.Tuple():
                    return tuple(self.spread(node.elts, self.evaluate))
                case ast.BinOp() | ast.UnaryOp() if (number := _written_out(node)) is not None:
                    return lift(number)
                case ast.BinOp():
                    return self.operate(
                        node.op, self.evaluate(node.left), self.evaluate(node.right)
                    )
                case ast.UnaryOp(op=ast.Not()):
                    return from_index(self.e.negate(self.test(node.operand)), bool)
                case ast.UnaryOp():
                    return self.operate(node.op, self.evaluate(node.operand))
                case ast.BoolOp():
                    return self._connect(node.op, node.values, self.evaluate)
                case ast.Compare():
                    return self._compare(self.evaluate(node.left), node.ops, node.comparators)
                case ast.IfExp():
                    arms = (partial(self.evaluate, arm) for arm in (node.body, node.orelse))
                    return self._choose(self.test(node.test), *arms)
                case ast.Attribute():
                    return self._attribute(self.evaluate(node.value), node.attr)
                case ast.Subscript():
                    return self.index(self.evaluate(node.value), self.subscripts(node.slice))
                case ast.Call():
                    return self._call(node)
                case ast.List():
                    raise Unsupported("a list is not supported here; use a tuple or an array")
            raise Unsupported(f"this kind of expression ({type(node).__name__}) is not supported")

    def sequence(self, node: ast.expr) -> Item:
        """Takes a list for a tuple, where nothing can tell them apart."""
        if isinstance(node, ast.List | ast.Tuple):
            return tuple(self.spread(node.elts, self.sequence))
        return self.evaluate(node)

    def spread(self, nodes: list[ast.expr], evaluate: Callable[[ast.expr], Item]) -> list[Item]:
        items: list[Item] = []
        for node in nodes:
            item = evaluate(node.value if isinstance(node, ast.Starred) else node)
            if not isinstance(node, ast.Starred):
                items.append(item)
            elif isinstance(item, tuple):
                items.extend(item)
            else:
                raise Unsupported(f"* takes a tuple, not {describe(item)}")
        return items

    def read(self, name: str) -> Item:
        if not self.definition.is_local(name):
            return lift(self.definition.look_up(name, self.linker.assumptions))
        item, message = self.variables.get(name), f"local variable '{name}' has no value"
        if item is None:
            self.fail(UnboundLocalError, message)
        if isinstance(item, Maybe):
            self.e.check(item.is_bound, UnboundLocalError, message)
            return item.item
        return item

    def operate(self, op: ast.AST, *operands: Item) -> Item:
        if isinstance(op, ast.MatMult):
            return reductions.matmul(self.e, *operands)
        first, last = operands[0], operands[-1]
        if isinstance(op, ast.Add) and isinstance(first, tuple) and isinstance(last, tuple):
            return first + last
        return elementwise.apply(self.e, OPERATORS[type(op)], *operands)

    def truth(self, item: Item) -> Value:
        if isinstance(item, tuple) or item == NONE:
            return TRUE if item and item != NONE else FALSE
        return elementwise.truth_of(self.e, item)

    def test(self, node: ast.expr) -> Value:
        def boolean(operand: ast.expr) -> Item:
            return from_index(self.test(operand), bool)

        with self.at(node):
            if isinstance(node, ast.BoolOp):
                return self.truth(self._connect(node.op, node.values, boolean))
            return self.truth(self.evaluate(node))

    def _choose(self, condition: Value, *arms: Callable[[], Item]) -> Item:
        e = self.e
        if condition.known is not None:
            return arms[not condition.known]()
        start, heap, edges = e.block, e.heap, []
        for block, arm in zip(e.fork(condition), arms, strict=True):
            e.block, e.heap = block, dict(heap)
            with suppress(Diverted):
                edges.append(leave(e, {"this expression": arm()}))
        return meet(e, edges, start, list(heap))["this expression"]

    def _connect(
        self, op: ast.boolop, nodes: list[ast.expr], evaluate: Callable[[ast.expr], Item]
    ) -> Item:
        first = evaluate(nodes[0])
        if len(nodes) == 1:
            return first
        arms = [lambda: self._connect(op, nodes[1:], evaluate), lambda: first]
        return self._choose(self.truth(first), *arms[:: 1 if isinstance(op, ast.And) else -1])

    def _compare(self, left: Item, ops: list[ast.cmpop], nodes: list[ast.expr]) -> Item:
        is_search = isinstance(ops[0], ast.In | ast.NotIn)
        right = self.sequence(nodes[0]) if is_search else self.evaluate(nodes[0])
        result = self._relate(ops[0], left, right)
        if len(ops) == 1:
            return result
        rest = partial(self._compare, right, ops[1:], nodes[1:])
        return self._choose(self.truth(result), rest, lambda: result)

    def _are_equal(self, left: Item, right: Item) -> Value:
        if isinstance(left, tuple) and isinstance(right, tuple):
            result = TRUE if len(left) == len(right) else FALSE
            for pair in zip(left, right, strict=False):
                result = self.e.both(result, self._are_equal(*pair))
            return result
        if isinstance(left, Static) or isinstance(right, Static):
            return TRUE if left == right else FALSE
        return self.truth(self.operate(ast.Eq(), left, right))

    def _relate(self, op: ast.cmpop, left: Item, right: Item) -> Item:
        operands = (left, right)
        if isinstance(op, ast.Is | ast.IsNot):
            if NONE not in operands:
                raise Unsupported("`is` can only compare with None")
            holds = TRUE if left == right else FALSE
        elif isinstance(op, ast.In | ast.NotIn):
            if not isinstance(right, tuple):
                raise Unsupported(f"`in` takes a tuple, not {describe(right)}")
            holds = FALSE
            for item in right:
                holds = self.e.either(holds, self._are_equal(left, item))
        elif isinstance(op, ast.Eq | ast.NotEq) and (
            all(isinstance(x, tuple) for x in operands)
            or (
                any(isinstance(x, Static) for x in operands)
                and not subscripts.is_advanced(operands)
            )
        ):
            holds = self._are_equal(left, right)
        else:
            return self.operate(op, left, right)
        is_denied = isinstance(op, ast.IsNot | ast.NotIn | ast.NotEq)
        return from_index(self.e.negate(holds) if is_denied else holds, bool)

    def _attribute(self, item: Item, name: str) -> Item:
        owner = item.object if isinstance(item, Static) else None
        if not isinstance(owner, ModuleType | np.dtype | np.finfo | np.iinfo):
            return library.attribute(self.e, item, name)
        if not hasattr(owner, name):
            raise Unsupported(f"{getattr(owner, '__name__', owner)} has no attribute '{name}'")
        is_own = isinstance(owner, ModuleType) and owner not in (np, np.linalg, math)
        if is_own and name in vars(owner):
            self.linker.assumptions.append((vars(owner), name, getattr(owner, name)))
        return lift(getattr(owner, name))

    def subscripts(self, node: ast.expr) -> list[Subscript]:
        def bound(node: ast.expr | None) -> Value | None:
            item = self.evaluate(node) if node else NONE
            return None if item == NONE else to_index(self.e, item)

        def part(node: ast.expr) -> Subscript:
            if isinstance(node, ast.Slice):
                return Slice(bound(node.lower), bound(node.upper), bound(node.step) or ONE)
            item = self.sequence(node)
            return construction.array(self.e, item) if isinstance(node, ast.List) else item

        if isinstance(node, ast.Tuple):
            return [part(element) for element in node.elts]
        only = part(node)
        return list(only) if isinstance(only, tuple) else [only]

    def index(self, base: Item, parts: list[Subscript]) -> Item:
        if isinstance(base, View):
            return subscripts.read(self.e, base, parts)
        if not isinstance(base, tuple) or len(parts) != 1:
            raise Unsupported(f"{describe(base)} cannot be indexed in this way")
        if isinstance(part := parts[0], Slice):
            bounds = (part.start, part.stop, part.step)
            if any(bound and bound.known is None for bound in bounds) or part.step.known == 0:
                raise Unsupported("the slice of a tuple must be constant")
            return base[slice(*[bound.known if bound else None for bound in bounds])]
        index = to_index(self.e, part)
        if not base or index.known is not None and not -len(base) <= index.known < len(base):
            self.fail(IndexError, "tuple index out of range")
        return pick(self.e, base, subscripts.position(self.e, index, integer(len(base))))

    def _call(self, node: ast.Call) -> Item:
        arguments: list[Item] = []
        if isinstance(node.func, ast.Attribute):
            owner = self.evaluate(node.func.value)
            if isinstance(owner, Static):
                target = self._attribute(owner, node.func.attr)
            else:
                target, arguments = Static(library.method(owner, node.func.attr)), [owner]
        else:
            target = self.evaluate(node.func)
        if not isinstance(target, Static):
            raise Unsupported(f"{describe(target)} cannot be called")
        is_builtin = callable(target.object) and target.object in library.FUNCTIONS or arguments
        evaluate = self.sequence if is_builtin else self.evaluate
        arguments += self.spread(node.args, evaluate)
        named = {}
        for keyword in node.keywords:
            if keyword.arg is None:
                raise Unsupported("** is not supported in a call")
            named[keyword.arg] = evaluate(keyword.value)
        return self.linker.call(self, target.object, arguments, named)
