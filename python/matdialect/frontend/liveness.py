"""Which variables matter where paths meet. Those that do not may differ in any way."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import ast
from collections.abc import Iterable

Names = frozenset[str]


def _names(node: ast.AST | None, context: type[ast.expr_context]) -> Names:
    nodes = ast.walk(node) if node else ()
    return frozenset(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context))


def assigned(node: ast.AST) -> Names:
    return _names(node, ast.Store)


def stored(node: ast.AST) -> Names:
    """The variables that are assigned to through a subscript."""
    return frozenset(
        n.value.id
        for n in ast.walk(node)
        if isinstance(n, ast.Subscript)
        and isinstance(n.ctx, ast.Store)
        and isinstance(n.value, ast.Name)
    )


class Liveness:
    def __init__(self, function: ast.FunctionDef) -> None:
        #: What may be read after a branch or a loop, and at the head of a loop.
        self.after: dict[ast.stmt, Names] = {}
        self.at_head: dict[ast.stmt, Names] = {}
        before = None
        while before != self.at_head:
            before = dict(self.at_head)
            self._suite(function.body, frozenset(), None)

    def _suite(self, suite: Iterable[ast.stmt], live: Names, loop: ast.stmt | None) -> Names:
        for node in reversed(list(suite)):
            live = self._statement(node, live, loop)
        return live

    def _statement(self, node: ast.stmt, live: Names, loop: ast.stmt | None) -> Names:
        self.after[node] = live
        match node:
            case ast.If():
                arms = self._suite(node.body, live, loop) | self._suite(node.orelse, live, loop)
                return arms | _names(node.test, ast.Load)
            case ast.While() | ast.For():
                body = self._suite(node.body, self.at_head.setdefault(node, frozenset()), node)
                if isinstance(node, ast.While):
                    body |= _names(node.test, ast.Load)
                else:
                    body = body - assigned(node.target) | _names(node.target, ast.Load)
                head = self.at_head[node] = body | self._suite(node.orelse, live, loop)
                return head | _names(node.iter, ast.Load) if isinstance(node, ast.For) else head
            case ast.Break() if loop:
                return self.after[loop]
            case ast.Continue() if loop:
                return self.at_head[loop]
            case ast.Return() | ast.Raise():
                return _names(node, ast.Load)
            case ast.AugAssign():
                return live | assigned(node) | _names(node, ast.Load)
            case ast.AnnAssign(value=None):
                return live
        return live - assigned(node) | _names(node, ast.Load)
