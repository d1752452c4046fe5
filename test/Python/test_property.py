"""@jit agrees with CPython and NumPy on generated functions.

For more of them: test_property.py SEED COUNT
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s

import ast
import random
import sys
import unittest

import numpy as np
from support import Case, define, outcome

SEED, COUNT = map(int, sys.argv[1:] or (1, 8))
INTEGERS = [np.int8, np.uint8, np.int32, np.uint32, np.int64, np.uint64]
OPERATORS = ["+", "-", "*", "//", "%", "&", "|", "^", ">>", "<<"]
EDGES = [0, 1, -1, 2, -3, 7, 63, 64, 255, 2**31, -(2**32), 2**62, 2**63 - 1, -(2**63)]


def in_64_bits(number):
    if type(number) is int and not -(2**63) <= number < 2**63:
        raise OverflowError
    return number


class Limit(ast.NodeTransformer):
    """Makes Python raise where @jit must: when an int leaves 64 bits."""

    def visit(self, node):
        node = self.generic_visit(node)
        if isinstance(node, ast.BinOp | ast.UnaryOp):
            return ast.Call(ast.Name("in_64_bits", ast.Load()), [node], [])
        return node


def integer_expression(rng, depth):
    if depth == 0:
        return rng.choice(["x", "y", "x", "y", f"({rng.choice(EDGES[:6])})"])
    a, b = (integer_expression(rng, rng.randrange(depth)) for _ in "ab")
    forms = [f"({a} {op} {b})" for op in OPERATORS[:-1]]
    return rng.choice([*forms, f"({a} << ({b} & 71))", f"({a} ** ({b} & 5))", f"(-{a})", f"(~{a})"])


def subscript(rng):
    def bound():
        return rng.choice(["", "", "i", "j", "-j", "i + 1", "1", "-1", "-2", "9"])

    if rng.random() < 0.25:
        return rng.choice(["i", "j", "-1", "0", "i - j"])
    return f"{bound()}:{bound()}:{rng.choice(['', '', '', '-1', '2', '-2', 'j'])}"


def view_statements(rng):
    """Each pair of views has one shape, so that most statements get as far as their write."""
    rows, columns = subscript(rng), f"{rng.choice(['1:', ':-1', '::2', '::-1', 'i:', ':j'])}"
    other = rng.choice(["a", "b", "a.T", "a[::-1]", "b[:, ::-1]"])
    op = rng.choice(OPERATORS[:5])
    yield f"v = {rng.choice(['a', 'b', 'a.T'])}[{rows}, {columns}]"
    yield f"w = {other}[{rows}, {columns}]"
    for _ in range(3):
        yield rng.choice(
            [
                f"v {op}= w",
                f"v[...] = w {op} v[::-1]",
                f"w[{subscript(rng)}] = a[i, j]",
                f"v[w > a[j, -1]] {op}= a[0, i]",
                f"w = w {op} v",
                f"b[{subscript(rng)}, i] {op}= v.sum(dtype=a.dtype)",
                f"for k in range(j, i, {rng.choice([1, -1])}): a[k, -k] = b[k - 1, k] {op} a[0, k]",
                "if i > j: v = v[::-1]",
            ]
        )
    yield "return v, w"


class Agreement(Case):
    def test_integers(self):
        rng = random.Random(SEED)
        for number in range(COUNT):
            kinds = (
                (rng.choice([int, *INTEGERS]), rng.choice(INTEGERS)) if number % 3 else (int, int)
            )
            # A signed integer and a uint64 make a float, which has no bits to operate on.
            kinds = (np.uint64,) * 2 if np.uint64 in kinds else kinds
            texts = [integer_expression(rng, 2) for _ in range(12)]
            if np.uint64 in kinds:
                texts = [f"x {op} y" for op in OPERATORS]
            arms = "".join(f"    if k == {k}: return {text}\n" for k, text in enumerate(texts))
            self.check_integers(rng, f"def f(k, x, y):\n{arms}    return 0\n", len(texts), kinds)

    def check_integers(self, rng, source, count, kinds):
        compiled, scope = define("@jit\n" + source), {"in_64_bits": in_64_bits}
        exec(ast.unparse(Limit().visit(ast.parse(source))), scope)
        for trial in range(60 * count):
            numbers = [rng.choice([*EDGES, rng.randint(-300, 300)]) for _ in kinds]
            pair = [
                n if k is int else np.int64(n).astype(k)
                for n, k in zip(numbers, kinds, strict=True)
            ]
            arguments = (trial % count, *pair)
            with self.subTest(source=source, arguments=arguments):
                self.assert_same(outcome(compiled, arguments), outcome(scope["f"], arguments))

    def test_views(self):
        rng, returned = random.Random(SEED), 0
        for _ in range(COUNT):
            source = "@jit\ndef f(a, b, i, j):\n    " + "\n    ".join(view_statements(rng))
            f, dtype = define(source), rng.choice([*INTEGERS, np.float32, np.float64])
            for _ in range(40):
                a, b = (np.array(rng.choices(range(-99, 200), k=25)).astype(dtype) for _ in "ab")
                arguments = (
                    a.reshape(5, 5),
                    b.reshape(5, 5),
                    rng.randint(-6, 5),
                    rng.randint(-4, 4),
                )
                with self.subTest(source=source, dtype=dtype, indices=arguments[2:]):
                    self.assert_agrees(f, *arguments)
                returned += isinstance(outcome(f.__wrapped__, arguments), tuple)
        self.assertGreater(returned, 10 * COUNT, "too few calls got past their errors")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], failfast=True)
