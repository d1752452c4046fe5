"""Statements: assignments, branches and loops."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import ast
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from ..ir import Block, Value, integer
from . import construction, elementwise, liveness, subscripts
from .emitter import ONE, ZERO
from .expressions import OPERATORS, Expressions
from .iteration import MAX_TRIPS, Iteration, iterate
from .joins import Diverted, Edge, Join, leave, meet
from .scalars import constant
from .subscripts import Subscript
from .values import NONE, Item, Number, Static, Unsupported, View, describe

RESULT = "the result"


@dataclass
class _Exits:
    breaks: list[Edge] = field(default_factory=list)
    continues: list[Edge] = field(default_factory=list)


class Frame(Expressions):
    def run(self, arguments: dict[str, Item]) -> list[Edge]:
        """Compiles the body, and gives the edges on which it returns."""
        self.variables = dict(arguments)
        self._pins = frozenset(self.e.heap)
        self._returns: list[Edge] = []
        self._loops: list[_Exits] = []
        #: What each loop settled on the last time, which is a good first guess the next.
        self._settled: dict[ast.stmt, dict[str, Item]] = {}
        with suppress(Diverted):
            self._suite(self.definition.tree.body)
            self._returns.append(leave(self.e, {RESULT: NONE}))
        return self._returns

    def _suite(self, suite: list[ast.stmt]) -> None:
        for node in suite:
            with self.at(node):
                self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.AnnAssign(value=None):
                pass
            case ast.Expr():
                self.evaluate(node.value)
            case ast.Assign():
                is_stored = all(isinstance(target, ast.Subscript) for target in node.targets)
                item = (self.sequence if is_stored else self.evaluate)(node.value)
                for target in node.targets:
                    self._assign(target, item)
            case ast.AnnAssign(value=ast.expr() as value):
                self._assign(node.target, self.evaluate(value))
            case ast.AugAssign():
                self._augment(node)
            case ast.If():
                self._if(node)
            case ast.While():
                self._loop(node, None)
            case ast.For():
                iteration, pins = iterate(self, node.iter), self._pins
                self._pins |= iteration.buffers
                try:
                    self._loop(node, iteration)
                finally:
                    self._pins = pins
            case ast.Break() | ast.Continue():
                exits = self._loops[-1]
                (exits.breaks if isinstance(node, ast.Break) else exits.continues).append(
                    self._edge()
                )
                raise Diverted
            case ast.Return():
                result = self.evaluate(node.value) if node.value else NONE
                self._returns.append(leave(self.e, {RESULT: result}))
                raise Diverted
            case ast.Assert():
                self.e.check(self.test(node.test), AssertionError, self._message(node.msg))
            case ast.Raise(exc=ast.expr() as exception, cause=None):
                self._raise(exception)
            case _:
                raise Unsupported(
                    f"this kind of statement ({type(node).__name__}) is not supported"
                )

    def _message(self, node: ast.expr | None) -> str:
        if node is None:
            return ""
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            raise Unsupported("the message of an exception must be a plain string")
        return node.value

    def _raise(self, node: ast.expr) -> None:
        call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
        item = self.evaluate(call.func)
        raised = item.object if isinstance(item, Static) else None
        is_class = isinstance(raised, type) and issubclass(raised, BaseException)
        if not raised or not is_class or len(call.args) > 1 or call.keywords:
            raise Unsupported("`raise` takes a class of exception, and at most a message")
        self.fail(raised, self._message(call.args[0] if call.args else None))

    def _assign(self, target: ast.expr, item: Item) -> None:
        match target:
            case ast.Name():
                self.variables[target.id] = item
            case ast.Tuple() | ast.List():
                for part, value in zip(
                    target.elts, self._unpack(item, len(target.elts)), strict=True
                ):
                    self._assign(part, value)
            case ast.Subscript():
                self._store(self.evaluate(target.value), self.subscripts(target.slice), item)
            case _:
                raise Unsupported("only a name, a tuple or a subscript can be assigned to")

    def _unpack(self, item: Item, count: int) -> tuple[Item, ...]:
        if isinstance(item, View):
            message = f"expected {count} values to unpack"
            self.e.check(self.e.compare("eq", item.shape[0], integer(count)), ValueError, message)
            return tuple(subscripts.read(self.e, item, [constant(k)]) for k in range(count))
        if not isinstance(item, tuple) or len(item) != count:
            raise Unsupported(f"{describe(item)} cannot be unpacked into {count} values")
        return item

    def _store(self, base: Item, parts: list[Subscript], item: Item) -> None:
        if not isinstance(base, View):
            raise Unsupported(f"{describe(base)} does not support item assignment")
        if isinstance(item, tuple):
            item = construction.array(self.e, item, Static(base.kind))
        subscripts.assign(self.e, base, parts, item)

    def _augment(self, node: ast.AugAssign) -> None:
        def combine(old: Item) -> Item:
            operand = self.evaluate(node.value)
            if not isinstance(old, View):
                return self.operate(node.op, old, operand)
            if isinstance(node.op, ast.MatMult):
                raise Unsupported("@= is not supported; assign the product")
            return elementwise.apply_into(self.e, old, OPERATORS[type(node.op)], old, operand)

        if isinstance(node.target, ast.Name):
            self.variables[node.target.id] = combine(self.read(node.target.id))
        elif isinstance(node.target, ast.Subscript):
            base, parts = self.evaluate(node.target.value), self.subscripts(node.target.slice)
            old = self.index(base, parts)
            new = combine(old)
            is_done = isinstance(base, View) and isinstance(old, View) and old.buffer == base.buffer
            if not is_done:
                self._store(base, parts, new)
        else:
            raise Unsupported("only a name or a subscript can be assigned to")

    def _edge(self) -> Edge:
        return leave(self.e, dict(self.variables))

    def _resume(self, block: Block, state: Edge | Join) -> None:
        self.e.block, self.e.heap, self.variables = block, dict(state.heap), dict(state.items)

    def _follow(self, suite: list[ast.stmt], edges: list[Edge]) -> None:
        with suppress(Diverted):
            self._suite(suite)
            edges.append(self._edge())

    def _meet(self, node: ast.stmt, edges: list[Edge], dominator: Block) -> None:
        live = self.definition.liveness.after[node]
        self.variables = meet(self.e, [_only(live, edge) for edge in edges], dominator, self._pins)

    def _if(self, node: ast.If) -> None:
        condition = self.test(node.test)
        if condition.known is not None:
            return self._suite(node.body if condition.known else node.orelse)
        start, edges = self._edge(), list[Edge]()
        for block, suite in zip(self.e.fork(condition), (node.body, node.orelse), strict=True):
            self._resume(block, start)
            self._follow(suite, edges)
        self._meet(node, edges, start.block)

    def _trip(
        self, node: ast.For | ast.While, iteration: Iteration | None, trip: Value
    ) -> tuple[_Exits, Edge | None]:
        """Compiles a loop from its head. Also gives the edge on which it runs out."""
        e, exits, done = self.e, _Exits(), None
        self._loops.append(exits)
        with suppress(Diverted):
            if isinstance(node, ast.For) and iteration:
                body, end = e.add_block(e.block), e.add_block(e.block)
                e.count_to(trip, iteration.count, body, end)
                e.block, done = body, Edge(end, dict(self.variables), dict(e.heap))
                self._assign(node.target, iteration.item(trip))
            elif isinstance(node, ast.While) and (condition := self.test(node.test)).known != 1:
                e.block, end = e.fork(condition)
                done = Edge(end, dict(self.variables), dict(e.heap))
            self._follow(node.body, exits.continues)
        self._loops.pop()
        return exits, done

    def _loop(self, node: ast.For | ast.While, iteration: Iteration | None) -> None:
        """Guesses the state at the head, and compiles the body again until that holds."""
        e, live = self.e, self.definition.liveness.at_head[node]
        e.findings.may_run_long = True
        start, label = _only(live, self._edge()), e.fresh("loop")
        assigned, stored = liveness.assigned(node), liveness.stored(node)
        most = min(iteration.count.high, MAX_TRIPS) - 1 if iteration else 0
        trip = Value(f"%{label}.trip", "i64", 0, max(most, 1))
        counters = [trip] if iteration else []

        def join(entry: Block, others: list[Edge]) -> Join:
            edges = [Edge(entry, start.items, start.heap), *others]
            return Join(e, label, edges, self._pins, True, assigned, stored)

        known: dict[str, Item] = {
            name: item
            for name, item in self._settled.get(node, {}).items()
            if name in assigned and isinstance(item, Number)
            if isinstance(start.items.get(name), Number)
        }
        head = join(Block("^guess"), [Edge(Block("^guess"), start.items | known, start.heap)])
        blocks, returns = len(e.blocks), len(self._returns)
        while True:
            del e.blocks[blocks:], self._returns[returns:]
            entry = e.add_block(start.block)
            header = e.add_block(start.block, [*counters, *head.parameters])
            self._resume(header, head)
            exits, done = self._trip(node, iteration, trip)
            guess = head
            head = join(entry, [*(_only(live, edge) for edge in exits.continues), guess.guess()])
            if head.agrees_with(guess):
                break
        self._settled[node] = head.items

        e.block = start.block
        e.jump(entry)
        for edge, operands in zip(head.edges[:-1], head.operands, strict=False):
            e.block = edge.block
            counts = [ZERO if edge.block is entry else e.add(trip, ONE) for trip in counters]
            e.jump(header, [*counts, *operands])
        if done:
            self._resume(done.block, done)
            self._follow(node.orelse, exits.breaks)
        self._meet(node, exits.breaks, start.block)


def _only(names: Collection[str], edge: Edge) -> Edge:
    return Edge(edge.block, {k: item for k, item in edge.items.items() if k in names}, edge.heap)
